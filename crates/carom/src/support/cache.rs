//! The contacts as bytes, so that a saved scene carries on bit for bit.

use super::contacts::{Contacts, Kind};
use super::passes::Memory;
use super::rows::{COLOURS, Row, Rows};
use super::shape_row;
use crate::body::{Bodies, Flags};
use crate::bytes::{Reader, Writer};
use crate::link::Link;
use crate::tolerance::SUBSTEPS;

fn save_rows<const N: usize>(rows: &Rows<N>, out: &mut Writer) {
    out.count(rows.len());
    for place in rows.places() {
        let row = rows.read(place);
        [place.colour as u32, row.a, row.b].into_iter().for_each(|word| out.word(word));
        out.singles(&row.fields);
    }
}

/// Each row is coloured again from its saved colour on, so no bytes can put one body in a colour twice.
fn load_rows<const N: usize>(
    bytes: &mut Reader,
    bodies: &Bodies,
    fits: impl Fn(&Row<N>, bool) -> bool,
) -> Option<Rows<N>> {
    let mut rows = Rows::default();
    for _ in 0..bytes.word()? {
        let (colour, a, b) = (bytes.below(COLOURS + 1)?, bytes.below(bodies.len())?, bytes.below(bodies.len())?);
        let mut row = Row { a: a as u32, b: b as u32, fields: [0.0; N] };
        for field in &mut row.fields {
            *field = f32::from_bits(bytes.word()?);
        }
        let b_is_dynamic = bodies.solid[b].is(Flags::DYNAMIC);
        let awake = !bodies.solid[a].is(Flags::ASLEEP) && !bodies.solid[b].is(Flags::ASLEEP);
        (a != b && b != 0 && awake && bodies.solid[a].is(Flags::DYNAMIC) && fits(&row, b_is_dynamic)).then_some(())?;
        rows.insert(&row, b_is_dynamic, colour);
    }
    Some(rows)
}

impl Contacts {
    pub fn save(&self, out: &mut Writer) {
        out.count(self.effort.substeps);
        out.singles(&[self.effort.called_for]);
        save_rows(&self.balls, out);
        save_rows(&self.shapes, out);
        out.count(self.dormant.len());
        for (Link { a, b, piece_a, piece_b }, memory) in &self.dormant {
            [*a, *b, *piece_a, *piece_b].into_iter().chain(memory.features).for_each(|word| out.word(word));
            out.singles(&[memory.normal[0], memory.normal[1], memory.tangent[0], memory.tangent[1], memory.rolling]);
        }
    }

    /// `reviewing` says that every general row is about to be checked against its bodies anyway.
    pub fn load(bytes: &mut Reader, bodies: &Bodies, reviewing: bool) -> Option<Contacts> {
        let mut contacts = Contacts::default();
        contacts.effort.substeps = bytes.below(SUBSTEPS.1 + 1)?.max(SUBSTEPS.0);
        contacts.effort.called_for = bytes.single()?;
        contacts.balls = load_rows(bytes, bodies, |row, b_is_dynamic| {
            b_is_dynamic && row.fields.iter().all(|field| field.is_finite())
        })?;
        contacts.shapes = load_rows(bytes, bodies, shape_row::is_sound)?;
        for place in contacts.shapes.places().filter(|_| !reviewing) {
            let link = contacts.link(Kind::Shapes, place);
            let (a, b) = link.bodies();
            let edited = bodies.solid[a].is(Flags::EDITED) || bodies.solid[b].is(Flags::EDITED);
            (edited || link.piece_a < bodies.piece_count(a) && link.piece_b < bodies.piece_count(b)).then_some(())?;
        }
        for _ in 0..bytes.word()? {
            let (a, b) = (bytes.below(bodies.len())? as u32, bytes.below(bodies.len())? as u32);
            let link = Link { a, b, piece_a: bytes.word()?, piece_b: bytes.word()? };
            let features = [bytes.word()?, bytes.word()?];
            let (normal, tangent) = ([bytes.single()?, bytes.single()?], [bytes.single()?, bytes.single()?]);
            (a != b).then_some(())?;
            contacts.dormant.push((link, Memory { features, normal, tangent, rolling: bytes.single()? }));
        }
        contacts.relist();
        Some(contacts)
    }
}

//! The contacts as bytes, so that a saved scene carries on bit for bit.

use super::bytes::{Reader, Writer};
use crate::body::{Bodies, Flags};
use crate::step::contacts::{ContactPair, Contacts, Impulses, RowKind, shape_row};
use crate::step::support::Effort;
use crate::threads::{COLOURS, ConstraintGraph, Row};
use crate::tolerance::{MOST_SUBSTEPS, USUAL_SUBSTEPS};

fn save_rows<const N: usize>(rows: &ConstraintGraph<N>, out: &mut Writer) {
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
) -> Option<ConstraintGraph<N>> {
    let mut rows = ConstraintGraph::default();
    for _ in 0..bytes.word()? {
        let (colour, a, b) = (bytes.below(COLOURS + 1)?, bytes.below(bodies.len())?, bytes.below(bodies.len())?);
        let mut row = Row { a: a as u32, b: b as u32, fields: [0.0; N] };
        for field in &mut row.fields {
            *field = f32::from_bits(bytes.word()?);
        }
        let b_is_dynamic = bodies.properties[b].is(Flags::DYNAMIC);
        let awake = !bodies.properties[a].is(Flags::ASLEEP) && !bodies.properties[b].is(Flags::ASLEEP);
        (a != b && b != 0 && awake && bodies.properties[a].is(Flags::DYNAMIC) && fits(&row, b_is_dynamic))
            .then_some(())?;
        rows.insert(&row, b_is_dynamic, colour);
    }
    Some(rows)
}

pub(super) fn save_contacts(effort: &Effort, contacts: &Contacts, out: &mut Writer) {
    out.count(effort.substeps);
    out.singles(&[effort.called_for]);
    save_rows(&contacts.balls, out);
    save_rows(&contacts.shapes, out);
    out.count(contacts.sleeping.len());
    for (ContactPair { a, b, piece_a, piece_b }, Impulses { features, normal, tangent, rolling }) in &contacts.sleeping
    {
        [*a, *b, *piece_a, *piece_b].into_iter().chain(*features).for_each(|word| out.word(word));
        out.singles(&[normal[0], normal[1], tangent[0], tangent[1], *rolling]);
    }
}

/// `reviewing` says that every general row is about to be checked against its bodies anyway.
pub(super) fn load_contacts(bytes: &mut Reader, bodies: &Bodies, reviewing: bool) -> Option<(Effort, Contacts)> {
    let effort = Effort { substeps: bytes.below(MOST_SUBSTEPS + 1)?.max(USUAL_SUBSTEPS), called_for: bytes.single()? };
    let balls =
        load_rows(bytes, bodies, |row, b_is_dynamic| b_is_dynamic && row.fields.iter().all(|field| field.is_finite()))?;
    let shapes = load_rows(bytes, bodies, |row, b_is_dynamic| shape_row::is_sound(&row.fields, b_is_dynamic))?;
    let mut sleeping = Vec::new();
    for _ in 0..bytes.word()? {
        let (a, b) = (bytes.below(bodies.len())? as u32, bytes.below(bodies.len())? as u32);
        let pair = ContactPair { a, b, piece_a: bytes.word()?, piece_b: bytes.word()? };
        let features = [bytes.word()?, bytes.word()?];
        let (normal, tangent) = ([bytes.single()?, bytes.single()?], [bytes.single()?, bytes.single()?]);
        (a != b).then_some(())?;
        sleeping.push((pair, Impulses { features, normal, tangent, rolling: bytes.single()? }));
    }
    let contacts = Contacts::from_parts(balls, shapes, sleeping, bodies);
    for place in contacts.shapes.places().filter(|_| !reviewing) {
        let pair = contacts.pair(RowKind::Shapes, place);
        let (a, b) = pair.bodies();
        let edited = bodies.properties[a].is(Flags::EDITED) || bodies.properties[b].is(Flags::EDITED);
        (edited || pair.piece_a < bodies.piece_count(a) && pair.piece_b < bodies.piece_count(b)).then_some(())?;
    }
    Some((effort, contacts))
}

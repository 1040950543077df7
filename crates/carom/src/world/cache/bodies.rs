//! What a scene file can't say about a body, as bytes: whether it sleeps, and what the last step did to it.

use super::bytes::{Reader, Writer};
use crate::Pose;
use crate::body::{Activity, Bodies, Effort, Flags};
use crate::tolerance::{MOST_SUBSTEPS, SPOKES, USUAL_SUBSTEPS};

/// The bits of a body's first word, above which is its spoke.
const EDITED: u32 = 1;
const FORCED: u32 = 2;
const ASLEEP: u32 = 4;
const MARK_BITS: u32 = 3;

pub(super) fn save_body(bodies: &Bodies, index: usize, out: &mut Writer) {
    let (properties, forces) = (&bodies.properties[index], bodies.forces(index));
    let is_forced = forces.force.taxicab() + forces.torque.abs() > 0.0;
    let marks = [(EDITED, properties.is(Flags::EDITED)), (FORCED, is_forced), (ASLEEP, properties.is(Flags::ASLEEP))];
    out.word(
        marks.iter().fold(bodies.record(index).spoke << MARK_BITS, |word, &(bit, on)| word | (bit * u32::from(on))),
    );
    if is_forced {
        out.numbers(&[forces.force.x, forces.force.y, forces.torque]);
    }
    if !properties.is_static() {
        let (center, previous) = (bodies.path[index].position, bodies.previous[index]);
        let (activity, effort) = (bodies.activity[index], bodies.effort[index]);
        out.numbers(&[center.x, center.y, previous.position.x, previous.position.y, previous.angle]);
        out.singles(&[activity.load, activity.jam]);
        let counts = [activity.history, activity.still_checks, effort.substeps, effort.called_for];
        out.words([activity.hits.min(1), activity.rattle.into(), u32::from_le_bytes(counts)]);
    }
}

pub(super) fn load_body(bodies: &mut Bodies, index: usize, bytes: &mut Reader) -> Option<()> {
    let marks = bytes.word()?;
    bodies.record_mut(index).spoke = (marks >> MARK_BITS) % SPOKES;
    if marks & FORCED != 0 {
        bodies.add_force(index, bytes.vector()?, bytes.number()?);
    }
    if bodies.properties[index].is_static() {
        return Some(());
    }
    let (center, previous) = (bytes.vector()?, Pose::new(bytes.vector()?, bytes.number()?));
    let (load, jam, hits, rattle) = (bytes.single()?, bytes.single()?, bytes.below(2)? as u32, bytes.word()? as u16);
    let [history, still_checks, substeps, called_for] = bytes.word()?.to_le_bytes();
    let is_asleep = marks & ASLEEP != 0;
    let may_sleep = bodies.properties[index].is(Flags::DYNAMIC) && hits == 0 && !bodies.is_in_motion(index);
    let is_sound =
        (USUAL_SUBSTEPS..=MOST_SUBSTEPS).contains(&substeps.into()) && usize::from(called_for) <= MOST_SUBSTEPS;
    (is_sound && (may_sleep || !is_asleep)).then_some(())?;
    bodies.edit(index, |bodies| {
        (bodies.path[index].position, bodies.previous[index]) = (center, previous);
        bodies.properties[index].flags.set(Flags::ASLEEP, is_asleep);
    });
    bodies.activity[index] = Activity { load, jam, hits, rattle, history, still_checks };
    bodies.effort[index] = Effort { substeps, called_for };
    if marks & EDITED != 0 {
        bodies.mark_edited(index);
    }
    Some(())
}

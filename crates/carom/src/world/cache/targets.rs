//! Where kinematic bodies are being taken, and what the characters among them lean on, as bytes.

use super::bytes::{Reader, Writer};
use super::places::Places;
use crate::body::{Bodies, Flags, Target, Wrench};
use crate::math::sort_by_number;
use crate::{BodyId, Pose};

pub(super) fn save_targets(targets: &[Target], bodies: &Bodies, places: &Places, out: &mut Writer) {
    let mut alive = Vec::from_iter(targets.iter().filter_map(|target| Some((bodies.index(target.body).ok()?, target))));
    sort_by_number(&mut alive, |&(index, _)| bodies.rank[index]);
    out.count(alive.len());
    // The ground stands for no body.
    let write =
        |id: Option<BodyId>, out: &mut Writer| places.write(id.and_then(|id| bodies.index(id).ok()).unwrap_or(0), out);
    for (index, target) in alive {
        let Pose { position, angle } = target.pose.unwrap_or_default();
        places.write(index, out);
        out.word(target.pose.is_some().into());
        out.numbers(&[position.x, position.y, angle]);
        for (place, push) in target.pushes.into_iter().enumerate() {
            let Wrench { force, torque } = push.map_or(Wrench::NONE, |(_, push)| push);
            write(push.map(|(id, _)| id), out);
            out.numbers(&[force.x, force.y, torque]);
            write(bodies.details(index).passes.get(place).copied(), out);
        }
    }
}

pub(super) fn load_targets(bytes: &mut Reader, bodies: &mut Bodies, places: &Places) -> Option<Vec<Target>> {
    let mut targets = Vec::new();
    for _ in 0..bytes.word()? {
        let index = places.read(bytes).filter(|&index| bodies.properties[index].is(Flags::KINEMATIC))?;
        let (is_on_its_way, pose) = (bytes.word()? != 0, Pose::new(bytes.vector()?, bytes.number()?));
        let (mut pushes, mut passes) = ([None; 2], Vec::new());
        let read = |bytes: &mut Reader| places.read(bytes).map(|index| (index != 0).then(|| bodies.id(index)));
        for push in &mut pushes {
            *push = read(bytes)?.zip(Some(Wrench { force: bytes.vector()?, torque: bytes.number()? }));
            passes.extend(read(bytes)?);
        }
        bodies.edit_details(index, &mut |details| details.passes.clone_from(&passes));
        targets.push(Target { body: bodies.id(index), pose: is_on_its_way.then_some(pose), pushes });
    }
    sort_by_number(&mut targets, |target| target.body.slot);
    Some(targets)
}

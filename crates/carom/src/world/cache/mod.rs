//! What a scene file's fields can't say, as bytes: the order of the bodies, who sleeps, and the solver's memory. With it
//! a saved scene carries on bit for bit. Only the version that wrote it can read it.

mod bytes;
mod contacts;
mod joints;

use crate::body::{Activity, BodyPair, FIRST_BODY, Flags, Order};
use crate::world::state::World;
use crate::{BodyId, Pose};
use bytes::{Reader, Writer};
use contacts::{load_contacts, save_contacts};
use joints::{load_joints, save_joints};

impl World {
    pub(crate) fn save_cache(&self) -> Vec<u8> {
        if self.bodies.is_misplaced() || self.sleep.waking.is_under_way() || self.bodies.removed > 0 {
            let mut tidied = self.clone();
            tidied.tidy(true);
            return tidied.save_cache();
        }
        let (bodies, mut out) = (&self.bodies, Writer::default());
        let mut places = vec![0; bodies.len()];
        bodies.in_order().enumerate().for_each(|(place, index)| places[index] = place);
        out.count(bodies.count());
        out.count(bodies.first_awake);
        (FIRST_BODY..bodies.len()).for_each(|index| out.count(places[index]));
        out.long(self.clock.steps);
        out.long(self.clock.origin.0);
        out.numbers(&[self.clock.origin.1, bodies.sorted_spread]);
        out.word(bodies.changes().surroundings.into());

        for index in bodies.first_moving..bodies.len() {
            let (center, previous, activity) =
                (bodies.path[index].position, bodies.previous[index], bodies.activity[index]);
            let (properties, forces) = (&bodies.properties[index], bodies.forces(index));
            let forced = forces.force.taxicab() + forces.torque.abs() > 0.0;
            out.word(u32::from(properties.is(Flags::EDITED)) | u32::from(forced) << 1);
            out.numbers(&[center.x, center.y, previous.position.x, previous.position.y, previous.angle]);
            out.singles(&[activity.load, activity.jam]);
            out.word(
                u32::from(activity.rattle) << 16 | u32::from(activity.history) << 8 | u32::from(activity.still_checks),
            );
            out.word(activity.hits);
            if forced {
                out.numbers(&[forces.force.x, forces.force.y, forces.torque]);
            }
            if properties.is(Flags::ASLEEP) {
                out.word(bodies.records[bodies.record(index).island as usize].index);
            }
        }
        save_contacts(&self.support.effort, &self.contacts, &mut out);
        for pairs in [&self.events.contact.touching, &self.impacts.sensors.inside] {
            let index = |id: BodyId| {
                if (id.slot as usize) < FIRST_BODY { Some(id.slot as usize) } else { bodies.index(id).ok() }
            };
            let alive = || pairs.iter().filter_map(|&(a, b)| index(a).zip(index(b)));
            out.count(alive().count());
            alive().for_each(|(a, b)| [a, b].into_iter().for_each(|index| out.count(index)));
        }
        save_joints(&self.joints, &mut out.0);
        out.0
    }

    /// For a world that has just been given the bodies and joints of the one that saved `bytes`, in the same order.
    /// Changes nothing unless they fit.
    pub(crate) fn load_cache(&mut self, bytes: &[u8]) -> bool {
        let mut loaded = self.clone();
        loaded.read_cache(&mut Reader(bytes)).map(|()| *self = loaded).is_some()
    }

    fn read_cache(&mut self, bytes: &mut Reader) -> Option<()> {
        self.read_order(bytes)?;
        (self.clock.steps, self.clock.origin) = (bytes.long()?, (bytes.long()?, bytes.number()?));
        self.bodies.sorted_spread = bytes.number()?;
        let surroundings_changed = bytes.word()? != 0;
        for index in self.bodies.first_moving..self.bodies.len() {
            self.read_body(bytes, index)?;
        }
        self.bodies.resume_changes(surroundings_changed);
        (self.support.effort, self.contacts) = load_contacts(bytes, &self.bodies, surroundings_changed)?;
        (self.events.contact.touching, self.impacts.sensors.inside) =
            (self.read_pairs(bytes)?, self.read_pairs(bytes)?);
        load_joints(&mut self.joints, bytes.0).then_some(())?;
        self.tidy(false);
        Some(())
    }

    fn read_order(&mut self, bytes: &mut Reader) -> Option<()> {
        let count = self.bodies.count();
        (bytes.word()? as usize == count && self.bodies.removed == 0).then_some(())?;
        let first_awake = bytes.below(self.bodies.len() + 1)?;
        let mut indices: Vec<Option<usize>> = self.bodies.in_order().map(Some).collect();
        let mut sources: Vec<u32> = (0..FIRST_BODY as u32).collect();
        for _ in 0..count {
            sources.push(indices[bytes.below(count)?].take()? as u32);
        }
        let properties = |&source: &u32| &self.bodies.properties[source as usize];
        let first_moving = sources.iter().map(properties).take_while(|properties| properties.is_static()).count();
        sources
            .get(first_moving..first_awake)?
            .iter()
            .all(|source| properties(source).is(Flags::DYNAMIC))
            .then_some(())?;
        sources[first_awake..].iter().all(|source| !properties(source).is_static()).then_some(())?;
        let len = sources.len();
        self.rearrange(Order { sources, ends: [first_moving, first_awake, len] });
        Some(())
    }

    fn read_body(&mut self, bytes: &mut Reader, index: usize) -> Option<()> {
        let marks = bytes.word()?;
        self.bodies.path[index].position = bytes.vector()?;
        self.bodies.previous[index] = Pose::new(bytes.vector()?, bytes.number()?);
        let (load, jam, counts) = (bytes.single()?, bytes.single()?, bytes.word()?);
        self.bodies.activity[index] = Activity {
            load,
            jam,
            hits: bytes.word()?.min(1),
            rattle: (counts >> 16) as u16,
            history: (counts >> 8) as u8,
            still_checks: counts as u8,
        };
        self.bodies.properties[index].flags.set(Flags::EDITED, marks & 1 != 0);
        if marks & 2 != 0 {
            self.bodies.add_force(index, bytes.vector()?, bytes.number()?);
        }
        if index < self.bodies.first_awake {
            self.bodies.properties[index].flags.set(Flags::ASLEEP, true);
            self.bodies.record_mut(index).island = self.bodies.properties[bytes.below(self.bodies.len())?].slot;
        }
        Some(())
    }

    fn read_pairs(&self, bytes: &mut Reader) -> Option<Vec<BodyPair>> {
        let count = bytes.word()?;
        let mut id = || bytes.below(self.bodies.len()).map(|index| self.bodies.id(index));
        let mut pairs: Vec<BodyPair> = (0..count).map(|_| id().zip(id())).collect::<Option<_>>()?;
        pairs.sort_unstable();
        Some(pairs)
    }
}

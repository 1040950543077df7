//! What a scene file's fields can't say, as bytes: the order of the bodies, who sleeps, and the solver's memory. With it
//! a saved scene carries on bit for bit. Only the version that wrote it can read it.

use crate::body::{Activity, FIRST_BODY, Flags};
use crate::bytes::{Reader, Writer};
use crate::support::Contacts;
use crate::watch::Couple;
use crate::{BodyId, Pose, World};

impl World {
    pub(crate) fn save_cache(&self) -> Vec<u8> {
        if self.pending.layout || !self.pending.waking.is_empty() || self.bodies.dead > 0 {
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
        out.numbers(&[self.clock.origin.1, self.pending.sorted_spread]);
        out.word(self.pending.surroundings.into());

        for index in bodies.first_moving..bodies.len() {
            let (center, previous, activity) =
                (bodies.path[index].position, bodies.previous[index], bodies.activity[index]);
            let (solid, drive) = (&bodies.solid[index], bodies.drive(index));
            let forced = drive.force.taxicab() + drive.torque.abs() > 0.0;
            out.word(u32::from(solid.is(Flags::EDITED)) | u32::from(forced) << 1);
            out.numbers(&[center.x, center.y, previous.position.x, previous.position.y, previous.angle]);
            out.singles(&[activity.load, activity.jam]);
            out.word(u32::from(activity.rattle) << 16 | u32::from(activity.history) << 8 | u32::from(activity.quiet));
            out.word(activity.hits);
            if forced {
                out.numbers(&[drive.force.x, drive.force.y, drive.torque]);
            }
            if solid.is(Flags::ASLEEP) {
                out.word(bodies.records[bodies.record(index).island as usize].index);
            }
        }
        self.contacts.save(&mut out);
        for couples in [&self.touching, &self.inside] {
            let index = |id: BodyId| {
                if (id.slot as usize) < FIRST_BODY { Some(id.slot as usize) } else { bodies.index(id).ok() }
            };
            let alive = || couples.iter().filter_map(|&(a, b)| index(a).zip(index(b)));
            out.count(alive().count());
            alive().for_each(|(a, b)| [a, b].into_iter().for_each(|index| out.count(index)));
        }
        self.joints.save_cache(&mut out.0);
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
        (self.pending.sorted_spread, self.pending.surroundings) = (bytes.number()?, bytes.word()? != 0);
        self.pending.edited.clear();
        for index in self.bodies.first_moving..self.bodies.len() {
            self.read_body(bytes, index)?;
        }
        self.contacts = Contacts::load(bytes, &self.bodies, self.pending.surroundings)?;
        (self.touching, self.inside) = (self.read_couples(bytes)?, self.read_couples(bytes)?);
        self.joints.load_cache(bytes.0).then_some(())?;
        self.tidy(false);
        Some(())
    }

    fn read_order(&mut self, bytes: &mut Reader) -> Option<()> {
        let count = self.bodies.count();
        (bytes.word()? as usize == count && self.bodies.dead == 0).then_some(())?;
        let first_awake = bytes.below(self.bodies.len() + 1)?;
        let mut indices: Vec<Option<usize>> = self.bodies.in_order().map(Some).collect();
        let mut sources: Vec<u32> = (0..FIRST_BODY as u32).collect();
        for _ in 0..count {
            sources.push(indices[bytes.below(count)?].take()? as u32);
        }
        let solid = |&source: &u32| &self.bodies.solid[source as usize];
        let first_moving = sources.iter().map(solid).take_while(|solid| solid.is_static()).count();
        sources.get(first_moving..first_awake)?.iter().all(|source| solid(source).is(Flags::DYNAMIC)).then_some(())?;
        sources[first_awake..].iter().all(|source| !solid(source).is_static()).then_some(())?;
        let len = sources.len();
        self.move_bodies(sources, [first_moving, first_awake, len]);
        self.pending.layout = false;
        Some(())
    }

    fn read_body(&mut self, bytes: &mut Reader, index: usize) -> Option<()> {
        let (marks, id) = (bytes.word()?, self.bodies.id(index));
        self.bodies.path[index].position = bytes.vector()?;
        self.bodies.previous[index] = Pose::new(bytes.vector()?, bytes.number()?);
        let (load, jam, counts) = (bytes.single()?, bytes.single()?, bytes.word()?);
        self.bodies.activity[index] = Activity {
            load,
            jam,
            hits: bytes.word()?.min(1),
            rattle: (counts >> 16) as u16,
            history: (counts >> 8) as u8,
            quiet: counts as u8,
        };
        self.bodies.solid[index].flags.set(Flags::EDITED, marks & 1 != 0);
        self.pending.edited.extend((marks & 1 != 0).then_some(id));
        if marks & 2 != 0 {
            let drive = self.bodies.drive_mut(index).0;
            (drive.force, drive.torque) = (bytes.vector()?, bytes.number()?);
            self.forced.push(id);
        }
        if index < self.bodies.first_awake {
            self.bodies.solid[index].flags.set(Flags::ASLEEP, true);
            self.bodies.record_mut(index).island = self.bodies.solid[bytes.below(self.bodies.len())?].slot;
        }
        Some(())
    }

    fn read_couples(&self, bytes: &mut Reader) -> Option<Vec<Couple>> {
        let count = bytes.word()?;
        let mut id = || bytes.below(self.bodies.len()).map(|index| self.bodies.id(index));
        let mut couples: Vec<Couple> = (0..count).map(|_| id().zip(id())).collect::<Option<_>>()?;
        couples.sort_unstable();
        Some(couples)
    }
}

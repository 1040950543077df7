//! Keeping the bodies in their ranges and in spatial order, as they are added, edited, removed, put to sleep and woken.
//! A call only notes what it changed. The work is done once, before the next step.

use crate::body::{Bodies, FIRST_BODY, Flags, GONE, Scenery, Solid};
use crate::reuse::reusable;
use crate::{BodyId, Event, EventKind, EventKinds, Vec2, World};
use std::sync::Arc;

/// Disorder is looked at once in this many steps.
const SORT_INTERVAL: u64 = 64;
/// Fewer awake bodies than this fit the processor's cache in any order.
const WORTH_SORTING: usize = 2048;

reusable! {
    #[derive(Default)]
    pub(super) struct Pending {
        /// Some body is in the wrong range.
        pub layout: bool,
        /// The walls, the table or a static body changed.
        pub surroundings: bool,
        /// Bodies flagged `EDITED`, other than those removed.
        pub edited: Vec<BodyId>,
        pub joints: bool,
        pub sensors: bool,
        /// Dormant contacts may have bodies that are awake.
        pub rouse: bool,
        /// Islands of which only some are awake yet.
        pub waking: Vec<u32>,
        /// Bodies whose waking has yet to be told.
        pub woken: Vec<BodyId>,
        /// The [`spread`] that the last sort left.
        pub sorted_spread: f64,
    }
}

/// The typical distance between awake bodies that are near each other in memory.
fn spread(bodies: &Bodies) -> f64 {
    let awake = &bodies.path[bodies.awake()];
    let mut sample: [u64; 63] = std::array::from_fn(|place| {
        let index = place * (awake.len() - 8) / 63;
        (awake[index + 8].position - awake[index].position).taxicab().to_bits()
    });
    sample.sort_unstable();
    f64::from_bits(sample[31])
}

/// Sorts indices along a Z-shaped curve through the plane, which keeps bodies that are near in space near in memory.
fn sort_in_space(indices: &mut [u32], bodies: &Bodies) {
    let mut radii: Vec<u64> =
        indices.iter().step_by(64).map(|&index| bodies.solid[index as usize].radius.to_bits()).collect();
    radii.sort_unstable();
    let per_cell = 0.5 / f64::from_bits(radii[radii.len() / 2]);
    let spaced = |coordinate: f64| {
        let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        masks
            .iter()
            .fold((coordinate * per_cell) as i64 as u64 & 0xffff, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let key = |&index: &u32| {
        let position = bodies.path[index as usize].position;
        (spaced(position.x) | spaced(position.y) << 1) << 32 | u64::from(index)
    };
    let mut keys: Vec<u64> = indices.iter().map(key).collect();
    keys.sort_unstable();
    indices.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32);
}

/// Static, asleep, awake or removed.
fn range_of(solid: &Solid) -> usize {
    if solid.is(Flags::DEAD) {
        3
    } else {
        usize::from(!solid.is_static()) * if solid.is(Flags::ASLEEP) { 1 } else { 2 }
    }
}

impl World {
    /// Wakes a body now, and the rest of its island before the next step.
    pub(super) fn wake(&mut self, index: usize) {
        self.bodies.activity[index].quiet = 0;
        if self.bodies.solid[index].is(Flags::ASLEEP) {
            self.pending.waking.push(self.bodies.record(index).island);
            self.wake_alone(index);
        }
    }

    fn wake_alone(&mut self, index: usize) {
        self.bodies.activity[index].quiet = 0;
        self.bodies.solid[index].flags.set(Flags::ASLEEP, false);
        self.pending.layout = true;
        if self.recorded.contains(EventKinds::SLEEP) {
            self.pending.woken.push(self.bodies.id(index));
        }
    }

    pub(super) fn wake_all(&mut self) {
        for index in FIRST_BODY..self.bodies.len() {
            self.bodies.activity[index].quiet = 0;
            if self.bodies.solid[index].is(Flags::ASLEEP) {
                self.wake_alone(index);
            }
        }
    }

    pub(super) fn wake_islands(&mut self) {
        if self.pending.waking.is_empty() {
            return;
        }
        self.pending.waking.sort_unstable();
        self.pending.waking.dedup();
        for index in self.bodies.first_moving..self.bodies.len() {
            if self.bodies.solid[index].is(Flags::ASLEEP)
                && self.pending.waking.binary_search(&self.bodies.record(index).island).is_ok()
            {
                self.wake_alone(index);
            }
        }
        self.pending.waking.clear();
    }

    /// Wakes what sleeps on or hangs from a kinematic body. Nothing sleeps on one that is moving already.
    pub(super) fn wake_riders(&mut self, index: usize) {
        if self.bodies.solid[index].is(Flags::KINEMATIC) && !self.bodies.is_moving(index) {
            let mut riders: Vec<u32> =
                self.contacts.dormant_links().filter(|link| link.b as usize == index).map(|link| link.a).collect();
            if self.bodies.solid[index].is(Flags::JOINTED) {
                self.joints.links(&self.bodies, |a, b| {
                    riders.extend([a, b].into_iter().filter(|_| [a, b].contains(&(index as u32))))
                });
            }
            riders.into_iter().for_each(|rider| self.wake(rider as usize));
        }
    }

    /// Call before a change to what a body's contacts are made from: its place, shape, mass, surface or layers.
    pub(super) fn disturb(&mut self, index: usize) {
        let solid = self.bodies.solid[index];
        self.work.queries.forget();
        self.pending.sensors |= solid.is(Flags::SENSOR);
        if solid.is(Flags::JOINTED) {
            self.joints.reindex(&self.bodies);
        }
        if !solid.is_static() {
            self.wake(index);
            self.wake_riders(index);
            self.work.neighbours.forget(index);
            if !solid.is(Flags::EDITED) {
                self.bodies.solid[index].flags.set(Flags::EDITED, true);
                self.pending.edited.push(self.bodies.id(index));
            }
        } else if !solid.is(Flags::SENSOR) || solid.is(Flags::JOINTED) {
            self.scenery_changed();
        }
    }

    pub(super) fn scenery_changed(&mut self) {
        // Until the next step nothing can fall asleep again, so a thousand edits wake the world once.
        if !std::mem::replace(&mut self.bodies.scenery_is_stale, true) {
            self.wake_all();
        }
        self.pending.surroundings = true;
    }

    /// Call after a joint between two bodies is added, changed or removed.
    pub(super) fn joints_changed(&mut self, a: BodyId, b: Option<BodyId>) {
        self.pending.joints = true;
        for id in [Some(a), b].into_iter().flatten() {
            if let Ok(index) = self.bodies.index(id) {
                if self.bodies.solid[index].is(Flags::DYNAMIC) {
                    self.disturb(index);
                }
                self.bodies.solid[index].flags.set(Flags::JOINTED, true);
            }
        }
    }

    /// Does all that is pending, but for what the step itself takes care of.
    pub(super) fn tidy(&mut self, compact: bool) {
        self.wake_islands();
        if std::mem::take(&mut self.pending.layout) || compact && self.bodies.dead > 0 {
            self.rearrange(false);
        }
        if self.bodies.scenery_is_stale {
            self.bodies.scenery = Arc::new(Scenery::new(&self.bodies));
            self.bodies.scenery_is_stale = false;
        }
        if std::mem::take(&mut self.pending.joints) {
            let mut solid = std::mem::take(&mut self.work.jointed);
            solid.clear();
            self.joints.links(&self.bodies, |a, b| solid.extend([a, b]));
            self.bodies.solid[self.bodies.first_moving..]
                .iter_mut()
                .for_each(|solid| solid.flags.set(Flags::JOINTED, false));
            solid.iter().for_each(|&index| self.bodies.solid[index as usize].flags.set(Flags::JOINTED, true));
            self.work.jointed = solid;
        }
    }

    /// Sorts the awake bodies again when they have mixed.
    pub(super) fn keep_order(&mut self) {
        if self.clock.steps.is_multiple_of(SORT_INTERVAL) && self.bodies.awake().len() >= WORTH_SORTING {
            self.tidy(true);
            if self.bodies.awake().len() >= WORTH_SORTING && spread(&self.bodies) > 3.0 * self.pending.sorted_spread {
                self.rearrange(true);
                self.pending.sorted_spread = spread(&self.bodies);
            }
        }
    }

    fn rearrange(&mut self, sort: bool) {
        let solid = &self.bodies.solid;
        let mut ends = [0; 4];
        let mut sources: Vec<u32> = (0..FIRST_BODY as u32).collect();
        for (range, end) in ends.iter_mut().enumerate() {
            sources.extend(
                (FIRST_BODY..solid.len()).filter(|&index| range_of(&solid[index]) == range).map(|index| index as u32),
            );
            *end = sources.len();
        }
        if sort {
            sort_in_space(&mut sources[ends[1]..ends[2]], &self.bodies);
        }
        self.contacts
            .shelve(|link| [link.a, link.b].iter().any(|&body| solid[body as usize].is(Flags::ASLEEP | Flags::DEAD)));
        self.move_bodies(sources, ends);
    }

    /// Moves the body at `sources[i]` to index `i`. `ends` are those of the static, sleeping and awake ranges.
    pub(super) fn move_bodies(&mut self, mut sources: Vec<u32>, ends: [usize; 4]) {
        let mut new_index = vec![GONE; sources.len()];
        (0..).zip(&sources[..ends[2]]).for_each(|(index, &source)| new_index[source as usize] = index);
        let statics_stay = (0..self.bodies.first_moving).all(|index| new_index[index] as usize == index);
        self.bodies.scenery_is_stale |= !statics_stay;
        self.bodies.rearrange(&mut sources, ends[2]);
        (self.bodies.first_moving, self.bodies.first_awake) = (ends[0], ends[1]);
        self.contacts.renumber(&new_index, &self.bodies);
        self.joints.reindex(&self.bodies);
        self.pending.rouse = true;
        self.work.reset();
    }

    pub(super) fn tell_woken(&mut self) {
        let time = self.time();
        for id in self.pending.woken.drain(..) {
            let point = self.bodies.index(id).map_or(Vec2::ZERO, |index| self.bodies.path[index].position);
            self.events.push(Event::new(EventKind::Wake, time, id, None, point));
        }
    }
}

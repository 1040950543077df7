//! Keeping the bodies in their ranges and in spatial order, as they are added, edited, removed, put to sleep and woken.
//! A call only notes what it changed. The work is done once, before the next step.

use crate::body::{Bodies, FIRST_BODY, Flags, GONE, Scenery, Solid};
use crate::reuse::reusable;
use crate::{BodyId, World};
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

/// Solid and static, a static sensor, asleep, awake, or removed.
fn range_of(solid: &Solid) -> usize {
    match solid.is_static() {
        _ if solid.is(Flags::DEAD) => 4,
        true => usize::from(solid.is(Flags::SENSOR)),
        false => 3 - usize::from(solid.is(Flags::ASLEEP)),
    }
}

impl World {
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
        let mut ends = [0; 5];
        let mut sources: Vec<u32> = (0..FIRST_BODY as u32).collect();
        for (range, end) in ends.iter_mut().enumerate() {
            sources.extend(
                (FIRST_BODY..solid.len()).filter(|&index| range_of(&solid[index]) == range).map(|index| index as u32),
            );
            *end = sources.len();
        }
        if sort {
            sort_in_space(&mut sources[ends[2]..ends[3]], &self.bodies);
        }
        self.contacts
            .shelve(|link| [link.a, link.b].iter().any(|&body| solid[body as usize].is(Flags::ASLEEP | Flags::DEAD)));
        self.move_bodies(sources, [ends[1], ends[2], ends[3]]);
    }

    /// Moves the body at `sources[i]` to index `i`. `ends` are those of the static, sleeping and awake ranges.
    pub(super) fn move_bodies(&mut self, mut sources: Vec<u32>, ends: [usize; 3]) {
        let mut new_index = vec![GONE; sources.len()];
        (0..).zip(&sources[..ends[2]]).for_each(|(index, &source)| new_index[source as usize] = index);
        let statics_stay = (0..self.bodies.scenery.end()).all(|index| new_index.get(index) == Some(&(index as u32)));
        self.bodies.scenery_is_stale |= !statics_stay;
        self.bodies.rearrange(&mut sources, ends[2]);
        (self.bodies.first_moving, self.bodies.first_awake) = (ends[0], ends[1]);
        self.contacts.renumber(&new_index, &self.bodies);
        self.joints.reindex(&self.bodies);
        self.pending.rouse = true;
        self.work.reset();
    }
}

//! Keeping the bodies in their ranges, and the awake ones in spatial order.
//!
//! A body that is added, removed, put to sleep or woken stays where it is for now. They are all moved at once, before the
//! next step.

use super::definition::BodyType;
use super::id::{FIRST_BODY, GONE};
use super::properties::{Flags, Properties};
use super::store::Bodies;

/// Disorder is looked at once in this many steps.
const SORT_INTERVAL: u64 = 64;
/// Fewer awake bodies than this fit the processor's cache in any order.
const WORTH_SORTING: usize = 2048;
/// They are sorted again once their [spread](Bodies::spread) has grown this many times.
const MIXED: f64 = 3.0;
/// The spread is the median of this many distances, each between two bodies that are `NEAR_IN_MEMORY` places apart.
const SPREAD_SAMPLES: usize = 63;
const NEAR_IN_MEMORY: usize = 8;
/// One body in this many is looked at for the typical radius.
const RADIUS_STRIDE: usize = 64;

/// A new order for the bodies.
pub(crate) struct Order {
    /// The body at `sources[i]` goes to index `i`. Those past the end of the awake range are dropped.
    pub sources: Vec<u32>,
    /// The ends of the static, the sleeping and the awake range.
    pub ends: [usize; 3],
}

/// Solid and static, a static sensor, asleep, awake, or removed.
fn range_of(properties: &Properties) -> usize {
    match properties.is_static() {
        _ if properties.is(Flags::REMOVED) => 4,
        true => usize::from(properties.is(Flags::SENSOR)),
        false => 3 - usize::from(properties.is(Flags::ASLEEP)),
    }
}

impl Bodies {
    /// Whether some body is in the wrong range.
    pub fn is_misplaced(&self) -> bool {
        self.misplaced
    }

    pub fn set_asleep(&mut self, index: usize, asleep: bool) {
        self.properties[index].flags.set(Flags::ASLEEP, asleep);
        self.misplaced = true;
    }

    pub fn set_body_type(&mut self, index: usize, body_type: BodyType) {
        self.misplaced |= body_type != self.properties[index].body_type();
        self.properties[index].set_body_type(body_type);
    }

    pub fn set_sensor(&mut self, index: usize, sensor: bool) {
        self.misplaced |= self.properties[index].is_static();
        self.properties[index].flags.set(Flags::SENSOR, sensor);
    }

    /// Whether it is time to see if the awake bodies [have mixed](Self::have_mixed).
    pub fn is_due_for_sorting(&self, step: u64) -> bool {
        step.is_multiple_of(SORT_INTERVAL) && self.awake().len() >= WORTH_SORTING
    }

    /// Whether bodies that are near each other in memory are no longer so in space.
    pub fn have_mixed(&self) -> bool {
        self.awake().len() >= WORTH_SORTING && self.spread() > MIXED * self.sorted_spread
    }

    /// The typical distance between awake bodies that are near each other in memory.
    pub fn spread(&self) -> f64 {
        let awake = &self.path[self.awake()];
        let mut sample: [u64; SPREAD_SAMPLES] = std::array::from_fn(|place| {
            let index = place * (awake.len() - NEAR_IN_MEMORY) / SPREAD_SAMPLES;
            (awake[index + NEAR_IN_MEMORY].position - awake[index].position).taxicab().to_bits()
        });
        median(&mut sample)
    }

    /// Each body in its range, and otherwise in the order that they have.
    pub fn order_by_range(&self) -> Order {
        let mut ends = [0; 5];
        let mut sources: Vec<u32> = (0..FIRST_BODY as u32).collect();
        for (range, end) in ends.iter_mut().enumerate() {
            let members = (FIRST_BODY..self.len()).filter(|&index| range_of(&self.properties[index]) == range);
            sources.extend(members.map(|index| index as u32));
            *end = sources.len();
        }
        Order { sources, ends: [ends[1], ends[2], ends[3]] }
    }

    /// The same, with the awake ones along a Z-shaped (Morton) curve, which keeps bodies that are near in space near in memory.
    pub fn order_in_space(&self) -> Order {
        let mut order = self.order_by_range();
        let awake = &mut order.sources[order.ends[1]..order.ends[2]];
        let mut radii: Vec<u64> = awake
            .iter()
            .step_by(RADIUS_STRIDE)
            .map(|&index| self.properties[index as usize].radius.to_bits())
            .collect();
        let per_diameter = 0.5 / median(&mut radii);
        let spaced = |coordinate: f64| {
            let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
            let cell = (coordinate * per_diameter) as i64 as u64 & 0xffff;
            masks.iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
        };
        let key = |&index: &u32| {
            let position = self.path[index as usize].position;
            (spaced(position.x) | spaced(position.y) << 1) << 32 | u64::from(index)
        };
        let mut keys: Vec<u64> = awake.iter().map(key).collect();
        keys.sort_unstable();
        awake.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32);
        order
    }

    /// Moves the bodies, and returns by old index the new one, or `GONE`.
    pub fn rearrange(&mut self, Order { mut sources, ends }: Order) -> Vec<u32> {
        let [first_moving, first_awake, kept] = ends;
        let mut new_index = vec![GONE; sources.len()];
        (0..).zip(&sources[..kept]).for_each(|(index, &source)| new_index[source as usize] = index);
        self.static_tree.take_if(|tree| (0..tree.end()).any(|index| new_index.get(index) != Some(&(index as u32))));
        for start in 0..sources.len() {
            let mut here = start;
            while sources[here] != GONE {
                let source = std::mem::replace(&mut sources[here], GONE) as usize;
                if source != start {
                    self.path.swap(here, source);
                    self.properties.swap(here, source);
                    self.activity.swap(here, source);
                    self.previous.swap(here, source);
                    here = source;
                }
            }
        }
        self.path.truncate(kept);
        self.properties.truncate(kept);
        self.activity.truncate(kept);
        self.previous.truncate(kept);
        (0..kept).for_each(|index| self.record_mut(index).index = index as u32);
        (self.first_moving, self.first_awake, self.removed, self.misplaced) = (first_moving, first_awake, 0, false);
        self.changes.renumbered = true;
        self.changes.edited.retain_mut(|index| {
            *index = new_index[*index as usize];
            *index != GONE
        });
        new_index
    }
}

/// Lengths are never negative, so they are in the order of their bits.
fn median(lengths: &mut [u64]) -> f64 {
    lengths.sort_unstable();
    f64::from_bits(lengths[lengths.len() / 2])
}

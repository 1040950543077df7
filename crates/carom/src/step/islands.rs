//! Islands: the groups of dynamic bodies that touch or are joined. A static or kinematic body joins nothing, so two stacks on
//! one floor are two islands. An island sleeps and wakes as a whole, and has its own number of substeps.
//!
//! What lasts between steps is each body's list of contacts and of joints, and the islands follow from those. So a contact that
//! begins or ends merges or splits nothing, an island is never out of date, and a snapshot has nothing more to hold.
//!
//! - [`Flood`] walks one island from one of its bodies, at the cost of that island.
//! - [`Islands`] numbers all the awake ones in one pass over the rows, for the checks that are made every few steps.

use std::ops::Range;

use super::contacts::Contacts;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::UnionFind;

/// The indices of the bodies that a body touches or is joined to.
pub(crate) fn attached<'a>(
    bodies: &'a Bodies,
    contacts: &'a Contacts,
    joints: &'a Joints,
    index: usize,
) -> impl Iterator<Item = usize> {
    contacts.partners(bodies, index).chain(joints.partners(bodies, index))
}

/// A flood fill. Working memory.
#[derive(Default)]
pub(crate) struct Flood {
    waiting: Vec<usize>,
    /// The bodies that the last one entered.
    pub entered: Vec<usize>,
}

impl Flood {
    /// Spreads from a body through the dynamic ones that `enter` lets in. It must let each in only once.
    pub fn fill(
        &mut self,
        bodies: &mut Bodies,
        contacts: &Contacts,
        joints: &Joints,
        from: usize,
        mut enter: impl FnMut(&mut Bodies, usize) -> bool,
    ) {
        self.entered.clear();
        self.waiting.push(from);
        while let Some(index) = self.waiting.pop() {
            if bodies.properties[index].is(Flags::DYNAMIC) && enter(bodies, index) {
                self.entered.push(index);
                self.waiting.extend(attached(bodies, contacts, joints, index));
            }
        }
    }
}

/// The awake islands. Working memory.
#[derive(Default)]
pub(crate) struct Islands {
    awake: Range<usize>,
    /// These two are by place in the awake range.
    groups: UnionFind,
    alone: Vec<bool>,
}

impl Islands {
    /// Starts again with each awake body alone.
    pub fn reset(&mut self, bodies: &Bodies) {
        self.awake = bodies.awake();
        self.groups.reset(self.awake.len());
        self.alone.clear();
        self.alone.resize(self.awake.len(), true);
    }

    /// Joins the bodies along every row and joint. Where one of those leads out of the islands, `anchored` is given the body
    /// and what it is held by.
    pub fn connect(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        mut anchored: impl FnMut(usize, usize),
    ) {
        let (first, awake) = (self.awake.start, self.awake.clone());
        let is_member =
            |body: usize| body >= first && (bodies.all_dynamic() || bodies.properties[body].is(Flags::DYNAMIC));
        let mut join = |(a, b): (usize, usize)| {
            if is_member(b) {
                self.groups.join(a - first, b - first);
                (self.alone[a - first], self.alone[b - first]) = (false, false);
            } else {
                anchored(a, b);
            }
        };
        contacts.rows().for_each(|home| join(contacts.pair(bodies, home).bodies()));
        if !joints.is_empty() {
            for index in awake.filter(|&index| is_member(index)) {
                joints.partners(bodies, index).for_each(|other| join((index, other)));
            }
        }
    }

    /// The island of an awake body, as a number below the count of awake bodies.
    pub fn of(&mut self, body: usize) -> usize {
        self.groups.root(body - self.awake.start)
    }

    pub fn is_alone(&self, body: usize) -> bool {
        self.alone[body - self.awake.start]
    }
}

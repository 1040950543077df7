//! Islands: the groups of awake dynamic bodies that touch or are joined. A static or kinematic body joins nothing, so two
//! stacks on one floor are two islands.

use std::ops::Range;

use super::contacts::Contacts;
use crate::body::{Bodies, Flags};
use crate::joint::Joints;
use crate::math::UnionFind;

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

    /// Joins the bodies along every contact and joint. Where one of those leads out of the islands, `anchored` is given the
    /// body and what it is held by.
    pub fn connect(
        &mut self,
        bodies: &Bodies,
        contacts: &Contacts,
        joints: &Joints,
        mut anchored: impl FnMut(usize, usize),
    ) {
        let first = self.awake.start;
        let is_member = |body: usize| body >= first && bodies.properties[body].is(Flags::DYNAMIC);
        let in_contact = contacts.awake_pairs().map(|pair| pair.bodies().into());
        in_contact.chain(joints.body_indices(bodies)).for_each(|[a, b]| match (is_member(a), is_member(b)) {
            (true, true) => {
                self.groups.join(a - first, b - first);
                (self.alone[a - first], self.alone[b - first]) = (false, false);
            }
            (true, false) => anchored(a, b),
            (false, true) => anchored(b, a),
            (false, false) => {}
        });
    }

    /// The body that stands for an awake body's island.
    pub fn root(&mut self, body: usize) -> usize {
        self.awake.start + self.groups.root(body - self.awake.start)
    }

    pub fn is_alone(&self, body: usize) -> bool {
        self.alone[body - self.awake.start]
    }
}

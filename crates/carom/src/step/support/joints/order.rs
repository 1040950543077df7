//! Puts the joints of one group in order, and picks its solver.
//!
//! A tree of hinges and welds is an [`Articulation`]. Another group is an [`Assembly`], solved directly, when its joints can be put in an order that makes that cheap: chains,
//! trees, ladders and anything small. Any other is a [`Mesh`], as is one with a soft body's skin, whose pressure is swept too. That depends only on the order that the group's own
//! bodies and joints were added in, so it is never copied or saved, only made again.

use std::collections::VecDeque;

use super::articulated::Articulation;
use super::group::{Group, Method};
use super::mesh::Mesh;
use crate::BodyId;
use crate::body::{Bodies, Flags};
use crate::joint::{Joints, Law};
use crate::step::support::direct::Assembly;
use crate::tolerance::{DIRECT_WORK, DIRECT_WORK_A_ROW, WORK_AN_ENTRY};

/// What planning notes about a body.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    dynamic: bool,
    /// The latest pass that reached it. The rest is valid only within that pass.
    pass: usize,
    member: usize,
    /// The first row, or joint, that acts on it.
    first: usize,
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Planner {
    /// By body slot.
    marks: Vec<Mark>,
    /// By joint slot: the latest pass that reached it.
    reached: Vec<usize>,
    pass: usize,
    queue: VecDeque<BodyId>,
    /// The slots of one group's joints.
    order: Vec<usize>,
    /// For each of `order`: the rows, and the stored entries, that come before it. Or its child and its parent.
    sums: Vec<[usize; 2]>,
}

impl Planner {
    /// Tries two orders, both from a far end of the group and then reversed. Breadth first (Cuthill and McKee's order)
    /// suits strips, and depth first suits trees and rings.
    pub fn plan(&mut self, bodies: &Bodies, joints: &Joints, any: BodyId, group: &mut Group) {
        self.reached.resize(joints.records.len(), 0);
        self.marks.resize(self.marks.len().max(bodies.records.len()), Mark::default());
        group.first = self.find_first(bodies, joints, any);
        let (far_end, has_loop) = self.walk(joints, group.first, false);
        if !has_loop && self.order.iter().all(|&slot| joints.records[slot].is_pinned()) {
            std::mem::swap(&mut self.order, &mut group.joints);
            group.method = Method::Articulation;
            return self.fill_articulation(joints, group.first, &group.joints, &mut group.articulation);
        }
        self.walk(joints, far_end, true);
        let (deep_work, _) = self.work(joints);
        self.walk(joints, far_end, false);
        let (broad_work, rows) = self.work(joints);
        let is_skin = |&slot: &usize| bodies.properties[bodies.index_of(joints.records[slot].a.slot)].is(Flags::SKIN);
        let direct =
            !self.order.iter().any(is_skin) && deep_work.min(broad_work) <= DIRECT_WORK + DIRECT_WORK_A_ROW * rows;
        if direct && deep_work < broad_work {
            self.walk(joints, far_end, true);
        }

        std::mem::swap(&mut self.order, &mut group.joints);
        group.method = if direct { Method::Assembly } else { Method::Mesh };
        if direct {
            self.fill_assembly(joints, &group.joints, has_loop, &mut group.assembly)
        } else {
            self.fill_mesh(joints, &group.joints, &mut group.mesh)
        }
    }

    /// The group's dynamic body of lowest rank, from which it is walked whichever body led to it. Notes the type of
    /// each body.
    fn find_first(&mut self, bodies: &Bodies, joints: &Joints, any: BodyId) -> BodyId {
        self.pass += 1;
        self.queue.push_back(any);
        let mut first = (u32::MAX, any);
        while let Some(id) = self.queue.pop_back() {
            let (index, mark) = (bodies.index_of(id.slot), &mut self.marks[id.slot as usize]);
            mark.dynamic = bodies.properties[index].is(Flags::DYNAMIC);
            if std::mem::replace(&mut mark.pass, self.pass) != self.pass && mark.dynamic {
                first = first.min((bodies.rank[index], id));
                let ends = joints.around(id).flat_map(|slot| joints.records[slot].body_ids());
                self.queue.extend(ends.flatten().filter(|&other| other != id));
            }
        }
        first.1
    }

    /// Fills `order` with the group's joints. Returns the last body reached, and whether the joints form a loop.
    fn walk(&mut self, joints: &Joints, from: BodyId, depth_first: bool) -> (BodyId, bool) {
        self.pass += 1;
        self.order.clear();
        self.queue.push_back(from);
        self.marks[from.slot as usize].pass = self.pass;
        let (mut last, mut nodes, mut grounded) = (from, 0, false);
        while let Some(body) = if depth_first { self.queue.pop_back() } else { self.queue.pop_front() } {
            (last, nodes) = (body, nodes + 1);
            for slot in joints.around(body) {
                if std::mem::replace(&mut self.reached[slot], self.pass) == self.pass {
                    continue;
                }
                self.order.push(slot);
                let joint = &joints.records[slot];
                let other = if joint.a == body { joint.b } else { Some(joint.a) };
                match other.filter(|other| self.marks[other.slot as usize].dynamic) {
                    Some(other)
                        if std::mem::replace(&mut self.marks[other.slot as usize].pass, self.pass) != self.pass =>
                    {
                        self.queue.push_back(other);
                    }
                    Some(_) => {}
                    None => grounded = true,
                }
            }
        }
        self.order.reverse();
        (last, self.order.len() >= nodes + usize::from(grounded))
    }

    /// An upper bound on the multiplications to factor the joints in `order`, and the number of rows.
    fn work(&mut self, joints: &Joints) -> (usize, usize) {
        self.pass += 1;
        self.sums.clear();
        let (mut rows, mut entries, mut work) = (0usize, 0usize, 0usize);
        for (place, &slot) in self.order.iter().enumerate() {
            self.sums.push([rows, entries]);
            let joint = &joints.records[slot];
            let mut first = place;
            for id in joint.body_ids().into_iter().flatten() {
                let mark = &mut self.marks[id.slot as usize];
                if mark.dynamic {
                    if mark.pass != self.pass {
                        (mark.pass, mark.first) = (self.pass, place);
                    }
                    first = first.min(mark.first);
                }
            }
            let [first_row, first_entry] = self.sums[first];
            for _ in joint.parts().into_iter().flatten().filter(|part| part.law != Law::Steady) {
                let width = rows - first_row;
                work = work.saturating_add(
                    (entries - first_entry).min(width.saturating_mul(width) / 2) + WORK_AN_ENTRY * width,
                );
                (rows, entries) = (rows + 1, entries.saturating_add(width));
            }
        }
        (work, rows)
    }

    /// `order` leads from the leaves to the `root`.
    fn fill_articulation(&mut self, joints: &Joints, root: BodyId, order: &[usize], articulation: &mut Articulation) {
        self.pass += 1;
        articulation.clear();
        let mark = &mut self.marks[root.slot as usize];
        (mark.pass, mark.member) = (self.pass, articulation.add_link(Some(root)));
        self.sums.clear();
        for &slot in order.iter().rev() {
            let is_reached = |id: Option<BodyId>| id.is_some_and(|id| self.marks[id.slot as usize].pass == self.pass);
            let [a, b] = joints.records[slot].body_ids();
            let (Some(parent), child) = (if is_reached(a) { (a, b) } else { (b, a) }) else { continue };
            let link = articulation.add_link(child);
            self.sums.push([link, self.marks[parent.slot as usize].member]);
            if let Some(mark) = child.map(|id| &mut self.marks[id.slot as usize]) {
                (mark.pass, mark.member) = (self.pass, link);
            }
        }
        for (&slot, &links) in order.iter().zip(self.sums.iter().rev()) {
            articulation.add_pin(slot, &joints.records[slot], links);
        }
    }

    fn fill_assembly(&mut self, joints: &Joints, order: &[usize], has_loop: bool, assembly: &mut Assembly) {
        self.pass += 1;
        assembly.clear(has_loop);
        for &slot in order {
            let (joint, row) = (&joints.records[slot], assembly.row_count());
            let mut first_row = row;
            let members = joint.body_ids().map(|id| {
                let Some(mark) = id.map(|id| &mut self.marks[id.slot as usize]).filter(|mark| mark.dynamic) else {
                    return assembly.add_member(id);
                };
                if mark.pass != self.pass {
                    (mark.pass, mark.first, mark.member) = (self.pass, row, assembly.add_member(id));
                }
                first_row = first_row.min(mark.first);
                mark.member
            });
            assembly.add_joint(slot, joint, members, first_row);
        }
    }

    fn fill_mesh(&mut self, joints: &Joints, order: &[usize], mesh: &mut Mesh) {
        self.pass += 1;
        mesh.clear();
        for &slot in order {
            let joint = &joints.records[slot];
            let members = joint.body_ids().map(|id| {
                let Some(mark) = id.map(|id| &mut self.marks[id.slot as usize]).filter(|mark| mark.dynamic) else {
                    return mesh.add_member(id);
                };
                if mark.pass != self.pass {
                    (mark.pass, mark.member) = (self.pass, mesh.add_member(id));
                }
                mark.member
            });
            mesh.add_joint(slot, joint, members);
        }
        mesh.sort_into_blocks();
    }
}

//! Sorts the joints into groups that are connected through dynamic bodies, and picks each group's solver.
//!
//! A group is an [`Assembly`], solved directly, when its joints can be put in an order that makes that cheap: chains,
//! trees, ladders and anything small. Any other is a [`Mesh`].
//!
//! The plan depends only on the order that joints were added in, so it is never copied or saved, only made again.

use std::collections::VecDeque;

use super::direct::Assembly;
use super::mesh::Mesh;
use crate::BodyId;
use crate::body::{Bodies, Flags};
use crate::joint::{Joints, Law, index_of};
use crate::tolerance::{DIRECT_WORK, DIRECT_WORK_A_ROW, WORK_AN_ENTRY};

/// Keeps the memory of the items that are not in use.
#[derive(Debug, Default)]
pub(super) struct Solvers<T> {
    items: Vec<T>,
    used: usize,
    awake: Vec<usize>,
}

impl<T: Default> Solvers<T> {
    fn take(&mut self) -> &mut T {
        if self.used == self.items.len() {
            self.items.push(T::default());
        }
        self.used += 1;
        &mut self.items[self.used - 1]
    }

    fn find_awake(&mut self, mut refresh: impl FnMut(&mut T) -> bool) {
        self.awake.clear();
        self.awake.extend((0..self.used).filter(|&item| refresh(&mut self.items[item])));
    }

    pub fn each_awake(&mut self, mut work: impl FnMut(&mut T)) {
        self.awake.iter().for_each(|&item| work(&mut self.items[item]));
    }
}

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

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub assemblies: Solvers<Assembly>,
    pub meshes: Solvers<Mesh>,
    /// The slots of the joints that can break.
    pub breakable: Vec<usize>,
    /// The jointed bodies, to notice when one changes its type.
    jointed: Vec<BodyId>,
    /// By body slot.
    marks: Vec<Mark>,
    /// By joint slot: the latest pass that reached it.
    reached: Vec<usize>,
    pass: usize,
    queue: VecDeque<BodyId>,
    /// The slots of one group's joints.
    order: Vec<usize>,
    /// For each of `order`: the rows, and the stored entries, that come before it.
    sums: Vec<[usize; 2]>,
}

fn is_dynamic(bodies: &Bodies, id: BodyId) -> bool {
    bodies.properties[index_of(bodies, Some(id))].is(Flags::DYNAMIC)
}

impl Plan {
    /// Whether the bodies are still of the types that the plan was made for.
    pub fn fits(&self, bodies: &Bodies) -> bool {
        self.jointed.iter().all(|&id| self.marks[id.slot as usize].dynamic == is_dynamic(bodies, id))
    }

    /// Looks every body up again, and finds what is awake.
    pub fn refresh(&mut self, bodies: &Bodies, joints: &Joints) {
        self.assemblies.find_awake(|assembly| assembly.refresh(bodies, &joints.records));
        self.meshes.find_awake(|mesh| mesh.refresh(bodies));
    }

    pub fn rebuild(&mut self, bodies: &Bodies, joints: &mut Joints) {
        (self.assemblies.used, self.meshes.used) = (0, 0);
        self.breakable.clear();
        self.jointed.clear();
        self.marks.resize(joints.body_slots(), Mark::default());
        self.reached.resize(joints.records.len(), 0);
        self.pass += 1;
        let start = self.pass;
        for slot in joints.in_order() {
            let joint = &joints.records[slot];
            if joint.can_break() {
                self.breakable.push(slot);
            }
            for id in joint.body_ids().into_iter().flatten() {
                let mark = &mut self.marks[id.slot as usize];
                if mark.pass != start {
                    (mark.pass, mark.dynamic) = (start, is_dynamic(bodies, id));
                    self.jointed.push(id);
                }
            }
        }
        for place in 0..self.jointed.len() {
            let id = self.jointed[place];
            let mark = self.marks[id.slot as usize];
            if mark.dynamic && mark.pass == start {
                self.add_group(joints, id);
            }
        }
        // A joint with no dynamic body carries nothing.
        for (load, _) in joints.loads.iter_mut().zip(&self.reached).filter(|&(_, &pass)| pass < start) {
            *load = Default::default();
        }
    }

    /// Tries two orders, both from a far end of the group and then reversed. Breadth first (Cuthill and McKee's order)
    /// suits strips, and depth first suits trees and rings.
    fn add_group(&mut self, joints: &Joints, seed: BodyId) {
        let (far_end, has_loop) = self.walk(joints, seed, false);
        self.walk(joints, far_end, true);
        let (deep_work, _) = self.work(joints);
        self.walk(joints, far_end, false);
        let (broad_work, rows) = self.work(joints);
        let direct = deep_work.min(broad_work) <= DIRECT_WORK + DIRECT_WORK_A_ROW * rows;
        if direct && deep_work < broad_work {
            self.walk(joints, far_end, true);
        }

        let order = std::mem::take(&mut self.order);
        if direct {
            self.add_assembly(joints, &order, has_loop)
        } else {
            self.add_mesh(joints, &order)
        }
        self.order = order;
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

    fn add_assembly(&mut self, joints: &Joints, order: &[usize], has_loop: bool) {
        self.pass += 1;
        let assembly = self.assemblies.take();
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

    fn add_mesh(&mut self, joints: &Joints, order: &[usize]) {
        self.pass += 1;
        let mesh = self.meshes.take();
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

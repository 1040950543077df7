//! Puts an assembly together from its joints, and weighs its bodies.

use super::assembly::Assembly;
use super::member::{AssemblyJoint, Member};
use super::row::PartRow;
use crate::body::Bodies;
use crate::joint::{End, Frame, JointRecord, Law, Motion, Span};
use crate::step::support::turning::Pinned;
use crate::tolerance::{EVEN_MASSES, LOOP_PIVOT_FLOOR, TREE_PIVOT_FLOOR};
use crate::{BodyId, Vec2};

impl Assembly {
    pub fn clear(&mut self, has_loop: bool) {
        self.members.clear();
        self.joints.clear();
        self.rows.clear();
        self.matrix.clear();
        self.work.clear();
        self.touching.contacts.clear();
        self.touching.grips.clear();
        self.has_loop = has_loop;
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Returns the member's number.
    pub fn add_member(&mut self, id: Option<BodyId>) -> usize {
        let (frame, still) = (Frame::new(Vec2::ZERO, 0.0), Motion::default());
        self.members.push(Member {
            id,
            end: End::default(),
            pinned: Pinned::default(),
            turning_inertia: 0.0,
            drag: 0.0,
            inverse_inertia: 0.0,
            turning_stiffness: 0.0,
            springs: 0.0,
            start: frame,
            frame,
            trial: frame,
            flight: still,
            kick: still,
            outside: still,
            travel: still,
            is_moved: false,
            free: still,
            velocity: still,
            given: still,
        });
        self.members.len() - 1
    }

    /// Adds a joint between two members. No row before `first_row` may share a dynamic body with it.
    pub fn add_joint(&mut self, slot: usize, joint: &JointRecord, [a, b]: [usize; 2], first_row: usize) {
        let start = self.rows.len();
        for (place, part) in joint.parts().into_iter().enumerate() {
            let Some(part) = part else { continue };
            self.matrix.push(first_row);
            self.work.push(0.0);
            self.rows.push(PartRow::new([a, b], place, part));
            if matches!(part.law, Law::Spring { .. }) {
                self.members[a].springs += 1.0;
                self.members[b].springs += 1.0;
            }
        }
        let (mount, span, rows) = (joint.mount, Span::default(), start..self.rows.len());
        self.joints.push(AssemblyJoint { slot, a, b, mount, span, size: 0.0, arms: [0.0; 2], tension: 0.0, rows });
    }

    /// Looks the bodies up again.
    pub fn refresh(&mut self, bodies: &Bodies, records: &[JointRecord]) {
        for member in &mut self.members {
            member.end = End::new(bodies, member.id);
        }
        self.weigh(records);
    }

    /// Works out what follows from the members' ends.
    pub(super) fn weigh(&mut self, records: &[JointRecord]) {
        let inverse_masses =
            self.members.iter().filter(|member| member.end.moves).map(|member| member.end.inverse_mass);
        let (least, most) =
            inverse_masses.fold((f64::INFINITY, 0.0), |(least, most), next| (next.min(least), next.max(most)));
        let loop_floor = if self.has_loop { LOOP_PIVOT_FLOOR * (EVEN_MASSES * least / most).min(1.0) } else { 0.0 };
        self.pivot_floor = loop_floor.max(TREE_PIVOT_FLOOR);
        for joint in &mut self.joints {
            let (a, b) = (&self.members[joint.a].end, &self.members[joint.b].end);
            joint.mount = records[joint.slot].centered(a, b);
            joint.arms = [joint.mount.anchor_a.length(), joint.mount.anchor_b.length()];
            joint.size = a.size(joint.arms[0]).max(b.size(joint.arms[1]));
        }
        self.weigh_turning(records);
    }

    fn weigh_turning(&mut self, records: &[JointRecord]) {
        self.members.iter_mut().for_each(|member| member.pinned = Pinned::default());
        for joint in self.joints.iter().filter(|joint| records[joint.slot].is_pinned()) {
            let ends = [(joint.a, joint.mount.anchor_a), (joint.b, joint.mount.anchor_b)];
            for [(own, arm), (other, other_arm)] in [ends, [ends[1], ends[0]]] {
                let (other, own) = (self.members[other].end, &mut self.members[own]);
                own.pinned.add((&own.end, arm), (&other, other_arm));
            }
        }
        self.members.iter_mut().for_each(|member| member.turning_inertia = member.pinned.turning_inertia(&member.end));
    }
}

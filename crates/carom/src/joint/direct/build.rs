//! Puts an assembly together from its joints, and weighs its bodies.

use super::row::Row;
use super::{Assembly, Bond, Member};
use crate::body::Bodies;
use crate::joint::link::{End, Link};
use crate::joint::part::{Frame, Law, Motion, Span};
use crate::{BodyId, Vec2};

/// The least pivot, as a share of its diagonal, where joints form no loop. Only rounding reaches it.
const TREE_PIVOT_FLOOR: f64 = 1e-13;

/// The same where joints form a loop, in which some may repeat or contradict others. It is far above the square of
/// `POSITION_TOLERANCE`, or a repeated row that is slightly off would count as a new one, and jam the mechanism.
const LOOP_PIVOT_FLOOR: f64 = 1e-5;

/// A heavy body among light ones makes true pivots small, so past this ratio of masses that floor sinks with it.
const EVEN_MASSES: f64 = 30.0;

impl Assembly {
    pub fn clear(&mut self, has_loop: bool) {
        self.members.clear();
        self.bonds.clear();
        self.rows.clear();
        self.matrix.clear();
        self.work.clear();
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
            turning_inertia: 0.0,
            drag: 0.0,
            inverse_inertia: 0.0,
            turning_stiffness: 0.0,
            springs: 0.0,
            start: frame,
            frame,
            trial: frame,
            kick: still,
            outside: still,
            travel: still,
            free: still,
            velocity: still,
            given: still,
        });
        self.members.len() - 1
    }

    /// Adds a joint between two members. No row before `first_row` may share a dynamic body with it.
    pub fn add_joint(&mut self, slot: usize, link: &Link, [a, b]: [usize; 2], first_row: usize) {
        let start = self.rows.len();
        for (place, part) in link.parts().into_iter().enumerate() {
            let Some(part) = part else { continue };
            self.matrix.push(first_row);
            self.work.push(0.0);
            self.rows.push(Row::new([a, b], place, part));
            if matches!(part.law, Law::Spring { .. }) {
                self.members[a].springs += 1.0;
                self.members[b].springs += 1.0;
            }
        }
        let (mount, span, rows) = (link.mount, Span::default(), start..self.rows.len());
        self.bonds.push(Bond { slot, a, b, mount, span, size: 0.0, arms: [0.0; 2], tension: 0.0, rows });
    }

    /// Looks the bodies up again. Returns whether they are awake.
    pub fn refresh(&mut self, bodies: &Bodies, links: &[Link]) -> bool {
        for member in &mut self.members {
            member.end = End::new(bodies, member.id);
        }
        let inverse_masses =
            self.members.iter().filter(|member| member.end.moves).map(|member| member.end.inverse_mass);
        let (least, most) =
            inverse_masses.fold((f64::INFINITY, 0.0), |(least, most), next| (next.min(least), next.max(most)));
        if most == 0.0 {
            return false;
        }
        let loop_floor = if self.has_loop { LOOP_PIVOT_FLOOR * (EVEN_MASSES * least / most).min(1.0) } else { 0.0 };
        self.pivot_floor = loop_floor.max(TREE_PIVOT_FLOOR);
        for bond in &mut self.bonds {
            let (a, b) = (&self.members[bond.a].end, &self.members[bond.b].end);
            bond.mount = links[bond.slot].centered(a, b);
            bond.arms = [bond.mount.anchor_a.length(), bond.mount.anchor_b.length()];
            bond.size = a.size(bond.arms[0]).max(b.size(bond.arms[1]));
        }
        self.weigh_turning(links);
        true
    }

    /// Estimates each body's inertia about the point that it turns about most easily, with a share of each pinned
    /// neighbour's mass at the pin. A small bob on a long arm turns far more slowly than its own inertia suggests.
    fn weigh_turning(&mut self, links: &[Link]) {
        /// A neighbour has other joints that move it too, so only part of its mass is counted.
        const SHARE: f64 = 0.25;
        /// The most that a neighbour weighs, in the body's own masses.
        const FIXED: f64 = 100.0;
        // In units of the body's mass, `given` gathers the pinned mass and its first moment.
        for member in &mut self.members {
            (member.turning_inertia, member.given) = (0.0, Motion { linear: Vec2::ZERO, angular: 1.0 });
        }
        for bond in self.bonds.iter().filter(|bond| links[bond.slot].is_pinned()) {
            let ends = [(bond.a, bond.mount.anchor_a), (bond.b, bond.mount.anchor_b)];
            for [(own, arm), (other, other_arm)] in [ends, [ends[1], ends[0]]] {
                let other = self.members[other].end;
                let mobility = other.inverse_mass + other.inverse_inertia * other_arm.length_squared();
                let member = &mut self.members[own];
                let mass = (SHARE * member.end.inverse_mass / mobility).min(FIXED);
                member.turning_inertia += mass * arm.length_squared();
                member.given = member.given.plus(Motion { linear: arm, angular: 1.0 }, mass);
            }
        }
        for Member { turning_inertia, given, end, .. } in &mut self.members {
            let pinned = *turning_inertia - given.linear.length_squared() / given.angular;
            *turning_inertia = 1.0 / end.inverse_inertia + (pinned / end.inverse_mass).max(0.0);
        }
    }
}

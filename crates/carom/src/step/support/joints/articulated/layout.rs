//! One articulation: its links, and the pins between them in the order that they are folded in.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::body::{Bodies, Flags};
use crate::joint::{End, JointRecord, Law, Load};
use crate::simd::{prefetch, prefetch_all};
use crate::step::contacts::Contacts;
use crate::step::support::turning::{Nimbleness, Pinned, slices_for};
use crate::tolerance::SLICED_ROWS;
use crate::{BodyId, Vec2};

/// A body. One that nothing pushes is the child of its pin.
#[derive(Debug, Default)]
pub(super) struct Link {
    pub index: u32,
    pub moves: bool,
    /// The inverses of its mass and its inertia.
    pub inverses: Vec2,
    /// The inertia that resists its turning, counting what its pins drag along.
    pub turning_inertia: f64,
    nimbleness: Nimbleness,
    /// How quickly the torque from its pins grows as it turns, as the step starts: the sum of force × arm.
    turning_stiffness: f64,
}

/// What a step doesn't read of a link.
#[derive(Debug, Default)]
struct LinkDetails {
    id: Option<BodyId>,
    end: End,
    pinned: Pinned,
    springs: f64,
}

/// What two articulations must have in common, pin for pin, to share a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub(super) struct Branch {
    pub child: usize,
    pub parent: usize,
    /// Whether anything governs the angle between them.
    pub twists: bool,
}

/// A hinge or a weld, as a child hung from a parent.
#[derive(Debug, Default)]
pub(super) struct Pin {
    pub slot: usize,
    /// 1 if the child is the joint's `a`, and −1 if it is its `b`.
    pub sign: f64,
    /// From the centres of mass of the child and the parent, in their own frames, and their lengths.
    pub anchors: [Vec2; 2],
    pub arms: Vec2,
    pub size: f64,
}

/// The laws of a pin's angle, two numbers each, as lanes load them.
#[derive(Debug, Default)]
pub(super) struct Twist {
    /// `θ_child − θ_parent` where the angle is zero.
    pub angle: f64,
    /// A weld has both at zero.
    pub limits: Vec2,
    pub stiffness_and_damping: Vec2,
    /// The second is the most springs that either body has.
    pub rest_and_crowding: Vec2,
    pub speed_and_torque: Vec2,
}

/// How an articulation takes a step. Those in a batch take it alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Gait {
    /// Nothing but its joints acts on it in the substeps, so it takes them all in one go, each in so many slices.
    Free(u8),
    /// Contacts, a cloth or a mouse joint do, and it answers them twice in each.
    #[default]
    Coupled,
    /// The same for a ragdoll in a heap, whose contacts upset each answer at once, so that a rough one will do.
    Jostled,
}

#[derive(Debug, Default)]
pub(crate) struct Articulation {
    pub(super) links: Vec<Link>,
    /// Leaves first, as are `pins` and `twists`.
    pub(super) branches: Vec<Branch>,
    pub(super) pins: Vec<Pin>,
    pub(super) twists: Vec<Twist>,
    details: Vec<LinkDetails>,
    /// A digest of the branches.
    pub(super) shape: u64,
    pub(super) gait: Gait,
    rows: usize,
    /// All its joints are floppy, and nothing holds it in place.
    is_a_ragdoll: bool,
}

impl Articulation {
    pub fn clear(&mut self) {
        self.links.clear();
        self.branches.clear();
        self.pins.clear();
        self.twists.clear();
        self.details.clear();
    }

    /// Returns the link's number.
    pub fn add_link(&mut self, id: Option<BodyId>) -> usize {
        self.links.push(Link::default());
        self.details.push(LinkDetails { id, ..LinkDetails::default() });
        self.links.len() - 1
    }

    /// Adds a hinge or a weld, after all of those that hang from its child.
    pub fn add_pin(&mut self, slot: usize, record: &JointRecord, [child, parent]: [usize; 2]) {
        let sign = if self.details[child].id == Some(record.a) { 1.0 } else { -1.0 };
        self.branches.push(Branch { child, parent, twists: record.parts().iter().flatten().count() > 2 });
        self.pins.push(Pin { slot, sign, ..Pin::default() });
        self.twists.push(Twist::default());
    }

    /// Looks the bodies and the settings up again.
    pub fn refresh(&mut self, bodies: &Bodies, records: &[JointRecord]) {
        let details = &mut self.details;
        details.iter_mut().for_each(|link| {
            *link = LinkDetails { id: link.id, end: End::new(bodies, link.id), ..LinkDetails::default() }
        });
        self.rows = 0;
        for ((&Branch { child, parent, .. }, pin), twist) in
            self.branches.iter().zip(&mut self.pins).zip(&mut self.twists)
        {
            let (record, ends) = (&records[pin.slot], [details[child].end, details[parent].end]);
            *twist = pin.mount(record, &ends);
            self.rows += record.parts().iter().flatten().count();
            for (link, own, other) in [(child, 0, 1), (parent, 1, 0)] {
                details[link].pinned.add((&ends[own], pin.anchors[own]), (&ends[other], pin.anchors[other]));
                details[link].springs += f64::from(twist.stiffness_and_damping != Vec2::ZERO && ends[own].moves);
            }
        }
        for (branch, twist) in self.branches.iter().zip(&mut self.twists) {
            twist.rest_and_crowding.y = details[branch.child].springs.max(details[branch.parent].springs).max(1.0);
        }
        for (link, LinkDetails { end, pinned, .. }) in self.links.iter_mut().zip(&*details) {
            let (inverses, turning_inertia) =
                (Vec2::new(end.inverse_mass, end.inverse_inertia), pinned.turning_inertia(end));
            let nimbleness = Nimbleness::new(end, turning_inertia);
            *link = Link {
                index: end.index as u32,
                moves: end.moves,
                inverses,
                turning_inertia,
                nimbleness,
                turning_stiffness: 0.0,
            };
        }
        self.is_a_ragdoll =
            self.links.iter().all(|link| link.moves) && self.pins.iter().all(|pin| records[pin.slot].is_floppy());
        let mut hasher = DefaultHasher::new();
        self.branches.hash(&mut hasher);
        self.shape = hasher.finish();
    }

    /// Starts to fetch what a batch loads of it, in two rounds.
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch_all(&self.links);
        prefetch_all(&self.pins);
        prefetch_all(&self.twists);
    }

    #[inline]
    pub(super) fn prefetch_bodies(&self, bodies: &Bodies, loads: &[Load]) {
        self.links.iter().for_each(|link| bodies.prefetch_pose(link.index as usize));
        self.pins.iter().for_each(|pin| prefetch(loads, pin.slot));
    }

    /// Decides how to take a step whose substeps are `h` long.
    pub fn choose_gait(&mut self, bodies: &Bodies, contacts: &Contacts, loads: &[Load], has_cloth: bool, h: f64) {
        let flags =
            self.links.iter().fold(Flags::default(), |all, link| all | bodies.properties[link.index as usize].flags);
        let touches = self.links.iter().any(|link| link.moves && contacts.set().degree(link.index as usize) > 0);
        self.gait = if touches && self.is_a_ragdoll && flags.any(Flags::HEAPED) {
            Gait::Jostled
        } else if touches || has_cloth || flags.any(Flags::GRABBED) {
            Gait::Coupled
        } else {
            Gait::Free(if 2 * self.rows <= SLICED_ROWS { self.slices_needed(bodies, loads, h) as u8 } else { 1 })
        };
    }

    fn slices_needed(&mut self, bodies: &Bodies, loads: &[Load], h: f64) -> usize {
        self.links.iter_mut().for_each(|link| link.turning_stiffness = 0.0);
        for (branch, pin) in self.branches.iter().zip(&self.pins) {
            let tension = Vec2::new(loads[pin.slot].forces[0], loads[pin.slot].forces[1]).length();
            self.links[branch.child].turning_stiffness += tension * pin.arms.x;
            self.links[branch.parent].turning_stiffness += tension * pin.arms.y;
        }
        let (mut quickest, path) = (0.0f64, |link: usize| &bodies.path[self.links[link].index as usize]);
        for (&Branch { child, parent, .. }, pin) in self.branches.iter().zip(&self.pins) {
            let parting = path(child).velocity - path(parent).velocity;
            for (link, arm) in [(child, pin.arms.x), (parent, pin.arms.y)] {
                let Link { nimbleness, turning_stiffness, .. } = self.links[link];
                quickest = quickest.max(nimbleness.quickness(turning_stiffness, path(link).spin, parting, arm));
            }
        }
        slices_for(quickest, h, self.rows)
    }
}

impl Pin {
    /// Takes its place on its bodies from the joint, and returns the laws of its angle.
    fn mount(&mut self, record: &JointRecord, [child, parent]: &[End; 2]) -> Twist {
        let (is_a, sign) = (self.sign > 0.0, self.sign);
        let mount = if is_a { record.centered(child, parent) } else { record.centered(parent, child) };
        self.anchors = if is_a { [mount.anchor_a, mount.anchor_b] } else { [mount.anchor_b, mount.anchor_a] };
        self.arms = Vec2::new(self.anchors[0].length(), self.anchors[1].length());
        self.size = child.size(self.arms.x).max(parent.size(self.arms.y));
        let mut twist = Twist {
            angle: sign * mount.angle,
            limits: Vec2::new(f64::NEG_INFINITY, f64::INFINITY),
            ..Twist::default()
        };
        for part in record.parts().into_iter().skip(2).flatten() {
            match part.law {
                Law::Lock { .. } => twist.limits = Vec2::ZERO,
                Law::Limit { min, max } => {
                    twist.limits = if is_a { Vec2::new(min, max) } else { Vec2::new(-max, -min) }
                }
                Law::Spring { rest, stiffness, damping, .. } => {
                    (twist.rest_and_crowding.x, twist.stiffness_and_damping) =
                        (sign * rest, Vec2::new(stiffness, damping));
                }
                Law::Motor { speed, max_force } => twist.speed_and_torque = Vec2::new(sign * speed, max_force),
                Law::Steady => {}
            }
        }
        twist
    }
}

//! From articulations and the solver's arrays into a batch's lanes, and back.

use fearless_simd::prelude::*;

use super::batch::{Batch, LinkNotes, Links, Pins};
use super::folded::{AngleRow, Folded, Mobility};
use super::layout::{Articulation, Link, Twist};
use super::motions::Motions;
use super::twist::Twists;
use crate::Vec2;
use crate::body::Bodies;
use crate::joint::{Load, MAX_PARTS};
use crate::math::Path;
use crate::simd::{self, BLOCK, F64s, MOST_F64S, Mask64s, Quads, Vector};
use crate::tolerance::{JOINT_ROUNDING, JOINT_TOLERANCE, STALLED};

/// The [support stage's arrays](crate::step::support::arrays::Substeps), as lanes gather from them.
#[derive(Clone, Copy)]
pub(super) struct Arrays<'a> {
    pub velocity: Quads<'a>,
    pub shift: Quads<'a>,
    pub kick: Quads<'a>,
    pub h: f64,
    pub time: f64,
    /// Substeps that have yet to move the bodies.
    pub left: usize,
}

/// Something for each lane. Those past the last lane repeat the first.
pub(super) type Each<'a, T> = [&'a T; MOST_F64S];

#[inline(always)]
pub(super) fn each<'a, S: Simd, T>(of: impl Fn(usize) -> &'a T) -> Each<'a, T> {
    let mut all = [of(0); MOST_F64S];
    for (lane, one) in all.iter_mut().enumerate().take(F64s::<S>::LEN).skip(1) {
        *one = of(lane);
    }
    all
}

impl<S: Simd> Batch<S> {
    /// Takes in an articulation for each lane, as the step starts, with the forces of the last step.
    #[inline(always)]
    pub fn load(&mut self, own: &Each<Articulation>, bodies: &Bodies, loads: &[Load]) {
        let (lanes, first, none) = (simd::Batch::of_lanes(self.simd), own[0], Motions::none(self.simd));
        (self.gait, self.is_opening, self.is_cut_short) = (first.gait, true, self.all(false));
        self.links.clear();
        self.indices.clear();
        self.indices.resize(first.links.len().div_ceil(2), [[0; BLOCK]; 2]);
        for number in 0..first.links.len() {
            let (links, [read, write]) = (each::<S, _>(|lane| &own[lane].links[number]), &mut self.indices[number / 2]);
            for (seat, link) in (number % 2 * F64s::<S>::LEN..).zip(&links[..F64s::<S>::LEN]) {
                (read[seat], write[seat]) = (link.index, link.index * u32::from(link.moves));
            }
            self.links.push(Links::load(lanes, &links, bodies));
        }
        let notes = LinkNotes { mobility: Mobility::of([none.angular; 2]), spare: none, landing: none };
        self.notes.resize(self.links.len(), notes);
        self.targets.resize(first.pins.len(), [none.linear; 3]);

        self.pins.clear();
        self.twists.clear();
        for (number, &branch) in first.branches.iter().enumerate() {
            let pins = each::<S, _>(|lane| &own[lane].pins[number]);
            let forces = each::<S, _>(|lane| &loads[pins[lane].slot]);
            let (child, parent) = (&self.links[branch.child], &self.links[branch.parent]);
            let [child_path, parent_path] = [self.paths(branch.child, bodies), self.paths(branch.parent, bodies)];
            let center = lanes.vectors(|lane| child_path[lane].position);
            self.pins.push(Pins {
                branch,
                twist: self.twists.len(),
                anchors: [lanes.vectors(|lane| pins[lane].anchors[0]), lanes.vectors(|lane| pins[lane].anchors[1])],
                lengths: lanes.vectors(|lane| pins[lane].arms),
                arms: [none.linear; 2],
                between: center - lanes.vectors(|lane| parent_path[lane].position),
                mass: self.splat(1.0) / (child.inverse_mass + parent.inverse_mass),
                tolerance: lanes.numbers(|lane| pins[lane].size) * JOINT_TOLERANCE + center.taxicab() * JOINT_ROUNDING,
                target: none.linear,
                folded: Folded::none(self.simd),
                impulse: lanes.vectors(|lane| Vec2::new(forces[lane].forces[0], forces[lane].forces[1])),
                earlier: none.linear,
                total: none.linear,
            });
            if branch.twists {
                let twists = each::<S, _>(|lane| &own[lane].twists[number]);
                let angle = lanes.numbers(|lane| child_path[lane].angle - parent_path[lane].angle - twists[lane].angle);
                let torques = lanes
                    .vectors(|lane| Vec2::new(forces[lane].forces[2], forces[lane].motor_force()) * pins[lane].sign);
                self.twists.push(Twists::load(
                    lanes,
                    &twists,
                    angle,
                    torques,
                    child.inverse_inertia + parent.inverse_inertia,
                ));
            }
        }
    }

    #[inline(always)]
    fn paths<'a>(&self, link: usize, bodies: &'a Bodies) -> Each<'a, Path> {
        let indices = &self.indices[link / 2][0][link % 2 * F64s::<S>::LEN..];
        each::<S, _>(|lane| &bodies.path[indices[lane] as usize])
    }

    /// Adds to `out` the slot and the mean forces over a step of each joint of the first so many lanes. Returns how many of
    /// those were cut short.
    #[inline(always)]
    pub fn store(&self, own: &[&Articulation], step: f64, out: &mut Vec<(usize, [f64; MAX_PARTS])>) -> usize {
        let per_step = 1.0 / step;
        for (number, pins) in self.pins.iter().enumerate() {
            let [limit, spring, motor] =
                if pins.branch.twists { self.twists[pins.twist].totals } else { [self.splat(0.0); 3] };
            out.extend(own.iter().enumerate().map(
                #[inline(always)]
                |(lane, articulation)| {
                    let (pin, totals) = (
                        &articulation.pins[number],
                        [pins.total.x[lane], pins.total.y[lane], limit[lane], spring[lane], motor[lane]],
                    );
                    (pin.slot, totals.map(|total| total * (per_step * pin.sign) + 0.0))
                },
            ));
        }
        (self.is_cut_short.to_bitmask() & !(u64::MAX << own.len())).count_ones() as usize
    }

    /// Visits each link with its quads: their first three numbers, and their last.
    #[inline(always)]
    pub fn read(&mut self, quads: Quads, mut visit: impl FnMut(&mut Links<S>, Motions<S>, F64s<S>)) {
        for (two, [read, _]) in self.links.chunks_mut(2).zip(&self.indices) {
            let [x, y, turn, last] = quads.gather(self.simd, &read[..]);
            let (motions, last) = (widen::<S>([x, y, turn]), last.widen());
            for (link, (motion, last)) in two.iter_mut().zip([(motions[0], last.0), (motions[1], last.1)]) {
                visit(link, motion, last);
            }
        }
    }

    /// Replaces the first three numbers of the quads of each link that moves.
    #[inline(always)]
    pub fn update(&mut self, quads: Quads, mut new: impl FnMut(&mut Links<S>, Motions<S>) -> Motions<S>) {
        for (two, [read, write]) in self.links.chunks_mut(2).zip(&self.indices) {
            let [x, y, turn, last] = quads.gather(self.simd, &read[..]);
            let mut motions = widen::<S>([x, y, turn]);
            for (link, motion) in two.iter_mut().zip(&mut motions) {
                *motion = new(link, *motion);
            }
            // The sign of a zero may depend on the other lanes, and adding one makes it positive.
            let [first, second] = motions;
            let narrowed = [
                first.linear.x.narrow(second.linear.x),
                first.linear.y.narrow(second.linear.y),
                first.angular.narrow(second.angular),
            ];
            quads.scatter_nonzero(self.simd, write, [narrowed[0] + 0.0, narrowed[1] + 0.0, narrowed[2] + 0.0, last]);
        }
    }
}

/// Lanes of `f32` hold two links.
#[inline(always)]
fn widen<S: Simd>([x, y, turn]: [simd::F32s<S>; 3]) -> [Motions<S>; 2] {
    let (x, y, turn) = (x.widen(), y.widen(), turn.widen());
    [
        Motions { linear: Vector { x: x.0, y: y.0 }, angular: turn.0 },
        Motions { linear: Vector { x: x.1, y: y.1 }, angular: turn.1 },
    ]
}

impl<S: Simd> Links<S> {
    #[inline(always)]
    fn load(lanes: simd::Batch<S>, links: &Each<Link>, bodies: &Bodies) -> Self {
        let (paths, none) = (each::<S, _>(|lane| &bodies.path[links[lane].index as usize]), Motions::none(lanes.simd));
        let Vector { x: inverse_mass, y: inverse_inertia } = lanes.vectors(|lane| links[lane].inverses);
        let flight = Motions {
            linear: lanes.vectors(|lane| paths[lane].velocity),
            angular: lanes.numbers(|lane| paths[lane].spin),
        };
        Links {
            inverse_mass,
            inverse_inertia,
            turning_inertia: lanes.numbers(|lane| links[lane].turning_inertia),
            turning_stiffness: none.angular,
            drag: none.angular,
            yielding: [inverse_mass, inverse_inertia],
            flight,
            kick: none,
            given: none,
            moved: none,
            rotation: lanes.vectors(
                #[inline(always)]
                |lane| bodies.heading(links[lane].index as usize),
            ),
            free: flight,
            velocity: flight,
            is_pressed: Mask64s::<S>::splat(lanes.simd, false),
            lands: Mask64s::<S>::splat(lanes.simd, false),
        }
    }
}

impl<S: Simd> Twists<S> {
    /// `forces` are those of the limit and the motor, from which it guesses whether they hold.
    #[inline(always)]
    fn load(
        lanes: simd::Batch<S>,
        twists: &Each<Twist>,
        angle: F64s<S>,
        forces: simd::Vectors64<S>,
        mobility: F64s<S>,
    ) -> Self {
        let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
        let Vector { x: min, y: max } = lanes.vectors(|lane| twists[lane].limits);
        let Vector { x: stiffness, y: damping } = lanes.vectors(|lane| twists[lane].stiffness_and_damping);
        let Vector { x: rest, y: crowding } = lanes.vectors(|lane| twists[lane].rest_and_crowding);
        let Vector { x: speed, y: max_torque } = lanes.vectors(|lane| twists[lane].speed_and_torque);
        let is_low = min.simd_eq(max) | forces.x.simd_gt(0.0) & min.simd_gt(f64::NEG_INFINITY);
        let is_high = forces.x.simd_lt(0.0) & max.simd_lt(f64::INFINITY);
        let side = is_low.select(one, is_high.select(-one, zero));
        Twists {
            min: min - angle,
            max: max - angle,
            rest: rest - angle,
            stiffness,
            damping,
            crowding,
            speed,
            max_torque,
            inertia: mobility.simd_gt(0.0).select(one / mobility, zero),
            turned: zero,
            side,
            next_side: side,
            stall: forces.y.abs().simd_ge(max_torque * STALLED).select(forces.y.simd_lt(0.0).select(-one, one), zero),
            firmness: zero,
            spring_target: zero,
            is_stiff: Mask64s::<S>::splat(lanes.simd, false),
            row: AngleRow::none(lanes.simd),
            impulses: [zero; 3],
            totals: [zero; 3],
            earlier: zero,
        }
    }
}

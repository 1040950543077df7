//! The first instant at which two moving, turning pieces touch.
//!
//! Time advances in strides that are each sure not to pass a contact (see `advance`). Near a contact they converge as
//! Newton's method does, from the safe side. Wherever a gap is closed, the contact points say whether it is a hit. If
//! not, the pair is parting, sliding or at a seam, and may sink by a slack that grows until the strides are long again.

use super::advance::Stride;
use super::motion::Motion;
use super::{clearance, goes_second, local_manifold};
use crate::math::{Path, Rotation, Transform, Vec2};
use crate::shape::{Kind, PARALLEL, Piece};

/// The share of the smaller piece's size within which a contact is found.
const PRECISION: f64 = 1e-11;

/// What the slack is multiplied by at each stride that touches without a hit, and its most, as a share of the size.
const SLACK_GROWTH: f64 = 16.0;
const MOST_SLACK: f64 = 0.1;

/// Radians that the pair may turn in one stride. The bounds on the gaps are loose beyond that.
const MOST_TURN: f64 = 2.0;

/// A hit takes about five strides, and a near miss about twenty.
const MOST_STRIDES: usize = 400;

/// The first time from `from` to `to` at which a contact point with a gap of at most `-depth` is closing.
///
/// A pair that touches without closing is hit once it has sunk a hair deeper. If the strides run out, the result is
/// the time up to which the pair is known to be clear.
pub(crate) fn first_touch(
    a: &Piece,
    path_a: &Path,
    b: &Piece,
    path_b: &Path,
    from: f64,
    to: f64,
    depth: f64,
) -> Option<f64> {
    let pair =
        if goes_second(a, b) { Pair::new([b, a], [path_b, path_a]) } else { Pair::new([a, b], [path_a, path_b]) };
    let turn_time = MOST_TURN / (pair.spins[0].abs() + pair.spins[1].abs());
    let mut time = if to - from > turn_time { pair.orbits_meet(from, to)? } else { from };
    let size = a.size().min(b.size());
    let rounding = pair.rounding(to);
    let tolerance = PRECISION * size + rounding;
    let mut slack = tolerance;
    for count in 0..MOST_STRIDES {
        let (at, motion) = pair.at(time, (to - time).min(turn_time));
        let mut stride = Stride { level: -depth, tolerance, slack, time: motion.horizon, touching: false };
        stride.shorten(pair.pieces[0], pair.pieces[1], &at, &motion);
        if stride.touching {
            let manifold = local_manifold(pair.pieces[0], pair.pieces[1], &at, 2.0 * tolerance - depth);
            let noise = pair.speed_noise(time, size, rounding);
            if manifold.points().iter().any(|point| point.normal.dot(motion.velocity_at(point.position)) < -noise) {
                return Some(time);
            }
        }
        if stride.touching || count > MOST_STRIDES / 4 {
            slack = (slack * SLACK_GROWTH).min(MOST_SLACK * size).max(tolerance);
        }
        if stride.time >= to - time {
            return None;
        }
        time = (time + stride.time).max(time.next_up()).min(to);
    }
    Some(time)
}

/// Two pieces in the order of `goes_second`.
struct Pair<'a> {
    pieces: [&'a Piece; 2],
    paths: [&'a Path; 2],
    /// Of the second centre of mass, from the first.
    relative: Path,
    /// Zero for a piece that turning doesn't change.
    spins: [f64; 2],
    /// For pieces that don't turn.
    rotations: [Option<Rotation>; 2],
}

impl<'a> Pair<'a> {
    #[inline]
    fn new(pieces: [&'a Piece; 2], paths @ [a, b]: [&'a Path; 2]) -> Pair<'a> {
        let relative = Path {
            position: b.position - a.position,
            velocity: b.velocity - a.velocity,
            acceleration: b.acceleration - a.acceleration,
            ..Path::default()
        };
        let mut pair = Pair { pieces, paths, relative, spins: [a.spin, b.spin], rotations: [None; 2] };
        for (side, piece) in pieces.into_iter().enumerate() {
            if piece.kind != Kind::HalfPlane && piece.corners().len() < 2 && piece.center() == Vec2::ZERO {
                (pair.spins[side], pair.rotations[side]) = (0.0, Some(Rotation::IDENTITY));
            } else if paths[side].spin == 0.0 {
                pair.rotations[side] = Some(Rotation::new(paths[side].angle));
            }
        }
        pair
    }

    /// The second piece's place and motion in the first's frame.
    #[inline]
    fn at(&self, time: f64, horizon: f64) -> (Transform, Motion) {
        let rotation =
            |side: usize| self.rotations[side].unwrap_or_else(|| Rotation::new(self.paths[side].angle_at(time)));
        let frame = Transform { position: Vec2::ZERO, rotation: rotation(0) };
        let at = frame.relative(&Transform { position: self.relative.position_at(time), rotation: rotation(1) });
        let velocity = frame.rotation.undo(self.relative.velocity_at(time));
        let acceleration = frame.rotation.undo(self.relative.acceleration);
        (at, Motion { centers: [Vec2::ZERO, at.position], velocity, acceleration, spins: self.spins, horizon })
    }

    /// A bound on how far a piece is from its centre of mass.
    #[inline]
    fn reach(&self, side: usize) -> f64 {
        let piece = self.pieces[side];
        let (center, radius) = piece.bounding_circle();
        match piece.kind {
            Kind::HalfPlane => 0.0,
            Kind::Convex => center.taxicab() + radius,
            Kind::Arc { .. } => piece.center().taxicab() + piece.hull().radius,
        }
    }

    /// The error that rounding can put in a gap, up to the time `to`.
    #[inline]
    fn rounding(&self, to: f64) -> f64 {
        let Path { position, velocity, acceleration, .. } = self.relative;
        let travel = (velocity.taxicab() + acceleration.taxicab() * to) * to;
        let turned = |side: usize| {
            let angle = if self.spins[side] == 0.0 { 0.0 } else { self.paths[side].angle.abs() };
            self.reach(side) * (1.0 + 0.25 * (angle + (self.spins[side] * to).abs()))
        };
        4.0 * f64::EPSILON * (position.taxicab() + travel + turned(0) + turned(1))
    }

    /// A closing speed below this may be rounding: of the velocities, or of a normal.
    fn speed_noise(&self, time: f64, size: f64, rounding: f64) -> f64 {
        let speed =
            |side: usize| self.paths[side].velocity_at(time).taxicab() + self.spins[side].abs() * self.reach(side);
        let tilt = (rounding + f64::EPSILON * self.paths[1].position.taxicab()) / size;
        let at_seams = if self.pieces.iter().any(|piece| piece.seams().is_some()) { 2.0 * PARALLEL } else { 0.0 };
        (speed(0) + speed(1)) * (32.0 * f64::EPSILON + tilt.min(1e-6) + at_seams)
    }

    /// When the discs that the turning pieces sweep first touch, which takes no longer however fast they turn.
    #[cold]
    fn orbits_meet(&self, from: f64, to: f64) -> Option<f64> {
        let discs = self.pieces.map(|piece| Piece::circle(piece.reach_from_origin() * (1.0 + 1e-6)));
        let [a, b] = [0, 1].map(|side| if self.spins[side] == 0.0 { self.pieces[side] } else { &discs[side] });
        let [path_a, path_b] = self.paths;
        let is_clear = clearance(a, &path_a.transform_at(from), b, &path_b.transform_at(from)) > 0.0;
        // A disc may reach a seam, which it doesn't hit, before the piece in it could hit anything.
        if is_clear && a.seams().is_none() && b.seams().is_none() {
            first_touch(a, path_a, b, path_b, from, to, 0.0)
        } else {
            Some(from)
        }
    }
}

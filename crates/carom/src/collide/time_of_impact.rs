//! Time of impact: the first instant at which two moving, turning pieces touch.
//!
//! Time advances in strides that are each sure not to pass a contact (conservative advancement, in `stride.rs`). Near a
//! contact they converge as Newton's method does, from the safe side. Wherever a gap is closed, the contact points say
//! whether it is a hit. If not, the pair is parting, sliding or at a seam, and may sink by a slack that grows until the
//! strides are long again.

use super::exposed::CornerBuffer;
use super::motion::Motion;
use super::pieces::{clearance, goes_second, local_manifold};
use super::stride::Stride;
use crate::Vec2;
use crate::math::{Path, Rotation, Transform};
use crate::shape::{Kind, Piece};
use crate::tolerance::{
    ANGLE_ROUNDING, HIT_GAPS, MOST_NORMAL_ROUNDING, MOST_STRIDE_SLACK, MOST_STRIDE_TURN, MOST_STRIDES, PATIENT_STRIDES,
    POSITION_ROUNDING, SEAM_TILT, STRIDE_SLACK_GROWTH, SWOLLEN, TIME_OF_IMPACT_GAP, VELOCITY_ROUNDING,
};

/// The first time from `from` to `to` at which a contact point with a gap of at most `-depth` is closing.
///
/// A pair that touches without closing is hit once it has sunk a hair deeper. If the strides run out, the result is
/// the time up to which the pair is known to be clear.
pub(crate) fn time_of_impact(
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
    let turn_time = MOST_STRIDE_TURN / (pair.spins[0].abs() + pair.spins[1].abs());
    let mut time = if to - from > turn_time { pair.orbits_meet(from, to)? } else { from };
    let size = a.size().min(b.size());
    let rounding = pair.rounding(to);
    let tolerance = TIME_OF_IMPACT_GAP * size + rounding;
    let (mut slack, mut buffer) = (tolerance, CornerBuffer::default());
    for count in 0..MOST_STRIDES {
        let (at, motion) = pair.at(time, (to - time).min(turn_time));
        let mut stride = Stride { level: -depth, tolerance, slack, time: motion.horizon, touching: false };
        stride.shorten(pair.pieces[0], pair.pieces[1], &at, &motion, &mut buffer);
        if stride.touching {
            let manifold = local_manifold(pair.pieces[0], pair.pieces[1], &at, HIT_GAPS * tolerance - depth);
            let noise = pair.speed_noise(time, size, rounding);
            if manifold.points().iter().any(|point| point.normal.dot(motion.velocity_at(point.position)) < -noise) {
                return Some(time);
            }
        }
        if stride.touching || count > PATIENT_STRIDES {
            slack = (slack * STRIDE_SLACK_GROWTH).min(MOST_STRIDE_SLACK * size).max(tolerance);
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
    #[inline(always)]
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
            self.reach(side) * (1.0 + ANGLE_ROUNDING * (angle + (self.spins[side] * to).abs()))
        };
        POSITION_ROUNDING * (position.taxicab() + travel + turned(0) + turned(1))
    }

    /// A closing speed below this may be rounding: of the velocities, or of a normal.
    fn speed_noise(&self, time: f64, size: f64, rounding: f64) -> f64 {
        let speed =
            |side: usize| self.paths[side].velocity_at(time).taxicab() + self.spins[side].abs() * self.reach(side);
        let tilt = (rounding + f64::EPSILON * self.paths[1].position.taxicab()) / size;
        let at_seams = if self.pieces.iter().any(|piece| piece.seams().is_some()) { SEAM_TILT } else { 0.0 };
        (speed(0) + speed(1)) * (VELOCITY_ROUNDING + tilt.min(MOST_NORMAL_ROUNDING) + at_seams)
    }

    /// When the discs that the turning pieces sweep first touch, which takes no longer however fast they turn.
    #[cold]
    fn orbits_meet(&self, from: f64, to: f64) -> Option<f64> {
        let discs = self.pieces.map(|piece| Piece::circle(piece.reach_from_origin() * SWOLLEN));
        let [a, b] = [0, 1].map(|side| if self.spins[side] == 0.0 { self.pieces[side] } else { &discs[side] });
        let [path_a, path_b] = self.paths;
        let is_clear = clearance(a, &path_a.transform_at(from), b, &path_b.transform_at(from)) > 0.0;
        // A disc may reach a seam, which it doesn't hit, before the piece in it could hit anything.
        if is_clear && a.seams().is_none() && b.seams().is_none() {
            time_of_impact(a, path_a, b, path_b, from, to, 0.0)
        } else {
            Some(from)
        }
    }
}

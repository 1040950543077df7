//! Two convex hulls in each SIMD lane, for the tests that a step makes on thousands of pairs.
//!
//! They are `f32`, turned as the world has them, and placed about the centre of the first. So distance from the world's
//! origin costs no precision.

use fearless_simd::prelude::*;

use crate::Vec2;
use crate::math::Rotation;
use crate::shape::{MAX_CORNERS, Piece};
use crate::simd::{BLOCK, F32s, Mask32s, Quad, Vector, Vectors32, in_lanes, smaller};

/// Any ball: the radius is kept beside it.
static POINT: Piece = Piece::circle(0.0);

/// A convex piece that waits for its lane.
#[derive(Clone, Copy)]
pub(crate) struct Turned<'a> {
    pub piece: &'a Piece,
    /// `[cos, sin, radius, corners]`
    frame: Quad,
}

impl<'a> Turned<'a> {
    #[inline(always)]
    pub fn new(piece: &'a Piece, Rotation { cos, sin }: Rotation) -> Turned<'a> {
        Turned { piece, frame: [cos as f32, sin as f32, piece.hull().radius as f32, piece.corners().len() as f32] }
    }

    #[inline(always)]
    pub fn ball(radius: f64) -> Turned<'a> {
        Turned { piece: &POINT, frame: [1.0, 0.0, radius as f32, 1.0] }
    }

    /// How far it reaches from its centre.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        self.piece.bounding_circle().1.max(self.frame[2].into())
    }

    /// From the world's directions to the piece's.
    #[inline]
    pub fn undo(&self, direction: Vec2) -> Vec2 {
        Rotation { cos: self.frame[0].into(), sin: self.frame[1].into() }.undo(direction)
    }
}

/// The pairs of pieces that are to fill the lanes. A lane that is not seated keeps what it had.
pub(crate) struct Seats<'a> {
    pub pieces: [[Turned<'a>; BLOCK]; 2],
    /// From the first one's centre to the second's, and two numbers that ride along.
    between: [Quad; BLOCK],
    /// The most corners that any has, of those that are wanted.
    pub corners: usize,
}

impl<'a> Seats<'a> {
    #[inline(always)]
    pub fn new() -> Seats<'a> {
        Seats { pieces: [[Turned::ball(0.0); BLOCK]; 2], between: [[0.0; 4]; BLOCK], corners: 1 }
    }

    #[inline(always)]
    pub fn seat(&mut self, lane: usize, [a, b]: [Turned<'a>; 2], between: Vec2, [third, fourth]: [f32; 2]) {
        (self.pieces[0][lane], self.pieces[1][lane]) = (a, b);
        self.between[lane] = [between.x as f32, between.y as f32, third, fourth];
        self.corners = self.corners.max(a.piece.corners().len()).max(b.piece.corners().len());
    }

    /// The first of the numbers that ride along.
    #[inline(always)]
    pub fn rider(&self, lane: usize) -> f32 {
        self.between[lane][2]
    }
}

/// A corner, and the outward normal of the face from it to the next.
#[derive(Clone, Copy)]
pub(super) struct Corners<S: Simd> {
    pub point: Vectors32<S>,
    pub normal: Vectors32<S>,
}

/// A hull in each lane. One that has fewer corners than the others repeats its first.
pub(super) struct Hulls<S: Simd> {
    pub corners: [Corners<S>; MAX_CORNERS],
    pub radius: F32s<S>,
    /// How many corners are its own.
    pub count: F32s<S>,
}

impl<S: Simd> Hulls<S> {
    #[inline(always)]
    fn load(&mut self, simd: S, pieces: &[Turned], corners: usize, center: Vectors32<S>) {
        let pieces = &pieces[..F32s::<S>::LEN];
        let [cos, sin, radius, count] = in_lanes(
            simd,
            #[inline(always)]
            |lane| pieces[lane].frame,
        );
        (self.radius, self.count) = (radius, count);
        for (number, placed) in self.corners.iter_mut().enumerate().take(corners) {
            let [x, y, normal_x, normal_y] = in_lanes(
                simd,
                #[inline(always)]
                |lane| {
                    let (corner, center) = (pieces[lane].piece.padded_corners()[number], pieces[lane].piece.center());
                    let Vec2 { x, y } = corner.point - center;
                    [x as f32, y as f32, corner.normal.x as f32, corner.normal.y as f32]
                },
            );
            placed.point = center + Vector { x, y }.turned(Vector { x: cos, y: sin });
            placed.normal = Vector { x: normal_x, y: normal_y }.turned(Vector { x: cos, y: sin });
        }
    }

    /// Where it is a circle, which has no face.
    #[inline(always)]
    pub fn is_round(&self) -> Mask32s<S> {
        self.count.simd_lt(2.0)
    }

    /// The least of `direction · corner` over the core.
    #[inline(always)]
    pub fn lowest(&self, corners: usize, direction: Vectors32<S>) -> F32s<S> {
        let mut lowest = direction.dot(self.corners[0].point);
        for corner in &self.corners[1..corners] {
            lowest = smaller::<S>(direction.dot(corner.point), lowest);
        }
        lowest
    }

    /// How far the core of `other` is in front of a face.
    #[inline(always)]
    pub fn height_over(&self, face: usize, other: &Hulls<S>, corners: usize) -> F32s<S> {
        let Corners { point, normal } = self.corners[face];
        let height = other.lowest(corners, normal) - normal.dot(point);
        self.is_round().select(F32s::<S>::splat(height.token(), f32::NEG_INFINITY), height)
    }
}

pub(crate) struct HullPairs<S: Simd> {
    pub(super) a: Hulls<S>,
    pub(super) b: Hulls<S>,
    /// How many of their corners are loaded.
    pub(super) corners: usize,
    /// Where the centre of `b` is.
    pub between: Vectors32<S>,
}

impl<S: Simd> HullPairs<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = F32s::<S>::splat(simd, 0.0);
        let origin = Vector { x: zero, y: zero };
        let corners = [Corners { point: origin, normal: origin }; MAX_CORNERS];
        let (a, b) = (Hulls { corners, radius: zero, count: zero }, Hulls { corners, radius: zero, count: zero });
        HullPairs { a, b, corners: 1, between: origin }
    }

    /// Takes in the seats from the `first` on, and returns the two numbers that ride along.
    #[inline(always)]
    pub fn load(&mut self, simd: S, seats: &Seats, first: usize) -> [F32s<S>; 2] {
        let (between, zero) = (&seats.between[first..][..F32s::<S>::LEN], F32s::<S>::splat(simd, 0.0));
        let [x, y, third, fourth] = in_lanes(
            simd,
            #[inline(always)]
            |lane| between[lane],
        );
        (self.between, self.corners) = (Vector { x, y }, seats.corners);
        self.a.load(simd, &seats.pieces[0][first..], self.corners, Vector { x: zero, y: zero });
        self.b.load(simd, &seats.pieces[1][first..], self.corners, self.between);
        [third, fourth]
    }
}

//! A shape that a query carries about.

use crate::body::Bodies;
use crate::error::check;
use crate::math::{Rotation, Transform};
use crate::shape::{Form, Piece};
use crate::{Pose, Result, Shape, Vec2};

/// Checked pieces at an angle, ready to be tried at any position.
pub(crate) struct Probe {
    pub(super) pieces: Vec<Piece>,
    pub(super) angle: f64,
    rotation: Rotation,
}

impl Probe {
    pub fn new(shape: &Shape, pose: Pose) -> Result<Probe> {
        check::vector("position", pose.position)?;
        let angle = check::number("angle", pose.angle)?;
        Ok(Probe { pieces: Form::about_origin(vec![shape.clone()])?.pieces, angle, rotation: Rotation::new(angle) })
    }

    /// The solid shapes of a body that turns about its origin.
    pub fn of_body(bodies: &Bodies, index: usize) -> Probe {
        let solid = (0..bodies.piece_count(index)).filter(|&piece| !bodies.is_feeler(index, piece));
        let (pieces, angle) =
            (solid.map(|piece| bodies.piece(index, piece, &mut None).clone()), bodies.path[index].angle);
        Probe { pieces: pieces.collect(), angle, rotation: Rotation::new(angle) }
    }

    /// The shape of each piece.
    pub fn shapes(&self) -> impl Iterator<Item = u32> {
        self.pieces.iter().map(|piece| piece.shape)
    }

    /// That of its thinnest piece.
    pub(super) fn size(&self) -> f64 {
        self.pieces.iter().map(Piece::size).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn at(&self, position: Vec2) -> Transform {
        Transform { position, rotation: self.rotation }
    }
}

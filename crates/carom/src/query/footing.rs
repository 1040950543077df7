//! What counts as ground, for a body and for a character alike.

use std::f64::consts::FRAC_PI_2;

use crate::error::check;
use crate::math::Rotation;
use crate::tolerance::{LEAST_GROUND_RISE, SLOPE_TOLERANCE};
use crate::{Result, Vec2};

/// The direction up, which is zero or of length 1, and the least that the normal of ground points that way.
pub(crate) fn footing(up: Vec2, max_slope: f64) -> Result<(Vec2, f64)> {
    let up = check::vector("up", up)?.normalized().unwrap_or_default();
    let max_slope = check::range("max_slope", max_slope, 0.0, FRAC_PI_2)?;
    Ok((up, Rotation::new(max_slope + SLOPE_TOLERANCE).cos.max(LEAST_GROUND_RISE)))
}

/// Whether two surfaces hold up what is between them, however steep they are: `up` is a sum of their normals.
pub(super) fn wedges(up: Vec2, first: Vec2, second: Vec2) -> bool {
    let turn = first.cross(second);
    turn.abs() > LEAST_GROUND_RISE && first.cross(up) * turn > 0.0 && up.cross(second) * turn > 0.0
}

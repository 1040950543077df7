//! An angle as its cosine and sine.
//!
//! The system's sine differs from one platform to the next, and a portable one that is exact for every argument costs as much
//! as colliding two boxes. This one takes whole quarter turns off the angle (Cody and Waite's way), and sums Taylor's series
//! for the rest. Its error is about that of the angle's own last digit, and it has no branch.

use crate::Vec2;
use std::f64::consts::FRAC_2_PI;

/// π/2 as a sum. The first two parts end in zeros, so that their products with up to a million quarter turns are exact.
const QUARTER_TURN: [f64; 3] = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];

/// Adding 1.5 × 2⁵² rounds to an integer, and leaves it in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// `±1/n!` for the cosine's powers from 2 on, beside the sine's from 3 on. The next would add less than 1e-17.
const SERIES: [Vec2; 8] = {
    let (mut series, mut last, mut term) = ([Vec2::ZERO; 8], 1.0, 0);
    while term < series.len() {
        let power = 2.0 * (term + 1) as f64;
        series[term] = Vec2::new(-last / power, -last / (power * (power + 1.0)));
        (last, term) = (series[term].y, term + 1);
    }
    series
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    pub const IDENTITY: Rotation = Rotation { cos: 1.0, sin: 0.0 };

    pub fn new(angle: f64) -> Rotation {
        let rounded = angle * FRAC_2_PI + ROUNDER;
        let (quarters, quadrant) = (rounded - ROUNDER, rounded.to_bits() as usize);
        let rest = QUARTER_TURN.iter().fold(angle, |rest, part| rest - quarters * part);
        let square = rest * rest;
        let (two, fourth) = (|at: usize| SERIES[at] + SERIES[at + 1] * square, square * square);
        let tail = (two(0) + two(2) * fourth + (two(4) + two(6) * fourth) * (fourth * fourth)) * square;
        let (cos, sin) = (1.0 + tail.x, rest + rest * tail.y);
        let turns = [cos, 0.0 - sin, 0.0 - cos, sin];
        Rotation { cos: turns[quadrant % 4], sin: turns[quadrant.wrapping_add(3) % 4] }
    }

    #[inline]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline]
    pub fn undo(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }
}

#[cfg(test)]
mod tests {
    use super::Rotation;

    #[test]
    fn a_rotation_is_the_sine_and_cosine_of_its_angle_and_has_length_one() {
        assert_eq!(Rotation::new(0.0), Rotation::IDENTITY);
        for scale in [1e-9, 1e-3, 1.0, 1e3, 1e9, 1e14] {
            for angle in (-10_000..10_000).map(|step| f64::from(step) * 1e-3 * scale) {
                let Rotation { cos, sin } = Rotation::new(angle);
                let allowed = f64::EPSILON * if angle.abs() < 1e6 { 1.0 } else { angle.abs() };
                assert!((cos - angle.cos()).abs().max((sin - angle.sin()).abs()) <= allowed, "{angle}");
                assert!((cos.hypot(sin) - 1.0).abs() <= 2.0 * f64::EPSILON, "{angle}");
            }
        }
    }
}

//! A joint's geometry: the value of each [`Coordinate`], and its rate, which is linear in the two bodies' velocities:
//!
//! ```text
//! Ċ = J v = linear · (v_a − v_b) + grounded · v_b + angular_a ω_a − angular_b ω_b
//! ```
//!
//! An impulse `λ` along the coordinate changes the bodies' momenta by `Jᵀ λ`. So `grounded` is the part of the push on `a` that
//! the world answers, and not `b`. Only a pulley has any.

use std::f64::consts::TAU;

use super::part::Coordinate;
use crate::Vec2;
use crate::math::Rotation;

/// Where a body's centre of mass is, and how the body is turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub center: Vec2,
    pub angle: f64,
    pub rotation: Rotation,
}

impl Frame {
    pub fn new(center: Vec2, angle: f64) -> Frame {
        Frame { center, angle, rotation: Rotation::new(angle) }
    }

    pub fn moved(&self, by: Motion) -> Frame {
        Frame {
            center: self.center + by.linear,
            angle: self.angle + by.angular,
            rotation: self.rotation.turned(by.angular),
        }
    }
}

/// A velocity and a spin, a move and a turn, or a force and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub linear: Vec2,
    pub angular: f64,
}

impl Motion {
    pub fn read(lanes: [f32; 4]) -> Motion {
        Motion { linear: Vec2::new(lanes[0].into(), lanes[1].into()), angular: lanes[2].into() }
    }

    pub fn write(self, lanes: &mut [f32; 4]) {
        *lanes = [self.linear.x as f32, self.linear.y as f32, self.angular as f32, lanes[3]];
    }

    pub fn times(self, scale: f64) -> Motion {
        Motion { linear: self.linear * scale, angular: self.angular * scale }
    }

    pub fn plus(self, other: Motion, scale: f64) -> Motion {
        Motion { linear: self.linear + other.linear * scale, angular: self.angular + other.angular * scale }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jacobian {
    pub linear: Vec2,
    pub grounded: Vec2,
    pub angular_a: f64,
    pub angular_b: f64,
}

/// That of [`Coordinate::Angle`].
const TURNING: Jacobian = Jacobian { linear: Vec2::ZERO, grounded: Vec2::ZERO, angular_a: 1.0, angular_b: 1.0 };

impl Jacobian {
    pub fn plus(self, other: Jacobian, scale: f64) -> Jacobian {
        Jacobian {
            linear: self.linear + other.linear * scale,
            grounded: self.grounded + other.grounded * scale,
            angular_a: self.angular_a + other.angular_a * scale,
            angular_b: self.angular_b + other.angular_b * scale,
        }
    }

    pub fn rate(&self, a: Motion, b: Motion) -> f64 {
        self.linear.dot(a.linear - b.linear) + self.grounded.dot(b.linear) + self.angular_a * a.angular
            - self.angular_b * b.angular
    }

    /// What stands in `linear`'s place for `b`.
    #[inline]
    pub fn linear_b(&self) -> Vec2 {
        self.linear - self.grounded
    }

    /// The change of this rate from a unit impulse along another of the same two bodies. Each body is its inverse mass and its
    /// inverse inertia.
    pub fn coupling(&self, other: &Jacobian, a: [f64; 2], b: [f64; 2]) -> f64 {
        let aligned = self.linear.dot(other.linear);
        (a[0] + b[0]) * aligned
            + b[0] * (self.linear_b().dot(other.linear_b()) - aligned)
            + a[1] * self.angular_a * other.angular_a
            + b[1] * self.angular_b * other.angular_b
    }
}

/// Where a joint sits on its two bodies, in their own frames.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount {
    pub anchor_a: Vec2,
    pub anchor_b: Vec2,
    /// A unit vector fixed in `b`.
    pub axis: Vec2,
    /// `θ_a − θ_b` where the angle is zero.
    pub angle: f64,
    /// In the world.
    pub wheels: [Vec2; 2],
    pub ratio: f64,
}

impl Mount {
    /// For a mount whose anchors are given from the centres of mass.
    #[inline]
    pub fn span(&self, a: &Frame, b: &Frame) -> Span {
        let (arm_a, arm_b) = (a.rotation.apply(self.anchor_a), b.rotation.apply(self.anchor_b));
        let gap = (a.center - b.center) + (arm_a - arm_b);
        let (axis, angle) = (b.rotation.apply(self.axis), a.angle - b.angle - self.angle);
        let sides = [a.center - self.wheels[0] + arm_a, b.center - self.wheels[1] + arm_b];
        Span { arm_a, arm_b, gap, axis, angle, angle_b: b.angle, sides, ratio: self.ratio }
    }
}

/// A joint's geometry at one instant, in the world's directions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    /// From `a`'s centre of mass to its anchor.
    pub arm_a: Vec2,
    pub arm_b: Vec2,
    /// From `b`'s anchor to `a`'s.
    pub gap: Vec2,
    pub axis: Vec2,
    pub angle: f64,
    angle_b: f64,
    /// From a pulley's wheels to the anchors.
    sides: [Vec2; 2],
    ratio: f64,
}

impl Span {
    #[inline]
    pub fn value(&self, coordinate: Coordinate) -> f64 {
        match coordinate {
            Coordinate::X => self.gap.x,
            Coordinate::Y => self.gap.y,
            Coordinate::Angle => self.angle,
            Coordinate::Along => self.axis.dot(self.gap),
            Coordinate::Across => self.axis.cross(self.gap),
            Coordinate::Distance => self.gap.length(),
            Coordinate::Sway | Coordinate::Rolling | Coordinate::Skid => 0.0,
            Coordinate::SideA => self.sides[0].length(),
            Coordinate::SideB => self.sides[1].length(),
            Coordinate::Sides => self.sides[0].length() + self.ratio * self.sides[1].length(),
            Coordinate::Teeth => self.gear_slip(),
            Coordinate::RackTeeth => self.axis.dot(self.gap) - self.ratio * self.angle,
        }
    }

    /// A direction doesn't tell how often one gear has gone round the other, so it takes the count that fits best.
    #[inline(never)]
    fn gear_slip(&self) -> f64 {
        let (slip, lap) =
            (self.angle + (1.0 + self.ratio) * (self.angle_b - self.gap.angle()), (1.0 + self.ratio) * TAU);
        if lap == 0.0 { slip } else { slip - lap * (slip / lap).round() }
    }

    /// The axis as `a` has turned it.
    #[inline(never)]
    pub fn heading(&self) -> Vec2 {
        Rotation::new(self.angle).apply(self.axis)
    }

    #[inline]
    pub fn jacobian(&self, coordinate: Coordinate) -> Jacobian {
        let line = || self.gap.normalized().unwrap_or(Vec2::new(1.0, 0.0));
        // An axis turns with `b`, so it pushes `b` at the point where `a`'s anchor is.
        let (linear, arm_b) = match coordinate {
            Coordinate::X => (Vec2::new(1.0, 0.0), self.arm_b),
            Coordinate::Y => (Vec2::new(0.0, 1.0), self.arm_b),
            Coordinate::Angle => return TURNING,
            Coordinate::Along => (self.axis, self.arm_b + self.gap),
            Coordinate::Across => (self.axis.perp(), self.arm_b + self.gap),
            Coordinate::Distance => (line(), self.arm_b),
            Coordinate::Sway => (line().perp(), self.arm_b),
            Coordinate::Rolling => (self.heading(), self.arm_b + self.gap),
            Coordinate::Skid => (self.heading().perp(), self.arm_b + self.gap),
            Coordinate::SideA => return self.pulling(1.0, 0.0),
            Coordinate::SideB => return self.pulling(0.0, 1.0),
            Coordinate::Sides => return self.pulling(1.0, self.ratio),
            Coordinate::Teeth => return self.meshing(),
            Coordinate::RackTeeth => return self.pushing(self.axis, self.arm_b + self.gap).plus(TURNING, -self.ratio),
        };
        self.pushing(linear, arm_b)
    }

    /// The push on `a`, and the twist about its anchor, from a unit impulse.
    pub fn effect(&self, jacobian: &Jacobian) -> Motion {
        Motion { linear: jacobian.linear, angular: jacobian.angular_a - self.arm_a.cross(jacobian.linear) }
    }

    #[inline]
    fn pushing(&self, linear: Vec2, arm_b: Vec2) -> Jacobian {
        Jacobian { linear, grounded: Vec2::ZERO, angular_a: self.arm_a.cross(linear), angular_b: arm_b.cross(linear) }
    }

    /// For so many strands of a pulley's rope on each side.
    #[inline(never)]
    fn pulling(&self, strands_a: f64, strands_b: f64) -> Jacobian {
        let [along_a, along_b] = self.sides.map(|side| side.normalized().unwrap_or(Vec2::ZERO));
        let (on_a, on_b) = (along_a * strands_a, along_b * strands_b);
        Jacobian {
            linear: on_a,
            grounded: on_a + on_b,
            angular_a: self.arm_a.cross(on_a),
            angular_b: -self.arm_b.cross(on_b),
        }
    }

    /// It comes to one push across the line of the axles, where the teeth meet.
    #[inline(never)]
    fn meshing(&self) -> Jacobian {
        let across = self.gap.normalized().map_or(Vec2::ZERO, |line| line.perp() / self.gap.length());
        let at_axles = self.pushing(across * -(1.0 + self.ratio), self.arm_b);
        at_axles.plus(Jacobian { angular_b: -self.ratio, ..TURNING }, 1.0)
    }
}

//! A joint as a user describes it, and the checks on that description.

use crate::error::check;
use crate::limits::{MAX_MAGNITUDE, MAX_MASS, MIN_LENGTH};
use crate::{BodyId, Error, Result, Vec2};

/// The largest force, torque, stiffness or damping: the largest mass at the largest acceleration, on the longest arm.
const MAX_FORCE: f64 = MAX_MASS * MAX_MAGNITUDE * MAX_MAGNITUDE;

/// What a joint does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointType {
    /// Turns about a point.
    Hinge,
    /// Neither turns nor slides.
    Weld,
    /// Slides along an axis, and doesn't turn.
    Slider,
    /// Turns freely, on a suspension that slides along an axis.
    Wheel,
    /// Keeps two points at a fixed distance.
    Rod,
    /// Keeps two points within a distance.
    Rope,
    /// Pulls two points toward a distance.
    Spring,
}

impl JointType {
    /// The joint's `type` in a scene file, such as `"hinge"`.
    pub fn name(self) -> &'static str {
        match self {
            JointType::Hinge => "hinge",
            JointType::Weld => "weld",
            JointType::Slider => "slider",
            JointType::Wheel => "wheel",
            JointType::Rod => "rod",
            JointType::Rope => "rope",
            JointType::Spring => "spring",
        }
    }

    /// Whether it spans two anchors, and so has a length.
    pub(crate) fn has_length(self) -> bool {
        matches!(self, JointType::Rod | JointType::Rope | JointType::Spring)
    }

    pub(crate) fn has_axis(self) -> bool {
        matches!(self, JointType::Slider | JointType::Wheel)
    }

    /// Whether it leaves one motion free for a motor, a spring and limits to act on.
    pub(crate) fn has_travel(self) -> bool {
        self == JointType::Hinge || self.has_axis()
    }
}

/// Drives a joint at a speed, with no more than a given force. At speed 0 it is a brake, or friction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The speed of `a` relative to `b`: length a second on a slider, radians a second on a hinge or a wheel.
    pub speed: f64,
    /// The most that it exerts: a force on a slider, a torque on a hinge or a wheel.
    pub max_force: f64,
}

impl Motor {
    /// A motor from its parts.
    pub fn new(speed: f64, max_force: f64) -> Motor {
        Motor { speed, max_force }
    }
}

/// What can be changed while a joint is in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// Unset on a rod only until it is added.
    pub length: Option<f64>,
    pub stiffness: f64,
    pub damping: f64,
    pub target: f64,
    pub limits: Option<[f64; 2]>,
    pub motor: Option<Motor>,
    pub break_force: Option<f64>,
    pub break_torque: Option<f64>,
    pub collide: bool,
}

impl Settings {
    pub fn check(&self, kind: JointType) -> Result<()> {
        const SPRUNG: &str = "applies only to a hinge, a slider, a wheel or a spring";
        let sprung = kind.has_travel() || kind == JointType::Spring;
        let force = |field, value| check::range(field, value, 0.0, MAX_FORCE);

        if let Some(length) = self.length {
            require(kind.has_length(), "length", "applies only to a rod, a rope or a spring")?;
            if kind == JointType::Spring {
                check::not_negative("length", length)
            } else {
                check::length("length", length)
            }?;
        }
        require(force("stiffness", self.stiffness)? == 0.0 || sprung, "stiffness", SPRUNG)?;
        require(force("damping", self.damping)? == 0.0 || sprung, "damping", SPRUNG)?;
        require(check::number("target", self.target)? == 0.0 || kind.has_travel(), "target", TRAVELLING)?;
        if let Some([min, max]) = self.limits {
            require(sprung, "limits", SPRUNG)?;
            let ordered = check::number("limits", min)? <= check::number("limits", max)?;
            require(ordered, "limits", "are crossed: the first must not be greater than the second")?;
            require(kind.has_travel() || max > 0.0, "limits", "of a spring are distances: the second must be above 0")?;
        }
        if let Some(motor) = self.motor {
            require(kind.has_travel(), "motor", TRAVELLING)?;
            check::number("motor.speed", motor.speed)?;
            force("motor.max_force", motor.max_force)?;
        }
        for (field, limit) in [("break_force", self.break_force), ("break_torque", self.break_torque)] {
            if let Some(limit) = limit {
                force(field, limit)?;
            }
        }
        Ok(())
    }
}

const TRAVELLING: &str = "applies only to a hinge, a slider or a wheel";

fn require(holds: bool, field: &'static str, cause: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { field, cause }) }
}

/// The description of a joint, which [`World::add_joint`](crate::World::add_joint) checks.
///
/// A joint holds body `a` to body `b`, or to the world when `b` is `None`. Think of `b` as the base and of `a` as the
/// part that moves on it: axes turn with `b`, and travel, motor speeds and reactions are those of `a`. Anchors and
/// axes are in world coordinates, with the bodies where they are when the joint is added.
///
/// ```
/// use carom::{Body, Joint, World};
///
/// let mut world = World::builder().build()?;
/// let fan = world.add(Body::circle(1.0))?;
/// world.add_joint(Joint::hinge(fan, None, [0.0, 0.0]).motor(3.0, 1000.0))?;
/// world.step();
/// assert!((world.body(fan)?.angular_velocity() - 3.0).abs() < 1e-5);
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a joint does nothing until it is added to a world"]
pub struct Joint {
    pub(crate) kind: JointType,
    pub(crate) name: Option<String>,
    pub(crate) a: BodyId,
    pub(crate) b: Option<BodyId>,
    /// The same as `anchor_b` unless the kind has a length.
    pub(crate) anchor_a: Vec2,
    pub(crate) anchor_b: Vec2,
    /// Zero unless the kind has an axis.
    pub(crate) axis: Vec2,
    pub(crate) travel: f64,
    pub(crate) settings: Settings,
}

impl Joint {
    fn new(kind: JointType, a: BodyId, b: Option<BodyId>, anchor_a: Vec2, anchor_b: Vec2) -> Joint {
        Joint {
            kind,
            name: None,
            a,
            b,
            anchor_a,
            anchor_b,
            axis: Vec2::ZERO,
            travel: 0.0,
            settings: Settings::default(),
        }
    }

    /// `a` turns about `anchor`. Its travel is an angle.
    pub fn hinge(a: BodyId, b: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>) -> Joint {
        let anchor = anchor.into();
        Joint::new(JointType::Hinge, a, b.into(), anchor, anchor)
    }

    /// `a` and `b` move as one. The reaction is measured at `anchor`.
    pub fn weld(a: BodyId, b: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>) -> Joint {
        Joint { kind: JointType::Weld, ..Joint::hinge(a, b, anchor) }
    }

    /// `a` slides along the line through `anchor` in the direction `axis`, without turning. Its travel is a length.
    pub fn slider(a: BodyId, b: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Joint {
        Joint { kind: JointType::Slider, axis: axis.into(), ..Joint::hinge(a, b, anchor) }
    }

    /// The wheel `a` turns about `anchor`, on a suspension that slides along `axis` on the chassis `b`.
    ///
    /// The motor turns the wheel. Stiffness, damping and limits act on the suspension, which is rigid without them.
    pub fn wheel(a: BodyId, b: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Joint {
        Joint { kind: JointType::Wheel, ..Joint::slider(a, b, anchor, axis) }
    }

    /// Keeps the anchors as far apart as they start, or at [`length`](Joint::length) if that is given.
    pub fn rod(a: BodyId, b: impl Into<Option<BodyId>>, anchor_a: impl Into<Vec2>, anchor_b: impl Into<Vec2>) -> Joint {
        Joint::new(JointType::Rod, a, b.into(), anchor_a.into(), anchor_b.into())
    }

    /// Keeps the anchors at most `length` apart.
    pub fn rope(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor_a: impl Into<Vec2>,
        anchor_b: impl Into<Vec2>,
        length: f64,
    ) -> Joint {
        Joint { kind: JointType::Rope, ..Joint::rod(a, b, anchor_a, anchor_b).length(length) }
    }

    /// Pulls or pushes the anchors toward `length` apart, with a force of `stiffness` for each unit of stretch.
    pub fn spring(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor_a: impl Into<Vec2>,
        anchor_b: impl Into<Vec2>,
        length: f64,
        stiffness: f64,
    ) -> Joint {
        Joint { kind: JointType::Spring, ..Joint::rod(a, b, anchor_a, anchor_b).length(length).stiffness(stiffness) }
    }

    /// A name, unique among the world's joints, for [`World::find_joint`](crate::World::find_joint).
    pub fn name(mut self, name: impl Into<String>) -> Joint {
        self.name = Some(name.into());
        self
    }

    /// The length of a rod, a rope, or a spring at rest.
    pub fn length(mut self, length: f64) -> Joint {
        self.settings.length = Some(length);
        self
    }

    /// Force for each unit of stretch (torque for each radian, on a hinge). On a hinge, a slider or a wheel this adds
    /// a spring that pulls the travel toward [`target`](Joint::target).
    pub fn stiffness(mut self, stiffness: f64) -> Joint {
        self.settings.stiffness = stiffness;
        self
    }

    /// Force for each unit of speed (torque, on a hinge) against the travel of a hinge, slider, wheel or spring.
    pub fn damping(mut self, damping: f64) -> Joint {
        self.settings.damping = damping;
        self
    }

    /// The travel at which the spring of a hinge, a slider or a wheel is at rest. The default is 0.
    pub fn target(mut self, target: f64) -> Joint {
        self.settings.target = target;
        self
    }

    /// The travel that a hinge, a slider or a wheel has when it is added. The default is 0.
    pub fn travel(mut self, travel: f64) -> Joint {
        self.travel = travel;
        self
    }

    /// Stops the travel of a hinge, a slider or a wheel, or the length of a spring, at `min` and `max`.
    pub fn limits(mut self, min: f64, max: f64) -> Joint {
        self.settings.limits = Some([min, max]);
        self
    }

    /// Drives a hinge, a slider or a wheel: see [`Motor`].
    pub fn motor(mut self, speed: f64, max_force: f64) -> Joint {
        self.settings.motor = Some(Motor::new(speed, max_force));
        self
    }

    /// The joint breaks, with an event, after a step in which its reaction force is above this.
    pub fn break_force(mut self, force: f64) -> Joint {
        self.settings.break_force = Some(force);
        self
    }

    /// The joint breaks, with an event, after a step in which its reaction torque is above this.
    pub fn break_torque(mut self, torque: f64) -> Joint {
        self.settings.break_torque = Some(torque);
        self
    }

    /// Whether `a` and `b` still collide with each other. The default is `false`.
    pub fn collide(mut self, collide: bool) -> Joint {
        self.settings.collide = collide;
        self
    }

    /// Checks all that doesn't depend on the world.
    pub(crate) fn check(&self) -> Result<()> {
        let kind = self.kind;
        require(self.b != Some(self.a), "b", "is the same body as a: a body can't be joined to itself")?;
        check::vector(if kind.has_length() { "anchor_a" } else { "anchor" }, self.anchor_a)?;
        check::vector("anchor_b", self.anchor_b)?;
        let pointed = check::vector("axis", self.axis)?.length_squared() >= f64::MIN_POSITIVE;
        require(pointed || !kind.has_axis(), "axis", "must not be zero: it is the direction of sliding")?;
        require(check::number("travel", self.travel)? == 0.0 || kind.has_travel(), "travel", TRAVELLING)?;
        if kind == JointType::Rod && self.settings.length.is_none() {
            let apart = (self.anchor_a - self.anchor_b).length() >= MIN_LENGTH;
            require(apart, "anchor_b", "is the same point as anchor_a: a rod needs a length, so use a hinge")?;
        }
        self.settings.check(kind)
    }
}

//! A joint as a user describes it, and the checks on that description.

use super::kind::JointType;
use super::settings::{Motor, Settings, require, unless_infinite};
use crate::error::rule::only_for;
use crate::error::{check, rule};
use crate::limits::MIN_LENGTH;
use crate::{BodyId, Result, Vec2};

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
    /// The same as `anchor_b` unless the kind has two anchors.
    pub(crate) anchor_a: Vec2,
    pub(crate) anchor_b: Vec2,
    /// Zero unless the kind has an axis.
    pub(crate) axis: Vec2,
    /// Zero unless it is a pulley.
    pub(crate) wheels: [Vec2; 2],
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
            wheels: [Vec2::ZERO; 2],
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

    /// A spring between two poses: it pulls `anchor_a` to `anchor_b`, and `a`'s angle on `b` to its [`target`](Joint::target).
    /// Give it a stiffness and a damping, both also angular, and the most force and torque that it may use.
    #[doc(alias = "motor joint")]
    pub fn servo(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor_a: impl Into<Vec2>,
        anchor_b: impl Into<Vec2>,
    ) -> Joint {
        Joint { kind: JointType::Servo, ..Joint::rod(a, b, anchor_a, anchor_b) }
    }

    /// A tire of the vehicle `a` at `anchor`, seen from above. It rolls freely along `axis`, which turns with `a`, and grips
    /// sideways with up to its [`max_force`](Joint::max_force). `b` is the ground that it runs on.
    ///
    /// Its [`target`](Joint::target) is the angle that it is steered by, and its motor drives or brakes it.
    pub fn tire(a: BodyId, b: impl Into<Option<BodyId>>, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Joint {
        Joint { kind: JointType::Tire, ..Joint::slider(a, b, anchor, axis) }
    }

    /// A rope that runs from `anchor_a` up to the first of two fixed `wheels`, and from the second down to `anchor_b`. The
    /// wheels are points, with no mass. The rope is taut as it starts, unless it is given a [`length`](Joint::length), and it can
    /// go slack.
    ///
    /// ```
    /// use carom::{Body, Joint, World};
    ///
    /// // An Atwood machine: a = g (3 − 1) / (3 + 1).
    /// let mut world = World::builder().gravity([0.0, 10.0]).build()?;
    /// let heavy = world.add(Body::circle(0.1).at([0.0, 5.0]).mass(3.0))?;
    /// let light = world.add(Body::circle(0.1).at([1.0, 5.0]).mass(1.0))?;
    /// world.add_joint(Joint::pulley(heavy, light, [0.0, 5.0], [1.0, 5.0], [[0.0, 0.0], [1.0, 0.0]]))?;
    /// world.run(1.0)?;
    /// assert!((world.body(heavy)?.velocity().y - 5.0).abs() < 1e-4);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn pulley(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor_a: impl Into<Vec2>,
        anchor_b: impl Into<Vec2>,
        wheels: [impl Into<Vec2>; 2],
    ) -> Joint {
        Joint {
            kind: JointType::Pulley,
            wheels: wheels.map(Into::into),
            ..Joint::rod(a, b, anchor_a, anchor_b).ratio(1.0)
        }
    }

    /// Two gears in mesh, with their axles at the anchors. `a` turns `ratio` times for each turn of `b`, the other way. A
    /// negative ratio is a belt or a ring gear, where both turn the same way.
    ///
    /// The turns are counted against the line between the axles, so the gears may ride on anything, as planet gears do. The
    /// joint doesn't hold the axles: give each a hinge.
    pub fn gear(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor_a: impl Into<Vec2>,
        anchor_b: impl Into<Vec2>,
        ratio: f64,
    ) -> Joint {
        Joint { kind: JointType::Gear, ..Joint::rod(a, b, anchor_a, anchor_b).ratio(ratio) }
    }

    /// The pinion `a`, with its axle at `anchor`, rolls along `axis` on the rack `b`, by `ratio` for each radian. So `ratio` is
    /// its radius, and the teeth meet at `anchor + axis.perp() * ratio`. A negative one puts the rack on the other side.
    ///
    /// The joint holds nothing else: give the pinion a hinge and the rack a slider.
    pub fn rack(
        a: BodyId,
        b: impl Into<Option<BodyId>>,
        anchor: impl Into<Vec2>,
        axis: impl Into<Vec2>,
        ratio: f64,
    ) -> Joint {
        Joint { kind: JointType::Rack, ..Joint::slider(a, b, anchor, axis).ratio(ratio) }
    }

    /// A name, unique among the world's joints, for [`World::find_joint`](crate::World::find_joint).
    pub fn name(mut self, name: impl Into<String>) -> Joint {
        self.name = Some(name.into());
        self
    }

    /// That of a gear or a rack. On a pulley, how many strands hold `b`: it bears that many times `a`'s force, and moves that
    /// many times less.
    pub fn ratio(mut self, ratio: f64) -> Joint {
        self.settings.ratio = Some(ratio);
        self
    }

    /// The length of a rod, a rope, or a spring at rest. A pulley's is `a`'s side and `ratio` times `b`'s.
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

    /// Force for each unit of speed (torque, on a hinge) against the travel of a hinge, slider, wheel or spring, or
    /// against the parting of a servo's anchors.
    pub fn damping(mut self, damping: f64) -> Joint {
        self.settings.damping = damping;
        self
    }

    /// A servo's torque for each radian.
    pub fn angular_stiffness(mut self, angular_stiffness: f64) -> Joint {
        self.settings.angular_stiffness = angular_stiffness;
        self
    }

    /// A servo's torque for each radian a second.
    pub fn angular_damping(mut self, angular_damping: f64) -> Joint {
        self.settings.angular_damping = angular_damping;
        self
    }

    /// The most force of a servo, or a tire's sideways grip. The default is infinite.
    pub fn max_force(mut self, max_force: f64) -> Joint {
        self.settings.max_force = unless_infinite(max_force);
        self
    }

    /// The most torque of a servo. The default is infinite.
    pub fn max_torque(mut self, max_torque: f64) -> Joint {
        self.settings.max_torque = unless_infinite(max_torque);
        self
    }

    /// The travel at which the spring of a hinge, a slider, a wheel or a servo is at rest, or the angle that a tire is steered
    /// by. The default is 0.
    pub fn target(mut self, target: f64) -> Joint {
        self.settings.target = target;
        self
    }

    /// The travel that a hinge, a slider, a wheel or a servo has when it is added. The default is 0.
    pub fn travel(mut self, travel: f64) -> Joint {
        self.travel = travel;
        self
    }

    /// Stops the travel of a hinge, a slider or a wheel, or the length of a spring, at `min` and `max`. An infinite one
    /// leaves that side open.
    pub fn limits(mut self, min: f64, max: f64) -> Joint {
        self.settings.limits = Some([min, max]);
        self
    }

    /// Drives a hinge, a slider, a wheel or a tire: see [`Motor`].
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
        require(self.b != Some(self.a), "b", rule::joined_to_itself())?;
        check::vector(if kind.has_two_anchors() { "anchor_a" } else { "anchor" }, self.anchor_a)?;
        check::vector("anchor_b", self.anchor_b)?;
        let pointed = check::vector("axis", self.axis)?.length_squared() >= f64::MIN_POSITIVE;
        require(pointed || !kind.has_axis(), "axis", rule::zero_axis())?;
        require(
            check::number("travel", self.travel)? == 0.0 || kind.counts_travel(),
            "travel",
            only_for!("applies": hinge, slider, wheel; servo),
        )?;
        self.wheels.iter().try_for_each(|&wheel| check::vector("wheels", wheel).map(drop))?;
        self.settings.check(kind)?;
        let spans = self.settings.length.is_some() || self.starting_length() >= MIN_LENGTH;
        match kind {
            JointType::Rod => require(spans, "anchor_b", rule::empty_rod()),
            JointType::Gear => require(spans, "anchor_b", rule::gears_on_one_axle()),
            JointType::Pulley => require(spans, "wheels", rule::pulley_without_rope()),
            _ => Ok(()),
        }
    }

    /// The length with which a rod or a pulley is just taut.
    pub(super) fn starting_length(&self) -> f64 {
        let [first, second] = [self.anchor_a - self.wheels[0], self.anchor_b - self.wheels[1]].map(Vec2::length);
        match self.settings.ratio.filter(|_| self.kind == JointType::Pulley) {
            Some(ratio) => first + ratio * second,
            None => (self.anchor_a - self.anchor_b).length(),
        }
    }
}

//! The types of joint, and what each has.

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
    /// Pulls one pose toward another, with a limited force and torque.
    Servo,
    /// Rolls forward and grips sideways, on ground that is seen from above.
    Tire,
    /// Hangs two bodies from one rope over two fixed wheels.
    Pulley,
    /// Meshes two bodies' turning.
    Gear,
    /// Rolls a pinion along a rack.
    Rack,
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
            JointType::Servo => "servo",
            JointType::Tire => "tire",
            JointType::Pulley => "pulley",
            JointType::Gear => "gear",
            JointType::Rack => "rack",
        }
    }

    /// Whether it spans two anchors, and so has a length.
    pub(crate) fn has_length(self) -> bool {
        matches!(self, JointType::Rod | JointType::Rope | JointType::Spring)
    }

    pub(crate) fn has_two_anchors(self) -> bool {
        self.has_length() || matches!(self, JointType::Servo | JointType::Pulley | JointType::Gear)
    }

    pub(crate) fn has_axis(self) -> bool {
        matches!(self, JointType::Slider | JointType::Wheel | JointType::Tire | JointType::Rack)
    }

    pub(crate) fn has_ratio(self) -> bool {
        matches!(self, JointType::Pulley | JointType::Gear | JointType::Rack)
    }

    /// Whether it leaves one motion free for a motor, a spring and limits to act on.
    pub(crate) fn has_travel(self) -> bool {
        matches!(self, JointType::Hinge | JointType::Slider | JointType::Wheel)
    }

    /// Whether it is added with a travel, from which that is counted.
    pub(crate) fn counts_travel(self) -> bool {
        self.has_travel() || self == JointType::Servo
    }
}

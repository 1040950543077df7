//! What happened during a step, as plain data.

use crate::{BodyId, JointId, Vec2};

/// Something that happened at one instant. See [`World::events`](crate::World::events).
///
/// ```
/// # use carom::{Body, Bounds, EventType, World};
/// let mut world = World::builder().bounds(Bounds::new([0.0, 0.0], [10.0, 10.0])).build()?;
/// world.add(Body::circle(1.0).at([2.0, 5.0]).velocity([-100.0, 0.0]))?;
/// world.step();
/// let hit = &world.events()[0];
/// assert_eq!((hit.event_type, hit.time, hit.b), (EventType::Hit, 0.01, None));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub event_type: EventType,
    /// The instant, on the clock of [`World::time`](crate::World::time). A touch that begins or ends with no impact has the
    /// start or the end of its step.
    pub time: f64,
    /// The sensor, the body whose force threshold was passed, or the joint's first body. Of any other two bodies, the one
    /// that was added first. It may since have been removed.
    pub a: BodyId,
    /// The other body. `None` for a wall, and where there is no other.
    pub b: Option<BodyId>,
    /// The place of `a`'s shape among its [`shapes`](crate::BodyRef::shapes). An end or a leave names the shapes that its
    /// begin or enter did. `None` where no shape took part, or that has been removed.
    pub shape_a: Option<u32>,
    /// The same for `b`.
    pub shape_b: Option<u32>,
    /// Where it happened, or zero for the end of a touch.
    pub point: Vec2,
    /// For a hit, a force or the beginning of a touch, the unit normal from `a` to `b`.
    pub normal: Vec2,
    /// For a hit, the impulse along the normal. For a force, that force times the step. For a break, the impulse that
    /// broke the joint.
    pub impulse: f64,
    /// The joint that broke.
    pub joint: Option<JointId>,
}

impl Event {
    pub(crate) fn new(event_type: EventType, time: f64, a: BodyId, b: Option<BodyId>, point: Vec2) -> Event {
        Event {
            event_type,
            time,
            a,
            b,
            shape_a: None,
            shape_b: None,
            point,
            normal: Vec2::ZERO,
            impulse: 0.0,
            joint: None,
        }
    }
}

/// The types of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventType {
    /// An impact.
    Hit,
    /// Two bodies began to touch, if only for the instant of a hit.
    Begin,
    /// Two bodies stopped touching, or one of them was removed.
    End,
    /// A body entered a sensor.
    Enter,
    /// A body left a sensor, or one of them was removed.
    Leave,
    /// A body fell asleep.
    Sleep,
    /// A body woke.
    Wake,
    /// A joint broke, and is gone.
    Break,
    /// Something pressed on a body harder than its [`force_threshold`](crate::Body::force_threshold), on average over a step.
    Force,
}

impl EventType {
    /// The type as reports spell it, such as `"hit"`.
    pub fn name(self) -> &'static str {
        match self {
            EventType::Hit => "hit",
            EventType::Begin => "begin",
            EventType::End => "end",
            EventType::Enter => "enter",
            EventType::Leave => "leave",
            EventType::Sleep => "sleep",
            EventType::Wake => "wake",
            EventType::Break => "break",
            EventType::Force => "force",
        }
    }
}

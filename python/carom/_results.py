"""What calls give back. A shape is given by its place in its body's `shapes`, and a wall as `None`."""

from typing import TYPE_CHECKING, NamedTuple

from ._keywords import EventType
from ._vector import Vec2

if TYPE_CHECKING:
    from ._body import Body
    from ._joint import Joint


class Event(NamedTuple):
    """Something that happened at one instant. Its bodies may since have been removed.

    `a` is the sensor, the body whose force threshold was passed, or a broken joint's first body. Of any other two it is
    the one that was added first. The `normal` points from `a` to `b`, and the `impulse` is along it.
    """

    type: EventType
    time: float
    a: "Body"
    b: "Body | None"
    shape_a: int | None
    shape_b: int | None
    point: Vec2
    normal: Vec2
    impulse: float
    joint: "Joint | None"


class Contact(NamedTuple):
    """What a body touched in the last step. The `normal` is the way that the other pushes it."""

    other: "Body | None"
    shape: int
    other_shape: int | None
    point: Vec2
    normal: Vec2
    normal_impulse: float
    friction_impulse: float
    touching: bool

    @property
    def impulse(self) -> Vec2:
        """All that the body was given here in the step. Divide by `dt` for the force."""
        return self.normal * self.normal_impulse + self.normal.perp() * self.friction_impulse


class CastHit(NamedTuple):
    """Where a ray or a moving shape first met something, after this `fraction` of its translation."""

    body: "Body | None"
    shape: int | None
    point: Vec2
    normal: Vec2
    fraction: float


class Nearest(NamedTuple):
    """The nearest point of a body's surface. The `distance` is negative in an overlap."""

    body: "Body"
    shape: int
    point: Vec2
    normal: Vec2
    distance: float


class Slide(NamedTuple):
    """Where a character ends up, what it stands on, and what it met on the way."""

    position: Vec2
    ground: CastHit | None
    hits: list[CastHit]


class Outline(NamedTuple):
    """Straight lines through some points of the world, for drawing."""

    points: list[Vec2]
    closed: bool
    shape: int


class Energy(NamedTuple):
    """The energy of motion, and that of place."""

    kinetic: float
    potential: float

    @property
    def total(self) -> float:
        """Their sum."""
        return self.kinetic + self.potential


class EnergyAccount(NamedTuple):
    """Where the energy went: `total = start + motors + applied - impacts - friction - damping + error`."""

    start: float
    motors: float
    applied: float
    impacts: float
    friction: float
    damping: float
    error: float


class Stats(NamedTuple):
    """What the last step did. `cut_short` counts the times that a budget took hold. Seconds need `world.timed`."""

    bodies: int
    awake: int
    pairs: int
    contacts: int
    impacts: int
    cut_short: int
    neighbours_seconds: float
    support_seconds: float
    impacts_seconds: float
    sleep_seconds: float
    serial_seconds: float

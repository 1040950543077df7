"""One joint of a world."""

from ._attribute import Measure, Setting
from ._body import Body
from ._errors import instance
from ._handle import Handle
from ._keywords import JointType
from ._native import Field
from ._settings import Motor
from ._vector import Vec2, VecLike

_A, _B, _WHEEL_A, _WHEEL_B = (Field("joint", name) for name in ("a", "b", "wheel_a", "wheel_b"))


def _read_motor(pair: tuple[float, float] | None) -> Motor | None:
    return None if pair is None else Motor(*pair)


def _write_motor(motor: Motor | None) -> tuple[float, float] | None:
    return None if motor is None else (instance("motor", motor, Motor).speed, motor.max_force)


class Joint(Handle):
    """A joint, as `World.add_joint` gives it. It holds `a` to `b`. A setting that its type lacks can't be set."""

    __slots__ = ()
    _kind = "joint"

    name = Measure[str | None]("No two joints of a world share one.")
    type = Measure[JointType]("What it does.")
    anchor_a = Setting[Vec2, VecLike](
        "Where its anchor on `a` is now. Setting it moves it to the part of `a` that is there."
    )
    anchor_b = Setting[Vec2, VecLike]("The same for its anchor on `b`, or on the world.")
    interpolated_anchor_a = Measure[Vec2]("Where to draw `anchor_a` after `World.advance`.")
    interpolated_anchor_b = Measure[Vec2]("Where to draw `anchor_b` after `World.advance`.")
    axis = Measure[Vec2 | None]("The unit vector that a slider, a wheel, a tire or a rack now moves along.")

    length = Setting[float | None, float]("That of a rod, a rope, a pulley's rope, or a spring at rest.")
    ratio = Setting[float | None, float]("That of a pulley, a gear or a rack.")
    limits = Setting[tuple[float, float] | None, tuple[float, float] | None](
        "The least and the most travel. Either may be infinite."
    )
    motor = Setting[Motor | None, Motor | None]("What drives it.", _read_motor, _write_motor)
    motor_speed = Setting[float | None, float](
        "Its motor's speed. A joint that had no motor gets one of unlimited force."
    )
    stiffness = Setting[float, float]("Its spring's force for each unit of stretch, or torque for each radian.")
    damping = Setting[float, float]("The force for each unit of its speed.")
    target = Setting[float, float]("The travel at which its spring is at rest, or the angle that a tire is steered by.")
    angular_stiffness = Setting[float, float]("A servo's torque for each radian.")
    angular_damping = Setting[float, float]("A servo's torque for each radian a second.")
    max_force = Setting[float, float]("The most force of a servo, or a tire's sideways grip.")
    max_torque = Setting[float, float]("The most torque of a servo.")
    break_force = Setting[float | None, float | None]("A greater reaction breaks it.")
    break_torque = Setting[float | None, float | None]("A greater torque breaks it.")
    collide = Setting[bool, bool]("Whether its two bodies still collide with each other.")

    travel = Measure[float](
        "How far `a` has turned or slid. On a rod, a rope or a spring, the distance between the anchors."
    )
    travel_speed = Measure[float]("The rate at which `travel` grows.")
    reaction_force = Measure[Vec2]("The mean force that it exerted on `a` in the last step.")
    reaction_torque = Measure[float]("The mean torque that it exerted on `a` in the last step, about `a`'s anchor.")
    motor_force = Measure[float]("The motor's share of the reaction.")

    @property
    def a(self) -> Body:
        """The body that it holds."""
        return self.world._bodies[_A.get(self)]

    @property
    def b(self) -> Body | None:
        """The body that it holds `a` to, or `None` for the world."""
        return self.world._bodies.optional(_B.get(self))

    @property
    def wheels(self) -> tuple[Vec2, Vec2] | None:
        """The two points that a pulley's rope runs over."""
        first = _WHEEL_A.get(self)
        return None if first is None else (first, _WHEEL_B.get(self))

    def _summary(self) -> str:
        return f"of {self.a!r} to {self.b or 'the world'}"

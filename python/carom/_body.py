"""One body of a world."""

import json
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._attribute import Measure, Setting, read_record, write_record
from ._handle import Handle
from ._keywords import BodyType
from ._native import Field
from ._record import encode
from ._results import Contact, Energy, Nearest, Outline
from ._settings import Fluid, Sprite
from ._shapes import Shape, read_shapes
from ._vector import Vec2, VecLike

if TYPE_CHECKING:
    from ._soft_body import SoftBody

FORCE, LOCAL_FORCE, TORQUE, IMPULSE, ANGULAR_IMPULSE = (
    Field("body", f"apply_{push}") for push in ("force", "local_force", "torque", "impulse", "angular_impulse")
)
_SOFT_BODY, _DEFINITION = Field("body", "soft_body"), Field("body", "definition")


class Body(Handle):
    """A body, as `World.add` gives it. Its properties read and change the world at once."""

    __slots__ = ()
    _kind = "body"

    name = Setting[str | None, str | None]("No two bodies of a world share one.")
    type = Setting[BodyType, BodyType](
        "A static body stays put, and a kinematic one keeps its velocity whatever it meets."
    )
    shapes = Setting[tuple[Shape, ...], Shape | Sequence[Shape]]("Its shapes, about its origin.", read_shapes, encode)
    radius = Setting[float | None, float]("Its radius, if it is one circle centred on its origin.")

    position = Setting[Vec2, VecLike]("Where its origin is. Setting it meets nothing on the way.")
    angle = Setting[float, float]("In radians, from +x toward +y. Whole turns are counted.")
    velocity = Setting[Vec2, VecLike]("That of its centre of mass.")
    angular_velocity = Setting[float, float]("Its spin, in radians a second.")
    acceleration = Setting[Vec2, VecLike]("Its own, which is added to gravity.")
    force = Setting[Vec2, VecLike]("The sum of the forces that it has been given since the last step.")
    torque = Setting[float, float]("The sum of the torques that it has been given since the last step.")
    roll = Setting[Vec2, VecLike]("On a table, its top or back spin, as the velocity at which that would roll cleanly.")
    interpolated_position = Measure[Vec2]("Where to draw it after `World.advance`: between the last two steps.")
    interpolated_angle = Measure[float]("The angle to draw it at after `World.advance`.")

    mass = Setting[float, float]("For a body that is not dynamic, the mass that it would have.")
    density = Setting[float, float]("Its mass for each unit of area.")
    inertia = Setting[float, float | None](
        "Its moment of inertia about its centre of mass. `None` sets its shapes' own."
    )
    local_center = Setting[Vec2, VecLike | None]("Its centre of mass in its own frame. `None` sets its shapes' own.")
    center_of_mass = Measure[Vec2]("The point of the world that it turns about.")
    area = Measure[float]("The area of its shapes.")
    energy = Measure[Energy](
        "Its part of the world's. Springs, buoyancy and fields between bodies are left out.", Energy._make
    )

    restitution = Setting[float | None, float | None](
        "From 0, no bounce, to 1, no loss. Of two bodies that set it, the smaller counts."
    )
    friction = Setting[float | None, float | None](
        "Coulomb's coefficient. Of two bodies that set it, the geometric mean counts."
    )
    bumper = Setting[float, float]("The speed that it adds to the rebound of whatever touches it.")
    rolling_resistance = Setting[float, float](
        "It resists rolling with a torque of this * the normal force * its radius."
    )
    surface_speed = Setting[float, float]("Makes it a conveyor, whose surface runs round it toward positive angles.")
    linear_damping = Setting[float, float]("Its speed falls as exp(-this * seconds).")
    angular_damping = Setting[float, float]("Its spin falls as exp(-this * seconds).")
    fixed_rotation = Setting[bool, bool]("Whether nothing can change its spin.")
    gravity_scale = Setting[float, float]("Multiplies the pull of gravity and of attractors.")
    charge = Setting[float, float]("Pushes and pulls other charges, by the world's `coulomb`.")
    attractor_strength = Setting[float, float]("Makes it an attractor that moves.")
    fluid = Setting[Fluid | None, Fluid | None]("The water or wind that fills it.", read_record(Fluid), write_record)

    enabled = Setting[bool, bool]("Whether it takes part. A disabled body keeps its place and its velocity.")
    sensor = Setting[bool, bool]("Whether it only reports what enters and leaves it.")
    sees_static = Setting[bool, bool]("Whether its sensors report static bodies and walls.")
    sees_sensors = Setting[bool, bool]("Whether its sensors report other sensors.")
    one_way = Setting[Vec2 | None, VecLike | None]("The direction in which others pass through it.")
    layers = Setting[int, int]("32 bits. Two bodies meet only if each has a layer in the other's mask.")
    mask = Setting[int, int]("The layers that it meets.")
    group = Setting[int, int]("Bodies with the same number, other than 0, don't meet.")
    force_threshold = Setting[float | None, float | None]("A contact that presses on it harder gives a force event.")
    sleeping = Measure[bool]("Whether it is asleep. Only dynamic bodies sleep.")
    touched = Measure[bool]("Whether it hit or pressed on anything in the last step, or sleeps on something.")
    was_hit = Measure[bool]("Whether it had an impact in the last step.")

    user = Setting[int, int]("A whole number of your own, which a scene saves.")
    color = Setting[str | None, str | None]("A CSS colour. With none, it has one from a palette.")
    drawn_color = Measure[str]("The CSS colour that pictures give it: its own, or the palette's.")
    sprite = Setting[Sprite | None, Sprite | None]("A picture for it.", read_record(Sprite), write_record)
    visible = Setting[bool, bool]("Whether it is drawn.")
    draw_order = Setting[float, float]("Bodies are drawn from the least to the greatest.")

    @property
    def soft_body(self) -> "SoftBody | None":
        """The soft body that it is a part of."""
        return self.world._soft_bodies.optional(_SOFT_BODY.get(self))

    @property
    def definition(self) -> dict[str, Any]:
        """The keywords that make one like it, as it is now: `world.add(**body.definition)`. They include its name."""
        fields = json.loads(_DEFINITION.get(self))
        return {name: value for name, value in fields.items() if name != "shapes"} | {"shape": self.shapes}

    @property
    def bounding_box(self) -> tuple[Vec2, Vec2]:
        """The least and the greatest corner of the upright rectangle around it."""
        return self._bounding_box()

    def apply_force(self, force: VecLike, point: VecLike | None = None) -> None:
        """Pushes it at its centre of mass, or at a point of the world.

        A force lasts for one step of `World.step`, or for all the time that the next `advance` or `run` covers.
        """
        if point is None:
            FORCE.set(self, force)
        else:
            self._apply_force_at(force, point)

    def apply_local_force(self, force: VecLike) -> None:
        """Pushes its centre of mass with a force that is given in its own frame, as an engine's is."""
        LOCAL_FORCE.set(self, force)

    def apply_torque(self, torque: float) -> None:
        """Twists it, for as long as a force lasts."""
        TORQUE.set(self, torque)

    def apply_impulse(self, impulse: VecLike, point: VecLike | None = None) -> None:
        """Changes its momentum at once, at its centre of mass or at a point of the world."""
        if point is None:
            IMPULSE.set(self, impulse)
        else:
            self._apply_impulse_at(impulse, point)

    def apply_angular_impulse(self, impulse: float) -> None:
        """Changes its angular momentum at once."""
        ANGULAR_IMPULSE.set(self, impulse)

    def move_to(self, position: VecLike, angle: float | None = None) -> None:
        """Takes a kinematic body there over the next step, or the next `advance` or `run`. It carries what is on it."""
        self._move_to(position, self.angle if angle is None else angle)

    def wake(self) -> None:
        """Wakes it, and all that it touches. Any change does so too."""
        self._wake()

    def add_shape(self, shape: Shape) -> int:
        """Gives it one more shape, and returns that one's place."""
        return self._add_shape(encode(shape))

    def set_shape(self, place: int, shape: Shape) -> None:
        """Replaces one of its shapes."""
        self._set_shape(place, encode(shape))

    def remove_shape(self, place: int) -> None:
        """Takes away a shape that is not its only one. Those after it move down by one."""
        self._remove_shape(place)

    def world_point(self, local: VecLike) -> Vec2:
        """Where a point of its own frame is in the world."""
        return self._world_point(local)

    def local_point(self, point: VecLike) -> Vec2:
        """Where a point of the world is in its own frame."""
        return self._local_point(point)

    def velocity_at(self, point: VecLike) -> Vec2:
        """The velocity of the part of it that is at a point of the world."""
        return self._velocity_at(point)

    def nearest(self, to: "VecLike | Body") -> Nearest:
        """The point of its surface that is nearest to a point, or to another body."""
        bits, *rest = self._nearest_to(to) if isinstance(to, Body) else self._nearest(to)
        return Nearest(self.world._bodies[bits], *rest)

    def contacts(self) -> list[Contact]:
        """What it touched in the last step, or sleeps on."""
        return [self._contact(fields) for fields in self._contacts()]

    def ground(self, up: VecLike, max_slope: float = math.pi / 4) -> Contact | None:
        """The contact that it stands on, if that is no steeper than `max_slope`. `up` is against gravity."""
        fields = self._ground(up, max_slope)
        return None if fields is None else self._contact(fields)

    def outlines(self, tolerance: float) -> list[Outline]:
        """Its shapes as straight lines, none further than `tolerance` from a curve, at its interpolated pose."""
        return list(map(Outline._make, self._outlines(tolerance)))

    def _contact(self, fields: tuple[Any, ...]) -> Contact:
        return Contact(self.world._bodies.optional(fields[0]), *fields[1:])

    def _summary(self) -> str:
        shapes = self.shapes
        what = type(shapes[0]).__name__.lower() if len(shapes) == 1 else f"of {len(shapes)} shapes"
        return "{} at ({:.6g}, {:.6g})".format(what, *self.position)

"""The keywords that calls take, for editors and type checkers. They are the fields of a scene file."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Required, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._settings import Attractor, Bounds, Fluid, Motor, Sprite, Table, View
from ._vector import VecLike

if TYPE_CHECKING:
    from ._body import Body

BodyType: TypeAlias = Literal["dynamic", "static", "kinematic"]
JointType: TypeAlias = Literal[
    "hinge", "weld", "slider", "wheel", "rod", "rope", "spring", "servo", "tire", "pulley", "gear", "rack"
]
SoftBodyType: TypeAlias = Literal["skin", "rope", "cloth"]
EventType: TypeAlias = Literal["hit", "begin", "end", "enter", "leave", "sleep", "wake", "break", "force"]
Recorded: TypeAlias = Literal["hits", "touches", "sensors", "sleep", "breaks", "impulses", "energy"]
BoundsLike: TypeAlias = Bounds | Sequence[VecLike]


class WorldKeywords(TypedDict, total=False):
    gravity: VecLike
    dt: float
    bounds: BoundsLike | None
    table: Table | None
    attractors: Sequence[Attractor]
    gravitation: float
    coulomb: float
    sleep: bool
    record: Collection[Recorded]
    title: str | None
    view: View | None


class BodyKeywords(TypedDict, total=False):
    name: str | None
    type: BodyType
    position: VecLike
    angle: float
    velocity: VecLike
    angular_velocity: float
    acceleration: VecLike
    mass: float
    density: float
    inertia: float | None
    local_center: VecLike | None
    restitution: float | None
    friction: float | None
    bumper: float
    rolling_resistance: float
    linear_damping: float
    angular_damping: float
    gravity_scale: float
    charge: float
    attractor_strength: float
    fluid: Fluid | None
    fixed_rotation: bool
    roll: VecLike
    sensor: bool
    sees_static: bool
    sees_sensors: bool
    one_way: VecLike | None
    surface_speed: float
    layers: int
    mask: int
    group: int
    force_threshold: float | None
    enabled: bool
    user: int
    color: str | None
    sprite: Sprite | None
    visible: bool
    draw_order: float


class Fill(TypedDict, total=False):
    """Scatters copies of a body at random, clear of each other. Each pair but `min` and `max` is a range."""

    count: Required[int]
    min: VecLike
    max: VecLike
    seed: int
    scale: VecLike
    mass: VecLike
    speed: VecLike
    acceleration: VecLike
    angle: VecLike
    angular_velocity: VecLike
    colors: Sequence[str]


class Repeat(TypedDict, total=False):
    """Lays copies of a body out in rows."""

    count: Required[int]
    step: Required[VecLike]
    rows: int
    row_step: VecLike
    row_growth: int
    colors: Sequence[str]


Column: TypeAlias = ArrayLike | Sequence[Any] | Fluid | Sprite | None


class JointKeywords(TypedDict, total=False):
    name: str | None
    anchor: VecLike
    anchor_a: VecLike
    anchor_b: VecLike
    axis: VecLike
    wheels: Sequence[VecLike]
    length: float
    ratio: float
    travel: float
    limits: tuple[float, float] | None
    motor: Motor | None
    stiffness: float
    damping: float
    angular_stiffness: float
    angular_damping: float
    max_force: float
    max_torque: float
    target: float
    break_force: float | None
    break_torque: float | None
    collide: bool


class Filter(TypedDict, total=False):
    """What a query sees: by default every layer, no sensor, and the walls."""

    mask: int
    exclude: "Body | Iterable[Body] | None"
    exclude_group: int
    one_way: bool
    sensors: bool
    walls: bool

"""Settings that have several fields. They are values: to change one, give its owner a new one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from ._record import Record
from ._vector import VecLike


@dataclass(frozen=True, repr=False)
class Bounds(Record):
    """Four walls that nothing passes. Their `restitution` and `friction`, where given, override a body's."""

    min: VecLike
    max: VecLike
    _: KW_ONLY
    restitution: float | None = None
    friction: float | None = None
    reflect_acceleration: bool = False


@dataclass(frozen=True, repr=False)
class Table(Record):
    """Makes the world a table seen from above, on which circles are spheres. `gravity` pulls into it."""

    gravity: float
    _: KW_ONLY
    friction: float | None = None
    rolling_resistance: float | None = None


@dataclass(frozen=True, repr=False)
class Attractor(Record):
    """A fixed point that pulls with an acceleration of `strength / distance²`, which fades within `radius`."""

    position: VecLike
    strength: float
    _: KW_ONLY
    radius: float = 0.0


@dataclass(frozen=True, repr=False, kw_only=True)
class View(Record):
    """How a world is drawn: where +y points, if not by gravity; the corners of what is shown; and a CSS colour."""

    y: Literal["down", "up"] | None = None
    min: VecLike | None = None
    max: VecLike | None = None
    background: str | None = None


@dataclass(frozen=True, repr=False)
class Fluid(Record):
    """Water or wind, which fills its body's shapes."""

    density: float
    _: KW_ONLY
    flow: VecLike | None = None
    drag: float = 1.0
    linear_drag: float = 0.0


@dataclass(frozen=True, repr=False)
class Sprite(Record):
    """The name and the size of a picture for a body. The npm package draws it, and Python draws the body's shapes."""

    image: str
    size: VecLike
    _: KW_ONLY
    offset: VecLike | None = None
    angle: float = 0.0
    frame: Sequence[float] | None = None


@dataclass(frozen=True, repr=False)
class Motor(Record):
    """Drives a joint at a speed, with no more than a force, or a torque where it turns."""

    speed: float
    max_force: float = math.inf

    def _to_scene(self) -> dict[str, Any]:
        return without_infinities(super()._to_scene())


@dataclass(frozen=True, repr=False, kw_only=True)
class PairRule(Record):
    """What two bodies do when they meet. It lasts for `seconds` or for good, and then perhaps until they are apart."""

    ignore: bool = False
    restitution: float | None = None
    friction: float | None = None
    seconds: float | None = None
    until_apart: bool = False


@dataclass(frozen=True, repr=False)
class Character(Record):
    """How a character walks. `up` is against gravity, or zero for a game seen from above."""

    up: VecLike
    _: KW_ONLY
    max_slope: float = math.pi / 4
    step_height: float = 0.0
    snap: float = 0.0
    push_force: float = 0.0


def without_infinities(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A joint's or a motor's fields, with no limit spelt as a scene does."""

    def spell(value: object, endless: float) -> object:
        return None if isinstance(value, float) and value == endless else value

    spelt = {name: spell(value, math.inf) if name.startswith("max_") else value for name, value in fields.items()}
    match spelt.get("limits"):
        case (least, most):
            spelt["limits"] = spell(least, -math.inf), spell(most, math.inf)
    return spelt

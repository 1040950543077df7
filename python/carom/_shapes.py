"""The shapes of bodies and of queries. The engine checks one when it is used."""

import json
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, TypeAlias

from ._record import Record
from ._vector import Floats, VecLike

Points: TypeAlias = Sequence[VecLike] | Floats
Radius: TypeAlias = float | Sequence[float] | Floats


@dataclass(frozen=True, repr=False, kw_only=True)
class Shape(Record):
    """What every shape has: a place on its body, and any of these properties in place of the body's."""

    _type: ClassVar[str]

    offset: VecLike | None = None
    angle: float | None = None
    restitution: float | None = None
    friction: float | None = None
    bumper: float | None = None
    density: float | None = None
    sensor: bool | None = None
    one_way: VecLike | None = None
    surface_speed: float | None = None
    layers: int | None = None
    mask: int | None = None
    color: str | None = None
    user: int | None = None

    def _to_scene(self) -> dict[str, Any]:
        return {"type": self._type, **super()._to_scene()}


@dataclass(frozen=True, repr=False)
class Circle(Shape):
    """A disc. In `World.add_many`, the radius may be an array."""

    _type = "circle"
    radius: Radius


@dataclass(frozen=True, repr=False)
class Box(Shape):
    """A centred rectangle. `size` is its whole width and height."""

    _type = "box"
    size: VecLike
    _: KW_ONLY
    corner_radius: float | None = None


@dataclass(frozen=True, repr=False)
class Capsule(Shape):
    """All that is within `radius` of the line from `a` to `b`."""

    _type = "capsule"
    a: VecLike
    b: VecLike
    radius: Radius


@dataclass(frozen=True, repr=False, kw_only=True)
class _Cornered(Shape):
    corner_radius: float | None = None
    holes: Sequence[Points] | None = None


@dataclass(frozen=True, repr=False)
class Polygon(_Cornered):
    """An outline, convex or concave and in either winding, that doesn't cross itself."""

    _type = "polygon"
    points: Points


@dataclass(frozen=True, repr=False)
class RegularPolygon(_Cornered):
    """Its first corner is `radius` along +x. A body gives it back as a `Polygon`."""

    _type = "regular_polygon"
    sides: int
    radius: Radius


@dataclass(frozen=True, repr=False)
class ConvexHull(_Cornered):
    """The smallest convex polygon around some points. A body gives it back as a `Polygon`."""

    _type = "convex_hull"
    points: Points


@dataclass(frozen=True, repr=False)
class Segment(Shape):
    """A straight line, which has no mass."""

    _type = "segment"
    a: VecLike
    b: VecLike


@dataclass(frozen=True, repr=False)
class Arc(Shape):
    """A circle's line from one angle to another, or with neither a whole ring. It has no mass."""

    _type = "arc"
    radius: float
    from_: float | None = None
    to: float | None = None


@dataclass(frozen=True, repr=False)
class Chain(Shape):
    """Straight links with no bumps where they meet, and no mass."""

    _type = "chain"
    points: Points
    _: KW_ONLY
    closed: bool = False


_BY_TYPE = {kind._type: kind for kind in (Circle, Box, Capsule, Polygon, Segment, Arc, Chain)}


def read_shapes(text: str) -> tuple[Shape, ...]:
    return tuple(_BY_TYPE[fields.pop("type")]._from_scene(fields) for fields in json.loads(text))


def shape_field(shape: Shape | Sequence[Shape]) -> dict[str, Any]:
    """A body's `shape`, or its `shapes`."""
    return {"shapes" if isinstance(shape, list | tuple) else "shape": shape}

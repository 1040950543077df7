"""Two numbers, and the types of the arguments that hold numbers."""

import math
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[np.void]


class VecLike(Protocol):
    """Any two numbers: a tuple, a list, an array or another library's vector."""

    def __len__(self) -> int: ...
    def __getitem__(self, place: int, /) -> Any: ...


class Vec2(NamedTuple):
    """A point or a vector. It is a tuple, whose operators are those of vectors."""

    x: float
    y: float

    def __add__(self, other: VecLike) -> "Vec2":
        return Vec2(self.x + other[0], self.y + other[1]) if _is_vector(other) else NotImplemented

    def __radd__(self, other: VecLike) -> "Vec2":
        return self + other

    def __sub__(self, other: VecLike) -> "Vec2":
        return Vec2(self.x - other[0], self.y - other[1]) if _is_vector(other) else NotImplemented

    def __rsub__(self, other: VecLike) -> "Vec2":
        return -self + other

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return NotImplemented if hasattr(factor, "__len__") else Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec2":
        return NotImplemented if hasattr(divisor, "__len__") else Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __repr__(self) -> str:
        return f"Vec2({self.x!r}, {self.y!r})"

    @property
    def length(self) -> float:
        """How long it is."""
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """Its direction in radians, from +x toward +y."""
        return math.atan2(self.y, self.x)

    def dot(self, other: VecLike) -> float:
        """The scalar product."""
        return float(self.x * other[0] + self.y * other[1])

    def cross(self, other: VecLike) -> float:
        """The vector product's one component. It is positive if `other` lies toward a greater angle."""
        return float(self.x * other[1] - self.y * other[0])

    def perp(self) -> "Vec2":
        """It turned by a quarter, from +x toward +y."""
        return Vec2(-self.y, self.x)

    def normalized(self) -> "Vec2":
        """Its direction, with a length of 1. Zero has none, and raises `ZeroDivisionError`."""
        return self / self.length

    def rotated(self, angle: float) -> "Vec2":
        """It turned by an angle in radians."""
        return self * math.cos(angle) + self.perp() * math.sin(angle)


def _is_vector(value: Any) -> bool:
    """Arithmetic with an array of many vectors is left to NumPy."""
    return getattr(value, "ndim", 1) == 1 and hasattr(value, "__len__") and len(value) == 2

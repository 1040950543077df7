"""From a description that has arrays in it to the pieces from which the native module writes one for each body."""

from collections.abc import Iterator, Mapping, Sized
from typing import Any

import numpy as np

from ._errors import refusal
from ._native import MAX_BODIES
from ._record import Record, encode
from ._vector import Floats

Piece = str | Floats | list[str]

# How deep the lists of one body's value are. A value that is one deeper has an entry for each body.
_VECTORS = ["position", "velocity", "acceleration", "local_center", "roll", "one_way", "offset", "size", "a", "b"]
_DEPTHS = dict.fromkeys(_VECTORS, 1) | {"points": 2, "holes": 3}


def _depth(value: Any, most: int) -> int:
    if hasattr(value, "ndim"):
        return int(value.ndim)
    if isinstance(value, str | Mapping) or not isinstance(value, Sized) or most == 0:
        return 0
    return 1 + _depth(next(iter(value), None), most - 1)  # type: ignore[call-overload]


class Columns:
    """The `pieces` of a body's JSON, and the `count` of bodies, which is `None` if no field is an array."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.count: int | None = None
        self._first = ""
        self.pieces = list(self._object(fields))

    def note_length(self, name: str, values: Sized) -> None:
        if self.count is None:
            if len(values) > MAX_BODIES:
                message = f"{name} has {len(values)} entries, but the limit is {MAX_BODIES}"
                raise refusal(message, "too_many", name, {"field": "bodies", "limit": MAX_BODIES})
            self.count, self._first = len(values), name
        elif len(values) != self.count:
            message = f"{name} has {len(values)} entries, but {self._first} has {self.count}"
            raise refusal(message, "wrong_shape", name)

    def _object(self, fields: Mapping[str, Any]) -> Iterator[Piece]:
        yield "{"
        for place, (name, value) in enumerate(fields.items()):
            yield f"{',' if place else ''}{encode(name)}:"
            yield from self._value(name, value)
        yield "}"

    def _value(self, name: str, value: Any) -> Iterator[Piece]:
        depth = _DEPTHS.get(name, 0)
        if name == "shapes":
            yield "["
            for place, shape in enumerate(value):
                yield "," if place else ""
                yield from self._value("shape", shape)
            yield "]"
        elif name == "shape" and isinstance(value, Record):
            yield from self._object(value._to_scene())
        elif _depth(value, depth + 1) <= depth:
            yield encode(value)
        else:
            self.note_length(name, value)
            yield from self._column(name, value, depth)

    def _column(self, name: str, values: Any, depth: int) -> Iterator[Piece]:
        try:
            array = np.asarray(values)
        except ValueError:  # Its rows differ in length, as the points of polygons may.
            array = np.empty(0, object)
        # A float can't hold every `user`.
        if array.dtype.kind not in "fiu" or array.shape[1:] != [(), (2,), None, None][depth] or name == "user":
            yield [encode(value) for value in values]
        elif depth == 0:
            yield array.astype(np.float64)
        else:
            yield from ("[", array[:, 0].astype(np.float64), ",", array[:, 1].astype(np.float64), "]")

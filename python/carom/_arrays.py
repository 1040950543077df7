"""Arrays on their way in, and tables on their way out."""

import numpy as np
from numpy.typing import ArrayLike

from ._errors import refusal, wrong
from ._native import EVENT_TYPES
from ._vector import Floats, Rows

Columns = list[tuple[str, type | str]]


def _floats(*names: str) -> Columns:
    return [(name, np.float64) for name in names]


def _wholes(*names: str) -> Columns:
    return [(name, np.int64) for name in names]


_CONTACT = _floats("x", "y", "normal_x", "normal_y")
EVENTS: Columns = [
    ("type", "U8"),
    *_floats("time"),
    *_wholes("a", "b", "shape_a", "shape_b"),
    *_CONTACT,
    *_floats("impulse"),
]
BATCH_EVENTS = _wholes("world") + EVENTS
RAYS: Columns = [("hit", bool), *_wholes("body", "shape"), *_CONTACT, *_floats("fraction")]
TRACE: Columns = [
    *_wholes("step"),
    *_floats("time"),
    *_wholes("body"),
    *_floats("x", "y", "angle", "vx", "vy", "angular_velocity"),
    ("sleeping", bool),
]


def to_table(numbers: Floats, columns: Columns) -> Rows:
    """A structured array, from rows of numbers laid end to end."""
    rows = numbers.reshape(-1, len(columns))
    table = np.empty(len(rows), columns)
    for (name, _), column in zip(columns, rows.T, strict=True):
        table[name] = np.array(EVENT_TYPES)[column.astype(np.intp)] if name == "type" else column
    return table


def to_floats(field: str, values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values)
        # Text and complex numbers would be cast without complaint, and `None` would become NaN.
        return array.astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise wrong(field, "an array of numbers", values) from None


def shape_of(count: int, width: int) -> tuple[int, ...]:
    return (count,) if width == 1 else (count, width)


def to_rows(field: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """A flat copy of an array of this shape, or of one row that stands for all."""
    array, rows = to_floats(field, values), np.empty(shape)
    if array.shape not in (shape, shape[1:], ()):
        message = f"{field} must have the shape {shape}, or be one row for all, but has the shape {array.shape}"
        raise refusal(message, "wrong_shape", field)
    rows[...] = array
    return rows.ravel()

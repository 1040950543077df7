"""Descriptions that are spelt as in a scene file, and so are read and checked by the engine."""

import dataclasses
import json
from collections.abc import Iterator, Mapping, Sized
from typing import Any, Self

import numpy as np

from ._errors import refusal
from ._vector import Vec2


@dataclasses.dataclass(frozen=True, repr=False)
class Record:
    """An object of a scene file. A field that is a word of Python's ends in an underscore."""

    def _to_scene(self) -> dict[str, Any]:
        return {name.rstrip("_"): value for name, value in vars(self).items() if value is not None}

    @classmethod
    def _from_scene(cls, fields: Mapping[str, Any]) -> Self:
        names = {field.name.rstrip("_"): field.name for field in dataclasses.fields(cls)}
        return cls(**{names[name]: _frozen(value) for name, value in fields.items()})

    def __repr__(self) -> str:
        fields = sorted(dataclasses.fields(self), key=lambda field: field.kw_only is True)
        shown = ((field.name, getattr(self, field.name), field.default) for field in fields)
        text = ", ".join(f"{name}={value!r}" for name, value, usual in shown if repr(value) != repr(usual))
        return f"{type(self).__name__}({text})"


def _frozen(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    is_vector = len(value) == 2 and not isinstance(value[0], list)
    return Vec2(*value) if is_vector else tuple(map(_frozen, value))


def _plain(value: Any) -> object:
    if isinstance(value, Record):
        return value._to_scene()
    if isinstance(value, np.ndarray | np.generic):
        return (value.astype(float) if value.dtype.kind == "f" else value).tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sized):
        return list(value)  # type: ignore[call-overload]
    if hasattr(value, "__float__"):
        return float(value)
    if isinstance(value, Iterator):
        message = f"{value!r} could be read only once, and a description may be used again: put list() around it"
        raise refusal(message, "wrong_value")
    # No field takes this, so the engine refuses it, and names the field.
    return {repr(value): None}


encode = json.JSONEncoder(default=_plain).encode

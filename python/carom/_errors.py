"""Why a call is refused."""

import operator
import reprlib
from collections.abc import Mapping
from typing import SupportsIndex, TypeVar

T = TypeVar("T")


class CaromError(ValueError):
    """A call that was refused. The world is as it was before it."""

    code: str
    """A name for the cause, such as `not_positive`, which keeps its meaning in later versions."""
    field: str | None
    """What was at fault, such as `shape.radius`."""
    values: Mapping[str, object]
    """What the message is made of, by name."""

    def __init__(
        self, message: str, code: str = "custom", field: str | None = None, values: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.field, self.values = code, field or None, values or {}


class ArgumentError(CaromError, TypeError):
    """A value of the wrong type, or a keyword that is unknown or missing."""


class RemovedError(CaromError):
    """A body, a joint or a soft body that is no longer in its world."""


class SceneError(CaromError):
    """A mistake in the text of a scene."""

    line: int
    """Counted from 1."""
    column: int
    """Counted from 1, in characters."""


_REMOVED = {"dead_body", "dead_joint", "dead_soft_body"}
_MISTYPED = {"wrong_value", "wrong_type", "unknown_field", "missing_field", "field_of_other_type"}


def refusal(
    message: str,
    code: str,
    field: str | None = None,
    values: Mapping[str, object] | None = None,
    place: tuple[int, int] | None = None,
) -> CaromError:
    """The exception for a code. The native module calls this too."""
    if place:
        error = SceneError(message, code, field, values)
        error.line, error.column = place
        return error
    kind = RemovedError if code in _REMOVED else ArgumentError if code in _MISTYPED else CaromError
    return kind(message, code, field, values)


def wrong(field: str, expected: str, found: object) -> CaromError:
    """For a value of the wrong kind, which the engine could not even be asked about."""
    return refusal(f"{field} must be {expected}, but is {reprlib.repr(found)}", "wrong_value", field)


def instance(field: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong(field, f"a {kind.__name__}", value)
    return value


def count(field: str, value: SupportsIndex, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise wrong(field, f"a whole number from {least} to {most}", value)
    return operator.index(value)

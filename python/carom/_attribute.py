"""Properties that the engine holds. Each finds its native field by its own name and its class's `_kind`."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Never, Self, TypeVar, overload

from ._native import Field
from ._record import Record, encode

Got = TypeVar("Got")
Given = TypeVar("Given")
R = TypeVar("R", bound=Record)

# A type checker would hold the overloads below against those of `property`.
_Property = object if TYPE_CHECKING else property


class Measure(_Property, Generic[Got]):  # type: ignore[misc, valid-type]
    """One that can only be read. With no conversion, a handle's is read without running any Python."""

    _can_be_set = False

    def __init__(
        self, doc: str, read: Callable[[Any], Got] | None = None, write: Callable[[Any], object] | None = None
    ) -> None:
        self._doc, self._read, self._write = doc, read, write

    def __set_name__(self, owner: Any, name: str) -> None:
        field, read, write = Field(owner._kind, name), self._read, self._write
        getter: Callable[[Any], Any] = field.get
        setter: Callable[[Any, Any], None] = field.set
        if owner._kind == "world":
            getter, setter = _through_handle(getter, setter)
        getter, setter = _converting(getter, setter, read, write)
        super().__init__(getter, setter if self._can_be_set else None)
        super().__set_name__(owner, name)
        self.__doc__ = self._doc

    if TYPE_CHECKING:

        @overload
        def __get__(self, item: None, owner: type) -> Self: ...
        @overload
        def __get__(self, item: object, owner: type) -> Got: ...
        def __get__(self, item: object, owner: type) -> Self | Got: ...
        def __set__(self, item: object, value: Never) -> None: ...


class Setting(Measure[Got], Generic[Got, Given]):
    """One that can be set too."""

    _can_be_set = True

    if TYPE_CHECKING:

        def __set__(self, item: object, value: Given) -> None: ...


_Getter = Callable[[Any], Any]
_Setter = Callable[[Any, Any], None]


def _through_handle(getter: _Getter, setter: _Setter) -> tuple[_Getter, _Setter]:
    return lambda world: getter(world._handle), lambda world, value: setter(world._handle, value)


def _converting(
    getter: _Getter, setter: _Setter, read: _Getter | None, write: _Getter | None
) -> tuple[_Getter, _Setter]:
    return (
        getter if read is None else lambda item: read(getter(item)),
        setter if write is None else lambda item, value: setter(item, write(value)),
    )


def read_record(kind: type[R]) -> Callable[[str | None], R | None]:
    return lambda text: None if text is None else kind._from_scene(json.loads(text))


def write_record(value: object) -> str | None:
    return None if value is None else encode(value)

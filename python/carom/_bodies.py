"""Many bodies at once, as arrays."""

import functools
from collections.abc import Sized
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import shape_of, to_rows
from ._body import Body
from ._errors import instance
from ._native import Engine, Field, Selection
from ._vector import Floats

field_of = functools.cache(Field)

# Bodies of no world, which only an empty group has.
_NOWHERE = Engine.parse(b"{}", False)[0]


class Array(property):
    """A property of each body of a group, or of a world. Reading it makes a new array, so assign to change it."""

    def __init__(self, field: str, doc: str) -> None:
        self._field, self._doc = field, doc

    def __set_name__(self, owner: type, name: str) -> None:
        field = self._field
        super().__init__(lambda many: many._read(field), lambda many, values: many._group()._write(field, name, values))
        self.__doc__ = self._doc

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __get__(self, many: None, owner: type) -> Self: ...
        @overload
        def __get__(self, many: object, owner: type) -> Floats: ...
        def __get__(self, many: object, owner: type) -> Self | Floats: ...
        def __set__(self, many: object, values: ArrayLike) -> None: ...


class Many:
    """The arrays that a group and a world share. Each has a row for each body, and one row can stand for all."""

    __slots__ = ()

    positions = Array("position", "A new array of shape (bodies, 2). Assign to it to move them.")
    angles = Array("angle", "A new array of shape (bodies,). Assign to it to turn them.")
    velocities = Array("velocity", "A new array of shape (bodies, 2). Assign to it to set them.")
    angular_velocities = Array("angular_velocity", "A new array of shape (bodies,). Assign to it to set them.")
    forces = Array("force", "The forces given since the last step, of shape (bodies, 2). Assign to replace them.")
    torques = Array("torque", "The torques given since the last step, of shape (bodies,). Assign to replace them.")

    def _group(self) -> "Bodies":
        raise NotImplementedError

    def _read(self, name: str) -> Floats:
        return self._group().get(name)

    @property
    def masses(self) -> Floats:
        """A new array of shape (bodies,). Assign to it to set them."""
        return self._read("mass")

    @masses.setter
    def masses(self, masses: ArrayLike) -> None:
        self._group()._write("mass", "masses", masses, is_motion=False)

    def apply_forces(self, forces: ArrayLike) -> None:
        """Pushes each at its centre of mass, as `Body.apply_force` does."""
        self._group()._write("apply_force", "forces", forces)

    def apply_torques(self, torques: ArrayLike) -> None:
        """Twists each, as `Body.apply_torque` does."""
        self._group()._write("apply_torque", "torques", torques)

    def apply_impulses(self, impulses: ArrayLike) -> None:
        """Changes the momentum of each at once."""
        self._group()._write("apply_impulse", "impulses", impulses)


class Bodies(Many, tuple[Body, ...]):
    """A tuple of bodies of one world, with their state as arrays. Index it with a slice, a mask or a list of places."""

    _selected: tuple[int, Selection] | None = None

    # An array comes first, since NumPy's types let one pass for an index.
    @overload  # type: ignore[override]
    def __getitem__(self, which: slice | list[int] | NDArray[Any]) -> "Bodies": ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, which: SupportsIndex) -> Body: ...
    def __getitem__(self, which: slice | list[int] | NDArray[Any] | SupportsIndex) -> "Body | Bodies":
        if isinstance(which, slice):
            return Bodies(super().__getitem__(which))
        if isinstance(which, Sized):
            return Bodies(map(super().__getitem__, np.arange(len(self))[which].ravel().tolist()))
        return super().__getitem__(which)

    def get(self, name: str) -> Floats:
        """Any property that is one or two numbers, such as `radius` or `sleeping`, for each. `None` becomes NaN."""
        field = field_of("body", name)
        return field.read(*self._selection()).reshape(shape_of(len(self), field.width))

    def set(self, name: str, values: ArrayLike) -> None:
        """Sets any such property, from a row for each or one for all. If one is refused, none is set."""
        self._write(name, name, values, is_motion=False)

    def _write(self, name: str, array: str, values: ArrayLike, *, is_motion: bool = True) -> None:
        field = field_of("body", name)
        field.write(*self._selection(), array, to_rows(array, values, shape_of(len(self), field.width)), is_motion)

    def _selection(self) -> tuple[Engine, Selection]:
        if not self:
            return _NOWHERE, Selection(_NOWHERE, ())
        world = instance("bodies", next(iter(self)), Body).world
        if self._selected is None or self._selected[0] != world._bindings:
            self._selected = world._bindings, Selection(world._engine, self)
        return world._engine, self._selected[1]

    def _group(self) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Bodies, (tuple(self),)

    def __repr__(self) -> str:
        return f"Bodies({list(self)!r})" if len(self) <= 5 else f"<Bodies: {len(self)}>"

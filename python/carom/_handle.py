"""Handles, and how a world keeps exactly one for each thing in it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from . import _native
from ._attribute import Measure
from ._errors import refusal

if TYPE_CHECKING:
    from ._world import World


class Handle(_native.Handle):
    """What a body, a joint and a soft body have in common."""

    __slots__ = {  # noqa: RUF023
        "world": "The world that it was added to.",
        "data": "Anything of your own. It can still be read after a removal.",
        "__weakref__": None,
    }
    _kind: ClassVar[str]
    if TYPE_CHECKING:
        world: World
        data: Any
        name: Measure[str | None]
        type: Measure[Any]

    def __new__(cls, *arguments: object, **keywords: object) -> Self:
        call = "add" if cls._kind == "body" else f"add_{cls._kind.replace(' ', '_')}"
        raise refusal(f"a {cls._kind} is made by its world: call world.{call}(...)", "wrong_value")

    @property
    def removed(self) -> bool:
        """Whether it has left its world. Its other properties then raise `RemovedError`."""
        return not self._engine.contains(self._kind, self._id)

    def __repr__(self) -> str:
        if self.removed:
            return f"<{type(self).__name__} removed>"
        name = "" if self.name is None else f" {self.name!r}"
        return f"<{type(self).__name__}{name} {self.type} {self._summary()}>"

    def _summary(self) -> str:
        raise NotImplementedError

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # It comes back naming nothing, and its world then binds it.
        return _unbound, (type(self), self.world._vacancy), (None, {"world": self.world, "data": self.data})


class Vacancy:
    """What a pickle has in place of a world's engine. It comes back as an empty one, which the world then fills.

    A handle may be pickled well before its world, which another thread could change in between.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return _native.Engine, ("{}", None, (), 1)


H = TypeVar("H", bound=Handle)


def _unbound(kind: type[H], engine: _native.Engine) -> H:
    return _native.Handle.__new__(kind, engine)


class Registry(dict[int, H]):
    """A world's handles of one kind, by the engine's bits for them.

    The engine removes some things by itself, such as a joint that breaks, so this may hold more than are alive.
    """

    def __init__(self, world: Any, kind: type[H], collect: Callable[[Iterable[H]], tuple[H, ...]] = tuple) -> None:
        self._world, self._class, self._collect, self.kind = world, kind, collect, kind._kind
        self._engine: _native.Engine = world._engine
        self._all: tuple[H, ...] | None = None
        # The events of the step after a removal still name what was removed.
        self._leaving: dict[int, H] = {}
        self._left: dict[int, H] = {}

    def __missing__(self, bits: int) -> H:
        handle = self._leaving.get(bits) or self._left.get(bits)
        if handle is None:
            handle = _native.Handle.__new__(self._class, self._engine, bits)
            handle.world, handle.data = self._world, None
            handle = self.setdefault(bits, handle)
        return handle

    def optional(self, bits: int | None) -> H | None:
        return None if bits is None else self[bits]

    def find(self, name: str) -> H | None:
        return self.optional(self._engine.find(self.kind, name))

    def all(self) -> tuple[H, ...]:
        """In the order that they were added. It is the same tuple until something comes or goes."""
        handles = self._all
        if handles is None or len(handles) != self._engine.count(self.kind):
            with self._world._turn:
                known, ids = set(self), self._engine.ids(self.kind)
                handles = self._all = self._collect(map(self.__getitem__, ids))
                for bits in known.difference(ids):
                    self.retire(bits)
        return handles

    def added(self, ids: Iterable[int]) -> list[H]:
        handles = [self[bits] for bits in ids]
        self._all = None
        if len(self) > 2 * self._engine.count(self.kind):
            self.all()
        return handles

    def retire(self, bits: int) -> None:
        if handle := self.pop(bits, None):
            # After a restore, the engine gives the same bits out again.
            handle._bind()
            self._leaving[bits] = handle

    def stepped(self) -> None:
        if self._leaving or self._left:
            self._left, self._leaving = self._leaving, {}

    def bind(self, handles: Sequence[H]) -> bool:
        """Makes these the handles of what the engine now holds, in order. Returns whether they weren't already."""
        if handles is self._all and len(self) == len(handles):
            return False
        for handle in self.values():
            handle._bind()
        for table in self, self._leaving, self._left:
            table.clear()
        for bits, handle in zip(self._engine.ids(self.kind), handles, strict=True):
            handle._bind(bits)
            self[bits] = handle
        self._all = handles if isinstance(handles, tuple) else None
        return True

"""Many small worlds, stepped in one call."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import BATCH_EVENTS, shape_of, to_floats, to_rows, to_table
from ._bodies import field_of
from ._body import Body
from ._errors import count as whole
from ._errors import instance, refusal, wrong
from ._handle import Handle
from ._vector import Floats, Rows, VecLike
from ._world import World

MAX_WORLDS = 100_000

Owner: TypeAlias = Handle | World
Which: TypeAlias = ArrayLike | slice | None


@dataclass(frozen=True)
class Rangefinder:
    """An observation: the fraction of a ray's `translation` that is clear, which is 1 if it hits nothing.

    It starts at a point of the body's own frame, `turns` with the body unless told not to, and sees through that body
    and its group.
    """

    body: Body
    translation: VecLike
    _: KW_ONLY
    origin: VecLike = (0.0, 0.0)
    turns: bool = True
    mask: int = 0xFFFF_FFFF


class _Member(NamedTuple):
    """A world, and the bodies, joints and soft bodies that it started with, which columns name by their places."""

    world: World
    handles: Sequence[Sequence[Handle]]

    @classmethod
    def starting_as(cls, world: World) -> "_Member":
        own = world.copy()
        return cls(own, [registry.all() for registry in own._registries()])

    def to_native(self) -> tuple[_native.Engine, list[_native.Selection]]:
        return self.world._engine, [_native.Selection(self.world._engine, handles) for handles in self.handles]


class Batch:
    """Copies of a world, or a list of worlds with as many bodies and joints as each other, stepped on all cores.

    An action or an observation is a body, a joint or a soft body of the first world, or that world itself, with the
    name of a property of one or two numbers. An action may also be one of a body's `apply_` methods. Each takes one
    or two columns of an array that has a row for each world. What is `None`, or of a broken joint, reads as NaN.

    >>> world = World()
    >>> ball = world.add(Circle(1), mass=1)
    >>> batch = Batch(world, 2, actions=[(ball, "apply_force")], observations=[(ball, "velocity")])
    >>> batch.step([(1, 0), (0, 2)], steps=60).round(9)
    array([[1., 0.],
           [0., 2.]])
    """

    def __init__(
        self,
        worlds: World | Iterable[World],
        count: int | None = None,
        *,
        actions: Iterable[tuple[Owner, str]] = (),
        observations: Iterable[tuple[Owner, str] | Rangefinder] = (),
        threads: int | None = None,
    ) -> None:
        given = [instance("worlds", world, World) for world in (worlds if isinstance(worlds, Iterable) else [worlds])]
        if not given:
            raise wrong("worlds", "at least one World", given)
        count = whole("count", len(given) if count is None else count, 1, MAX_WORLDS)
        if count * len(given[0].bodies) > _native.MAX_BODIES:
            limit = {"field": "bodies", "limit": _native.MAX_BODIES}
            raise refusal("too many {field}: the limit is {limit}".format_map(limit), "too_many", "count", limit)
        self._threads = None if threads is None else whole("threads", threads, 1, _native.MAX_THREADS)
        lists = [registry.all() for registry in given[0]._registries()]
        self._sizes = list(map(len, lists))
        self._owners: dict[object, tuple[int, int] | None] = {given[0]: None}
        self._owners |= {it: (kind, place) for kind, handles in enumerate(lists) for place, it in enumerate(handles)}
        self._wanted = list(actions), list(observations)
        starts = [self._start_of(world) for world in given]
        self._open([starts[place % len(starts)] for place in range(count)])

    def _start_of(self, world: World) -> _Member:
        start = _Member.starting_as(instance("world", world, World))
        if (sizes := list(map(len, start.handles))) != self._sizes:
            message = f"each world must have as many bodies, joints and soft bodies as the first, {self._sizes}"
            raise refusal(f"{message}, but one has {sizes}", "unlike_worlds", "worlds")
        return start

    def _open(self, starts: list[_Member]) -> None:
        self._starts = starts
        self._actions = [self._column("actions", action, to_write=True) for action in self._wanted[0]]
        self._observations = [self._column("observations", it, to_write=False) for it in self._wanted[1]]
        self._action_size = sum(column.width for column in self._actions)
        distinct = {start.world: start for start in starts}
        places = {world: place for place, world in enumerate(distinct)}
        natives = [start.to_native() for start in distinct.values()]
        self._batch = _native.Batch(
            natives, [places[start.world] for start in starts], self._threads or _native.cores()
        )

    def _column(self, field: str, wanted: object, *, to_write: bool) -> _native.Column:
        match wanted:
            case Rangefinder(Body() as body, translation, origin=origin, turns=turns, mask=mask) if not to_write:
                return _native.Column.ray(self._place_of(field, body), (translation, origin, turns, mask))
            case (Handle() | World() as owner, str(name)):
                return _native.Column(self._place_of(field, owner), field_of(owner._kind, name), to_write)
        raise wrong(field, 'pairs such as (body, "velocity")', wanted)

    def _place_of(self, field: str, owner: object) -> tuple[int, int] | None:
        if owner not in self._owners:
            message = f"{field}: {owner!r} was not in the batch's first world when the batch was made"
            raise refusal(message, "foreign_handle", field)
        return self._owners[owner]

    def _places(self, which: Which) -> list[int]:
        every = np.arange(len(self))
        try:
            chosen: Any = slice(None) if which is None else which
            places: list[int] = every[chosen].ravel().tolist()
        except IndexError:
            raise wrong("which", f"a mask, a slice or some places among {len(self)} worlds", which) from None
        return places

    @property
    def action_size(self) -> int:
        """The columns of the array that `step` takes."""
        return self._action_size

    @property
    def observation_size(self) -> int:
        """The columns of the array that `step` returns."""
        return sum(column.width for column in self._observations)

    def step(self, actions: ArrayLike | None = None, steps: int = 1) -> Floats:
        """Steps every world, and returns the observations. The actions are applied before each of the steps."""
        columns, rows = [], np.empty(0)
        if actions is not None:
            array = to_floats("actions", actions)
            shape = shape_of(len(self), self._action_size) if array.ndim == 1 else (len(self), self._action_size)
            columns, rows = self._actions, to_rows("actions", array, shape)
        return self._batch.step(steps, columns, rows, self._observations).reshape(len(self), self.observation_size)

    def observe(self, which: Which = None) -> Floats:
        """The observations of all the worlds, or of those that a mask, a slice or some places choose."""
        places = self._places(which)
        return self._batch.read(self._observations, places).reshape(len(places), self.observation_size)

    def reset(self, which: Which = None) -> Floats:
        """Puts these worlds, or all, back as they started, and returns their observations."""
        self._batch.reset(self._places(which))
        return self.observe(which)

    def get(self, owner: Owner, name: str, which: Which = None) -> Floats:
        """One property in these worlds, or in all."""
        column, places = self._column("owner", (owner, name), to_write=False), self._places(which)
        return self._batch.read([column], places).reshape(shape_of(len(places), column.width))

    def set(self, owner: Owner, name: str, values: ArrayLike, which: Which = None) -> None:
        """Sets one property in these worlds, or in all, from a row for each. It lasts until a world is reset."""
        column, places = self._column("owner", (owner, name), to_write=True), self._places(which)
        self._batch.write([column], places, to_rows("values", values, shape_of(len(places), column.width)))

    @property
    def event_table(self) -> Rows:
        """The events of the last `step`, as in `World.event_table`, with the place of each one's `world`."""
        return to_table(self._batch.event_rows(), BATCH_EVENTS)

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, place: int) -> World:
        """A copy of one world as it is now, to draw or to look into."""
        return self._take(range(len(self))[place]).world

    def __setitem__(self, place: int, world: World) -> None:
        """Replaces one world with a copy of another, which a reset then comes back to."""
        place, start = range(len(self))[place], self._start_of(world)
        self._batch.put(place, start.to_native(), True)
        self._starts[place] = start

    def __iter__(self) -> Iterator[World]:
        return map(self.__getitem__, range(len(self)))

    def _take(self, place: int) -> _Member:
        (engine, ids), start = self._batch.take(place), self._starts[place]
        world = start.world._around(engine, start.world._title, start.world._view)
        handles = [list(map(it.__getitem__, bits)) for it, bits in zip(world._registries(), ids, strict=True)]
        for theirs, ours in zip(handles, start.handles, strict=True):
            for handle, first in zip(theirs, ours, strict=True):
                handle.data = first.data
        return _Member(world, handles)

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: getattr(self, name) for name in ("_threads", "_sizes", "_owners", "_wanted", "_starts")}
        return kept | {"now": [self._take(place) for place in range(len(self))]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        now = state.pop("now")
        vars(self).update(state)
        self._open(list(self._starts))
        for place, member in enumerate(now):
            self._batch.put(place, member.to_native(), False)

    def __repr__(self) -> str:
        return f"<Batch worlds={len(self)} action_size={self.action_size} observation_size={self.observation_size}>"

"""What every part of a world needs: its engine, its settings and its handles."""

import dataclasses
import json
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from .. import _native
from .._arrays import shape_of
from .._attribute import Measure, Setting, read_record, write_record
from .._bodies import Bodies, Many, field_of
from .._body import Body
from .._handle import Registry, Vacancy
from .._joint import Joint
from .._keywords import BoundsLike, Recorded
from .._record import encode
from .._results import Energy, EnergyAccount, Stats
from .._settings import Attractor, Bounds, Table, View
from .._soft_body import SoftBody
from .._vector import Floats, Vec2, VecLike

T = TypeVar("T")


def spell_bounds(bounds: Any) -> object:
    """Two corners will do for bounds."""
    return (
        Bounds(*bounds) if hasattr(bounds, "__len__") and not isinstance(bounds, dict) and len(bounds) == 2 else bounds
    )


def read_view(text: str) -> View:
    """In a scene, +y is down unless it says otherwise."""
    return View._from_scene({"y": "down"} | json.loads(text))


def _read_attractors(text: str) -> tuple[Attractor, ...]:
    return tuple(map(Attractor._from_scene, json.loads(text)))


class Core(Many):
    __slots__ = (
        "__weakref__",
        "_bindings",
        "_bodies",
        "_engine",
        "_handle",
        "_joints",
        "_soft_bodies",
        "_timed",
        "_title",
        "_turn",
        "_vacancy",
        "_view",
    )
    _kind = "world"

    gravity = Setting[Vec2, VecLike]("The acceleration of every dynamic body.")
    dt = Setting[float, float]("The length of a step, in seconds.")
    bounds = Setting[Bounds | None, BoundsLike | None](
        "Four walls. Two corners will do.", read_record(Bounds), lambda bounds: write_record(spell_bounds(bounds))
    )
    table = Setting[Table | None, Table | None]("Makes it a table seen from above.", read_record(Table), write_record)
    attractors = Setting[tuple[Attractor, ...], Sequence[Attractor]](
        "Fixed points that pull on dynamic bodies.", _read_attractors, write_record
    )
    gravitation = Setting[float, float]("Dynamic bodies pull each other with this * m₁ m₂ / distance².")
    coulomb = Setting[float, float]("Charges push each other with this * q₁ q₂ / distance².")
    sleep = Setting[bool, bool]("Whether resting bodies may sleep.")
    record = Setting[frozenset[Recorded], Iterable[Recorded]](
        "The kinds of event to keep: by default hits, sensors and breaks.",
        lambda text: frozenset(json.loads(text)),
        write_record,
    )
    threads = Setting[int, int]("How many threads step it. The result is the same with any number.")

    time = Measure[float]("The seconds that have been simulated.")
    steps = Measure[int]("The steps that have been taken.")
    energy = Measure[Energy]("That of the dynamic bodies.", Energy._make)
    momentum = Measure[Vec2]("That of the dynamic bodies.")
    angular_momentum = Measure[float]("That of the dynamic bodies, about the origin.")
    hash = Measure[str]("Sixteen hexadecimal digits that cover every body's state, as `carom run --json` prints them.")

    def _open(self, engine: _native.Engine, title: str | None, view: View | None) -> None:
        self._engine, self._handle = engine, _native.Handle(engine)
        self._title, self._view, self._timed = title, view, False
        # Counts the times that handles have been given other bits.
        self._bindings = 0
        # A thread holds this while it adds or removes things, or needs the handles to stay those of the engine.
        self._turn, self._vacancy = threading.RLock(), Vacancy()
        self._bodies = Registry(self, Body, Bodies)
        self._joints = Registry(self, Joint)
        self._soft_bodies = Registry(self, SoftBody)

    def _registries(self) -> tuple[Registry[Any], ...]:
        return self._bodies, self._joints, self._soft_bodies

    def _with_handles(self, take: Callable[[], T]) -> tuple[T, list[Any]]:
        """Something of the engine, and each registry's handles at that same moment."""
        with self._turn:
            while True:
                handles, taken = [registry.all() for registry in self._registries()], take()
                # Another thread's step may have broken a joint.
                if len(handles[1]) == self._engine.count("joint"):
                    return taken, handles

    def _group(self) -> Bodies:
        return cast(Bodies, self._bodies.all())

    def _read(self, name: str) -> Floats:
        field = field_of("body", name)
        return field.read_all(self._engine).reshape(shape_of(-1, field.width))

    @property
    def bodies(self) -> Bodies:
        """In the order that they were added. It is a tuple, so it is safe to add and remove while looping over it."""
        return self._group()

    @property
    def joints(self) -> tuple[Joint, ...]:
        """In the order that they were added."""
        return self._joints.all()

    @property
    def soft_bodies(self) -> tuple[SoftBody, ...]:
        """In the order that they were added."""
        return self._soft_bodies.all()

    @property
    def title(self) -> str | None:
        """Plain text, which a scene saves."""
        return self._title

    @title.setter
    def title(self, title: str | None) -> None:
        # It is checked as a scene's is, so that what is saved opens again.
        _, self._title, _ = _native.Engine.parse(encode({"title": title}).encode(), False)

    @property
    def view(self) -> View:
        """How it is drawn. Unless `y` is set or loaded, +y is up if gravity points toward -y, and otherwise down."""
        view = self._view or View()
        return view if view.y else dataclasses.replace(view, y="up" if self.gravity.y < 0 else "down")

    @view.setter
    def view(self, view: View | None) -> None:
        text = encode(View() if view is None else view)
        checked = read_view(_native.read_view(text))
        self._view = checked if json.loads(text).get("y") else dataclasses.replace(checked, y=None)

    @property
    def timed(self) -> bool:
        """Whether `stats` has the seconds that each stage took."""
        return self._timed

    @timed.setter
    def timed(self, timed: bool) -> None:
        self._timed = bool(timed)
        self._engine.set_timed(self._timed)

    @property
    def stats(self) -> Stats:
        """Counts and times of the last step."""
        counts, seconds = self._engine.stats()
        return Stats._make(counts + seconds)

    @property
    def energy_account(self) -> EnergyAccount | None:
        """Where the energy has come from and gone to since "energy" was put in `record`, or `None` without that."""
        entries = self._engine.energy_account()
        return None if entries is None else EnergyAccount._make(entries)

"""The world: making it, copying it and saving it. Each other file here adds one job to the class before it."""

from typing import Any, Self, Unpack

from .. import _native
from .._errors import SceneError, instance, refusal, wrong
from .._files import StrPath, read_scene, write
from .._keywords import WorldKeywords
from .._record import encode
from .._settings import View
from .core import read_view, spell_bounds
from .stepping import Stepping


class Snapshot:
    """A moment of one world, made by `World.snapshot` for `World.restore`."""

    __slots__ = ("_handles", "_moment", "_world")

    def __init__(self, world: "World") -> None:
        self._world = world
        self._moment, self._handles = world._with_handles(world._engine.snapshot)

    def __getstate__(self) -> tuple[Any, ...]:
        engine = self._world._engine.copy()
        engine.restore(self._moment)
        return self._world, engine, [list(handles) for handles in self._handles]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._world, engine, self._handles = state
        self._moment = engine.snapshot()


class World(Stepping):
    """Bodies, joints and what they move in. The keywords are its properties.

    Use any unit of length, and the same one throughout. Time is in seconds, and angles in radians. A call that is
    refused raises `CaromError`, and leaves the world as it was.

    >>> world = World(gravity=(0, -10))
    >>> ball = world.add(Circle(0.5), position=(0, 8))
    >>> world.step(60)
    >>> round(ball.position.y, 9)
    3.0
    """

    __slots__ = ()

    def __init__(self, *, threads: int = 1, **settings: Unpack[WorldKeywords]) -> None:
        scene = {**settings, "bounds": spell_bounds(settings.get("bounds"))}
        engine, title, _ = _native.Engine.parse(encode(scene).encode(), False)
        self._open(engine, title, None)
        self.threads, self.view = threads, settings.get("view")

    @classmethod
    def _around(cls, engine: _native.Engine, title: str | None, view: View | None) -> Self:
        world = cls.__new__(cls)
        world._open(engine, title, view)
        # A world and its handles are a cycle. With a handle for each body, the collector keeps pace with its memory.
        world._bodies.all()
        return world

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Reads the text of a scene file. A mistake raises `SceneError`, with its line and its column."""
        if not isinstance(text, str | bytes):
            raise wrong("text", "text or bytes", text)
        source = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        engine, title, view = _native.Engine.parse(source, True)
        return cls._around(engine, title, read_view(view))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Opens a scene file, or the built-in scene of this name."""
        try:
            return cls.parse(read_scene(path))
        except SceneError as error:
            error.args = (f"{path}: {error}",)
            raise

    def to_json(self, *, cache: bool = True) -> str:
        """The text of a scene file that carries on from here, bit for bit. With no `cache` it is made for editing."""
        return self._engine.to_json(self.title, encode(self.view), cache)

    def save(self, path: StrPath, *, cache: bool = True) -> None:
        """Writes `to_json` to a file, which is replaced whole or not at all."""
        text, limit = self.to_json(cache=cache).encode(), _native.MAX_FILE_BYTES
        if len(text) > limit:
            raise refusal(f"the world is too big: the limit is {limit} bytes", "file_too_big", None, {"limit": limit})
        write(path, text)

    def snapshot(self) -> Snapshot:
        """This moment, for `restore`. It costs what is awake, and not what sleeps or is static."""
        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot. What was removed since is back, and what was added since is removed."""
        if instance("snapshot", snapshot, Snapshot)._world is not self:
            raise refusal("snapshot belongs to another world", "foreign_handle", "snapshot")
        with self._turn:
            self._engine.restore(snapshot._moment)
            self._bind(snapshot._handles)

    def _bind(self, handles: list[Any]) -> None:
        for registry, own in zip(self._registries(), handles, strict=True):
            self._bindings += registry.bind(own)

    def copy(self) -> Self:
        """A world of its own in the same state, whose bodies have the same places, names and `data`."""
        with self._turn:
            return self._copy_with(self._engine.copy())

    __copy__ = copy

    def _copy_with(self, engine: _native.Engine) -> Self:
        twin = self._around(engine, self._title, self._view)
        twin._timed = self._timed
        getattr(twin, "__dict__", {}).update(getattr(self, "__dict__", {}))
        for theirs, ours in zip(twin._registries(), self._registries(), strict=True):
            for bits, handle in list(ours.items()):
                theirs[bits].data = handle.data
        return twin

    def __getstate__(self) -> dict[str, Any]:
        engine, handles = self._with_handles(self._engine.copy)
        return {
            "handles": list(map(list, handles)),
            "engine": engine,
            "vacancy": self._vacancy,
            "title": self._title,
            "view": self._view,
            "timed": self._timed,
            "attributes": getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        state["vacancy"].take(state["engine"])
        self._open(state["vacancy"], state["title"], state["view"])
        self._bind(state["handles"])
        self.timed = state["timed"]
        getattr(self, "__dict__", {}).update(state["attributes"])

    def __repr__(self) -> str:
        title = "" if self.title is None else f" {self.title!r}"
        bodies, joints = self._engine.count("body"), self._engine.count("joint")
        return f"<{type(self).__name__}{title} bodies={bodies} joints={joints} time={self.time:g}>"

"""A moving picture, as a GIF."""

import base64
from typing import TYPE_CHECKING, Any, Self

from ._errors import refusal, wrong
from ._files import StrPath, write
from ._native import Engine, Film
from ._record import encode

if TYPE_CHECKING:
    from ._world import World


class Animation:
    """A GIF, which a notebook plays. `World.animate` makes one of a run.

    To film a world that your code steers, make an empty one and `add` a frame whenever you like. The first frame
    sets the size and the framing.
    """

    def __init__(self, *, width: int | None = None, height: int | None = None, fps: int = 25) -> None:
        self._size, self._fps = (width, height), fps
        self._frames: Film | bytes | None = None

    @classmethod
    def _of_run(cls, engine: Engine, view: str, *options: object) -> Self:
        animation = cls()
        animation._frames = engine.shoot("run.gif", None, view, options)
        return animation

    def add(self, world: "World") -> None:
        """Adds a frame of a world as it is now."""
        if not hasattr(world, "camera"):
            raise wrong("world", "a World", world)
        if isinstance(self._frames, bytes):
            raise refusal("this animation is finished: make an empty one to add frames to", "finished_animation")
        view = encode(world.view)
        self._frames = self._frames or Film(world.camera(*self._size), view, self._fps)
        self._frames.add(world._engine, view)

    @property
    def gif(self) -> bytes:
        """The bytes of its file."""
        if self._frames is None:
            raise refusal("this animation has no frames: add one first", "empty_animation")
        return self._frames if isinstance(self._frames, bytes) else self._frames.gif()

    def save(self, path: StrPath) -> None:
        """Writes it as a GIF file."""
        write(path, self.gif)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_frames": self._frames and self.gif}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        if self._frames is None:
            return {}
        return {"text/html": f'<img alt="A run" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'}

    def __repr__(self) -> str:
        return f"<Animation of {len(self.gif) if self._frames else 0} bytes>"

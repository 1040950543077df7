"""Drawing a world. Every picture is the `carom` program's."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._animation import Animation
from .._files import StrPath, write
from .._native import Camera
from .._record import encode
from .queries import Queries

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pygame import Surface

_GIF_SECONDS = 5.0


class Pictures(Queries):
    __slots__ = ()

    def camera(self, width: int | None = None, height: int | None = None) -> Camera:
        """How a picture of this size shows the world now: its `view`, or else its bounds, or else all of its bodies.

        A side that isn't given follows from the shape of that. With neither, it fits within 960 by 720.
        """
        return self._engine.camera(encode(self.view), width, height)

    def to_image(self, width: int | None = None, height: int | None = None) -> NDArray[np.uint8]:
        """A picture as an array of shape (height, width, 3), in red, green and blue."""
        pixels = self._pixels(self.camera(width, height), between_steps=False, opaque=True)
        # A channel at a time is several times as fast as a slice.
        return np.stack([pixels[..., channel] for channel in range(3)], axis=-1)

    def render(
        self,
        path: StrPath,
        seconds: float | None = None,
        *,
        width: int | None = None,
        height: int | None = None,
        fps: int = 50,
        trails: bool | float = False,
        highlight: bool = False,
    ) -> None:
        """Writes a .gif of the next `seconds`, by default 5, or a .png or an .svg of their end, by default now.

        It runs a copy, so the world stays as it is. `trails` draws where bodies have been, and may be a number of
        seconds. `highlight` lights them up when they are hit.
        """
        if seconds is None:
            seconds = _GIF_SECONDS if Path(path).suffix.lower() == ".gif" else 0.0
        options = seconds, width, height, fps, trails, highlight
        write(path, self._engine.shoot(path, self.title, encode(self.view), options))

    def animate(
        self,
        seconds: float = _GIF_SECONDS,
        *,
        width: int | None = None,
        height: int | None = None,
        fps: int = 25,
        trails: bool | float = False,
        highlight: bool = False,
    ) -> Animation:
        """The GIF that `render` would write, to play in a notebook. The world stays as it is."""
        return Animation._of_run(self._engine, encode(self.view), seconds, width, height, fps, trails, highlight)

    def plot(self, axes: "Axes | None" = None, *, width: int | None = None, height: int | None = None) -> "Axes":
        """Draws it on Matplotlib's axes, or on the current ones, in the world's coordinates. Plot your own on top."""
        if axes is None:
            from matplotlib import pyplot

            axes = pyplot.gca()
        camera = self.camera(width, height)
        (left, top), (right, bottom) = camera.to_world((0, 0)), camera.to_world(camera.size)
        pixels = self._pixels(camera, between_steps=False, opaque=True)
        axes.imshow(pixels, extent=(left, right, bottom, top), origin="upper")
        return axes

    def draw(self, surface: "Surface", *, background: bool = True) -> Camera:
        """Draws it over the whole of a pygame surface, smoothly between steps after `advance`.

        The camera that it returns turns the mouse's position into a point of the world.
        """
        import pygame

        camera = self.camera(*surface.get_size())
        pixels = self._pixels(camera, between_steps=True, opaque=background)
        picture = pygame.image.frombuffer(pixels.data, camera.size, "RGBX" if background else "RGBA")
        surface.blit(picture, (0, 0), special_flags=0 if background else pygame.BLEND_PREMULTIPLIED)
        return camera

    def _pixels(self, camera: Camera, *, between_steps: bool, opaque: bool) -> NDArray[np.uint8]:
        width, height = camera.size
        return self._engine.pixels(encode(self.view), camera, between_steps, opaque).reshape(height, width, 4)

    def _repr_png_(self) -> bytes:
        return self._engine.shoot("world.png", None, encode(self.view), (0, None, None, 1, False, False))

"""Asking a world what is where."""

from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import RAYS, to_floats, to_table
from .._bodies import Bodies
from .._body import Body
from .._errors import instance, refusal
from .._keywords import Filter
from .._record import encode
from .._results import CastHit, Nearest, Slide
from .._settings import Character
from .._shapes import Shape
from .._vector import Rows, VecLike
from .contents import Contents

# Ctrl-C gets in between this many rays and the next.
_RAYS_AT_A_TIME = 20_000


def _spell(keywords: Filter) -> dict[str, Any]:
    if "exclude" not in keywords:
        return dict(keywords)
    given = keywords["exclude"] or ()
    return {
        **keywords,
        "exclude": [instance("exclude", it, Body) for it in (given if isinstance(given, Iterable) else [given])],
    }


def _fields(character: Character) -> list[Any]:
    return list(vars(instance("character", character, Character)).values())


class Queries(Contents):
    __slots__ = ()

    def bodies_at(self, point: VecLike, **filter: Unpack[Filter]) -> Bodies:
        """The bodies that cover a point."""
        return self._listed(self._engine.bodies_at(point, _spell(filter)))

    def bodies_in(self, min: VecLike, max: VecLike, **filter: Unpack[Filter]) -> Bodies:
        """The bodies whose shapes touch a rectangle."""
        return self._listed(self._engine.bodies_in(min, max, _spell(filter)))

    def bodies_in_view(self, min: VecLike, max: VecLike) -> Bodies:
        """The visible bodies that may show in a rectangle, from back to front, for drawing them yourself."""
        return self._listed(self._engine.bodies_in_view(min, max))

    def overlapping(self, shape: Shape, position: VecLike, *, angle: float = 0.0, **filter: Unpack[Filter]) -> Bodies:
        """The bodies that a shape would touch there."""
        return self._listed(self._engine.overlapping((encode(shape), position, angle), _spell(filter)))

    def nearest(self, point: VecLike, within: float, **filter: Unpack[Filter]) -> Nearest | None:
        """The nearest point of any body, if it is within a distance."""
        fields = self._engine.nearest(point, within, _spell(filter))
        return None if fields is None else Nearest(self._bodies[fields[0]], *fields[1:])

    def cast_ray(self, origin: VecLike, translation: VecLike, **filter: Unpack[Filter]) -> CastHit | None:
        """The first hit on the way from `origin` to `origin + translation`. What it starts inside is ignored."""
        fields = self._engine.cast_ray(origin, translation, _spell(filter))
        return None if fields is None else self._hit(fields)

    def cast_ray_all(self, origin: VecLike, translation: VecLike, **filter: Unpack[Filter]) -> list[CastHit]:
        """The first hit on each shape along the same line, nearest first."""
        return list(map(self._hit, self._engine.cast_ray_all(origin, translation, _spell(filter))))

    def cast_rays(self, origins: ArrayLike, translations: ArrayLike, **filter: Unpack[Filter]) -> Rows:
        """Casts a ray for each row of two arrays of shape (rays, 2). One row may stand for all.

        The table has `hit`, `body`, `shape`, `x`, `y`, `normal_x`, `normal_y` and `fraction`. A body is a place in
        `bodies`, or -1 for a wall or a miss. A miss has the end of its ray, and a fraction of 1.
        """
        starts, ways = to_floats("origins", origins), to_floats("translations", translations)
        shapes = {starts.shape, ways.shape} - {(2,), (1, 2)}
        if len(shapes) > 1 or any(shape[1:] != (2,) for shape in shapes):
            message = (
                f"origins and translations must have one shape (rays, 2), but have {starts.shape} and {ways.shape}"
            )
            raise refusal(message, "wrong_shape", "origins")
        rays, spelt = np.hstack(np.broadcast_arrays(*np.atleast_2d(starts, ways))), _spell(filter)
        _, bodies = self.bodies._selection()
        firsts = range(0, max(len(rays), 1), _RAYS_AT_A_TIME)
        rows = [self._engine.cast_rays(rays[at : at + _RAYS_AT_A_TIME].ravel(), at, bodies, spelt) for at in firsts]
        return to_table(np.concatenate(rows), RAYS)

    def cast_shape(
        self, shape: Shape, position: VecLike, translation: VecLike, *, angle: float = 0.0, **filter: Unpack[Filter]
    ) -> CastHit | None:
        """The first hit of a shape that moves by `translation` without turning."""
        fields = self._engine.cast_shape((encode(shape), position, angle), translation, _spell(filter))
        return None if fields is None else self._hit(fields)

    def move_and_slide(
        self,
        shape: Shape,
        position: VecLike,
        translation: VecLike,
        character: Character,
        *,
        angle: float = 0.0,
        **filter: Unpack[Filter],
    ) -> Slide:
        """Where a shape ends up if it walks by `translation` and slides along what it meets. Nothing is changed."""
        placed = encode(shape), position, angle
        return self._slide(*self._engine.move_and_slide(placed, translation, _fields(character), _spell(filter)))

    def move_character(self, body: Body, velocity: VecLike, character: Character) -> Slide:
        """Walks a kinematic body through the next step, and returns where that will leave it.

        Call it before each step. `velocity` is the body's own, gravity included: what it stands on carries it besides.
        """
        return self._slide(*self._engine.move_character(self._own("body", body), velocity, _fields(character)))

    def _listed(self, ids: list[int]) -> Bodies:
        return Bodies(map(self._bodies.__getitem__, ids))

    def _hit(self, fields: tuple[Any, ...]) -> CastHit:
        return CastHit(self._bodies.optional(fields[0]), *fields[1:])

    def _slide(self, position: Any, ground: tuple[Any, ...] | None, hits: list[tuple[Any, ...]]) -> Slide:
        return Slide(position, None if ground is None else self._hit(ground), list(map(self._hit, hits)))

"""A recorded run."""

from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._animation import Animation
from ._arrays import EVENTS, TRACE, to_table
from ._bodies import Bodies, field_of
from ._errors import count, refusal, wrong
from ._native import Engine, Handle
from ._record import encode
from ._vector import Floats, Rows

if TYPE_CHECKING:
    from ._world.core import Core

# About 5 GB.
MAX_ROWS = 100_000_000
_MAX_STEPS = 10**12
# A notebook shows this much of a run, at the most.
_SECONDS_SHOWN = 20.0


class Trace:
    """A run as arrays, made by `World.trace` or `World.predict`. A notebook plays it.

    The first axis of each array is the frame, and the second is the body.
    """

    steps: NDArray[np.int64]
    """The world's count of steps at each frame."""
    times: Floats
    """The world's time at each frame."""
    positions: Floats
    """Of shape (frames, bodies, 2)."""
    angles: Floats
    """Of shape (frames, bodies)."""
    velocities: Floats
    """Of shape (frames, bodies, 2)."""
    angular_velocities: Floats
    """Of shape (frames, bodies)."""
    sleeping: NDArray[np.bool_]
    """Of shape (frames, bodies)."""

    def __init__(self, world: "Core", engine: Engine, seconds: float, bodies: Bodies, every: int) -> None:
        if not isinstance(seconds, Real) or not 0 <= seconds <= _MAX_STEPS * world.dt:
            raise wrong("seconds", f"from 0 to {_MAX_STEPS * world.dt:g}", seconds)
        steps, every = round(seconds / world.dt), count("every", every, 1, _MAX_STEPS)
        shape = steps // every + 1, len(bodies)
        if shape[0] * max(shape[1], 1) > MAX_ROWS:
            advice = "follow fewer bodies, or give a greater `every`"
            message = f"seconds: {shape[0]} frames of {shape[1]} bodies are past the limit of {MAX_ROWS}: {advice}"
            raise refusal(message, "trace_too_long", "seconds")
        self._start: Engine = engine.copy()
        self._view: str = encode(world.view)
        self._seconds: float = steps * world.dt
        self.steps, self.times = world.steps + every * np.arange(shape[0]), np.empty(shape[0])
        self.positions, self.velocities = np.empty((*shape, 2)), np.empty((*shape, 2))
        self.angles, self.angular_velocities, self.sleeping = np.empty(shape), np.empty(shape), np.empty(shape, bool)
        places = {body: place for place, body in enumerate(world.bodies)}
        self._places: NDArray[np.int64] = np.array([places.get(body, -2) for body in bodies], np.int64)

        self._record(engine, bodies, every)
        engine.step(steps % every, True)
        self._events: Rows | ValueError
        try:
            self._events = to_table(engine.event_rows(world.bodies._selection()[1]), EVENTS)
        except ValueError as too_many:
            self._events = too_many

    def _record(self, engine: Engine, bodies: Bodies, every: int) -> None:
        names = "position", "angle", "velocity", "angular_velocity", "sleeping"
        arrays = self.positions, self.angles, self.velocities, self.angular_velocities, self.sleeping
        columns = [(field_of("body", name), array) for name, array in zip(names, arrays, strict=True)]
        clock, handle, (_, selection) = field_of("world", "time"), Handle(engine), bodies._selection()
        for frame in range(len(self.steps)):
            if frame:
                engine.step(every, frame > 1)
            self.times[frame] = clock.get(handle)
            for field, array in columns:
                array[frame] = field.read(engine, selection).reshape(array.shape[1:])
        if len(self.steps) == 1:
            engine.step(0, False)

    @property
    def events(self) -> Rows:
        """The events of the whole run, as in `World.event_table`."""
        if isinstance(self._events, ValueError):
            raise self._events
        return self._events

    @property
    def table(self) -> Rows:
        """A structured array with a row for each body at each frame, which `pandas.DataFrame` takes.

        It has `step`, `time`, `body`, `x`, `y`, `angle`, `vx`, `vy`, `angular_velocity` and `sleeping`.
        """
        table = np.empty(self.angles.shape, TRACE)
        table["step"], table["time"], table["body"] = self.steps[:, None], self.times[:, None], self._places
        table["x"], table["y"] = np.moveaxis(self.positions, -1, 0)
        table["vx"], table["vy"] = np.moveaxis(self.velocities, -1, 0)
        table["angle"], table["angular_velocity"] = self.angles, self.angular_velocities
        table["sleeping"] = self.sleeping
        return table.ravel()

    def animate(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        fps: int = 25,
        trails: bool | float = False,
        highlight: bool = False,
    ) -> Animation:
        """The run as a moving picture, with the options of `World.render`."""
        return Animation._of_run(self._start, self._view, self._seconds, width, height, fps, trails, highlight)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        seconds = min(self._seconds, _SECONDS_SHOWN)
        return Animation._of_run(self._start, self._view, seconds, None, None, 25, False, False)._repr_mimebundle_()

    def __repr__(self) -> str:
        frames, bodies = self.angles.shape
        return f"<Trace frames={frames} bodies={bodies} seconds={self._seconds:g}>"

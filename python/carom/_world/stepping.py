"""Moving a world on, and what happened meanwhile."""

from collections.abc import Callable, Iterable

from .._arrays import EVENTS, to_table
from .._bodies import Bodies
from .._body import Body
from .._errors import wrong
from .._results import Event
from .._trace import Trace
from .._vector import Rows
from .pictures import Pictures


class Stepping(Pictures):
    __slots__ = ()

    def step(self, steps: int = 1) -> None:
        """Takes steps of `dt`, as that many calls would. Other threads run meanwhile, and Ctrl-C stops it."""
        self._engine.step(steps, False)
        self._stepped(steps)

    def advance(self, elapsed: float, before_step: Callable[[], object] | None = None) -> int:
        """Takes the whole steps that fit in this much real time, keeps the remainder, and returns how many it took.

        So a game runs the same at any frame rate. Time beyond an eighth of a second is a pause, and is dropped.
        `before_step` is called before each step, when `events` has those of the frame so far.
        """
        if before_step is not None and not callable(before_step):
            raise wrong("before_step", "a function", before_step)
        steps = self._engine.advance(elapsed, before_step)
        self._stepped(steps)
        return steps

    def run(self, seconds: float) -> int:
        """As `advance`, but for all of the time however long it is."""
        steps = self._engine.run(seconds)
        self._stepped(steps)
        return steps

    def _stepped(self, steps: int) -> None:
        if steps:
            self._bodies.stepped()
            self._joints.stepped()
            self._soft_bodies.stepped()

    @property
    def events(self) -> list[Event]:
        """What happened in the last `step`, `advance`, `run` or `trace`, in time order. `record` chooses the kinds."""
        bodies, joints = self._bodies, self._joints
        return [
            Event(kind, time, bodies[a], bodies.optional(b), *rest, joints.optional(joint))  # type: ignore[call-arg]
            for kind, time, a, b, *rest, joint in self._engine.events()
        ]

    @property
    def event_table(self) -> Rows:
        """The same events as a structured array, which `pandas.DataFrame` takes.

        It has `type`, `time`, `a`, `b`, `shape_a`, `shape_b`, `x`, `y`, `normal_x`, `normal_y` and `impulse`. A body
        is a place in `bodies`, or -1 for a wall or none, or -2 for one that has been removed.
        """
        with self._turn:
            return to_table(self._engine.event_rows(self.bodies._selection()[1]), EVENTS)

    def trace(self, seconds: float, bodies: Iterable[Body] | None = None, *, every: int = 1) -> Trace:
        """Runs for some seconds, and records these bodies or all: as they start, and after `every` so many steps."""
        with self._turn:
            trace = Trace(self, self._engine, seconds, self._followed(bodies), every)
        self._stepped(len(trace.steps) - 1)
        return trace

    def predict(self, seconds: float, bodies: Iterable[Body] | None = None, *, every: int = 1) -> Trace:
        """What `trace` would record, bit for bit, with the world left as it is. To try a shot, push a `copy` first."""
        with self._turn:
            return Trace(self, self._engine.copy(), seconds, self._followed(bodies), every)

    def _followed(self, bodies: Iterable[Body] | None) -> Bodies:
        if bodies is None:
            return self.bodies
        return Bodies(self._own("bodies", body) for body in (bodies if isinstance(bodies, Iterable) else [bodies]))

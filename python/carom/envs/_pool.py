"""A pool table seen from above, with a cue ball and three to pot. One step is one whole shot. Metres."""

import numpy as np

from .._batch import Batch
from .._settings import Bounds, Table, View
from .._shapes import Circle, Polygon
from .._vector import Floats
from .._world import World
from ._task import Mask, Task

# From the middle of the table to its cushions.
HALF = np.array([1.12, 0.56])
RADIUS, CUSHION = 0.0286, 0.06
# How far the cushions stop short of a corner, and of the middle of a long side.
CORNER, MIDDLE = 0.1, 0.07
# A ball that has gone through a pocket ends in the gutter around the table, whose walls are dead.
GUTTER = 0.25
COLORS = "#f8f9fa", "#ffd43b", "#ff6b6b", "#4dabf7"
SLOWEST, FASTEST = 0.5, 4.0
# Balls start in different cells of this grid, so none overlaps another.
CELLS = np.array([8, 4])
LONGEST_SHOT = 30


def _cushions() -> list[Polygon]:
    """Their ends slope away, as the jaws of a pocket do."""
    (x, y), back = HALF, CUSHION
    long = np.array([(MIDDLE, y), (x - CORNER, y), (x - CORNER + back, y + back), (MIDDLE - back / 4, y + back)])
    short = np.array([(x, CORNER - y), (x, y - CORNER), (x + back, y - CORNER + back), (x + back, CORNER - y - back)])
    mirrors = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    return [Polygon(long * mirror) for mirror in mirrors] + [Polygon(short * mirror) for mirror in mirrors[:2]]


class PoolShot(Task):
    action_size, observation_size, max_steps, solved, fps = 4, 3 * len(COLORS), 10, 2.5, 1

    def __init__(self, count: int, threads: int | None) -> None:
        world = World(
            table=Table(9.81, friction=0.2, rolling_resistance=0.025),
            bounds=Bounds(-HALF - GUTTER, HALF + GUTTER, restitution=0, friction=1),
            view=View(y="up", min=-HALF - 2 * CUSHION, max=HALF + 2 * CUSHION, background="#14532d"),
            record=[],
        )
        world.add(_cushions(), type="static", restitution=0.8, friction=0.15, color="#7c4a21")
        pockets = [(x * (HALF[0] + 0.01), y * (HALF[1] + (0.01 if x else 0.05))) for x in (-1, 0, 1) for y in (-1, 1)]
        world.add_many(Circle(0.06), position=pockets, type="static", mask=0, color="#0b0e14", draw_order=-1)
        row = [(0.1 * place, 0) for place in range(len(COLORS))]
        self.balls = world.add_many(Circle(RADIUS), position=row, color=COLORS, restitution=0.95, friction=0.05)
        state = [(ball, name) for ball in self.balls for name in ("position", "enabled", "sleeping")]
        self.batch = Batch(world, count, observations=state, threads=threads)

    def start(self, which: Mask, random: np.random.Generator) -> Floats:
        self.batch.reset(which)
        count, size = np.count_nonzero(which), 2 * HALF / CELLS
        cells = random.random((count, CELLS.prod())).argsort(axis=1)
        for ball, cell in zip(self.balls, cells.T, strict=False):
            corner = np.column_stack(divmod(cell, CELLS[1])) * size - HALF
            self.batch.set(ball, "position", corner + random.uniform(2 * RADIUS, size - 2 * RADIUS, (count, 2)), which)
        return self._seen(self._state(self.batch.observe(which)))

    def step(self, actions: Floats) -> tuple[Floats, Floats, Mask]:
        aim = np.arctan2(actions[:, 1], actions[:, 0])
        speed = SLOWEST + (FASTEST - SLOWEST) * (actions[:, 2:3] + 1) / 2
        velocity = speed * np.column_stack([np.cos(aim), np.sin(aim)])
        self.batch.set(self.balls[0], "velocity", velocity)
        self.batch.set(self.balls[0], "roll", velocity * actions[:, 3:4])
        # A world at rest stays so, however long the others take.
        for _second in range(LONGEST_SHOT):
            state = self._state(self.batch.step(steps=60))
            if ((state[..., 2] == 0) | (state[..., 3] > 0)).all():
                break
        potted = (abs(state[..., :2]) > HALF + CUSHION / 2).any(axis=2) & (state[..., 2] > 0)
        for ball, gone in zip(self.balls, potted.T, strict=True):
            self.batch.set(ball, "enabled", False, gone)
        state[potted, 2] = 0
        scratched, cleared = potted[:, 0], ~state[:, 1:, 2].any(axis=1)
        return self._seen(state), potted[:, 1:].sum(axis=1) - scratched.astype(float), scratched | cleared

    def _state(self, observations: Floats) -> Floats:
        """For each world and ball: its position, whether it is on the table, and whether it is asleep."""
        return observations.reshape(-1, len(self.balls), 4)

    def _seen(self, state: Floats) -> Floats:
        seen: Floats = state[..., :3] / (HALF[0], HALF[0], 1) * state[..., 2:3]
        return seen.reshape(-1, self.observation_size)

"""A craft with two legs, to be landed on a pad between hills. Metres, with +y up."""

import numpy as np

from .._batch import Batch, Owner, Rangefinder
from .._settings import View
from .._shapes import Box, Capsule, Polygon
from .._vector import Floats
from .._world import World
from ._task import Mask, Task

# The craft's mass is 1, so a little under half of the throttle holds it up.
GRAVITY, THRUST, TORQUE = 4.0, 9.0, 1.0
PAD = 2.0
HILLS = [(-14, 3.0), (-10, 1.2), (-7, 2.0), (-4, 0.3), (-PAD, 0), (PAD, 0), (4.5, 0.8), (7, 0.4), (10, 2.4), (14, 1.6)]
REACH, CEILING = 12.0, 16.0
HULL = [(-0.6, -0.45), (0.6, -0.45), (0.7, 0.1), (0.35, 0.6), (-0.35, 0.6), (-0.7, 0.1)]
FEET = [(-0.9, -0.9), (0.9, -0.9)]
# Position, velocity, angle, spin, and the clearance below each foot.
SCALE: Floats = np.array([5, 5, 5, 5, 1, 2, 1, 1])
# A touch that is faster or more tilted than this is a crash, and one that is slower is a landing.
HARD, TILTED, STILL = 1.5, 0.7, 0.1
PRIZE, FUEL = 10.0, 0.01


class Lander(Task):
    action_size, observation_size, max_steps, solved, fps = 2, len(SCALE), 600, 18.0, 50

    def __init__(self, count: int, threads: int | None) -> None:
        view = View(y="up", min=(-REACH, -2), max=(REACH, 14))
        world = World(gravity=(0, -GRAVITY), dt=1 / self.fps, record=[], sleep=False, view=view)
        world.add(Polygon([*HILLS, (14, -3), (-14, -3)]), type="static")
        world.add(Box((2 * PAD, 0.15), offset=(0, -0.075)), type="static", mask=0, color="#ffd43b")
        legs = [Capsule((0.6 * x, -0.3), (x, y), 0.07, color="#cbd5e1") for x, y in FEET]
        self.craft = craft = world.add([*legs, Polygon(HULL)], name="craft", mass=1, friction=0.8, color="#4dabf7")

        motion: list[tuple[Owner, str]] = [(craft, it) for it in ("position", "velocity", "angle", "angular_velocity")]
        feet = [Rangefinder(craft, (0, -1), origin=foot) for foot in FEET]
        engines = [(craft, "apply_local_force"), (craft, "apply_torque")]
        observations: list[tuple[Owner, str] | Rangefinder] = [*motion, *feet, (craft, "touched")]
        self.batch = Batch(world, count, actions=engines, observations=observations, threads=threads)
        self.throttle, self.speed, self.promise = np.zeros((3, count))

    def start(self, which: Mask, random: np.random.Generator) -> Floats:
        self.batch.reset(which)
        least, most = (-6, 9, -1.5, -1.5, -0.3, -0.3), (6, 12, 1.5, 0, 0.3, 0.3)
        drawn = random.uniform(least, most, (np.count_nonzero(which), 6))
        position, velocity, angle, wind = drawn[:, 0:2], drawn[:, 2:4], drawn[:, 4], drawn[:, 5:] * (1, 0)
        for name, values in ("position", position), ("velocity", velocity), ("angle", angle), ("acceleration", wind):
            self.batch.set(self.craft, name, values, which)
        state = self.batch.observe(which)
        self.throttle[which], self.promise[which] = 0, _promise(state)
        return state[:, :-1] / SCALE

    def step(self, actions: Floats) -> tuple[Floats, Floats, Mask]:
        throttle = self.throttle = (actions[:, 0] + 1) / 2
        state = self.batch.step(np.column_stack([np.zeros_like(throttle), THRUST * throttle, TORQUE * actions[:, 1]]))
        x, y, vx, vy, angle, spin, _, _, touched = state.T
        crashed = (touched > 0) & ((self.speed > HARD) | (abs(angle) > TILTED))
        lost, self.speed = crashed | (abs(x) > REACH) | (y > CEILING), np.hypot(vx, vy)
        landed = ~lost & (touched > 0) & (self.speed < STILL) & (abs(spin) < STILL)
        before, self.promise = self.promise, _promise(state)
        rewards = self.promise - before - FUEL * throttle + PRIZE * (landed & (abs(x) < PAD)) - PRIZE * lost
        return state[:, :-1] / SCALE, rewards, lost | landed

    def scene(self, place: int) -> World:
        world = self.batch[place]
        if craft := world.find("craft"):
            flame = Polygon([(-0.25, -0.4), (0.25, -0.4), (0, -0.45 - 1.5 * self.throttle[place])])
            world.add(flame, type="static", position=craft.position, angle=craft.angle, color="#ffa94d", draw_order=-1)
        return world


def _promise(state: Floats) -> Floats:
    """How good a state is. Its change is rewarded, which guides a learner toward the pad."""
    x, y, vx, vy, angle = state.T[:5]
    promise: Floats = -(np.hypot(x, y + FEET[0][1]) + np.hypot(vx, vy) + 3 * abs(angle))
    return promise

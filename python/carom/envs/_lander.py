"""A craft on two sprung legs, to be landed on a pad between hills. Metres, with +y up."""

import numpy as np

from .._batch import Batch
from .._settings import View
from .._shapes import Box, Capsule, Polygon
from .._vector import Floats
from .._world import World
from ._task import Mask, Task

GRAVITY = 4.0
# The craft weighs about 5, so half of the throttle all but holds it up.
THRUST = 9.0
TORQUE = 1.2
PAD = 2.0
HILLS = [(-14, 3.0), (-10, 1.2), (-7, 2.0), (-4, 0.3), (-PAD, 0), (PAD, 0), (4.5, 0.8), (7, 0.4), (10, 2.4), (14, 1.6)]
REACH, CEILING = 12.0, 16.0
# From the craft's origin down to its feet.
STANCE = 0.95
# Position, velocity, angle, spin and both feet.
SCALE: Floats = np.array([5, 5, 5, 5, 1, 2, 1, 1])
STILL = 0.1
PRIZE, FUEL = 10.0, 0.01


class Lander(Task):
    action_size, observation_size, max_steps, solved, fps = 2, 8, 600, 15.0, 50

    def __init__(self, count: int, threads: int | None) -> None:
        view = View(y="up", min=(-REACH, -2), max=(REACH, 14))
        world = World(gravity=(0, -GRAVITY), dt=1 / self.fps, record=[], sleep=False, view=view)
        world.add(Polygon([*HILLS, (14, -3), (-14, -3)]), type="static", friction=0.8)
        world.add(Box((2 * PAD, 0.15), offset=(0, -0.075)), type="static", mask=0, color="#ffd43b")
        # The three parts have one origin, so one pose places them all.
        outline = Polygon([(-0.6, -0.45), (0.6, -0.45), (0.7, 0.1), (0.35, 0.6), (-0.35, 0.6), (-0.7, 0.1)])
        self.hull = hull = world.add(outline, name="hull", mass=1, group=1, color="#4dabf7")
        self.legs = []
        for side in -1, 1:
            strut = Capsule((0.55 * side, -0.3), (0.9 * side, 0.07 - STANCE), 0.07)
            leg = world.add(strut, mass=0.1, group=1, friction=0.8, color="#cbd5e1")
            world.add_joint("slider", leg, hull, anchor=(0.55 * side, -0.3), axis=(0, 1), stiffness=30, damping=2.5)
            self.legs.append(leg)

        motion = [(hull, name) for name in ("position", "velocity", "angle", "angular_velocity")]
        touches = [(part, "touched") for part in (*self.legs, hull)]
        engines = [(hull, "apply_local_force"), (hull, "apply_torque")]
        self.batch = Batch(world, count, actions=engines, observations=motion + touches, threads=threads)
        self.pushes, self.promise = np.zeros((count, 3)), np.zeros(count)

    def start(self, which: Mask, random: np.random.Generator) -> Floats:
        self.batch.reset(which)
        least, most = (-6, 9, -1.5, -1.5, -0.3, -0.3), (6, 12, 1.5, 0, 0.3, 0.3)
        drawn = random.uniform(least, most, (np.count_nonzero(which), 6))
        wind = drawn[:, 5:] * (1, 0)
        for part in self.hull, *self.legs:
            self.batch.set(part, "position", drawn[:, 0:2], which)
            self.batch.set(part, "velocity", drawn[:, 2:4], which)
            self.batch.set(part, "angle", drawn[:, 4], which)
        self.batch.set(self.hull, "acceleration", wind, which)
        state = self.batch.observe(which)
        self.promise[which], self.pushes[which] = _promise(state), 0
        return state[:, :8] / SCALE

    def step(self, actions: Floats) -> tuple[Floats, Floats, Mask]:
        throttle = (actions[:, 0] + 1) / 2
        pushes = np.column_stack([np.zeros_like(throttle), THRUST * throttle, TORQUE * actions[:, 1]])
        state, self.pushes = self.batch.step(pushes), pushes
        x, y, vx, vy, _, spin, left, right, hull = state.T
        lost = (hull > 0) | (abs(x) > REACH) | (y > CEILING)
        landed = ~lost & (left * right > 0) & (np.hypot(vx, vy) < STILL) & (abs(spin) < STILL)
        before, self.promise = self.promise, _promise(state)
        rewards = self.promise - before - FUEL * throttle + PRIZE * (landed & (abs(x) < PAD)) - PRIZE * lost
        return state[:, :8] / SCALE, rewards, lost | landed

    def scene(self, place: int) -> World:
        world, length = self.batch[place], self.pushes[place, 1] / THRUST
        hull = world.find("hull")
        if hull and length > 0.05:
            flame = Polygon([(-0.25, -0.45), (0.25, -0.45), (0, -0.5 - 1.3 * length)])
            world.add(flame, type="static", position=hull.position, angle=hull.angle, color="#ffa94d", draw_order=-1)
        return world


def _promise(state: Floats) -> Floats:
    """How good a state is. Rewarding its change guides a learner without altering which policy is best."""
    x, y, vx, vy, angle = state.T[:5]
    promise: Floats = -(np.hypot(x, y - STANCE) + np.hypot(vx, vy) + 3 * abs(angle))
    return promise

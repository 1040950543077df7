"""A trunk on four legs with driven hips and knees, to be walked over rolling ground. Metres, with +y up."""

import numpy as np

from .._batch import Batch, Owner, Rangefinder
from .._settings import Motor, View
from .._shapes import Box, Capsule, Polygon
from .._vector import Floats, Vec2
from .._world import World
from ._task import Mask, Task

HIP, KNEE, FOOT = Vec2(0, 0.85), Vec2(0.15, 0.46), Vec2(0, 0.07)
# Where each hip is along the trunk, and whether its leg is on the near side.
LEGS = [(-0.55, False), (-0.55, True), (0.55, False), (0.55, True)]
SPEED, TORQUE = 5.0, 60.0
# The ground is level where two stretches meet, and an episode starts at any such place.
STRETCH, STRETCHES, GOAL = 10, 12, 40.0
ROUGHNESS = 0.12
FEELERS = [Vec2(0, -3).rotated(angle) for angle in np.linspace(0, 1.2, 5)]
# Angle, spin and velocity; each joint's angle and speed; each foot; the feelers.
SCALE: Floats = np.array([1, 3, 2, 2, *[1, SPEED] * 2 * len(LEGS), *[1] * len(LEGS), *[1] * len(FEELERS)])
EFFORT, FALL = 0.0005, 5.0


def _ground() -> Polygon:
    x = np.arange(-STRETCH, STRETCH * STRETCHES + GOAL + STRETCH, 0.5)
    swell = np.clip(abs((x + STRETCH / 2) % STRETCH - STRETCH / 2) - 1, 0, 1)
    height = (ROUGHNESS * swell * (np.sin(0.9 * x) + 0.6 * np.sin(2.3 * x + 1))).round(3)
    return Polygon([*zip(x, height, strict=True), (x[-1], -3), (x[0], -3)])


class Walker(Task):
    action_size, observation_size, max_steps, solved, fps = 2 * len(LEGS), len(SCALE), 1000, 30.0, 30

    def __init__(self, count: int, threads: int | None) -> None:
        world = World(gravity=(0, -9.8), dt=1 / (2 * self.fps), record=[], sleep=False)
        self.ground = world.add(_ground(), type="static", friction=1)
        trunk = Box((1.4, 0.3), corner_radius=0.12)
        torso = world.add(trunk, name="torso", position=HIP, mass=8, group=1, color="#ffa94d")
        joints, shins, motor = [], [], Motor(0, TORQUE)
        for x, is_near in LEGS:
            color, order = ("#74c0fc", 1) if is_near else ("#1c7ed6", -1)
            hip, knee, foot = (point + Vec2(x, 0) for point in (HIP, KNEE, FOOT))
            thigh = world.add(Capsule(hip, knee, 0.07), mass=1.2, group=1, color=color, draw_order=order)
            shin = world.add(Capsule(knee, foot, 0.06), mass=1, group=1, friction=1, color=color, draw_order=order)
            joints.append(world.add_joint("hinge", thigh, torso, anchor=hip, limits=(-1.0, 0.6), motor=motor))
            joints.append(world.add_joint("hinge", shin, thigh, anchor=knee, limits=(-0.8, 0.7), motor=motor))
            shins.append(shin)

        observations: list[tuple[Owner, str]] = [
            *((torso, name) for name in ("angle", "angular_velocity", "velocity")),
            *((joint, name) for joint in joints for name in ("travel", "travel_speed")),
            *((shin, "touched") for shin in shins),
        ]
        feelers = [Rangefinder(torso, way, turns=False) for way in FEELERS]
        unseen = [(torso, "position"), (torso, "touched")]
        motors = [(joint, "motor_speed") for joint in joints]
        self.batch = Batch(
            world, count, actions=motors, observations=[*observations, *feelers, *unseen], threads=threads
        )
        self.torso, self.x = torso, np.zeros(count)

    def start(self, which: Mask, random: np.random.Generator) -> Floats:
        self.batch.reset(which)
        count = np.count_nonzero(which)
        self.batch.set(self.ground, "position", random.integers(STRETCHES, size=(count, 1)) * (-STRETCH, 0), which)
        self.batch.set(self.torso, "velocity", random.uniform(-0.3, 0.3, (count, 2)), which)
        self.x[which] = 0
        return self.batch.observe(which)[:, : len(SCALE)] / SCALE

    def step(self, actions: Floats) -> tuple[Floats, Floats, Mask]:
        state = self.batch.step(SPEED * actions, steps=2)
        x, fell = state[:, -3], state[:, -1] > 0
        rewards = x - self.x - EFFORT * (actions**2).sum(axis=1) - FALL * fell
        self.x = x.copy()
        return state[:, : len(SCALE)] / SCALE, rewards, fell | (x > GOAL) | (x < -STRETCH / 2)

    def scene(self, place: int) -> World:
        world, x = self.batch[place], self.x[place]
        world.view = View(y="up", min=(x - 2, -1), max=(x + 4, 3))
        return world

"""Gymnasium's two interfaces, over any task."""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._arrays import to_floats
from .._errors import count, refusal, wrong
from .._vector import Floats
from .._world import World
from ._lander import Lander
from ._pool import PoolShot
from ._task import LIMIT, Mask, Task
from ._walker import Walker

TASKS: dict[str, type[Task]] = {"Lander": Lander, "Walker": Walker, "PoolShot": PoolShot}
PICTURE_WIDTH = 600
_NEVER = 10**18

Numbers: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]


def _make(task: str, num_envs: int, threads: int | None, render_mode: str | None) -> Task:
    if task not in TASKS:
        raise wrong("task", f"one of {list(TASKS)}", task)
    if render_mode not in (None, "rgb_array"):
        raise wrong("render_mode", 'None or "rgb_array"', render_mode)
    return TASKS[task](num_envs, threads)


def _spaces(task: Task) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    box = gymnasium.spaces.Box
    return box(-1, 1, (task.action_size,), np.float32), box(-LIMIT, LIMIT, (task.observation_size,), np.float32)


def _read(actions: ArrayLike, shape: tuple[int, ...] | None) -> Floats:
    array = to_floats("actions", actions)
    if array.shape != shape:
        raise refusal(f"actions must have the shape {shape}, but has the shape {array.shape}", "wrong_shape", "actions")
    if np.isnan(array).any():
        raise refusal("actions must be a finite number", "not_finite", "actions", {"field": "actions"})
    return np.atleast_2d(array.clip(-1, 1))


def _seen(observations: Floats) -> Numbers:
    return observations.clip(-LIMIT, LIMIT).astype(np.float32)


class Env(gymnasium.Env[Numbers, Numbers]):
    """One environment, as `gymnasium.make` gives it. With `render_mode="human"`, Gymnasium shows it in a window."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(self, task: str, render_mode: str | None = None) -> None:
        self._task = _make(task, 1, 1, render_mode)
        self.action_space, self.observation_space = _spaces(self._task)
        self.render_mode, self.metadata = render_mode, self.metadata | {"render_fps": self._task.fps}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Numbers, Info]:
        """Begins an episode."""
        super().reset(seed=seed)
        return _seen(self._task.start(np.array([True]), self.np_random))[0], {}

    def step(self, action: Numbers) -> tuple[Numbers, float, bool, bool, Info]:
        """Takes one action, each of whose numbers is cut to lie from -1 to 1."""
        observations, rewards, ended = self._task.step(_read(action, self.action_space.shape))
        return _seen(observations)[0], float(rewards[0]), bool(ended[0]), False, {}

    def render(self) -> Any:
        """A picture as an array, if there is a `render_mode`."""
        return self.world().to_image(PICTURE_WIDTH) if self.render_mode else None

    def world(self) -> World:
        """A copy of its world as it is drawn now, to film or to look into."""
        return self._task.scene(0)


class VectorEnv(gymnasium.vector.VectorEnv[Numbers, Numbers, NDArray[Any]]):
    """Many, as `gymnasium.make_vec` gives them. One whose episode has ended starts anew in the next step."""

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._task = _make(task, num_envs, threads, render_mode)
        steps = self._task.max_steps if max_episode_steps is None else max_episode_steps
        # To Gymnasium, -1 is no limit.
        self._max_steps = _NEVER if steps == -1 else count("max_episode_steps", steps, 1, _NEVER)
        self.num_envs = num_envs
        self.single_action_space, self.single_observation_space = _spaces(self._task)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.render_mode, self.metadata = render_mode, self.metadata | {"render_fps": self._task.fps}
        self._observations: Floats | None = None
        self._steps, self._over = np.zeros(num_envs, np.int64), np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Numbers, Info]:
        """Begins an episode in each, or in those of `options["reset_mask"]`. They all draw from one `seed`."""
        which = np.ones(self.num_envs, bool)
        if (mask := (options or {}).get("reset_mask")) is not None:
            if np.shape(mask) != which.shape or np.asarray(mask).dtype != bool:
                raise wrong("reset_mask", f"{self.num_envs} booleans", mask)
            which, _ = np.array(mask), self._started()
        super().reset(seed=seed)
        if self._observations is None:
            self._observations = np.empty((self.num_envs, self._task.observation_size))
        self._start(which)
        return _seen(self._observations), {}

    def step(self, actions: Numbers) -> tuple[Numbers, Floats, Mask, Mask, Info]:
        """Takes one action in each."""
        self._started()
        self._observations, rewards, ended = self._task.step(_read(actions, self.action_space.shape))
        self._steps += 1
        if self._over.any():
            rewards[self._over], ended[self._over] = 0, False
            self._start(self._over)
        cut_off = self._steps >= self._max_steps
        self._over = ended | cut_off
        return _seen(self._observations), rewards, ended, cut_off, {}

    def _started(self) -> Floats:
        if self._observations is None:
            raise gymnasium.error.ResetNeeded("call reset() for every environment first")
        return self._observations

    def _start(self, which: Mask) -> None:
        self._started()[which] = self._task.start(which, self.np_random)
        self._steps[which], self._over = 0, self._over & ~which

    def render(self) -> Any:
        """A picture of each, if there is a `render_mode`."""
        pictures = (self.world(place).to_image(PICTURE_WIDTH) for place in range(self.num_envs))
        return tuple(pictures) if self.render_mode else None

    def world(self, place: int) -> World:
        """A copy of one's world as it is drawn now, to film or to look into."""
        return self._task.scene(place)

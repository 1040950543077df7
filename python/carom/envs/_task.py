"""What a task is. It is written once, for a batch, and a single environment is a batch of one."""

from abc import ABC, abstractmethod
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._batch import Batch
from .._vector import Floats
from .._world import World

Mask: TypeAlias = NDArray[np.bool_]

# Observations are scaled to be about 1, and cut off here.
LIMIT = 10.0


class Task(ABC):
    """Each action is from -1 to 1."""

    action_size: ClassVar[int]
    observation_size: ClassVar[int]
    max_steps: ClassVar[int]
    # A mean return that only a good policy reaches.
    solved: ClassVar[float]
    # Steps of the environment in a second of a film.
    fps: ClassVar[int]

    batch: Batch

    @abstractmethod
    def __init__(self, count: int, threads: int | None) -> None: ...

    @abstractmethod
    def start(self, which: Mask, random: np.random.Generator) -> Floats:
        """Begins an episode in these worlds, and returns their observations."""

    @abstractmethod
    def step(self, actions: Floats) -> tuple[Floats, Floats, Mask]:
        """Returns the observations, the rewards, and which episodes have ended."""

    def scene(self, place: int) -> World:
        """A world to draw."""
        return self.batch[place]

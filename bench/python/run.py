"""`run.py ENGINE READING` reads a job on standard input and prints its outcome; see ../src/lib.rs.

A frame is one step, and a read of every body's position: as one array, or as a property of each.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol

DT = 1 / 60


class Engine(Protocol):
    bodies: Sequence[Any]

    def step(self) -> None: ...
    def positions(self) -> object: ...


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    job, (name, reading) = json.load(sys.stdin), sys.argv[1:]
    engine: Engine = importlib.import_module(f"with_{name}").Engine(job["scene"], DT)

    def frame() -> object:
        engine.step()
        return engine.positions() if reading == "arrays" else [body.position for body in engine.bodies]

    times = [seconds(frame) for _ in range(job["steps"])]
    states = [
        {"position": body.position, "angle": body.angle, "velocity": body.velocity, "spin": body.angular_velocity}
        for body in engine.bodies
    ]
    print(json.dumps({"step_seconds": times, "frames": [states]}))


if __name__ == "__main__":
    main()

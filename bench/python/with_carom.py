"""Carom's Python package, with its defaults."""

from typing import Any

import carom


def shape_of(shape: dict[str, Any]) -> carom.Shape:
    kinds = {"circle": carom.Circle, "box": carom.Box, "capsule": carom.Capsule, "polygon": carom.Polygon}
    made: carom.Shape = kinds[shape.pop("type")](**shape)
    return made


class Engine:
    def __init__(self, scene: dict[str, Any], dt: float) -> None:
        self.world = carom.World(gravity=scene["gravity"], bounds=((0, 0), scene["room"]), dt=dt, sleep=scene["sleep"])
        self.bodies = [
            self.world.add(
                [shape_of(shape) for shape in body["shapes"]],
                position=body["position"],
                velocity=body["velocity"],
                angular_velocity=body["spin"],
                density=body["density"],
                restitution=scene["restitution"],
                friction=scene["friction"],
            )
            for body in scene["bodies"]
        ]

    def step(self) -> None:
        self.world.step()

    def positions(self) -> object:
        return self.world.positions

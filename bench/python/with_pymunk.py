"""pymunk with its defaults, its batch API, and for a crowd its spatial hash."""

import math
from typing import Any

import numpy as np
import pymunk
import pymunk.batch

# With fewer bodies, pymunk's default tree is as fast as its hash.
CROWD = 1000


def shape_of(body: pymunk.Body, shape: dict[str, Any]) -> pymunk.Shape:
    match shape["type"]:
        case "circle":
            return pymunk.Circle(body, shape["radius"])
        case "box":
            return pymunk.Poly.create_box(body, shape["size"])
        case "capsule":
            return pymunk.Segment(body, shape["a"], shape["b"], shape["radius"])
        case _:
            return pymunk.Poly(body, shape["points"])


class Engine:
    def __init__(self, scene: dict[str, Any], dt: float) -> None:
        self.space, self.dt, self.buffer = pymunk.Space(), dt, pymunk.batch.Buffer()
        self.space.gravity = scene["gravity"]
        if len(scene["bodies"]) >= CROWD:
            # As its manual advises: cells of about a body's size, and ten for each body.
            radii = [shape["radius"] for body in scene["bodies"] for shape in body["shapes"] if "radius" in shape]
            self.space.use_spatial_hash(2 * max(radii), 10 * len(radii))
        self.bodies = []
        for given in scene["bodies"]:
            body = pymunk.Body(body_type=pymunk.Body.STATIC if given["kind"] == "static" else pymunk.Body.DYNAMIC)
            body.position, body.velocity, body.angular_velocity = given["position"], given["velocity"], given["spin"]
            shapes = [shape_of(body, shape) for shape in given["shapes"]]
            for shape in shapes:
                # pymunk multiplies the values of two shapes that meet.
                shape.elasticity, shape.friction = math.sqrt(scene["restitution"]), math.sqrt(scene["friction"])
                shape.density = given["density"]
            self.space.add(body, *shapes)
            self.bodies.append(body)

    def step(self) -> None:
        self.space.step(self.dt)

    def positions(self) -> object:
        self.buffer.clear()
        pymunk.batch.get_space_bodies(self.space, pymunk.batch.BodyFields.POSITION, self.buffer)
        return np.frombuffer(self.buffer.float_buf()).reshape(-1, 2)

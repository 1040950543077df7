"""Carom, a fast 2D physics engine whose bounces are exact.

>>> world = World(gravity=(0, -9.8), bounds=((0, 0), (10, 10)))
>>> ball = world.add(Circle(0.5), position=(5, 8), restitution=0.8)
>>> world.step(60)
>>> world.positions.round(6)
array([[5. , 3.1]])

Importing `carom.envs` registers environments with Gymnasium.
"""

from ._animation import Animation
from ._batch import Batch, Rangefinder
from ._bodies import Bodies
from ._body import Body
from ._errors import ArgumentError, CaromError, RemovedError, SceneError
from ._files import scenes
from ._joint import Joint
from ._native import VERSION as _VERSION
from ._native import Camera
from ._results import CastHit, Contact, Energy, EnergyAccount, Event, Nearest, Outline, Slide, Stats
from ._settings import Attractor, Bounds, Character, Fluid, Motor, PairRule, Sprite, Table, View
from ._shapes import Arc, Box, Capsule, Chain, Circle, ConvexHull, Polygon, RegularPolygon, Segment, Shape
from ._soft_body import SoftBody
from ._sweep import Failure, Results, SweepWarning, sweep
from ._trace import Trace
from ._vector import Vec2
from ._world import Snapshot, World

__version__ = _VERSION

__all__ = [
    "Animation",
    "Arc",
    "ArgumentError",
    "Attractor",
    "Batch",
    "Bodies",
    "Body",
    "Bounds",
    "Box",
    "Camera",
    "Capsule",
    "CaromError",
    "CastHit",
    "Chain",
    "Character",
    "Circle",
    "Contact",
    "ConvexHull",
    "Energy",
    "EnergyAccount",
    "Event",
    "Failure",
    "Fluid",
    "Joint",
    "Motor",
    "Nearest",
    "Outline",
    "PairRule",
    "Polygon",
    "Rangefinder",
    "RegularPolygon",
    "RemovedError",
    "Results",
    "SceneError",
    "Segment",
    "Shape",
    "Slide",
    "Snapshot",
    "SoftBody",
    "Sprite",
    "Stats",
    "SweepWarning",
    "Table",
    "Trace",
    "Vec2",
    "View",
    "World",
    "scenes",
    "sweep",
]

# Tracebacks and pickles then give the names that will last.
for _name in __all__:
    globals()[_name].__module__ = __name__

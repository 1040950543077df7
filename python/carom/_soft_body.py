"""One blob, rope or cloth of a world."""

from ._attribute import Measure, Setting
from ._bodies import Bodies
from ._handle import Handle
from ._joint import Joint
from ._keywords import SoftBodyType
from ._native import Field
from ._results import Outline
from ._vector import Vec2, VecLike

_IMPULSE = Field("soft body", "apply_impulse")


class SoftBody(Handle):
    """A soft body, as `World.add_soft_body` gives it. To cut or tear it, remove some of its parts or joints."""

    __slots__ = ()
    _kind = "soft body"

    name = Measure[str | None]("No two soft bodies of a world share one.")
    type = Measure[SoftBodyType]("What it is.")
    pressure = Setting[float, float]("That of a skin's gas, as force for each unit of length.")
    stiffness = Setting[float, float](
        "The force that draws a skin back to its shape, for each unit that it is out of it."
    )
    damping = Setting[float, float]("The force that calms a skin, for each unit of the speed of its wobbling.")
    thickness = Measure[float]("How thick its beads or its links are.")
    mass = Measure[float]("That of all its parts.")
    area = Measure[float]("The area within the centres of a skin's beads, or 0.")
    position = Measure[Vec2]("Its centre of mass.")
    velocity = Measure[Vec2]("The velocity of its centre of mass.")

    @property
    def parts(self) -> Bodies:
        """The beads or the links that it still has: round a skin, along a rope, or row by row of a cloth."""
        return Bodies(self.world._bodies[bits] for bits in self._soft_parts())

    @property
    def joints(self) -> tuple[Joint, ...]:
        """The joints that it still has between them."""
        return tuple(self.world._joints[bits] for bits in self._soft_joints())

    def apply_impulse(self, impulse: VecLike) -> None:
        """Kicks it as a whole."""
        _IMPULSE.set(self, impulse)

    def covers(self, point: VecLike) -> bool:
        """Whether a point is inside a skin or on a cloth."""
        return self._soft_covers(point)

    def outlines(self) -> list[Outline]:
        """Its picture, to draw with lines of its `thickness`."""
        return list(map(Outline._make, self._soft_outlines()))

    def _summary(self) -> str:
        return "at ({:.6g}, {:.6g})".format(*self.position)

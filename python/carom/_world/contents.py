"""Adding, finding, removing and handling what a world holds."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from .._bodies import Bodies
from .._body import Body
from .._columns import Columns
from .._errors import instance, refusal, wrong
from .._handle import Handle
from .._joint import Joint
from .._keywords import BodyKeywords, Column, Fill, JointKeywords, JointType, Repeat, SoftBodyType
from .._record import encode
from .._settings import PairRule, without_infinities
from .._shapes import Shape, shape_field
from .._soft_body import SoftBody
from .._vector import VecLike
from .core import Core


class Contents(Core):
    __slots__ = ()

    def add(self, shape: Shape | Sequence[Shape], *, data: Any = None, **fields: Unpack[BodyKeywords]) -> Body:
        """Adds a body with one shape, or with a list of them. The keywords are the properties of `Body`.

        >>> World().add(Circle(0.5), position=(5, 8), restitution=0.8)
        <Body dynamic circle at (5, 8)>
        """
        for field in "fill", "repeat":
            if field in fields:
                raise refusal(f"{field} makes many bodies: use add_many", "many_bodies", field)
        with self._turn:
            [body] = self._bodies.added(self._engine.add(encode({**fields, **shape_field(shape)})))
            body.data = data
        return body

    def add_many(
        self,
        shape: Shape | Sequence[Shape],
        *,
        fill: Fill | None = None,
        repeat: Repeat | None = None,
        data: Any = None,
        **fields: Column,
    ) -> Bodies:
        """Adds many bodies, or none if one is refused.

        It takes what `add` does. Any keyword, and any field of a shape, may have an entry for each body. Or `fill` or
        `repeat` lays out copies, as in a scene file. A `data` that is no list, tuple or array is shared by all.

        >>> World().add_many(Circle([0.1, 0.2]), position=[(0, 0), (1, 0)], restitution=1).get("radius")
        array([0.1, 0.2])
        """
        columns = Columns({**fields, **shape_field(shape), "fill": fill, "repeat": repeat})
        is_a_list = isinstance(data, list | tuple | range) or getattr(data, "ndim", 0) > 0
        if is_a_list:
            if columns.count is None or fill or repeat:
                raise wrong("data", "a list, beside an array of the same length", data)
            columns.note_length("data", data)
        with self._turn:
            ids = self._engine.add_many(1 if columns.count is None else columns.count, columns.pieces)
            bodies = Bodies(self._bodies.added(ids))
            for body, own in zip(bodies, data if is_a_list else itertools.repeat(data), strict=False):
                body.data = own
        return bodies

    def add_joint(
        self, type: JointType, a: Body, b: Body | None = None, *, data: Any = None, **fields: Unpack[JointKeywords]
    ) -> Joint:
        """Holds `a` to `b`, or to the world. Anchors and axes are in the world's coordinates.

        | type                | needs                                        |
        | hinge, weld         | anchor                                       |
        | slider, wheel, tire | anchor, axis                                 |
        | rod, servo          | anchor_a, anchor_b                           |
        | rope                | anchor_a, anchor_b, length                   |
        | spring              | anchor_a, anchor_b, length, stiffness        |
        | pulley              | anchor_a, anchor_b, wheels                   |
        | gear                | anchor_a, anchor_b, ratio                    |
        | rack                | anchor, axis, ratio                          |
        """
        text = encode({"type": type, **without_infinities(fields)})
        with self._turn:
            bits = self._engine.add_joint(text, instance("a", a, Body), None if b is None else instance("b", b, Body))
            [joint] = self._joints.added([bits])
            joint.data = data
        return joint

    def add_soft_body(
        self,
        kind: SoftBodyType,
        shape: Shape,
        /,
        *,
        segments: int | None = None,
        thickness: float | None = None,
        pressure: float | None = None,
        stiffness: float | None = None,
        damping: float | None = None,
        pins: Iterable[VecLike | tuple[VecLike, Body]] = (),
        data: Any = None,
        **fields: Unpack[BodyKeywords],
    ) -> SoftBody:
        """Adds the soft form of the body that `add` would make: a "skin", a "rope" or a "cloth".

        A pin is a point, which holds the nearest part to the world, or a point and a body to hold it to.
        """
        spelt: list[dict[str, object]] = []
        pinned: list[Body] = []
        for pin in pins:
            match pin:
                case (point, Body() as body):
                    spelt.append({"point": point, "body": len(pinned)})
                    pinned.append(body)
                case _:
                    spelt.append({"point": pin})
        soft = {"type": kind, "body": {**fields, **shape_field(shape)}, "pins": spelt}
        sizes = {"segments": segments, "thickness": thickness}
        firmness = {"pressure": pressure, "stiffness": stiffness, "damping": damping}
        with self._turn:
            [added] = self._soft_bodies.added([self._engine.add_soft_body(encode(soft | sizes | firmness), pinned)])
            self._bodies.added(added._soft_parts())
            # Pins are joints too, and no list has them.
            self._joints.added(())
            added.data = data
        return added

    def remove(self, *items: Body | Joint | SoftBody | Iterable[Body | Joint | SoftBody]) -> None:
        """Removes these, or none if one is not here. A body takes its joints with it, and a soft body its parts."""
        handles = [each for item in items for each in (item if isinstance(item, Iterable) else [item])]
        for handle in handles:
            if not isinstance(handle, Handle):
                raise wrong("items", "bodies, joints or soft bodies", handle)
        registries = {registry.kind: registry for registry in self._registries()}
        with self._turn:
            self._engine.remove([(handle._kind, handle) for handle in handles])
            for handle in handles:
                registries[handle._kind].retire(handle._id)

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Handle) and item._engine is self._engine and not item.removed

    def find(self, name: str) -> Body | None:
        """The body with this name."""
        return self._bodies.find(name)

    def find_joint(self, name: str) -> Joint | None:
        """The joint with this name."""
        return self._joints.find(name)

    def find_soft_body(self, name: str) -> SoftBody | None:
        """The soft body with this name."""
        return self._soft_bodies.find(name)

    def set_pair_rule(self, a: Body, b: Body, rule: PairRule | None) -> None:
        """Gives two bodies a rule in place of any that they had, or takes it away."""
        fields = None if rule is None else list(vars(instance("rule", rule, PairRule)).values())
        self._engine.set_pair_rule(instance("a", a, Body), instance("b", b, Body), fields)

    def pair_rule(self, a: Body, b: Body) -> PairRule | None:
        """The rule that two bodies have, with the seconds that it has left."""
        fields = self._engine.pair_rule(instance("a", a, Body), instance("b", b, Body))
        return None if fields is None else PairRule(**dict(zip(vars(PairRule()), fields, strict=True)))

    def explode(self, center: VecLike, radius: float, impulse: float) -> None:
        """Kicks every dynamic body away from `center`, by `impulse` there and by nothing at `radius`."""
        self._engine.explode(center, radius, impulse)

    def grab(self, body: Body, point: VecLike) -> None:
        """Takes hold of a dynamic body at a point of the world, as a mouse does."""
        self._own("body", body)._grab(point)

    def drag(self, body: Body, target: VecLike) -> None:
        """Pulls a held body toward a target. Walls and other bodies still stop it."""
        self._own("body", body)._drag(target)

    def release(self, body: Body) -> None:
        """Lets go of a body. It keeps its speed, which is the throw."""
        self._own("body", body)._release()

    def _own(self, field: str, body: object) -> Body:
        own = instance(field, body, Body)
        if own._engine is not self._engine:
            raise refusal(f"{field} belongs to another world", "foreign_handle", field)
        return own

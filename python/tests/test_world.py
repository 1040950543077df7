"""Worlds, bodies and joints do what mechanics says, through their properties."""

import json
import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import carom
from carom import Box, Circle, Vec2, World


def test_a_ball_falls_on_its_parabola_and_bounces_by_its_restitution(room, ball):
    ball.restitution = 0.5
    room.step(60)
    assert ball.position == approx((5, 8 - 10 / 2))
    room.step(20)
    [hit] = room.events
    speed = math.sqrt(2 * 10 * 7.5)
    assert (hit.type, hit.a, hit.b) == ("hit", ball, None)
    assert (hit.time, hit.impulse) == approx((speed / 10, 2 * 1.5 * speed))
    assert (room.steps, room.time) == (80, approx(80 / 60))


def test_many_steps_in_one_call_are_the_same_as_that_many_calls():
    whole, single = World.load("galton"), World.load("galton")
    events = []
    for world in whole, single:
        world.bodies[-1].apply_force((3, 1))
    whole.step(200)
    for _ in range(200):
        single.step()
        events += single.event_table.tolist()
    assert whole.hash == single.hash
    assert whole.event_table.tolist() == events != []


def test_a_force_lasts_one_step_or_a_whole_run():
    world = World()
    ball = world.add(Circle(1), mass=2)
    ball.apply_force((6, 0))
    assert ball.force == (6, 0)
    assert world.run(2) == 120
    assert (ball.velocity, ball.force) == (approx((6, 0)), (0, 0))
    other = world.add(Circle(1), position=(0, 9), mass=2, angle=math.pi / 2)
    other.apply_local_force((6, 0))
    world.step(10)
    assert other.velocity == approx((0, 3 / 60))


def test_pushes_off_centre_turn_a_body():
    world = World()
    box = world.add(Box((2, 2)), mass=3)
    box.apply_impulse((0, 4), point=(1, 0))
    box.apply_angular_impulse(2)
    assert box.inertia == approx(3 * 8 / 12)
    assert box.angular_velocity == approx(6 / box.inertia)
    assert box.velocity_at((1, 0)) == approx((0, 4 / 3 + 3))
    assert (world.momentum, world.angular_momentum) == (approx((0, 4)), approx(6))
    box.apply_force((0, 5), point=(2, 0))
    box.apply_torque(1)
    assert box.torque == 11
    box.force, box.torque = (1, 0), 2
    assert (box.force, box.torque) == ((1, 0), 2)


def test_advance_takes_the_same_steps_at_any_frame_rate():
    hashes = set()
    for rate in 30, 60, 240:
        world = World.load("bouncing")
        ball, seen = world.bodies[0], []

        def before_step(ball=ball, seen=seen):
            seen.append(ball.world.steps)
            ball.apply_force(ball.velocity * -ball.mass)

        assert sum(world.advance(1 / rate, before_step) for _ in range(rate)) == 60
        assert seen == list(range(60))
        hashes.add(world.hash)
    assert len(hashes) == 1


def test_an_exception_in_before_step_comes_through_and_the_world_goes_on(room, ball):
    with pytest.raises(ZeroDivisionError):
        room.advance(0.1, lambda: 1 / (2 - room.steps))
    assert (room.steps, ball.velocity.y) == (2, approx(-10 * 2 / 60))


def test_a_body_is_drawn_between_its_last_two_steps():
    world = World()
    ball = world.add(Circle(1), velocity=(60, 0))
    world.advance(2.25 / 60)
    assert (ball.position.x, ball.interpolated_position.x) == approx((2, 1.25))


BODY_FIELDS = {
    "name": "it", "position": (1, 2), "angle": 0.5, "velocity": (3, 4), "angular_velocity": 2, "acceleration": (0, 1),
    "mass": 7, "density": 3, "inertia": 5, "local_center": (0.25, 0), "restitution": 0.5, "friction": 0.25, "bumper": 2,
    "rolling_resistance": 0.5, "linear_damping": 2, "angular_damping": 3, "gravity_scale": 2, "charge": -1,
    "attractor_strength": 4, "fluid": carom.Fluid(2, flow=(1, 0)), "fixed_rotation": True,
    "roll": (1, 0), "sensor": True, "sees_static": True, "sees_sensors": True, "one_way": (0, 1),
    "surface_speed": 2, "layers": 6, "mask": 5, "group": 9, "force_threshold": 8, "enabled": False, "user": 2**64 - 1,
    "color": "teal", "visible": False, "draw_order": -2, "sprite": carom.Sprite("crate", (1, 2), frame=(0, 0, 8, 8)),
    "type": "kinematic",
}  # fmt: skip


@pytest.mark.parametrize(("field", "value"), BODY_FIELDS.items())
def test_each_field_of_a_body_is_a_keyword_and_a_property(field, value):
    world = World(table=carom.Table(9.8))
    given, changed = world.add(Circle(1), **{field: value}), World(table=carom.Table(9.8)).add(Circle(1))
    assert getattr(changed, field) != value
    setattr(changed, field, value)
    assert getattr(given, field) == getattr(changed, field) == value


def test_the_keywords_and_properties_cover_the_scene_format(root):
    schema = json.loads((root / "docs/scene.schema.json").read_text())
    objects = [schema, *schema["definitions"].values()]

    def fields_of(telltale):
        return next(set(it["properties"]) for it in objects if telltale in it.get("properties", ()))

    keywords = carom._keywords
    body = fields_of("gravity_scale") - {"shape", "shapes", "fill", "repeat"}
    assert body == set(keywords.BodyKeywords.__annotations__) == set(BODY_FIELDS)
    assert fields_of("break_force") - {"type", "a", "b"} == set(keywords.JointKeywords.__annotations__)
    assert fields_of("seed") == set(keywords.Fill.__annotations__)
    assert fields_of("row_step") == set(keywords.Repeat.__annotations__)
    saved = {"$schema", "version", "steps", "time", "cache", "bodies", "soft_bodies", "joints", "pair_rules"}
    assert fields_of("coulomb") - saved == set(keywords.WorldKeywords.__annotations__) == set(SETTINGS)
    shapes = [kind for kind in vars(carom).values() if isinstance(kind, type) and issubclass(kind, carom.Shape)]
    assert fields_of("sides") - {"type"} == {
        name.rstrip("_") for kind in shapes for name in kind.__dataclass_fields__ if name != "_type"
    }


SETTINGS = {
    "gravity": (1, 2), "dt": 0.01, "bounds": carom.Bounds((0, 0), (4, 5), restitution=0.5), "gravitation": 2,
    "table": carom.Table(9, friction=0.3, rolling_resistance=0.02), "attractors": (carom.Attractor((1, 1), 5),),
    "coulomb": 3, "sleep": False, "record": frozenset({"touches", "energy"}), "title": "<b>标题</b>",
    "view": carom.View(y="up", min=(0, 0), max=(2, 1), background="white"),
}  # fmt: skip


@pytest.mark.parametrize(("field", "value"), SETTINGS.items())
def test_each_setting_is_a_keyword_and_a_property_and_is_saved(field, value):
    given, changed = World(**{field: value}), World()
    setattr(changed, field, value)
    assert getattr(given, field) == getattr(changed, field) == getattr(World.parse(given.to_json()), field) == value


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (Circle(2, offset=(1, 0), friction=0.5), 4 * math.pi),
        (Box((2, 3), corner_radius=0.5), 6 - (4 - math.pi) / 4),
        (carom.Capsule((0, 0), (3, 0), 1), 6 + math.pi),
        (carom.Polygon(((0, 0), (4, 0), (0, 4)), holes=(((1, 1), (2, 1), (1, 2)),)), 7.5),
        (carom.Segment((0, 0), (1, 0)), 0),
        (carom.Arc(1, 0.5, 2), 0),
        (carom.Chain(((0, 0), (1, 0), (1, 1)), closed=True), 0),
    ],
)
def test_a_shape_has_its_area_and_comes_back_as_it_was_given(shape, area):
    body = World().add(shape, type="static")
    assert (body.shapes, body.area) == ((shape,), approx(area))
    assert eval(repr(body.shapes[0]), vars(carom)) == shape


def test_shapes_can_be_added_replaced_and_removed():
    body = World().add(carom.RegularPolygon(4, 1))
    assert body.add_shape(carom.ConvexHull(np.array([(2, 0), (4, 0), (2, 2), (2.5, 0.5)]))) == 1
    assert body.area == approx(2 + 2)
    body.set_shape(0, Circle(1))
    body.remove_shape(1)
    assert body.radius == 1
    assert body.bounding_box == ((-1, -1), (1, 1))
    body.shapes = Box((4, 2))
    [outline] = body.outlines(0.01)
    assert (sorted(outline.points), outline.closed) == ([(-2, -1), (-2, 1), (2, -1), (2, 1)], True)


def test_a_pendulum_s_rod_bears_its_weight_and_breaks_under_more():
    world = World(gravity=(0, -10))
    bob = world.add(Circle(0.1), position=(0, -2), mass=3)
    rod = world.add_joint("rod", bob, anchor_a=(0, -2), anchor_b=(0, 0), name="rod", data="mine")
    world.step(10)
    assert (rod.type, rod.a, rod.b, rod.length, world.find_joint("rod")) == ("rod", bob, None, 2, rod)
    assert rod.reaction_force == approx((0, 30), abs=0.01)
    rod.break_force = 20
    world.step(5)
    [event] = world.events
    assert (event.type, event.joint, rod.removed, world.joints) == ("break", rod, True, ())
    assert world.events[0].joint.data == "mine"


def test_a_motor_turns_a_hinge_to_its_limit():
    world = World()
    door = world.add(Box((2, 0.1)), position=(1, 0))
    hinge = world.add_joint("hinge", door, anchor=(0, 0), limits=(-math.inf, 1), motor=carom.Motor(0))
    assert (hinge.limits, hinge.motor) == ((-math.inf, 1), carom.Motor(0, math.inf))
    hinge.motor = carom.Motor(0, 50)
    hinge.motor_speed = 0.5
    world.run(1)
    assert (hinge.travel, hinge.travel_speed, hinge.motor.max_force) == approx((0.5, 0.5, 50), abs=0.01)
    world.run(3)
    assert hinge.travel == approx(1, abs=0.01)


def test_a_pulley_accelerates_as_atwood_s_machine():
    world = World(gravity=(0, -10))
    light, heavy = world.add_many(Circle(0.1), position=[(-1, 0), (1, 0)], mass=[1, 3])
    pulley = world.add_joint("pulley", light, heavy, anchor_a=(-1, 0), anchor_b=(1, 0), wheels=[(-1, 9), (1, 9)])
    world.run(1)
    assert (light.velocity.y, pulley.wheels) == (approx(10 * 2 / 4, rel=1e-3), ((-1, 9), (1, 9)))


def test_a_rope_holds_a_lamp_and_goes_with_its_parts(room, ball):
    rope = room.add_soft_body(
        "rope",
        carom.Capsule((5, 9.9), (5, 8.5), 0.05),
        segments=6,
        name="cord",
        mass=1,
        pins=[(5, 9.9), ((5, 8.5), ball)],
    )
    room.run(2)
    assert ball.position == approx((5, 8), abs=0.05)
    assert (len(rope.parts), len(rope.joints), len(room.joints), rope.mass) == (6, 5, 7, approx(1))
    assert rope.parts[0].soft_body is rope is room.find_soft_body("cord")
    part = rope.parts[0]
    room.remove(rope)
    assert (room.bodies, room.joints, room.soft_bodies, part.removed) == ((ball,), (), (), True)


def test_a_skin_takes_a_kick_as_a_whole():
    jelly = World().add_soft_body("skin", Circle(1), mass=2, pressure=100)
    jelly.apply_impulse((4, 0))
    assert (jelly.velocity, jelly.pressure, jelly.covers((0, 0)), jelly.covers((2, 0))) == (
        approx((2, 0)),
        100,
        True,
        False,
    )
    assert jelly.outlines()[0].closed


def test_a_resting_body_s_contact_bears_its_weight(room, ball):
    room.run(4)
    [contact] = ball.contacts()
    assert (contact.other, contact.normal, ball.sleeping) == (None, (0, 1), True)
    assert contact.impulse / room.dt == approx((0, 20), abs=0.05)
    assert (ball.ground((0, 1)), ball.ground((0, -1))) == (contact, None)
    ball.wake()
    assert not ball.sleeping


def test_friction_takes_the_energy_of_a_sliding_crate(room):
    room.record, room.timed = ["energy"], True
    crate = room.add(Box((1, 1)), position=(1, 0.5), velocity=(5, 0), mass=2)
    assert crate.energy == room.energy == (25, 10)
    room.step()
    assert (room.stats.bodies, room.stats.awake) == (1, 1)
    assert room.stats.support_seconds > 0
    room.run(3)
    assert room.energy_account.friction == approx(25, rel=0.01)


def test_a_pair_rule_lets_two_bodies_through_each_other():
    world = World()
    a, b = world.add_many(Circle(1), position=[(0, 0), (3, 0)], velocity=[(6, 0), (0, 0)])
    world.set_pair_rule(a, b, carom.PairRule(ignore=True, seconds=2))
    world.run(1)
    assert (a.position, b.position) == (approx((6, 0)), (3, 0))
    assert world.pair_rule(a, b).seconds == approx(1)
    world.set_pair_rule(a, b, None)
    assert world.pair_rule(a, b) is None


def test_bodies_can_be_dragged_moved_and_blown_away():
    world = World()
    ball, lift = world.add(Circle(1), mass=2), world.add(Box((1, 1)), type="kinematic", position=(0, 9))
    world.grab(ball, (0, 0))
    world.drag(ball, (6, 0))
    lift.move_to((0, 12))
    world.run(1)
    world.release(ball)
    assert (ball.position, lift.position) == (approx((6, 0), abs=1e-3), approx((0, 12)))
    world.explode((0, 0), 10, 8)
    assert ball.velocity == approx((2, 0), abs=0.01)


def test_a_removed_body_is_named_by_the_event_of_its_leaving():
    world = World()
    gate = world.add(Circle(2), type="static", sensor=True)
    world.add(Circle(0.1), data={"score": 3})
    world.step()
    world.remove(world.events[0].b)
    world.step()
    [event] = world.events
    assert (event.type, event.a, event.b.data) == ("leave", gate, {"score": 3})
    assert world.event_table[["a", "b"]].tolist() == [(0, -2)]


def test_queries_find_what_geometry_says(room, ball):
    post = room.add(Box((1, 1)), type="static", position=(8, 8), layers=2)
    assert room.bodies_at((5, 8)) == room.overlapping(Circle(1), (4, 8)) == (ball,)
    assert room.bodies_in((0, 7), (9, 9)) == room.bodies_in_view((0, 7), (9, 9)) == (ball, post)
    assert room.cast_ray((1, 8), (10, 0)) == (ball, 0, (4.5, 8), (-1, 0), approx(0.35))
    assert [hit.body for hit in room.cast_ray_all((1, 8), (10, 0))] == [ball, post, None]
    assert room.cast_ray((1, 8), (10, 0), exclude=ball).body is room.cast_ray((1, 8), (10, 0), mask=2).body is post
    assert room.cast_ray((1, 8), (10, 0), exclude=room.bodies, walls=False) is None
    assert room.cast_shape(Circle(0.5), (1, 8), (10, 0)).fraction == approx(0.3, abs=1e-3)
    assert room.nearest((5, 5), 9).distance == ball.nearest((5, 5)).distance == approx(2.5)
    assert ball.nearest(post).distance == approx(2)
    assert ball.world_point(ball.local_point((1, 2))) == (1, 2)


def test_a_character_walks_along_the_floor_and_stops_at_the_wall(room):
    hero, feet = room.add(Circle(0.5), type="kinematic", position=(5, 0.6)), carom.Character((0, 1))
    assert room.move_and_slide(Circle(0.5), (2, 1), (3, -3), feet, exclude=hero).position == approx((5, 0.5), abs=0.01)
    for _ in range(120):
        slide = room.move_character(hero, (5, -1), feet)
        room.step()
    assert (hero.position, slide.ground.normal) == (approx((9.5, 0.5), abs=0.01), (0, 1))


def test_a_vector_is_a_tuple_with_the_arithmetic_of_vectors():
    v = Vec2(3, 4)
    assert (v + (1, 1), (1, 1) - v, 2 * v, v / 2, -v) == ((4, 5), (-2, -3), (6, 8), (1.5, 2), (-3, -4))  # noqa: RUF005
    assert (v.length, v.dot((1, 0)), v.cross((1, 0)), v.normalized()) == (5, 3, -4, (0.6, 0.8))
    assert v.rotated(math.pi / 2) == approx(v.perp())
    assert (v - np.array([(1, 1), (2, 2)])).tolist() == [[2, 3], [1, 2]]
    for mistake in (lambda: v + 1), (lambda: 1 + v), (lambda: v * v), (lambda: v + (1, 2, 3)):  # noqa: RUF005
        with pytest.raises(TypeError):
            mistake()


def test_things_say_what_they_are(room, ball):
    hinge = room.add_joint("hinge", ball, anchor=(5, 9))
    assert repr(room) == "<World bodies=1 joints=1 time=0>"
    assert repr(hinge) == "<Joint hinge of <Body 'ball' dynamic circle at (5, 8)> to the world>"
    room.remove(ball, hinge)
    assert (repr(ball), repr(hinge), ball in room) == ("<Body removed>", "<Joint removed>", False)

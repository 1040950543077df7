"""Arrays give what the same calls give one body at a time."""

import io

import numpy as np
import pandas as pd
import pytest

from carom import Bodies, Box, CaromError, Circle, Polygon, World


def test_100000_bodies_come_from_arrays_with_their_bits():
    random = np.random.default_rng(0)
    positions, radii = random.uniform(-1e4, 1e4, (100_000, 2)), random.uniform(0.1, 1, 100_000)
    velocities = random.normal(size=(2, 100_000)).astype(np.float32).T
    world = World()
    balls = world.add_many(Circle(radii), position=positions, velocity=velocities, mass=2)
    assert balls == world.bodies
    assert (world.positions == positions).all()
    assert (world.velocities == velocities).all()
    assert (balls.get("radius") == radii).all()
    assert (world.masses == 2).all()


def test_a_world_s_rows_follow_its_bodies_as_they_come_go_and_sleep():
    random = np.random.default_rng(0)
    world = World(gravity=(0, -9.8), bounds=((0, 0), (40, 10)))
    assert (world.positions.shape, world.angles.shape) == ((0, 2), (0,))
    shapes = [Circle(0.3), Polygon([(0, 0), (0.6, 0), (0, 0.5)])]
    for turn in range(300):
        if turn % 100 < 50:
            kind = "static" if turn % 7 == 0 else "dynamic"
            world.add(shapes[turn % 2], position=random.uniform(1, (39, 9)), type=kind)
        elif len(world.bodies) > 1:
            world.remove(world.bodies[random.integers(len(world.bodies))])
        world.step(turn % 3 * 20)
        for array, name in {
            "positions": "position",
            "angles": "angle",
            "velocities": "velocity",
            "masses": "mass",
        }.items():
            np.testing.assert_equal(getattr(world, array), np.array([getattr(body, name) for body in world.bodies]))


def test_any_field_may_have_an_entry_for_each_body():
    sizes, outlines = [(1, 2), (2, 1)], [[(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 0), (1, 1), (0, 1)]]
    fields = {
        "position": pd.DataFrame({"x": [0, 9], "y": [1, 2]}).to_numpy(),
        "mass": pd.Series([1, 2]),
        "type": ["static", "dynamic"],
        "name": np.array(["a", '"b"']),
        "sensor": np.array([True, False]),
        "friction": [None, 0.5],
        "layers": np.array([1, 2**32 - 1]),
        "user": [2**63 + 1, 7],
    }
    many, single = World(), World()
    added = many.add_many([Box(sizes), Polygon(outlines)], data=["x", "y"], velocity=(0, 0), **fields)
    for row in range(2):
        single.add([Box(sizes[row]), Polygon(outlines[row])], **{name: it[row] for name, it in fields.items()})
    assert many.to_json() == single.to_json()
    assert [body.data for body in added] == ["x", "y"]


def test_a_fill_and_an_empty_array_add_their_counts(room):
    assert room.add_many(Circle(0.1), position=np.empty((0, 2))).positions.shape == room.positions.shape == (0, 2)
    assert len(room.add_many(Circle(0.1), fill={"count": 50, "seed": 1})) == 50


@pytest.mark.parametrize(
    ("array", "one", "width"),
    [
        ("positions", "position", 2),
        ("angles", "angle", 1),
        ("velocities", "velocity", 2),
        ("angular_velocities", "angular_velocity", 1),
        ("forces", "force", 2),
        ("torques", "torque", 1),
        ("apply_forces", "apply_force", 2),
        ("apply_torques", "apply_torque", 1),
        ("apply_impulses", "apply_impulse", 2),
    ],
)
def test_setting_an_array_is_setting_each_body(array, one, width):
    many, single = World.load("bouncing"), World.load("bouncing")
    values = np.random.default_rng(1).uniform(100, 600, (len(many.bodies), width)).squeeze()

    def give(owner, name, value):
        return getattr(owner, name)(value) if name.startswith("apply") else setattr(owner, name, value)

    give(many, array, values)
    for body, value in zip(single.bodies, values, strict=True):
        give(body, one, value)
    assert many.to_json() == single.to_json() != World.load("bouncing").to_json()
    assert array.startswith("apply") or (getattr(many, array) == values).all()


def test_a_group_is_chosen_by_a_slice_a_mask_or_places():
    world = World()
    balls = world.add_many(Circle(0.1), position=[(x, 0) for x in range(5)])
    assert balls[1::2] == balls[[1, 3]] == balls[world.positions[:, 0] % 2 == 1] == Bodies([balls[1], balls[-2]])
    balls[1::2].velocities += (0, 2)
    assert world.velocities[:, 1].tolist() == [0, 2, 0, 2, 0]
    world.remove(balls[0])
    assert world.positions[:, 0].tolist() == [1, 2, 3, 4]


def test_many_rays_are_each_ray():
    world = World.load("galton")
    middle = np.mean([world.bounds.min, world.bounds.max], axis=0)
    ways = np.random.default_rng(2).normal(size=(25_000, 2)) * middle / 3
    hits = pd.DataFrame(world.cast_rays(middle, ways))
    assert 0 < hits.hit.sum() < len(ways)
    for way, row in list(zip(ways, hits.itertuples(), strict=True))[::97]:
        if hit := world.cast_ray(middle, way):
            body = world.bodies[row.body] if row.body >= 0 else None
            assert (body, (row.x, row.y), (row.normal_x, row.normal_y), row.fraction) == (hit.body, *hit[2:])
        else:
            assert (row.hit, row.fraction, row.x) == (False, 1, middle[0] + way[0])


def test_pandas_takes_the_events():
    world = World.load("bouncing")
    world.step(300)
    table = pd.DataFrame(world.event_table)
    assert len(table) > 10
    for row, event in zip(table.itertuples(), world.events, strict=True):
        assert (row.type, row.time, row.x, row.impulse) == (event.type, event.time, event.point.x, event.impulse)
        assert (world.bodies[row.a], None if row.b == -1 else world.bodies[row.b]) == (event.a, event.b)


def test_a_trace_has_the_rows_of_the_program_s(program):
    world = World.load("bouncing")
    trace = world.trace(100 * world.dt, every=7)
    text = program("run", "bouncing", "--steps", 100, "--every", 7, "--trace", "-")
    expected = pd.read_csv(io.BytesIO(text)).drop(columns="name")
    pd.testing.assert_frame_equal(pd.DataFrame(trace.table), expected, check_dtype=False, check_exact=True)
    straight = World.load("bouncing")
    straight.step(100)
    assert (world.hash, trace.events.tolist()) == (straight.hash, straight.event_table.tolist())


def test_a_prediction_is_the_parabola_and_leaves_the_world(room, ball):
    room.add(Circle(1), position=(1, 1))
    before, path = room.to_json(), room.predict(1, [ball])
    assert room.to_json() == before
    assert path.positions[:, 0, 1] == pytest.approx(8 - 5 * path.times**2)
    assert (path.positions == room.trace(1, [ball]).positions).all()


@pytest.mark.parametrize("data", ["ab", {"kind": "coin", "score": 10}, 7])
def test_data_that_is_no_list_is_shared(room, data):
    bodies = room.add_many(Circle(0.1), position=[(1, 1), (2, 1)], data=data)
    bodies += room.add_many(Circle(0.1), fill={"count": 3}, data=data)
    assert [body.data is data for body in bodies] == [True] * 5


def test_any_number_is_set_for_all_or_for_none(room):
    bodies = room.add_many(Circle(0.1), position=[(1, 1), (2, 1)])
    bodies.set("radius", [0.2, 0.3])
    room.masses = 4
    assert [(body.radius, body.mass) for body in bodies] == [(0.2, 4), (0.3, 4)]
    room.add(Box((1, 1)), position=(5, 5))
    before = room.to_json()
    for name, message in ("radius", r"radius\[2\]"), ("sleeping", "can't be set"):
        with pytest.raises(CaromError, match=message):
            room.bodies.set(name, 0.4)
    assert room.to_json() == before


def test_a_column_of_pandas_chooses_bodies_and_a_row_is_a_vector(room):
    table = pd.DataFrame({"x": [1.0, 2, 3], "y": [4.0, 5, 6]}, index=[7, 8, 9])
    bodies = room.add_many(Circle(0.1), position=table)
    assert bodies[table.x > 1] == bodies[np.where(table.x > 1)] == bodies[pd.Series([1, 2])] == bodies[1:]
    bodies[0].position, bodies[0].velocity = table.loc[9], pd.Series([1, 2], index=[1, 0])
    assert (bodies[0].position, bodies[0].velocity) == ((3, 6), (1, 2))
    with pytest.raises(CaromError, match=r"put list\(\) around it"):
        room.add(Polygon(zip(table.x, table.y, strict=True)))

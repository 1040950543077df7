"""A wrong call names its cause and changes nothing, and nothing brings the interpreter down."""

import contextlib
import inspect
import math
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
import warnings

import numpy as np
import pytest

import carom
from carom import Box, CaromError, Circle, World

MISTAKES = [
    ("w.add(Circle(-1))", "not_positive", "shape.radius"),
    ("w.add([Circle(1), Box((1, 'x'))])", "wrong_type", "shapes[1].size[1]"),
    ("w.add(Circle(1), restitution=2)", "out_of_range", "restitution"),
    ("w.add(Circle(1), positon=(1, 1))", "unknown_field", "positon"),
    ("w.add(Circle(1), mass=nan)", "non_finite_number", "mass"),
    ("w.add(Circle(1), mass=object())", "wrong_type", "mass"),
    ("w.add(Circle(1), name='ball')", "name_taken", "name"),
    ("w.add(Circle(1), fill={'count': 2})", "many_bodies", "fill"),
    ("w.add_many(Circle([1, 1, -1]), position=(5, 1))", "not_positive", "bodies[2].shape.radius"),
    ("w.add_many(Circle(1), mass=np.array([1, -inf]))", "non_finite_number", "bodies[1].mass"),
    ("w.add_many(Circle(1), mass=[1, 2], angle=[1])", "wrong_shape", "angle"),
    ("w.add_many(Circle(1), position=np.ones((2, 3)))", "not_two_numbers", "bodies[0].position"),
    ("w.add_many(Circle(1), mass=np.broadcast_to(1.0, 10**10))", "too_many", "mass"),
    ("w.add_joint('hinge', ball)", "missing_field", None),
    ("w.add_joint('hinge', ball, stranger, anchor=(0, 0))", "foreign_handle", "b"),
    ("w.add_joint('hinge', 'ball', anchor=(0, 0))", "wrong_value", "a"),
    ("w.remove(ball, stranger)", "foreign_handle", "this body"),
    ("w.remove(ball, gone)", "dead_body", None),
    ("w.step(1 / 60)", "wrong_value", "steps"),
    ("w.step(-1)", "wrong_value", "steps"),
    ("w.run(inf)", "not_finite", "seconds"),
    ("w.trace(1e9)", "trace_too_long", "seconds"),
    ("w.title = 3", "wrong_type", "title"),
    ("w.gravity = 9.8", "wrong_value", "gravity"),
    ("w.bounds = ((5, 5), (0, 0))", "inside_out_bounds", "bounds"),
    ("w.record = ['hit']", "unknown_keyword", "record[0]"),
    ("w.velocities = [(1, 1), (nan, 0), (0, 0)]", "not_finite", "velocities[1]"),
    ("w.velocities = (1, 1)", "static_body_moves", "velocities[2]"),
    ("w.positions = np.zeros((2, 3))", "wrong_shape", "positions"),
    ("w.angles = 'up'", "wrong_value", "angles"),
    ("w.apply_impulses([(1, 1), (inf, 0), (0, 0)])", "not_finite", "impulses[1]"),
    ("w.cast_rays((0, 0), [(1, 0), (nan, 0)])", "not_finite", "rays[1]"),
    ("w.cast_ray((0, 0), (1, 0), exclude=stranger)", "foreign_handle", "exclude"),
    ("w.cast_ray((0, 0), (1, 0), sensor=True)", "wrong_value", "sensor"),
    ("w.remove(None)", "wrong_value", "items"),
    ("w.restore(stranger.world.snapshot())", "foreign_handle", "snapshot"),
    ("w.to_image(100_000)", "wrong_value", "width"),
    ("w.to_image(16_000, 16_000)", "picture_too_large", None),
    ("ball.velocity = (1, 2, 3)", "wrong_value", "velocity"),
    ("ball.mass = 0", "not_positive", "mass"),
    ("ball.layers = -1", "wrong_value", "layers"),
    ("ball.apply_force((nan, 0))", "not_finite", "force"),
    ("carom.Body(1, 2)", "wrong_value", None),
]


@pytest.mark.parametrize(("call", "code", "field"), MISTAKES)
def test_a_wrong_call_names_its_cause_and_changes_nothing(room, ball, call, code, field):
    room.add(Box((1, 1)), position=(2, 0.5))
    room.add(Box((1, 1)), position=(8, 0.5), type="static")
    gone = room.add(Circle(1), position=(8, 8))
    room.remove(gone)
    room.run(4)
    before = room.to_json()
    names = {
        "w": room,
        "ball": ball,
        "gone": gone,
        "stranger": World().add(Circle(1)),
        "nan": math.nan,
        "inf": math.inf,
    }
    with pytest.raises(CaromError) as caught:
        exec(call, globals() | names)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.field) == (code, field)
    assert (field or "") in str(error)
    assert room.to_json() == before


def test_a_misspelt_name_is_refused(room, ball):
    with pytest.raises(TypeError, match='did you mean "gravity"'):
        World(gravty=(0, 1))
    for item, name in (room, "gravty"), (ball, "velocty"), (ball, "sleeping"):
        with pytest.raises(AttributeError, match=name):
            setattr(item, name, 1)


def test_a_mistake_in_a_file_has_its_line_and_column(tmp_path):
    path = tmp_path / "scene.json"
    path.write_text('{\n  "dt": -1 }')
    with pytest.raises(carom.SceneError, match=r"scene\.json: line 2, column 9: dt") as caught:
        World.load(path)
    assert (caught.value.line, caught.value.column, caught.value.values["value"]) == (2, 9, -1)
    with pytest.raises(FileNotFoundError, match="did you mean the built-in 'bouncing'"):
        World.load("bouncng")


def test_the_guide_lists_every_code_of_the_package(root):
    sources = [*(root / "python/carom").rglob("*.py"), *(root / "crates/carom-python/src").rglob("*.rs")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    codes = re.findall(r'Fault::new\(\s*"(\w+)"', text) + re.findall(r'refusal\(.*?[,(]\s*"([a-z]+_[a-z_]+)"', text)
    manual = "".join((root / "docs" / page).read_text(encoding="utf-8") for page in ("python.md", "errors.md"))
    assert len(codes) > 10
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def public(item):
    return [name for name in dir(item) if not name.startswith("_")]


def test_every_property_of_what_was_removed_raises(room, ball):
    items = ball, room.add_joint("hinge", ball, anchor=(5, 9)), room.add_soft_body("skin", Circle(1), position=(2, 2))
    room.remove(items)
    room.add(Circle(1), position=(5, 5))
    for item in items:
        for name in set(public(item)) - {"world", "data", "removed"}:
            if not inspect.isfunction(getattr(type(item), name)):
                with pytest.raises(carom.RemovedError):
                    getattr(item, name)


@pytest.mark.parametrize("seed", range(4))
def test_any_call_with_any_values_works_or_raises_an_ordinary_exception(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    world, choose = World.load("car"), random.Random(seed).choice
    world.add_soft_body("skin", Circle(0.5), position=world.bodies[-1].position)
    batch = carom.Batch(world, 2, actions=[(world.bodies[-1], "apply_force")], observations=[(world, "time")])
    things = [world] * 4 + [batch, world.bodies, *world.bodies[-3:], *world.joints[:2], *world.soft_bodies]
    values = [
        *things, None, True, 0, 1, -1, 0.5, 1e300, 10**30, math.nan, "", "position", "\ud800", b"x", (), (0, 1), (1, 2),
        (1e15, -1e15), (math.inf, 0), [[1, 2]], {}, object(), np.zeros((0, 2)), np.ones((2, 2))[::-1], np.array(["a"]),
        Circle(1), Box((1, 1)), carom.Character((0, 1)), carom.Motor(1), World().add(Circle(1)), world.snapshot(),
    ]  # fmt: skip
    worked = 0
    for _ in range(3000):
        thing = choose(things)
        name = choose(
            [it for it in public(thing) if it not in ("world", "dt", "threads", "plot", "animate", "to_image")]
        )
        with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
            if callable(getattr(type(thing), name)):
                getattr(thing, name)(*(choose(values) for _ in range(choose(range(4)))))
            else:
                setattr(thing, name, choose(values))
            worked += 1
    world.step()
    assert worked > 100
    assert np.isfinite(world.positions).all()


def test_an_array_outlives_its_world_and_is_its_own():
    world = World.load("pit")
    positions = world.positions
    kept = positions.copy()
    world.add_many(Circle(0.1), position=np.full((5000, 2), kept[0]))
    world.remove(world.bodies)
    del world
    assert (positions == kept).all()


LONG_CALLS = [
    "world.step(10**9)",
    "world.run(100_000)",
    "world.trace(50_000, world.bodies[:1])",
    "world.animate(3000, width=64)",
    "carom.World.load('stars').render('never.png', 10**7)",
    "carom.Batch(world, 4).step(steps=10**9)",
]


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call, tmp_path):
    script = f"""if True:
        import carom, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        world = carom.World.load("gas")
        threading.Timer(0.3, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
        try:
            {call}
        except KeyboardInterrupt:
            straight = carom.World.load("gas")
            straight.step(world.steps)
            print(world.hash == straight.hash)
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == ("True\n", "", [])


def test_another_thread_can_use_a_world_in_the_middle_of_a_long_step():
    world, seen = World.load("gas"), []
    stepper = threading.Thread(target=world.step, args=(20_000,))
    stepper.start()
    while stepper.is_alive():
        seen.append(world.steps)
        # It takes less and less time as it empties.
        world.remove(world.bodies[:20])
    assert any(0 < steps < 20_000 for steps in seen)
    assert world.steps == 20_000


def test_a_value_may_use_the_world_while_it_is_being_read(room, ball):
    class Meddler:
        def __float__(self):
            room.remove(ball)
            return 1.0

    with pytest.raises(carom.RemovedError):
        ball.angle = Meddler()


def test_too_many_events_are_refused_and_not_cut_short():
    world = World(bounds=((0, 0), (3, 3000)), dt=1)
    world.add_many(Circle(1), position=[(1.5, 3 * row + 1.5) for row in range(1000)], velocity=(2, 0), restitution=1)
    world.step(1001)
    with pytest.raises(CaromError, match="more than 2000000 events"):
        world.events  # noqa: B018
    world.step()
    assert len(world.event_table) == 2 * 1000

"""Scenes, pickles, copies and snapshots all carry on with the same bits."""

import copy
import gc
import json
import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom
from carom import Circle, World


def test_the_built_in_scenes_are_the_program_s(root):
    assert carom.scenes() == (root / "scenes/index.txt").read_text().split()


@pytest.mark.parametrize("name", carom.scenes())
def test_a_built_in_scene_has_the_native_program_s_hash(name, root, program):
    world = World.load(name)
    assert world.hash == World.load(root / f"scenes/{name}.json").hash
    for steps in 0, 120:
        world.step(steps)
        assert world.hash == json.loads(program("run", name, "--steps", steps, "--json"))["hash"]
    world.threads = 2
    world.step(1080)
    assert f"{name} 1200 {world.hash}" in (root / "crates/carom-checks/golden.txt").read_text()


WAYS = {"pickle": lambda it: pickle.loads(pickle.dumps(it)), "deepcopy": copy.deepcopy, "copy": copy.copy}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["pyramid", "ragdoll", "jelly", "pond", "break"])
def test_a_duplicate_carries_on_bit_for_bit_even_from_the_middle_of_a_frame(name, way):
    world = World.load(name)
    world.step(40)
    *_, removed, held, pushed = (body for body in world.bodies if body.type == "dynamic")
    world.remove(removed)
    world.grab(held, held.position)
    world.drag(held, held.position * 0.9)
    world.advance(1.6 * world.dt)
    pushed.apply_force((pushed.mass, 0))
    twin = WAYS[way](world)
    for each in world, twin:
        assert each.advance(0.5 * world.dt) == 1
        each.step(60)
    assert (twin.hash, twin.time, twin.title, twin.view) == (world.hash, world.time, world.title, world.view)


@pytest.mark.parametrize("way", ["pickle", "deepcopy"])
@pytest.mark.parametrize("order", [1, -1])
def test_handles_come_along_with_their_world(room, way, order):
    gone, ball, other = room.add_many(Circle(0.5), position=[(1, 1), (3, 3), (5, 5)])
    rod = room.add_joint("rod", ball, other, anchor_a=(3, 3), anchor_b=(5, 5))
    ball.data = {"friend": other}
    room.remove(gone)
    world, ball, rod, gone, group = WAYS[way]((room, ball, rod, gone, room.bodies)[::order])[::order]
    assert world is not room
    assert world.bodies == group == (ball, ball.data["friend"]) == (rod.a, rod.b)
    assert (ball.world, ball.position, gone.removed, group.positions.tolist()) == (
        world,
        (3, 3),
        True,
        [[3, 3], [5, 5]],
    )


class Game(World):
    def __init__(self):
        super().__init__(gravity=(0, -1))
        self.score = 3


@pytest.mark.parametrize("way", WAYS)
def test_a_subclass_keeps_its_own_attributes(way):
    twin = WAYS[way](Game())
    assert (type(twin), twin.score, twin.gravity) == (Game, 3, (0, -1))


def test_a_restore_revives_what_was_removed_and_never_mistakes_a_later_body(room, ball):
    start, both = room.snapshot(), room.bodies
    later, passing = room.add(Circle(1), position=(2, 2)), room.add(Circle(1), position=(8, 2))
    room.remove(ball, passing)
    room.step(30)
    end, hash_at_end = room.snapshot(), room.hash
    room.restore(start)
    room.add_many(Circle(1), position=[(2, 2), (8, 2)])
    assert (ball.position, both.positions.tolist(), later.removed, passing.removed) == ((5, 8), [[5, 8]], True, True)
    room.restore(end)
    assert (room.bodies, room.hash, ball.removed) == ((later,), hash_at_end, True)


def test_a_saved_file_goes_on_in_the_program(tmp_path, program):
    world, path = World.load("drum"), tmp_path / "鼓.json"
    world.step(50)
    world.save(path)
    world.step(50)
    assert json.loads(program("run", path, "--steps", 50, "--json"))["hash"] == world.hash
    assert "cache" not in json.loads(world.to_json(cache=False))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_opens_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "scene.json"
    path.write_text('// Mine\r\n{"title": "球", "gravity": [0, 2],}', encoding=encoding)
    assert (World.load(path).title, World.load(str(path)).gravity) == ("球", (0, 2))


def test_a_failed_write_leaves_the_old_file(room, tmp_path):
    path = tmp_path / "old.gif"
    path.write_text("old")
    with pytest.raises(carom.CaromError):
        room.render(path, fps=0)
    with pytest.raises(FileNotFoundError, match="missing"):
        room.save(tmp_path / "missing/new.json")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_world_lets_go_of_what_has_left_it():
    world = World()
    anchor, watched = world.add(Circle(1)), []
    for _ in range(200):
        ball = world.add(Circle(1), position=(5, 0))
        watched += weakref.ref(ball), weakref.ref(world.add_joint("weld", ball, anchor, anchor=(0, 0)))
        world.remove(ball)
        world.step()
    assert sum(it() is not None for it in watched) < 10
    watched = weakref.ref(world)
    del world, anchor, ball
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize("way", ["pickle", "deepcopy"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_snapshot_comes_along_with_its_world(room, ball, way, order):
    room.step(20)
    moment, straight = room.snapshot(), room.copy()
    room.remove(ball)
    room.add(Circle(1), position=(2, 2))
    world, moment, ball = WAYS[way]((room, moment, ball)[::order])[::order]
    assert ball.removed
    world.restore(moment)
    for each in world, straight:
        each.step(90)
    assert (world.bodies, world.hash) == ((ball,), straight.hash)


def test_a_world_is_duplicated_whole_while_another_thread_changes_it(room, ball):
    room.add_many(Circle(0.1), fill={"count": 100})
    done, moments = threading.Event(), []

    def churn():
        while not done.is_set():
            passing = room.add(Circle(0.1), position=(5, 9.8))
            room.add_joint("weld", passing, anchor=(5, 9.8), break_force=1e-6)
            room.step()
            room.remove(passing)

    with ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        try:
            for _ in range(100):
                for way in "pickle", "deepcopy":
                    own, twin = WAYS[way]((ball, room))
                    assert own is twin.bodies[0] is twin.find("ball")
                assert room.predict(0.02).positions.shape[1] in (101, 102)
                moments.append(room.snapshot())
        finally:
            done.set()
    churning.result()
    for moment in moments:
        room.restore(moment)
        assert room.bodies[0] is ball


@pytest.mark.parametrize("name", carom.scenes())
def test_a_body_s_definition_makes_another_like_it(name):
    world = World.load(name)
    world.step(5)
    for body in world.bodies[:: len(world.bodies) // 20 + 1]:
        twin = World(table=world.table).add(**body.definition)
        assert (twin.shapes, twin.name, twin.type, twin.fluid) == (body.shapes, body.name, body.type, body.fluid)
        assert (*twin.position, *twin.velocity, twin.mass) == pytest.approx((*body.position, *body.velocity, body.mass))

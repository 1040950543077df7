"""A batch is its worlds, each stepped alone."""

import copy
import gc
import multiprocessing
import os
import pickle

import numpy as np
import pytest

import carom
from carom import Batch, Box, CaromError, Circle, Rangefinder, World


@pytest.fixture
def hinge(room, ball):
    door = room.add(Box((3, 0.2)), position=(5, 4))
    return room.add_joint("hinge", door, anchor=(3.5, 4), motor=carom.Motor(0, 200), break_force=400)


def make(room, ball, hinge, count, **options):
    actions = [(ball, "apply_force"), (hinge, "motor_speed")]
    observations = [(ball, "position"), (hinge, "travel"), (room, "time"), Rangefinder(ball, (0, -10), turns=False)]
    return Batch(room, count, actions=actions, observations=observations, **options)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_each_world_has_the_bits_that_it_would_alone(room, ball, hinge, threads):
    batch, actions = make(room, ball, hinge, 37, threads=threads), np.random.default_rng(0).normal(size=(4, 37, 3))
    for row in actions:
        observations = batch.step(row, steps=25)
    assert (observations == batch.observe()).all(where=~np.isnan(observations))
    for place in 0, 17, 36:
        alone = room.copy()
        [own_ball, _], [own_hinge], events = alone.bodies, alone.joints, []
        for step, action in enumerate(actions[:, place].repeat(25, axis=0)):
            own_ball.apply_force(action[:2])
            if not own_hinge.removed:
                own_hinge.motor_speed = action[2]
            alone.step()
            events += alone.event_table.tolist() if step >= 75 else []
        ray = alone.cast_ray(own_ball.position, (0, -10), exclude=own_ball)
        travel = np.nan if own_hinge.removed else own_hinge.travel
        np.testing.assert_array_equal(observations[place], [*own_ball.position, travel, alone.time, ray.fraction])
        assert batch[place].hash == alone.hash
        assert [row[1:] for row in batch.event_table.tolist() if row[0] == place] == events
    assert room.steps == 0


@pytest.mark.parametrize("which", [[1, 3], np.arange(4) % 2 == 1, slice(1, None, 2)])
def test_any_subset_is_reset_or_set(room, ball, hinge, which):
    batch = make(room, ball, hinge, 4)
    batch.step(steps=30)
    assert batch.reset(which)[:, :4].tolist() == [[5, 8, 0, 0]] * 2
    batch.set(ball, "velocity", [(1, 0), (2, 0)], which)
    batch.set(room, "gravity", (0, 0), which)
    assert batch.step(steps=6)[:, 3] == pytest.approx([0.6, 0.1, 0.6, 0.1])
    assert batch.get(ball, "position", which) == pytest.approx(np.array([(5.1, 8), (5.2, 8)]))


def test_worlds_may_differ_and_be_replaced():
    worlds = [World(gravity=(0, -pull)) for pull in (1, 2, 3)]
    balls = [world.add(Circle(1)) for world in worlds]
    batch = Batch(worlds[:2], 4, observations=[(balls[0], "velocity")])
    batch[-1] = worlds[2]
    for _ in range(2):
        assert batch.step(steps=60)[:, 1] == pytest.approx([-1, -2, -1, -3])
        batch.reset()
    with pytest.raises(CaromError, match="as many bodies"):
        batch[0] = World()


def test_a_refused_action_leaves_every_world(room, ball, hinge):
    batch, actions = make(room, ball, hinge, 3), np.ones((3, 3))
    actions[2, 1] = np.nan
    for wrong, field in (actions, r"actions\[2\]: force"), (np.ones((2, 3)), r"the shape \(3, 3\)"):
        with pytest.raises(CaromError, match=field):
            batch.step(wrong)
    with pytest.raises(CaromError, match=r"values\[1\]: mass"):
        batch.set(ball, "mass", [5, -1, 5])
    assert {world.to_json() for world in batch} == {room.to_json()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (lambda ball: {"actions": [(ball, "sleeping")]}, "sleeping can't be set"),
        (lambda ball: {"observations": [(ball, "name")]}, "name can't be put in an array"),
        (lambda ball: {"observations": [(ball, "speed")]}, 'no property "speed"'),
        (lambda ball: {"observations": [(World().add(Circle(1)), "angle")]}, "not in the batch's first world"),
        (lambda ball: {"count": 10**9}, "count must be a whole number from 1 to 100000"),
    ],
)
def test_a_wrong_batch_is_refused(room, ball, options, message):
    with pytest.raises(CaromError, match=message):
        Batch(room, **options(ball))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_duplicate_carries_on_with_its_broken_joints(room, ball, hinge, duplicate):
    batch = make(room, ball, hinge, 2)
    batch.set(hinge, "break_force", 1e-3, [0])
    assert np.isnan(batch.step(steps=10)[:, 2]).tolist() == [True, False]
    twin = duplicate(batch)
    np.testing.assert_array_equal(twin.step((1, 2, 3), steps=20), batch.step((1, 2, 3), steps=20))
    np.testing.assert_array_equal(twin.reset(), batch.reset())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_step_what_its_parent_s_threads_did():
    worlds = [World.load("pit")]
    worlds[0].threads = 2
    batch = Batch(World.load("bouncing"), 64, threads=2)

    def work():
        batch.step()
        worlds[0].step(5)

    work()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: (work(), worlds.clear(), gc.collect()), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_world_that_refuses_what_the_first_takes_leaves_every_world():
    moving, fixed = World(), World()
    ball, _ = moving.add(Circle(1)), fixed.add(Circle(1), type="static")
    batch = Batch(moving, 2, actions=[(ball, "velocity")])
    batch.step((0, 0))
    batch[1] = fixed
    before = [world.to_json() for world in batch]
    with pytest.raises(CaromError, match=r"worlds\[1\].*static"):
        batch.step((1, 0))
    with pytest.raises(CaromError, match=r"values\[1\].*static"):
        batch.set(ball, "velocity", (1, 0))
    assert [world.to_json() for world in batch] == before

"""The environments keep Gymnasium's rules, and their tasks can be done."""

import copy
import itertools
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

import carom.envs

IDS = ["carom/Lander-v0", "carom/Walker-v0", "carom/PoolShot-v0"]


@pytest.mark.parametrize("name", IDS)
def test_it_passes_gymnasium_s_checker_with_no_warning(name):
    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", IDS)
def test_a_vector_of_one_is_gymnasium_s_own_vector_of_one(name):
    ours = gymnasium.make_vec(name, 1, max_episode_steps=7)
    theirs = gymnasium.make_vec(name, 1, vectorization_mode="sync", max_episode_steps=7)
    assert isinstance(ours, carom.envs.VectorEnv)
    np.testing.assert_array_equal(ours.reset(seed=3)[0], theirs.reset(seed=3)[0])
    ours.action_space.seed(0)
    for _ in range(30):
        actions = ours.action_space.sample()
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))


@pytest.mark.parametrize("name", IDS)
def test_a_vector_is_the_same_on_any_threads_and_in_a_copy(name):
    one, two = (gymnasium.make_vec(name, 16, threads=threads, render_mode="rgb_array") for threads in (1, 2))
    one.action_space.seed(0)
    for each in one, two:
        each.reset(seed=1)
    endings = 0
    for step in range(20 if "Pool" in name else 300):
        two = copy.deepcopy(two) if step == 5 else two
        actions = one.action_space.sample()
        result = one.step(actions)
        np.testing.assert_equal(result, two.step(actions))
        assert result[0] in one.observation_space
        endings += result[2].sum()
    assert endings > 0
    assert len(one.render()) == 16
    mask = np.arange(16) < 3
    assert ((one.reset(options={"reset_mask": mask})[0] != result[0]).any(axis=1) == mask).all()


def test_a_wrong_action_is_refused():
    lander = gymnasium.make("carom/Lander-v0", disable_env_checker=True)
    lander.reset(seed=0)
    for action in [0, np.nan], [0, 0, 0], 1:
        with pytest.raises(carom.CaromError, match="actions must"):
            lander.step(action)


def first_episodes(name, policy, count=64):
    envs = gymnasium.make_vec(name, count)
    observations, returns, going = envs.reset(seed=0)[0], np.zeros(count), np.ones(count, bool)
    while going.any():
        observations, rewards, ended, cut_off, _ = envs.step(policy(observations))
        returns += rewards * going
        going &= ~(ended | cut_off)
    return returns


def test_a_pilot_who_steers_for_the_pad_solves_the_lander_and_one_who_falls_does_not():
    def pilot(observations):
        x, y, vx, vy, angle, spin = (observations[:, :6] * (5, 5, 5, 5, 1, 2)).T
        lean = np.clip(0.12 * x + 0.3 * vx, -0.4, 0.4)
        sinking = np.clip(0.5 * (y - 0.5 - abs(x).clip(1) + 1), -1, 2)
        return np.column_stack([-0.15 - 0.8 * (vy + sinking), 6 * (lean - angle) - 3 * spin])

    solved = gymnasium.spec(IDS[0]).reward_threshold
    assert first_episodes(IDS[0], pilot).mean() > solved
    assert first_episodes(IDS[0], lambda seen: np.tile((-1, 0), (len(seen), 1))).mean() < 0


def test_a_trot_solves_the_walker_and_standing_still_does_not():
    steps = itertools.count()

    def trot(observations):
        phases = 0.55 * next(steps) + np.array([0, np.pi, np.pi, 0])
        hips, knees = 0.15 + 0.65 * np.sin(phases), -0.16 - 0.11 * np.sin(phases + 0.56)
        return 4 * (np.column_stack([hips, knees]).ravel() - observations[:, 4:20:2])

    assert first_episodes(IDS[1], trot).mean() > gymnasium.spec(IDS[1]).reward_threshold
    assert abs(first_episodes(IDS[1], lambda seen: np.zeros((len(seen), 8)), count=4)).max() < 0.1


def test_aiming_through_a_ball_at_a_pocket_pots_far_more_than_chance():
    pockets = np.array([(x * 1.12, y * 0.56) for x in (-1, 0, 1) for y in (-1, 1)])

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)

    def player(observations):
        balls = observations.reshape(-1, 4, 3)
        cue, others = balls[:, :1, None, :2] * 1.12, balls[:, 1:, None, :2] * 1.12
        ways = unit(pockets - others)
        aims = unit(others - 2 * 0.0286 * ways - cue)
        ease = ((aims * ways).sum(axis=-1) + 1) * balls[:, 1:, 2:]
        best = aims.reshape(-1, 18, 2)[np.arange(len(balls)), ease.reshape(-1, 18).argmax(axis=1)]
        return np.column_stack([best, np.tile((-0.2, -0.3), (len(balls), 1))])

    random = np.random.default_rng(0)
    assert first_episodes(IDS[2], player).mean() > 2
    assert first_episodes(IDS[2], lambda seen: random.uniform(-1, 1, (len(seen), 4))).mean() < 0.5


def test_the_example_learns_and_shows_it(root, tmp_path):
    command = [sys.executable, root / "python/examples/learn_to_land.py", "--output", tmp_path]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    first, *_, last = (float(line.split(" of ")[1].split()[0]) for line in lines)
    assert first < 0 < gymnasium.spec(IDS[0]).reward_threshold < last
    with Image.open(tmp_path / "landing.gif") as film, Image.open(tmp_path / "learning.png") as curve:
        assert (film.n_frames > 20, curve.width) == (True, 600)


def test_a_vector_s_time_limit_may_be_changed_or_lifted():
    def cut_offs(limit):
        landers = gymnasium.make_vec("carom/Lander-v0", 1, max_episode_steps=limit)
        landers.reset(seed=0)
        return [landers.step([[0, 0]])[3].item() for _ in range(3)]

    assert (cut_offs(2), cut_offs(-1)) == ([False, True, False], [False] * 3)
    with pytest.raises(carom.CaromError, match="max_episode_steps"):
        cut_offs(-2)

"""Learns to land, by the cross-entropy method: try many policies, and draw the next ones around the best.

It writes `learning.png` and `landing.gif`, and needs the extras `carom[gymnasium,matplotlib]`.
"""

import argparse
import time
from pathlib import Path

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import carom
import carom.envs

Floats = NDArray[np.float64]

POLICIES, TRIALS, BEST = 128, 8, 16
# A policy is a matrix, from the observations and a constant to the two actions.
SHAPE = 2, 8 + 1


def act(policies: Floats, observations: Floats) -> NDArray[np.float32]:
    features = np.column_stack([observations, np.ones(len(observations))])
    actions: Floats = np.tanh(np.einsum("nij,nj->ni", policies, features))
    return actions.astype(np.float32)


def play(landers: gymnasium.vector.VectorEnv[Floats, NDArray[np.float32], Floats], policies: Floats) -> Floats:
    """One episode of each lander, with its own policy. Returns what each earned."""
    observations, _ = landers.reset()
    returns, flying = np.zeros(len(policies)), np.ones(len(policies), bool)
    while flying.any():
        observations, rewards, ended, cut_off, _ = landers.step(act(policies, observations))
        returns += rewards * flying
        flying &= np.logical_not(ended) & np.logical_not(cut_off)
    return returns


def learn(generations: int, seed: int) -> tuple[Floats, Floats]:
    """Returns the policy, and a row for each generation: the seconds so far, and the mean return of its policy."""
    random, start, curve = np.random.default_rng(seed), time.perf_counter(), []
    landers = gymnasium.make_vec("carom/Lander-v0", POLICIES * TRIALS)
    # The policy is judged on episodes that it doesn't learn from.
    judges = gymnasium.make_vec("carom/Lander-v0", 128)
    landers.reset(seed=seed)
    judges.reset(seed=seed + 1)
    mean, spread = np.zeros(SHAPE), np.full(SHAPE, 3.0)
    for generation in range(generations):
        policies = random.normal(mean, spread, (POLICIES, *SHAPE))
        scores = play(landers, policies.repeat(TRIALS, axis=0)).reshape(POLICIES, TRIALS).mean(axis=1)
        best = policies[scores.argsort()[-BEST:]]
        # Noise that fades keeps the search from closing in too soon.
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.6 * (1 - generation / generations)
        score = play(judges, np.broadcast_to(mean, (judges.num_envs, *SHAPE))).mean()
        curve.append((time.perf_counter() - start, score))
        print(f"generation {generation + 1}: a mean return of {score:.1f} after {curve[-1][0]:.0f} s")
    return mean, np.array(curve)


def plot(curve: Floats, path: Path) -> None:
    figure = Figure((6, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(*curve.T)
    axes.axhline(gymnasium.spec("carom/Lander-v0").reward_threshold or 0, color="gray", linestyle=":", label="solved")
    axes.set(xlabel="seconds of learning", ylabel="mean return of 128 new episodes", title="carom/Lander-v0")
    axes.legend(loc="lower right")
    figure.savefig(path)


def film(policy: Floats, path: Path) -> None:
    lander, animation = carom.envs.Env("Lander"), carom.Animation(width=480, fps=50)
    observation, _ = lander.reset(seed=0)
    for _frame in range(600):
        animation.add(lander.world())
        observation, _, ended, _, _ = lander.step(act(policy[None], observation[None].astype(float))[0])
        if ended:
            break
    animation.save(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=Path(), help="the folder for the pictures")
    arguments = parser.parse_args()
    learnt, progress = learn(arguments.generations, arguments.seed)
    plot(progress, arguments.output / "learning.png")
    film(learnt, arguments.output / "landing.gif")

"""`landers.py ENGINE COUNT` times the job's steps of so many landers on one core, with random actions and resets."""

import functools
import json
import sys

import gymnasium

from run import seconds


def main() -> None:
    job, (name, count) = json.load(sys.stdin), sys.argv[1:]
    if name == "carom":
        landers = gymnasium.make_vec("carom.envs:carom/Lander-v0", int(count), threads=1)
    else:
        landers = gymnasium.make_vec("LunarLander-v3", int(count), vectorization_mode="sync", continuous=True)
    landers.reset(seed=0)
    landers.action_space.seed(0)
    actions = [landers.action_space.sample() for _ in range(job["steps"])]
    json.dump({"step_seconds": [seconds(functools.partial(landers.step, action)) for action in actions]}, sys.stdout)


if __name__ == "__main__":
    main()

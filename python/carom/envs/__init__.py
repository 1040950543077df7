"""Environments for Gymnasium. Importing this registers them, and needs the extra `carom[gymnasium]`.

`gymnasium.make` gives one, and `gymnasium.make_vec` many on a `carom.Batch`.

- `carom/Lander-v0`: land softly on a pad, in a wind.
- `carom/Walker-v0`: walk on four legs over rolling ground.
- `carom/PoolShot-v0`: pot three balls, with one step for each shot.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("carom.envs needs the extra carom[gymnasium]")
    raise

from ._env import TASKS, Env, VectorEnv

__all__ = ["Env", "VectorEnv"]

for _name, _task in TASKS.items():
    gymnasium.register(
        f"carom/{_name}-v0",
        entry_point="carom.envs:Env",
        vector_entry_point="carom.envs:VectorEnv",
        max_episode_steps=_task.max_steps,
        reward_threshold=_task.solved,
        kwargs={"task": _name},
    )

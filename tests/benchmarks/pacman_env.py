"""A step of Pac-Man's Gymnasium environment against one of ale-py's, each with its observation."""

import ale_py
import gymnasium
import numpy as np

from tests.benchmarks.measure import cpu_seconds, report
from ticktape.rl import gym_env

STEPS = 500
ROUNDS = 15


def random_play(env):
    """Resets are part of the time, as they are in training."""
    actions = np.random.default_rng(1).integers(env.action_space.n, size=STEPS)

    def play():
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    def seconds():
        env.reset(seed=1)  # Given a seed, ale-py loads its ROM again, which is not timed.
        return cpu_seconds(play, repeats=1)

    return seconds


if __name__ == "__main__":
    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    for skip in (1, 4, 8):
        peer = gymnasium.make("ALE/MsPacman-v5", frameskip=skip).unwrapped
        both = random_play(peer), random_play(gym_env("pacman", step_ticks=skip))
        rounds = [[seconds() for seconds in both] for _ in range(ROUNDS)]
        ale_s, ours_s = map(min, zip(*rounds, strict=True))
        detail = f"{STEPS / ours_s:,.0f} steps/s against {STEPS / ale_s:,.0f}"
        what = f"pacman: Gymnasium step at frame skip {skip}, times ale-py"
        report(what, ale_s / ours_s, at_least=5, detail=detail)

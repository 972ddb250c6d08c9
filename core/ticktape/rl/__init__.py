"""Every game as a Gymnasium and a PettingZoo environment. This needs the `rl` extra."""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(
        'ticktape.rl needs the rl extra. In the checkout, run: pip install -e ".[rl]"'
    )

from ticktape.rl.one_agent import gym_env, register_games
from ticktape.rl.several_agents import pettingzoo_env

__all__ = ["gym_env", "pettingzoo_env"]

register_games()

"""Every game as a Gymnasium and a PettingZoo environment. This needs the `rl` extra."""

from importlib.util import find_spec

from ticktape.play.extras import how_to_install

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(f"ticktape.rl needs the rl extra. {how_to_install('rl')}")

from ticktape.rl.one_agent import gym_env, register_games
from ticktape.rl.several_agents import pettingzoo_env

__all__ = ["gym_env", "pettingzoo_env"]

register_games()

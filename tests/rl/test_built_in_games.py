"""What each built-in game's actions do, and what its observations say."""

import attrs
import numpy as np

from tests.rl.test_environments import inputs, play
from ticktape.games.lemmings import learning as lemmings
from ticktape.games.pacman import learning as pacman
from ticktape.games.set_puzzle import learning as set_puzzle
from ticktape.games.vatikan.cards import PACK
from ticktape.rl import gym_env


def allowed(env, info):
    return {env.action_names[number] for number in np.flatnonzero(info["action_mask"])}


def test_pacman_moves_one_cell_a_step():
    env = gym_env("pacman", {"mode": "still", "maze": ["######", "#P..G#", "#.####", "######"]})
    _, info = env.reset(seed=1)
    assert allowed(env, info) == {"wait", "down", "right"}
    seen, reward, _, _, info = play(env, "right")
    cells = [np.argwhere(plane).tolist() for plane in seen]
    assert (reward, allowed(env, info)) == (10, {"wait", "left", "right"})
    assert (cells[pacman.PACMAN], cells[pacman.AHEAD]) == ([[1, 2]], [[1, 3]])
    assert (cells[pacman.DOTS], cells[pacman.GHOSTS]) == ([[1, 3], [2, 1]], [[1, 4]])
    assert len(cells[pacman.WALLS]) == 19


def test_set_shows_the_cards_the_selection_and_what_was_found():
    env = gym_env("set", {"cards": ["0000", "1111", "2222", "0012", "0021"]})
    seen, info = env.reset(seed=1)
    assert len(allowed(env, info)) == 6
    assert list(np.flatnonzero(seen[3])) == [0, 3, 7, 11]
    assert list(np.flatnonzero(play(env, "slot_1")[0][:, set_puzzle.SELECTED])) == [1]
    seen, reward, *_ = play(env, "slot_0", "slot_2")
    assert reward > 0
    assert list(np.flatnonzero(seen[0, set_puzzle.FOUND_WITH :])) == [1, 2]


def vatikan(other_hand, stock):
    hands = [["4H", "5H", "9C", "9C"], other_hand]
    position = {"table": [["AH", "2H", "3H"]], "hands": hands, "opened": [True] * 2, "stock": stock}
    env = gym_env("vatikan", {"position": position})
    return env, *env.reset(seed=1)


def test_vatikan_lays_just_the_chosen_cards():
    env, seen, info = vatikan(["KS", "7D"], ["2C", "QD"])
    assert (allowed(env, info), seen[PACK.index("9C")]) == ({"draw", "4H", "5H", "9C"}, 2)
    assert allowed(env, play(env, "9C")[4]) == {"draw", "4H", "5H", "9C"}
    assert allowed(env, play(env, "9C", "4H")[4]) == {"draw", "lay", "5H"}
    assert allowed(env, play(env, "lay")[4]) == {"draw", "5H", "9C"}
    assert inputs(env)[3].table == (("AH", "2H", "3H", "4H"),)


def test_an_observation_holds_only_the_seats_view():
    _, one, _ = vatikan(["KS", "7D"], ["2C", "QD"])
    _, other, _ = vatikan(["2C", "QD"], ["KS", "7D"])
    assert np.array_equal(one, other)
    shown = []
    game = gym_env("vatikan").game
    spy = attrs.evolve(game.learning, observe=lambda view, seat: shown.append(view) or np.zeros(2))
    env = gym_env(attrs.evolve(game, learning=spy))
    env.reset(seed=1)
    play(env, "draw")
    assert {card for view in shown for card in (*view.hands[1], *view.stock)} == {"??"}


def test_lemmings_are_seen_from_above_and_run_from_the_lava():
    env = gym_env("lemmings", {"flock": 8})
    first, info = env.reset(seed=1)
    assert first[lemmings.FLOCK].sum() == 1
    assert "open" not in allowed(env, info)
    seen = play(env, "tight", "forward", "forward", *["forward_left"] * 6)[0]
    columns = [np.argwhere(one[lemmings.FLOCK])[:, 1].mean() for one in (first, seen)]
    assert columns[1] < columns[0] - 1
    assert list(seen[lemmings.STATUS, 4:6, 0]) == [1, 0]
    assert len([event for event in inputs(env) if hasattr(event, "x")]) == 2

"""A few games. tests/benchmarks/pacman_bot.py plays a hundred seeds of each."""

import pytest

from tests.games.pacman.playing import begin, play
from ticktape.engine import KeyDown, Status
from ticktape.games.pacman import GAME
from ticktape.play.launch import Launch
from ticktape.play.simulate import bot_steps


def played(seed, limit_s=600, **settings):
    steps = bot_steps(Launch(GAME, settings, seed).header(), GAME.bot(), limit_s)
    return [state for _, state in steps]


@pytest.mark.parametrize("mode", ["still", "chase"])
@pytest.mark.parametrize(("seed", "maze"), list(enumerate(["lantern", "harbour", "clover"])))
def test_it_wins(mode, seed, maze):
    last = played(seed, mode=mode, maze=maze)[-1]
    assert (last.status, last.score) == (Status.WON, 10 * last.stage.dots_laid + 200)


def test_it_eats_ghosts_and_clears_a_level_of_arcade():
    seen = played(1, limit_s=75, mode="arcade")
    moments = set(map(GAME.moment, seen, seen[1:]))
    assert moments >= {"Power pellet", "Ghost eaten", "Fruit appears", "Fruit eaten", "Level 2"}


def test_it_plays_alike_under_both_rules_since_it_only_taps():
    games = (Launch(GAME.under_rules(rules), {}, 1).header() for rules in (1, 2))
    one, other = ([event for event, _ in bot_steps(game, GAME.bot(), 15)] for game in games)
    assert one == other


def test_it_waits_for_the_fruit_without_walking_into_a_ghost():
    assert played(1, mode="still", maze=["#GP..G#"], fruit_after_s=5)[-1].status is Status.WON


def test_it_leaves_a_dot_that_would_be_its_last():
    state = begin("#" * 30, f"#G{' ' * 22}P.G  #".ljust(30, "#"), "#" * 24 + " #####", mode="chase")
    assert GAME.bot().move(state, 0)[0] != KeyDown("right")


def test_its_view_hides_where_the_fruit_will_fall():
    one, other = (begin("#P......#", seed=seed) for seed in (1, 2))
    assert play(one, 1800).food != play(other, 1800).food
    assert GAME.view(one, 0) == GAME.view(other, 0)

from collections import Counter
from pathlib import Path

import attrs
import pytest

from tests.games.lemmings.players import masher, play, shepherd
from tests.games.lemmings.worlds import start
from ticktape.games.lemmings import GAME, track
from ticktape.games.lemmings.campaign import LEVELS, stars
from ticktape.games.lemmings.lands import Land
from ticktape.replay.format import Expect
from ticktape.replay.log import Log

REPLAYS = Path(__file__).parents[3] / "replays" / "lemmings"


def test_each_land_has_six_levels_of_one_to_two_minutes():
    assert Counter(level.land for level in LEVELS) == dict.fromkeys(Land, 6)
    assert [level.number for level in LEVELS] == list(range(1, 19))
    assert all(60 <= level.par_s <= 120 for level in LEVELS)


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_there_is_a_three_star_log_of_the_level_as_it_is_now(level):
    """The conformance suite re-runs it, and holds it to its expectation."""
    log = Log.load(REPLAYS / f"level-{level.number:02}.jsonl.gz")
    assert log.header.settings == GAME.read_settings({"mode": "campaign", "level": level.number})
    assert Expect({"state.stars": [True, True, True]}) in log.entries


@pytest.mark.parametrize("seed", [1, 2])
def test_a_level_is_its_course_whatever_the_seed(seed):
    state = start(seed, mode="campaign", level=8)
    while state.goal_y is None:
        state = track.lay_next(state)
    assert tuple(section.tile for section in state.track) == LEVELS[7].tiles
    assert {section.land for section in state.track} == {Land.TUNDRA}


@pytest.mark.parametrize(
    ("arrived", "tick", "earned"),
    [
        (0, None, (False, False, False)),
        (10, 1801, (True, False, False)),
        (11, 1801, (True, True, False)),
        (10, 1800, (True, False, True)),
    ],
)
def test_stars_are_for_arriving_saving_the_share_and_beating_par(arrived, tick, earned):
    state = start(mode="campaign", flock=7, save_percent=150, par_s=60)
    assert stars(attrs.evolve(state, arrived=arrived, arrived_tick=tick)) == earned


@pytest.mark.parametrize("name", ["mill", "ferry", "seesaw"])
def test_the_bot_gets_through_where_mashing_does_not(name):
    state = start(mode="journey", journey_m=1, opening=name, flock=30)
    assert play(state, shepherd).arrived >= 30
    assert play(state, masher).arrived < 15

from collections import Counter
from pathlib import Path

import attrs
import pytest

from tests.games.lemmings.players import masher, play, shepherd
from tests.games.lemmings.worlds import FORWARD, after, start, states, tile, world
from ticktape.engine import Status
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
    assert log.last_record.tick >= 60 * GAME.ticks_per_s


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
        (0, 1800, (False, False, False)),
        (10, 1801, (True, False, False)),
        (11, 1801, (True, True, False)),
        (10, 1800, (True, False, True)),
    ],
)
def test_stars_are_for_arriving_saving_the_share_and_beating_par(arrived, tick, earned):
    state = start(mode="campaign", flock=7, save_percent=150, par_s=60)
    ended = attrs.evolve(state, arrived=arrived, tick=tick, status=Status.WON)
    assert stars(ended) == earned


def test_par_counts_to_the_end_of_the_run_as_the_time_of_a_record_does():
    def run(par_s):
        return world(tile("a" * 13), mode="campaign", journey_m=1, flock=200, par_s=par_s)

    ticks = [state.tick for state in states(run(60), FORWARD, seconds=20) if state.arrived]
    par_s = (ticks[-1] - 1) // GAME.ticks_per_s
    assert ticks[0] <= par_s * GAME.ticks_per_s
    assert not stars(after(run(par_s), FORWARD, seconds=20))[2]
    assert stars(after(run(par_s + 1), FORWARD, seconds=20))[2]


@pytest.mark.parametrize("name", ["mill", "ferry", "seesaw"])
def test_the_bot_gets_through_where_mashing_does_not(name):
    state = start(mode="journey", journey_m=1, opening=name, flock=30)
    assert play(state, shepherd).arrived >= 30
    assert play(state, masher).arrived < 15

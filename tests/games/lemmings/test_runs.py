import pickle
import subprocess
import sys
from itertools import pairwise

import attrs
import pytest

from tests.games.lemmings.worlds import (
    FORWARD,
    after,
    flock_of,
    losses,
    start,
    start_1,
    states,
    thing,
    tile,
    world,
    world_1,
)
from ticktape.engine import Status
from ticktape.games.lemmings import GAME, invariants
from ticktape.games.lemmings.state import CAUSES


@pytest.mark.parametrize("rules", [1, 2])
def test_doing_nothing_loses(rules):
    end = after(start(rules=rules), seconds=30)
    assert (end.status, end.score, losses(end)) == (Status.LOST, 0, {"lava": 60})


def test_the_lava_gains_speed():
    def step_at(tick):
        state = attrs.evolve(start_1(), tick=tick)
        return after(state, seconds=1 / 30).lava_y - state.lava_y

    assert [step_at(minutes * 1800) for minutes in (0, 2, 6)] == [66, 103, 176]


def test_the_lava_keeps_up_and_buried_sections_are_dropped():
    run = list(states(world(tile("a" * 13), flock=3), FORWARD, seconds=30))
    assert run[-1].section >= 5
    assert max(state.lava_gap for state in run) < 16_000
    assert max(len(state.track) for state in run) <= 4
    assert len(pickle.dumps(run[-1])) < 1.2 * len(pickle.dumps(run[len(run) // 2]))


def test_the_next_tile_is_drawn_when_the_flock_first_steps_on_the_last():
    for before, state in pairwise(states(world(flock=3), FORWARD, seconds=9)):
        stepped = flock_of(state).y.max() >= 40_000
        assert (state.section, len(state.laid)) == ((1, 3) if stepped else (0, 2))
        if state.section > before.section:
            assert GAME.moment(before, state) == "Section 2: trial"
    assert stepped


def test_a_section_scores_by_time_survived_and_share_kept():
    def points(tick, lost):
        state = attrs.evolve(world_1(flock=4), tick=tick)
        kept = flock_of(state).only(flock_of(state).id >= lost)
        kept.y[:] = 40_000
        toll = (lost, *[0] * (len(CAUSES) - 1))
        state = attrs.evolve(state, flock=kept.pack(), heart=kept.heart(), losses=toll)
        return after(state, seconds=1 / 30).score

    assert (points(299, 0), points(599, 0), points(599, 1)) == (100, 200, 150)


def test_a_journey_scores_by_the_flock_that_arrives_and_its_time():
    def arrive(flock, tick):
        state = attrs.evolve(world_1(mode="journey", journey_m=1, flock=flock), tick=tick)
        end = after(state, FORWARD, seconds=15)
        assert (end.status, end.arrived, end.alive) == (Status.WON, flock, 0)
        return end.score

    assert arrive(8, 0) == pytest.approx(2 * arrive(4, 0), rel=0.06)
    assert arrive(4, 0) == pytest.approx(2 * arrive(4, 290), rel=0.06)


@pytest.mark.parametrize("name", ["fords", "seesaw"])
def test_the_bot_still_plays_rules_1(name):
    end = after(start_1(mode="journey", journey_m=1, opening=name), seconds=25, bot=True)
    assert end.status is Status.WON
    assert end.arrived >= 48


def with_field(state, name, value):
    flock = flock_of(state)
    getattr(flock, name)[..., 3] = value
    return attrs.evolve(state, flock=flock.pack())


def with_a_bridge_coming_down_by_itself(_):
    state = start(opening="moat")
    return attrs.evolve(state, obstacles=(attrs.evolve(state.obstacles[0], opened_tick=0),))


BREAKAGES = [
    (invariants.everyone_is_counted, lambda state: attrs.evolve(state, joined=1), "61 started"),
    (invariants.nobody_is_underground, lambda state: with_field(state, "z", -1), "lemming 3"),
    (invariants.nobody_is_speeding, lambda state: with_field(state, "velocity", 227), "lemming 3"),
    (invariants.nobody_is_speeding, lambda state: with_field(state, "vz", -321), "lemming 3"),
    (
        invariants.each_tile_may_follow,
        lambda state: attrs.evolve(start_1(), laid=("meadow", "gauntlet")),
        "'gauntlet' may not follow 'meadow'",
    ),
    (
        invariants.edges_join,
        lambda state: attrs.evolve(
            state, track=(attrs.evolve(state.track[0], z=1), state.track[1])
        ),
        "seam",
    ),
    (invariants.hands_are_on_one_job, lambda state: attrs.evolve(state, ladders=-1), "-1 ladders"),
    (invariants.hands_are_on_one_job, with_a_bridge_coming_down_by_itself, "opened by nobody"),
]


@pytest.mark.parametrize(("invariant", "breaking", "words"), BREAKAGES)
def test_each_invariant_catches_a_broken_state(invariant, breaking, words):
    assert invariant in GAME.invariants
    assert invariant(start()) is None
    assert words in invariant(breaking(start()))


def test_the_summary_and_the_picture_show_the_world():
    stream = thing("stream", 4, (0, 8), (0, 16))
    state = world(tile("aaaaa858" + "a" * 13, stream, water=8), flock=2)
    summary = GAME.summary(state)
    assert summary["lemmings"] == flock_of(state).rows[1:4].T.tolist()
    assert list(summary["losses"]) == ["lava", "fall", "water", "crushed", "eaten", "strayed"]
    assert summary["obstacles"][0].items() >= {"id": 1, "kind": "stream", "open": False}.items()
    assert "|~~~~~~~~~~~~~~????~~~~~~~~~~~~~~|" in GAME.picture(state)


def test_listing_the_game_does_not_import_numpy():
    script = (
        "import sys; from ticktape.games.lemmings import GAME; GAME.settings();"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

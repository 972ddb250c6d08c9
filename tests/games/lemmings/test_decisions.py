"""What rules 2 ask of the player: taps, formations, and the price of a mistake."""

import attrs
import numpy as np
import pytest

from tests.games.lemmings.worlds import (
    FORWARD,
    after,
    flock_of,
    losses,
    put,
    start,
    states,
    thing,
    tile,
    world,
)
from ticktape.engine import KeyDown
from ticktape.games.lemmings import GAME, describe, taps
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.flock import huddle
from ticktape.games.lemmings.hazards import hazards_ahead
from ticktape.games.lemmings.things import Mood

STOP, SPACE = Tilt(0, 0), KeyDown("open")
TIGHT, LOOSE, SPREAD = (KeyDown("tight"),), (), (KeyDown("spread"),)

STREAM = tile("aaaa858" + "a" * 14, thing("stream", 4, (0, 6), (0, 14)), water=8)
FERRY = tile("aaa" + "5" * 7 + "a" * 11, thing("raft", 5, (0, 4), (0, 20)), water=9)
POND = tile("aaa8" + "7" * 4 + "8" + "a" * 12, thing("sluice", 1, (4, 4)), water=9)
SEESAW = tile("ee" + "0" * 7 + "e" * 12, thing("seesaw", 5, (0, 2), (0, 18)))


def plain(*things):
    return tile("a" * 21, *things)


def refusal(state):
    return state.notice and GAME.explain(state.notice)


def gathered(state, x, y):
    return put(state, *huddle(state.alive, (x, y)).T)


def until(state, holds, *events):
    return next(later for later in states(state, *events, seconds=15) if holds(later))


def test_a_tap_needs_reach():
    far = world(plain(thing("ladder", 1, (0, 20))))
    assert refusal(after(far, Tap(1))) == "The ladder is out of reach."
    assert refusal(after(far, SPACE, seconds=1.1)) == "Nothing is in reach."
    assert after(gathered(far, 0, 8000), SPACE, seconds=1).ladders == far.ladders + 1


@pytest.mark.parametrize(("waited_s", "taken"), [(0.8, 1), (1.2, 0)])
def test_a_press_that_is_a_little_early_is_kept_for_a_second(waited_s, taken):
    far = world(plain(thing("ladder", 1, (0, 20))))
    near = after(gathered(after(far, SPACE, seconds=waited_s), 0, 8000), seconds=1)
    assert (near.ladders - far.ladders, near.notice is None) == (taken, bool(taken))


def test_a_kept_press_never_picks_up_a_ladder():
    laid = after(world(STREAM), Tap(1), seconds=1)
    over = after(gathered(after(laid, SPACE), 0, 18_000), seconds=1)
    assert taps.key_target(over).open


def test_the_key_opens_a_sluice_ahead_before_it_picks_up_a_nearer_ladder():
    weir = STREAM | {"objects": [*STREAM["objects"], thing("sluice", 1, (4, 26))]}
    over = gathered(after(world(weir), Tap(1), seconds=1), 0, 17_000)
    assert taps.key_target(over).kind == "sluice"
    assert taps.key_target(after(over, SPACE, seconds=1)).kind == "stream"


@pytest.mark.parametrize(("x", "named"), [(0, True), (10_000, False)])
def test_a_wolf_on_the_other_road_is_neither_offered_nor_announced(x, named):
    state = gathered(start(mode="journey", opening="crossroads"), x, 26_000)
    assert (taps.key_target(state) is not None) == named
    assert any(hazard.kind == "predator" for hazard in hazards_ahead(state)) == named


@pytest.mark.parametrize(
    ("name", "x", "words"),
    [
        ("brook", -12_000, "Mud: spread out to wade"),
        ("brook", -3500, "Stream: lay a ladder"),
        ("divide", 12_000, "Mud: spread out to wade"),
    ],
)
def test_spreading_is_advised_for_all_mud_that_lies_in_the_way(name, x, words):
    state = gathered(start(mode="journey", opening=name, flock=30), x, 14_000)
    first = next(one for one in hazards_ahead(state) if one.kind in ("mud", "stream"))
    assert first.words == words


def test_a_tap_takes_time_in_which_the_hands_are_full_and_the_flock_is_slow():
    state = world(plain(thing("cage", 5, (4, 6)), thing("cage", 3, (-6, 6))))
    working = after(state, FORWARD, Tap(1), seconds=1.1)
    assert (working.joined, refusal(after(working, Tap(2)))) == (0, "One job at a time.")
    assert working.heart[1] < after(state, FORWARD, seconds=1.1).heart[1] - 1000
    done = after(working, seconds=0.2)
    assert (done.joined, done.work) == (5, None)
    assert "nothing to do" in refusal(after(done, Tap(1)))


def test_ladders_are_few_and_can_be_picked_up():
    assert refusal(after(world(STREAM, ladders=0), Tap(1))) == "You have no ladder left."
    laid = after(world(STREAM, ladders=1), SPACE, seconds=1)
    assert (laid.ladders, taps.key_target(laid)) == (0, None)
    over = until(laid, lambda state: state.heart[1] > 18_000, FORWARD)
    picked_up = after(over, SPACE, seconds=0.6)
    assert (picked_up.alive, picked_up.ladders, picked_up.obstacles[0].open) == (20, 1, False)


def test_a_ladder_that_is_picked_up_drops_whoever_is_on_it():
    on_it = until(after(world(STREAM), Tap(1), seconds=1), lambda s: s.heart[1] > 9000, FORWARD)
    assert losses(after(on_it, STOP, Tap(1), seconds=1.5))["water"] > 10


def test_a_scared_predator_runs_off():
    state = world(plain(thing("predator", 5, (8, 6), (12, 6))))
    assert losses(after(state, seconds=3)).keys() == {"eaten"}
    scared = after(state, Tap(1), seconds=3)
    assert (losses(scared), scared.predators[0].mood) == ({}, Mood.FLEEING)


def test_a_chocked_boulder_finishes_its_run_and_rolls_no_more():
    def rolled(tapped_at):
        state = attrs.evolve(world(plain(thing("boulder", 2, (-6, 6), (14, 6)))), tick=tapped_at)
        state = after(state, Tap(1))
        return [t for t in range(400) if next(boulders_at(state.track, t, state.obstacles)).rolled]

    assert rolled(0) == []
    assert rolled(30) == list(range(37, 131))


def test_a_raft_takes_those_aboard_and_comes_back_for_the_rest():
    state = world(FERRY)
    assert refusal(after(state, Tap(1))) == "Nobody is aboard yet."
    aboard = until(state, lambda s: taps.count_aboard(s, s.rafts[0]) == 20, FORWARD)
    landed = after(aboard, Tap(1), seconds=6.5)
    assert (landed.alive, landed.heart[1] > 22_000, landed.rafts[0].y) == (20, True, 4000)
    hasty = after(until(state, lambda s: taps.count_aboard(s, s.rafts[0]), FORWARD), Tap(1), STOP)
    under_way = after(hasty, seconds=1.5)
    assert 0 < taps.count_aboard(under_way, under_way.rafts[0]) < 20


def test_a_sluice_drains_the_water_for_a_while():
    assert losses(after(world(POND), FORWARD, seconds=4))["water"] > 5
    drained = after(world(POND), Tap(1), seconds=1.5)
    assert after(drained, FORWARD, seconds=4).alive == 20
    flooded = after(attrs.evolve(gathered(drained, 0, 11_000), tick=260), seconds=4)
    assert 0 < flooded.alive < 10
    assert not flooded.obstacles[0].open


def test_a_seesaw_tips_for_enough_weight_or_less_ballast():
    def far_end(flock, stones_off):
        state = until(world(SEESAW, flock=flock), lambda s: s.heart[1] > 13_500, FORWARD, *TIGHT)
        for _ in range(stones_off):
            state = after(state, Tilt(0, 35), Tap(1), seconds=0.9)
        return after(state, Tilt(0, 35), seconds=2.5).seesaws[0].lift

    assert far_end(40, 0) < 0 < far_end(10, 0)
    assert far_end(10, 3) < 0


@pytest.mark.parametrize(("flock", "waits"), [(28, True), (27, False)])
def test_the_lava_waits_for_a_flock_that_is_heavy_enough_to_tip_a_seesaw(flock, waits):
    state = gathered(world(SEESAW, flock=flock, lava_cm_s=300), 0, 14_000)
    assert (after(state, seconds=0.2).lava_y == state.lava_y) == waits


def test_the_key_does_not_offer_a_boulder_that_is_passed():
    state = world(plain(thing("boulder", 2, (-6, 6), (14, 6))))
    assert taps.key_target(gathered(state, 0, 4000))
    assert not taps.key_target(gathered(state, 0, 8000))


def test_running_off_the_raised_end_of_a_seesaw_kills():
    assert losses(after(world(SEESAW, flock=10), FORWARD, seconds=7))["fall"] > 2


def test_a_vent_warns_and_then_burns_one_in_three():
    state = gathered(world(plain(thing("vent", 6, (0, 10))), flock=21), 0, 10_000)
    assert "V" in GAME.picture(warned := after(put(state, *[(9000, 9000)] * 21), seconds=2))[:800]
    assert losses(after(gathered(warned, 0, 10_000), seconds=1.5)) == {"lava": 7}


def run_with(formation, only_tile, seconds):
    return after(world(only_tile, flock=30), *formation, FORWARD, seconds=seconds)


def test_tight_is_narrow_and_slow_and_spread_is_wide_and_quick():
    ends = [run_with(formation, plain(), 3) for formation in (TIGHT, LOOSE, SPREAD)]
    assert ends[0].heart[1] + 1000 < ends[1].heart[1] < ends[2].heart[1] - 1000
    tight, loose, spread = (np.ptp(flock_of(end).x) for end in ends)
    assert tight + 500 < loose < spread - 1000
    assert after(ends[0], *TIGHT).formation == "loose"


def test_predators_feast_on_a_spread_flock_and_leave_a_tight_one_alone():
    den = plain(thing("predator", 10, (6, 14), (-6, 14)))
    tight, loose, spread = (sum(run_with(one, den, 5).losses) for one in (TIGHT, LOOSE, SPREAD))
    assert 0 == tight < loose < spread


def test_thin_ice_bears_only_a_spread_flock():
    tarn = plain(thing("thin_ice", 14, (0, 14)))
    assert run_with(SPREAD, tarn, 4.5).alive == 30
    assert 5 < run_with(LOOSE, tarn, 4.5).alive < 30


def test_the_lava_catches_a_flock_in_mud_unless_it_spreads():
    def burnt(formation):
        state = world(plain(thing("mud", 20, (0, 10))), lava_cm_s=260)
        return sum(after(state, *formation, FORWARD, seconds=11).losses)

    assert burnt(SPREAD) == 0 < burnt(LOOSE)


@pytest.mark.parametrize(
    "danger",
    [tile("kkkk" + "0" * 4 + "k" * 13), tile("aaaa8" + "4" * 4 + "a" * 12, water=9)],
    ids=["cliff", "water"],
)
def test_whoever_lets_go_300_ms_after_the_first_loss_keeps_most_of_the_flock(danger):
    noticed = after(until(world(danger, flock=40), lambda s: s.mishap, FORWARD), seconds=0.3)
    assert 24 <= after(noticed, STOP, seconds=2).alive < 40


def test_the_lava_stays_in_sight_and_takes_one_bite_at_a_time():
    running = after(world(flock=40, lava_cm_s=200), FORWARD, seconds=3)
    assert running.lava_gap < 11_000
    bitten = until(running, lambda state: state.lava_stalled, STOP)
    assert 28 <= after(bitten, FORWARD, seconds=2).alive < 40


def test_a_disaster_is_a_quarter_of_the_flock_in_one_run_of_losses():
    def burning(count):
        state = world()
        doomed = put(state, *[(0, state.lava_y)] * count, *[(0, -8000)] * (20 - count))
        return doomed, after(doomed, seconds=1 / 30)

    assert describe.disaster(burning(4)[1]) is None
    assert GAME.moment(*burning(5)) == "Disaster: 5 burnt"
    assert describe.disaster(after(burning(5)[1], seconds=2)) is None


def test_a_hazard_is_announced_from_30_m_until_it_is_dealt_with():
    def warnings(state):
        return [hazard.words for hazard in hazards_ahead(state)]

    fork, strays = thing("fork", 1, (0, 12)), thing("strays", 4, (-10, 20))
    state = world(plain(thing("drawbridge", 4, (0, 30), (0, 36)), fork, strays))
    assert warnings(state) == ["Fork: strays left, quick right"]
    near = gathered(state, 0, 20_000)
    assert warnings(near) == ["Drawbridge: lower it early"]
    assert warnings(after(near, Tap(1))) == []


def test_the_score_counts_up_by_the_metre_and_the_tally_has_the_facts():
    state = world(plain(thing("strays", 4, (0, 10))), mode="journey")
    early, late = (after(state, FORWARD, seconds=seconds) for seconds in (1.5, 3))
    assert early.score == 2 * early.distance_m > 0
    assert late.score > 100 + 2 * late.distance_m
    assert describe.tally(attrs.evolve(late, losses=(0, 2, 0, 0, 1, 0))) == [
        ("Distance", f"{late.heart[1] // 1000} m"),
        ("Home", "0"),
        ("Rescued", "4"),
        ("Fell", "2"),
        ("Eaten", "1"),
    ]

"""The hazards under rules 1."""

import attrs
import numpy as np
import pytest

from tests.games.lemmings.worlds import (
    FORWARD,
    after,
    flock_of,
    losses,
    put,
    states,
    thing,
    tile,
)
from tests.games.lemmings.worlds import world_1 as world
from ticktape.engine import KeyDown
from ticktape.games.lemmings import GAME, seesaw
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.things import Mood

STREAM = tile("aaaaa858" + "a" * 13, thing("stream", 4, (0, 8), (0, 16)), water=8)
MOAT = tile("eeeee111" + "e" * 13, thing("drawbridge", 5, (0, 8), (0, 16)))
SEESAW = tile("eeeee00000" + "e" * 11, thing("seesaw", 5, (0, 6), (0, 22)))


def distance_run(only_tile):
    return after(world(only_tile), FORWARD, seconds=4).heart[1]


def test_slopes_slow_and_speed():
    down, level, up = (
        distance_run(tile(rows)) for rows in ("kjihgfedcba987654", "a" * 17, "456789abcdefghijk")
    )
    assert down - 1000 > level > up + 1000


def test_mud_slows():
    assert distance_run(tile("a" * 21, thing("mud", 30, (0, 14)))) < 0.6 * distance_run(tile())


def test_a_flock_that_is_let_go_slides_on_over_ice():
    def glide(*objects):
        running = after(world(tile("a" * 21, *objects)), FORWARD, seconds=3)
        return after(running, Tilt(0, 0), seconds=2).heart[1] - running.heart[1]

    assert glide(thing("ice", 30, (0, 18))) > 2 * glide()


def test_a_wall_cannot_be_climbed_and_one_on_it_slides_off():
    wall = tile("44444" + "b" + "i" * 15)
    assert after(world(wall), FORWARD, seconds=6).heart[2] < 1000
    perched = put(world(wall, flock=1), (0, 9500))
    assert perched.heart[2] > 1500
    assert after(perched, seconds=2).heart[2] < 100


def test_a_short_drop_is_fallen_ever_faster_and_survived():
    run = list(states(world(tile("hhhhh" + "a" * 16), flock=1), FORWARD, seconds=5))
    speeds = [int(flock_of(state).vz[0]) for state in run]
    first = speeds.index(-16)
    assert speeds[first : first + 3] == [-16, -32, -48]
    assert (run[-1].alive, run[-1].heart[2]) == (1, -2800)


def test_a_long_drop_kills():
    assert losses(after(world(tile("kkkkk" + "a" * 16)), FORWARD, seconds=9)) == {"fall": 20}


def test_a_gentle_descent_of_the_same_height_does_not():
    assert losses(after(world(tile("kjihgfedcb" + "a" * 11)), FORWARD, seconds=6)) == {}


def test_rocks_are_run_around_and_not_through():
    run = list(states(world(tile("a" * 21, thing("rock", 4, (0, 8)))), FORWARD, seconds=6))
    nearest = min(np.hypot(f.x, f.y - 8000).min() for f in map(flock_of, run))
    assert 2000 <= nearest < 2300
    assert run[-1].heart[1] > 12_000


@pytest.mark.parametrize(("gap", "cause"), [(STREAM, "water"), (MOAT, "fall")])
def test_a_gap_kills_until_it_is_tapped(gap, cause):
    assert losses(after(world(gap), Tilt(40, 100), seconds=12)).keys() == {cause}
    crossed = after(world(gap), Tap(1), FORWARD, seconds=7)
    assert (crossed.alive, crossed.heart[1] > 18_000) == (20, True)


def test_a_drawbridge_bears_no_weight_while_it_comes_down():
    over_the_gap = after(put(world(MOAT, flock=1), (0, 12_000)), Tap(1))
    flock = flock_of(over_the_gap)
    flock.z[:] = flock.ledge[:] = 120
    early = attrs.evolve(over_the_gap, flock=flock.pack())
    assert losses(after(early, seconds=2)) == {"fall": 1}
    assert losses(after(attrs.evolve(early, tick=24), seconds=2)) == {}


def opened(state):
    return [obstacle["open"] for obstacle in GAME.summary(state)["obstacles"]]


def test_the_key_opens_the_nearest_closed_obstacle_each_time():
    once = after(world(STREAM), KeyDown("open"))
    twice = after(once, KeyDown("open"))
    assert (opened(once), opened(twice)) == ([True, False], [True, True])
    assert after(twice, KeyDown("open")).notice.code == "nothing_to_open"


def test_the_key_ignores_an_obstacle_that_the_flock_has_passed():
    assert opened(after(put(world(STREAM, flock=1), (0, 18_000)), KeyDown("open"))) == [False, True]


@pytest.mark.parametrize(("target", "words"), [(1, "stream is open already"), (9, "no obstacle 9")])
def test_a_useless_tap_is_refused_with_a_notice_that_outlives_ticks(target, words):
    refused = after(world(STREAM), Tap(1), Tap(target), seconds=0.2)
    assert words in GAME.explain(refused.notice)
    assert after(refused, Tap(2)).notice is None


@pytest.mark.parametrize(
    ("arms", "tips"),
    [
        ([7000], False),
        ([7000] * 3, True),
        ([1000] * 3, False),
        ([1000] * 20, True),
        ([7000] * 3 + [-7000] * 2, False),
        ([7000] * 3 + [-1000] * 2, True),
    ],
)
def test_a_seesaw_tips_by_weight_and_place(arms, tips):
    plank = rest = world(SEESAW).seesaws[0]
    for _ in range(120):
        plank = seesaw.tipped(plank, arms)
    assert plank.lift == (-rest.lift if tips else rest.lift)


def test_a_flock_rides_a_seesaw_down_and_it_swings_back():
    run = list(states(world(SEESAW), FORWARD, seconds=11))
    lifts = [state.seesaws[0].lift for state in run]
    assert lifts[0] == lifts[-1] == -min(lifts)
    tipping = next(state for state in run if state.seesaws[0].lift < lifts[0])
    assert 14_000 < tipping.heart[1] < 16_000
    assert (run[-1].alive, run[-1].heart[1] > 24_000) == (20, True)


def test_a_boulder_crushes_those_in_its_path_and_no_others():
    state = world(tile("a" * 21, thing("boulder", 3, (-14, 10), (14, 10))), flock=1)
    assert losses(after(put(state, (0, 10_000)), seconds=6)) == {"crushed": 1}
    assert losses(after(put(state, (0, 14_000)), seconds=6)) == {}


def test_a_boulder_gathers_speed_and_comes_again():
    track = world(tile("a" * 21, thing("boulder", 3, (-14, 10), (14, 10)))).track[:1]
    rolled = [next(boulders_at(track, tick)).rolled for tick in range(170)]
    assert 0 < rolled[50] - rolled[49] < rolled[160] - rolled[159]
    assert rolled[-1] == rolled[0] == 0


def den(appetite, **settings):
    return world(tile("a" * 21, thing("predator", appetite, (6, 20), (-6, 20))), **settings)


def test_a_predator_prowls_its_beat_until_lemmings_are_in_sight():
    seen = [state.predators[0] for state in states(den(1), seconds=9)]
    assert {one.mood for one in seen} == {Mood.PROWLING}
    assert min(one.x for one in seen) == -6000 < seen[-1].x


def test_a_predator_passes_over_the_crowd_for_a_straggler():
    crowd = [(2000 + 700 * (n % 3), 16_000 + 700 * (n // 3)) for n in range(9)]
    state = after(put(den(1, flock=10), *crowd, (10_000, 16_000)), seconds=0.3)
    assert state.predators[0].mood is Mood.CHASING
    assert state.predators[0].x > 6500


def test_a_predator_eats_until_it_is_full():
    assert losses(after(put(den(2, flock=5), *[(6000, 18_000)] * 5), seconds=12)) == {"eaten": 2}


def test_lemmings_flee_a_predator():
    state = put(den(1, flock=1), (6000, 18_500))
    full = attrs.evolve(state.predators[0], busy_until_tick=999)
    assert after(attrs.evolve(state, predators=(full,)), seconds=1).heart[1] < 17_500


def test_strays_join_when_the_flock_comes_near_and_only_once():
    waiting = world(tile("a" * 21, thing("strays", 6, (0, 10)), thing("strays", 9, (12, 10))))
    assert after(waiting, seconds=1).joined == 0
    passed = after(waiting, FORWARD, seconds=5)
    assert (passed.joined, passed.alive, len(set(flock_of(passed).id))) == (6, 26, 26)


def test_one_stuck_in_a_pit_is_left_behind():
    state = put(world(tile("hhaaahh" + "h" * 14), flock=4), (0, 6000), *[(0, 14_000)] * 3)
    assert losses(after(state, FORWARD, seconds=5)) == {"strayed": 1}

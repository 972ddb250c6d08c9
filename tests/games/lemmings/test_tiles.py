import hashlib
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.lemmings.worlds import after, start, start_1, thing, tile, world
from ticktape.engine import DataError, KeyDown, to_json
from ticktape.games.lemmings import GAME, track
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.pool import pool_1, pool_2
from ticktape.games.lemmings.route import can_be_crossed
from ticktape.games.lemmings.terrain import terrain_of
from ticktape.games.lemmings.tiles import HEIGHT_MARKS, SPANS, Kind
from ticktape.games.lemmings.units import DEADLY_DROP


def laid_out(state, count=15):
    while len(state.laid) < count and state.goal_y is None:
        state = track.lay_next(state)
    return state


def test_the_pool_of_rules_1_never_changes():
    """Logs that name no pool play this one. New tiles go in a new pool, under new rules."""
    text = json.dumps(to_json(pool_1()), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "b2611f8ef844922e"


def test_the_pool_has_every_kind_of_object_and_each_tile_gets_laid():
    pool = pool_2()
    assert len(pool) >= 40
    assert {thing.kind for tile in pool for thing in tile.objects} == set(get_args(Kind))
    laid = {name for seed in range(6) for name in laid_out(start(seed), 60).laid}
    assert laid == {tile.name for tile in pool}


def test_no_tile_is_a_dead_end_for_want_of_a_ladder():
    for one in pool_2():
        kinds = {thing.kind for thing in one.objects}
        assert "stream" not in kinds or "ladder" in kinds or can_be_crossed(one, False), one.name


@pytest.mark.parametrize("mode", ["journey", "daily"])
def test_journeys_differ_and_each_passes_through_every_land(mode):
    runs = [laid_out(start(seed, mode=mode), 99) for seed in range(8)]
    assert len({run.laid for run in runs}) == 8
    for run in runs:
        assert list(dict.fromkeys(one.land for one in run.track))[:3] == list(Land)
        assert len(set(run.laid)) >= len(run.laid) - 1


def test_harder_tiles_come_in_as_the_run_goes_on():
    runs = [laid_out(start_1(seed)).track for seed in range(30)]
    hardest = [max(run[index].tile.difficulty for run in runs) for index in (0, 1, 2, 4, 6, 8)]
    assert hardest == [0, 1, 2, 3, 4, 5]


def test_the_ground_has_no_step_where_tiles_meet():
    state = laid_out(start(), 40)
    xs = np.arange(-15_999, 16_000, 500)
    for near, far in pairwise(state.track):
        before, beyond = (
            ground_of(state.track).under(np.array((xs, 0 * xs + y))).height
            for y in (near.end_y - 1, far.y)
        )
        assert np.abs(before - beyond).max() <= 5
    assert len({one.z + one.tile.entry_height for one in state.track}) > 2


def changed_row(index, row):
    heights = tile()["heights"]
    heights[index] = row
    return tile(heights=heights)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (changed_row(3, "a" * 16), "tile 'trial': row 3 of the heights has 16 marks, not 17"),
        (changed_row(3, "a" * 16 + "#"), "row 3 of the heights has '#'"),
        (changed_row(3, "a" * 16 + "٣"), "row 3 of the heights has '٣'"),
        (changed_row(0, "a" * 16 + "b"), "the first row of the heights must be level"),
        (changed_row(-1, "b" + "a" * 16), "the last row of the heights must be level"),
        (tile("aaa"), "heights: a length of 3 is out of range"),
        (tile(water=11), "the water is higher than the first or last row"),
        (tile(next=["trail"]), "unknown tile 'trail'; did you mean 'trial'"),
        (tile(land="moon"), "the choices are vale, tundra, cinders"),
        (tile("a" * 21, thing("sluice", 1, (0, 4))), "has no water to drain"),
        (tile("a" * 21, thing("raft", 6, (0, 4), (0, 10))), "must go further than its own size"),
        (tile(name="../x"), "a tile's name is A-Z, 0-9"),
        (tile(difficulty=6), "difficulty: 6 is out of range"),
        (tile(hieghts=[]), "did you mean 'heights'"),
        (tile("a" * 21, thing("rok", 2, (0, 4))), "did you mean 'rock'"),
        (tile("a" * 21, thing("rock", 9, (0, 4))), "size of this rock must be 1 to 6"),
        (tile("a" * 21, thing("rock", 2, (18, 4))), r"the rock at \[17, 18\] is off the map"),
        (tile("a" * 21, thing("rock", 2, (0, 4), (0, 8))), "'to' means nothing for 'rock'"),
        (tile("a" * 21, thing("boulder", 2, (0, 4))), "a boulder needs a 'to'"),
        (tile("a" * 21, thing("stream", 4, (0, 4), (2, 8))), "must end in the column"),
        (tile("aaab" + "a" * 17, thing("seesaw", 4, (0, 2), (0, 6))), "must end at the height"),
        (tile("aa5" + "a" * 18, thing("strays", 4, (0, 4)), water=9), "stands under water"),
    ],
)
def test_a_bad_tile_is_refused_with_its_cause(bad, cause):
    with pytest.raises(DataError, match=cause):
        GAME.read_settings({"tiles": [bad]})


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"tiles": []}, "a pool holds 1 to 200 tiles, not 0"),
        ({"tiles": [tile(), tile()]}, "two tiles are named 'trial'"),
        ({"opening": "brok"}, "did you mean 'brook'"),
        ({"level": 2}, "a level is part of the mode campaign"),
        ({"mode": "campaign", "level": 19}, "19 is out of range"),
    ],
)
def test_a_bad_pool_is_refused_with_its_cause(bad, cause):
    with pytest.raises(DataError, match=cause):
        GAME.read_settings(bad)


def test_the_tile_in_the_manual_can_be_played():
    manual = (Path(__file__).parents[3] / "docs" / "lemmings.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])
    state = start(tiles=example, opening=example["name"], mode="journey", journey_m=1, flock=20)
    assert after(state, seconds=20, bot=True).arrived >= 20


def test_heights_may_be_capitals():
    assert after(world(tile("A" * 21)), seconds=1).flock == after(world(), seconds=1).flock


def test_one_tile_is_added_to_the_pool_1_or_replaces_its_namesake():
    size = len(pool_2())
    added = GAME.read_settings({"tiles": tile(next=["meadow"])})
    assert len(added.tiles) == size + 1
    assert GAME.read_settings(to_json(added)) == added
    replaced = start(tiles=tile(name="meadow", next=["brook"]))
    assert len(replaced.settings.tiles) == size
    assert (replaced.laid, replaced.track[0].things) == (("meadow", "brook"), ())


def test_a_tile_shared_under_rules_1_may_have_any_name_and_followers_that_it_could_then():
    shared = tile(name="ferry", next=[one.name for one in pool_1()])
    old = GAME.under_rules(1)
    assert len(old.with_levels(old.settings(), [shared]).tiles) == 21
    [ferry] = (
        one for one in GAME.with_levels(GAME.settings(), [shared]).tiles if one.name == "ferry"
    )
    assert ferry.objects == ()


@pytest.mark.parametrize("mode", ["campaign", "daily"])
def test_shared_tiles_leave_alone_what_is_the_same_for_everyone(mode):
    assert GAME.with_levels(GAME.settings(mode=mode), [tile()]) == GAME.settings(mode=mode)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (tile("a" * 21, thing("vent", 3, (0, 4))), "a vent needs rules 2"),
        (tile(land="vale"), "unknown field 'land'"),
        (tile(next=[]), "next: a length of 0 is out of range"),
    ],
)
def test_rules_1_refuse_what_is_new_in_a_tile(new, cause):
    with pytest.raises(DataError, match=cause):
        start_1(tiles=[new])


@pytest.mark.parametrize("rules", [1, 2])
@pytest.mark.parametrize("difficulty", [0, 5])
def test_shared_tiles_really_get_laid(difficulty, rules):
    shared = [tile(next=["other"], difficulty=difficulty), tile(name="other", next=["brook"])]
    game = GAME.under_rules(rules)
    extended = game.with_levels(game.settings(), shared)
    assert game.read_settings(to_json(extended)) == extended
    runs = [laid_out(game.start(extended, seed), 25).laid for seed in range(4)]
    assert {"trial", "other"} <= {name for run in runs for name in run}


@pytest.mark.parametrize(
    ("shared", "cause"),
    [
        (tile(name="brook", next=["meadow"]), "two tiles are named 'brook'"),
        (tile(next=["nowhere"]), "unknown tile 'nowhere'"),
        (tile("aaa555" + "a" * 15, water=9), "bar every way across"),
        (tile("eee000" + "e" * 15), "bar every way across"),
        (tile("kkk" + "a" * 18), "bar every way across"),
        (tile("44448cg" + "k" * 14), "bar every way across"),
        (tile("aaa" + "g" * 18), "bar every way across"),
        ({"name": "bare"}, "'difficulty' is missing"),
    ],
)
def test_an_unfit_shared_tile_is_refused(shared, cause):
    with pytest.raises(ValueError, match=cause):
        GAME.with_levels(GAME.settings(), [shared])


@st.composite
def wild_tiles(draw):
    """Valid, but with any heights and with objects on top of each other."""
    rows = st.text(HEIGHT_MARKS, min_size=17, max_size=17) | st.sampled_from(["a" * 17, "0" * 17])
    heights = ["a" * 17, *draw(st.lists(rows, min_size=9, max_size=9)), *["a" * 17] * 3]
    objects = []
    for kind in draw(st.lists(st.sampled_from(sorted(REACHES)), max_size=12)):
        column, row = draw(st.sampled_from([0, 7, 8, 9, 16])), draw(st.integers(10, 12))
        to = [column, draw(st.sampled_from([0, 10 + (row + 1) % 2]))] if REACHES[kind] else None
        size = draw(st.sampled_from(SIZES[kind]))
        objects.append({"kind": kind, "size": size, "at": [column, row], "to": to})
    water = draw(st.sampled_from([0, 10]))
    return tile(heights=heights, objects=[one for one in objects if fits(one, water)], water=water)


def fits(one, water):
    is_too_short = one["kind"] == "raft" and one["to"][1] > 0
    return one["at"] != one["to"] and not is_too_short and (water or one["kind"] != "sluice")


REACHES = {t.kind: t.to is not None for one in pool_2() for t in one.objects}
SIZES = {
    k: sorted({t.size for one in pool_2() for t in one.objects if t.kind == k}) for k in REACHES
}


@settings(max_examples=settings.default.max_examples // 2)
@given(wild_tiles(), st.integers(-100, 100), st.booleans())
def test_no_valid_tile_breaks_the_rules_or_the_bot(wild, x, bot):
    with np.errstate(all="raise"):
        end = after(world(wild), Tap(1), Tilt(x, 100), seconds=1.5)
        end = after(end, KeyDown("open"), seconds=2, bot=bot)
    assert GAME.picture(end)


def test_a_deadly_drop_on_the_track_has_a_sign_or_a_crossing_that_is_announced():
    def has_a_drop(one):
        lowest = terrain_of(one).corners[:, 4:-4].min()
        return not one.water and lowest < min(one.entry_height, one.exit_height) - DEADLY_DROP

    for one in filter(has_a_drop, pool_2()):
        assert {thing.kind for thing in one.objects} & {"cliff", *SPANS}, one.name

"""Which games are one: every copy, and no two that people played apart."""

import random
from collections import defaultdict
from datetime import date
from functools import cache

import attrs
import pytest

from tests.server.games import bare, file_of, game, shifted, solution
from ticktape.engine.registry import GAMES
from ticktape_server.judge import judge
from ticktape_server.limits import Limits
from ticktape_server.traces import Timing

WAITS = [12, 5, 31, 2, 24, 18]
BY_HAND = (4, 3)
FORWARD, LEAN = {"event": "tilt", "x": 0, "y": 100}, {"event": "tilt", "x": 12, "y": 100}
LONG_WAIT = {"event": "tick", "count": 20_000}


@cache
def judged(data):
    return judge(data, {}, date(2026, 3, 14), Limits())


def are_one(earlier, later):
    first, second = judged(earlier).trace, judged(later).trace
    stored = Timing.from_text(first.timing.as_text())
    return (first.deal, first.course) == (second.deal, second.course) and second.is_copy_of(stored)


def daily(waits=WAITS, between_picks=BY_HAND, **changes):
    return solution(waits, between_picks=between_picks, **changes)


def typed(name, mode, *steps):
    """Each step is a count of ticks, or a key to press and let go."""
    header = {"ticktape": 1, "game": name, "rules": GAMES.get(name).rules, "seed": 1}
    lines = [header | {"settings": {"mode": mode}}]
    for step in (*steps, 20_000):
        if isinstance(step, int):
            lines.append({"event": "tick", "count": step})
        else:
            lines += [{"event": "key_down", "key": step}, {"event": "tick", "count": 5}]
            lines.append({"event": "key_up", "key": step})
    return file_of(lines)


def run(*more):
    """Lemmings go forward into the second section, and then back into the lava."""
    header, back = bare(typed("lemmings", "endless"))[0], FORWARD | {"y": -100}
    return file_of([header, FORWARD, *more, {"event": "tick", "count": 280}, back, LONG_WAIT])


@pytest.mark.parametrize("ticks", [1, 47])
def test_a_solution_with_ticks_added_or_removed_anywhere_is_a_copy(ticks):
    for at in (0, 1, 5, 9, 17):
        copy = shifted(daily(), ticks, at)
        assert are_one(daily(), copy), at
        assert are_one(copy, daily()), at


@pytest.mark.parametrize("seed", range(1, 9))
def test_so_is_a_shifted_puzzle_however_few_sets_it_has(seed):
    original = game(seed=seed)
    assert are_one(original, shifted(original, 50))
    for at in (0, 1, -1):
        assert are_one(original, shifted(original, 1, at))


def test_so_is_one_that_is_moved_everywhere_for_the_same_points_and_padded():
    header, *events = bare(daily([15, 6, 30, 1, 25, 21], (1, 2)))
    padding = [{"event": "key_down", "key": key} for key in ("right", "raw:f7", "down")]
    lines = [line for event in events for line in (*padding, {"note": "x"}, event)]
    assert are_one(daily([11, 1, 31, 1, 23, 14], (2, 4)), file_of([header, *lines]))


def test_so_is_one_that_is_padded_and_shifted_so_far_that_it_scores_less():
    header, *events = bare(shifted(game(), 50))
    copy = file_of([header, *[{"event": "pick", "slot": 0}] * 2, *events])
    assert judged(copy).score < judged(game()).score
    assert are_one(game(), copy)


def test_so_is_a_shifted_game_of_pac_man_long_or_short():
    for original in (game("pacman", mode="still"), typed("pacman", "chase", 9, "left", 40, "up")):
        assert judged(original).score
        assert are_one(original, shifted(original))


def test_so_is_a_shifted_run_though_its_points_come_from_the_clock():
    original = run().replace(b'"rules": 2', b'"rules": 1')
    copy = shifted(original, 6)
    assert 0 < judged(original).score != judged(copy).score
    assert are_one(original, copy)
    assert are_one(run(), shifted(run(), 6))


def test_runs_that_begin_with_one_input_in_common_are_two():
    assert judged(run()).trace.course == judged(run(LEAN)).trace.course
    assert not are_one(run(), run(LEAN))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (daily(), daily(order=(1, 0, 2, 3, 4, 5))),
        (daily(), daily(WAITS[::-1])),
        (daily([30] * 6), daily([50] * 6)),
        (daily([1000] * 4), daily([1030, 1015, 1050, 1020], (2, 5))),
        (daily([123]), daily([123], order=[1])),
        (daily([120]), shifted(daily([121], (2, 5)), 37, -2)),
        (daily([]), shifted(daily([]), 300)),
    ],
    ids=["order", "waits", "pace", "no bonus", "another set", "the same second", "no set"],
)
def test_two_peoples_games_of_one_day_are_two(one, other):
    assert not are_one(one, other)
    assert not are_one(other, one)


def test_a_crowd_that_solves_one_day_in_one_order_stays_a_crowd():
    dice, by_course = random.Random(1), defaultdict(list)
    for _ in range(15):
        waits = [dice.randint(10, 70) for _ in range(6)]
        trace = judged(daily(waits, (dice.randint(2, 5), dice.randint(2, 5)))).trace
        assert not any(map(trace.is_copy_of, by_course[trace.course]))
        by_course[trace.course].append(trace.timing)
    assert len(by_course) == 1


def test_two_who_take_one_short_way_through_a_maze_are_two():
    def walk(*waits):
        keys = ("left", "right", "left")
        return typed(
            "pacman", "still", *(x for pair in zip(waits, keys, strict=True) for x in pair)
        )

    one, other = walk(9, 200, 200), walk(14, 230, 180)
    assert judged(one).trace.course == judged(other).trace.course
    assert not are_one(one, other)


def test_a_game_that_does_not_say_what_it_achieved_is_known_by_its_inputs(monkeypatch):
    plain = attrs.evolve(GAMES.get("set"), achieved=None)
    monkeypatch.setattr(GAMES, "get", lambda name: plain)
    original = daily(seed=20260313)
    assert are_one(original, shifted(original, 1, 9))
    assert not are_one(original, daily(WAITS[::-1], seed=20260313))

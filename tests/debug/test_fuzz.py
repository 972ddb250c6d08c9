from itertools import islice

import attrs
import pytest

from tests.support import toys
from tests.support.toy_logs import log_of
from ticktape import KeyDown, Tick
from ticktape.debug import fuzz
from ticktape.debug.examine import examine
from ticktape.debug.explorer import outings
from ticktape.replay.log import Log
from ticktape.replay.verify import Verifier

CODE = ("dig", "left", "left", "right", "dig", "right", "left") * 2


def _lock(state, event):
    """A wrong key loses, so one blind game in five million opens it."""
    if not isinstance(event, KeyDown):
        return state
    if event.key != CODE[state.score]:
        return attrs.evolve(state, status=toys.Status.LOST)
    return attrs.evolve(state, score=state.score + 1)


def stays_shut(state):
    return "it is open" if state.score == len(CODE) else None


LOCK = attrs.evolve(toys.CRATES, reduce=_lock, invariants=(stays_shut,), events=(), bots=())


def first(count, game, seed="1"):
    return islice(outings(game, {}, seed, lambda: False), count)


def test_going_on_from_what_is_new_opens_a_lock_and_the_log_shows_how():
    log = next(outing for outing in first(5000, LOCK) if outing.failure).end.log()
    verifier = Verifier(log.header)
    verifier.feed_all(enumerate(log.runs))
    assert verifier.failure.name == "stays_shut"


def test_a_seed_fixes_the_games():
    a, b, c = ([one.end.log().runs for one in first(20, toys.CRATES, seed)] for seed in "112")
    assert a == b != c


def test_it_stops_in_the_middle_of_a_wait():
    ticks = []

    def counting(state, event):
        ticks.append(event)
        return state

    game = attrs.evolve(toys.CRATES, reduce=counting)
    assert list(outings(game, {}, "1", lambda: len(ticks) > 3000))
    assert len(ticks) < 3100


@pytest.mark.usefixtures("toy_games")
def test_a_failure_on_another_core_ends_the_search(monkeypatch):
    def idle(*_):
        while True:
            fuzz.time.sleep(0.02)
            yield fuzz.Tally()

    monkeypatch.setattr(fuzz, "_HEAD_START_S", -1)
    monkeypatch.setattr(fuzz, "_compared_between_processes", idle)
    *_, last = fuzz.fuzz(toys.OVERLAPS, {}, seed=1, seconds=600, cores=2)
    log = Log.parse(last.failing)
    assert examine(log.header, enumerate(log.runs), None).failure.name == "one_item_per_cell"


def test_the_audit_catches_a_leap_over_a_tick_that_matters():
    def failure(busy_tick):
        log = log_of(400, game=attrs.evolve(toys.CRATES, next_busy_tick=lambda state: busy_tick))
        return examine(log.header, enumerate(log.runs), None).failure

    assert failure(300) is None
    assert (failure(301).name, failure(301).position, failure(301).event) == ("leap", 300, Tick())

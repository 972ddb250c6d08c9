"""The other installation is this one, and the game here is changed in memory."""

import os
import sys

import attrs
import pytest

from tests.support import toys
from tests.support.cli import ticktape
from tests.support.toy_logs import text_of
from ticktape import KeyDown

LOG = text_of(3, "dig", 20, "right", 4, "dig", 9, ticktape=2)


@pytest.fixture
def diff(toy_games, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))

    def diff(*options, log=LOG, python=sys.executable, **changed):
        monkeypatch.setattr(toys, "CRATES", attrs.evolve(toys.CRATES, **changed))
        return ticktape("diff", "-", "--against", python, *options, stdin=log.encode())

    return diff


def test_it_names_the_first_event_that_differs_with_both_values(diff):
    def generous(state, event):
        after = toys.reduce(state, event)
        return attrs.evolve(after, score=5) if event == KeyDown("dig") and state.walker else after

    done = diff("--json", reduce=generous)
    assert (done.status, done.json["at"], done.json["changes"]) == (1, 30, {"score": [2, 5]})


def test_an_exception_on_one_side_is_a_difference(diff):
    assert diff(reduce=toys.RAISES.reduce).out.splitlines() == [
        "The games first differ at position 30, game time 0:02 (tick 27), "
        'after {"event":"key_down","key":"dig"}:',
        '  raised: there null, here "IndexError"',
    ]


def test_a_key_that_was_added_is_no_difference(diff):
    done = diff("--json", summary=lambda state: toys.summary(state) | {"new": state.tick})
    assert (done.status, done.json["at"], done.json["changes"]) == (0, None, {})


def test_the_other_sides_refusal_is_passed_on(diff):
    done = diff(log=text_of(3, rules=2), rules=2)
    assert (done.status, "rules 2 of crates are newer" in done.err) == (2, True)


def test_it_needs_a_python(diff, tmp_path):
    done = diff(python=tmp_path)
    assert (done.status, "cannot be run" in done.err) == (2, True)
    assert "one log and --against" in ticktape("diff", "-").err

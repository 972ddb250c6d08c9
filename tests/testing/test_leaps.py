import attrs
import pytest

from ticktape import Tick, installed_games
from ticktape.replay.format import Header, Run
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape.replay.verify import Verifier
from ticktape.testing.properties import leaps_equal_ticks

PACMAN = installed_games()["pacman"]


def idle_log(**changes):
    game = attrs.evolve(PACMAN, **changes)
    return Log(Header(game, 1, game.read_settings({})), [Run(Tick(), 100)])


def not_at_three(state):
    return "three" if state.tick == 3 else None


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"next_busy_tick": lambda state: state.tick + 20}, "changes the state"),
        ({"moment": lambda before, after: not_at_three(after)}, "tick 3, which is a moment"),
        ({"invariants": (not_at_three,)}, "tick 3, which breaks an invariant"),
    ],
)
def test_a_wrong_leap_is_caught(changes, complaint):
    leaps_equal_ticks(PACMAN, [idle_log()])
    with pytest.raises(AssertionError, match=complaint):
        leaps_equal_ticks(PACMAN, [idle_log(**changes)])


def test_a_fault_within_a_leap_is_placed_at_its_very_tick():
    def reduce(state, event):
        return 1 / 0 if state.tick >= 33 else PACMAN.reduce(state, event)

    def in_time(state):
        return "late" if state.tick >= 33 else None

    line = Timeline(idle_log(reduce=reduce))
    line.index()
    assert (line.breakdown.position, line.state_at(line.length).tick) == (33, 32)
    for log in idle_log(reduce=reduce), idle_log(invariants=(in_time,)):
        verifier = Verifier(log.header)
        verifier.feed(log.runs[0])
        assert (verifier.failure.position, verifier.failure.tick) == (33, 33)

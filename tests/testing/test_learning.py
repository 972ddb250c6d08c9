from itertools import count

import attrs
import numpy as np
import pytest

from tests.support.toys import CRATES
from ticktape import Actions, KeyDown, Learning
from ticktape.testing import conformance
from ticktape.testing.learning import require_learning
from ticktape.testing.properties import fold, sample_game

SHARED, CALLS = np.zeros(2), count()
ACTIONS = Actions(
    ("wait", "dig"),
    lambda view, seat, number: [KeyDown("dig")] * number,
    lambda view, seat: np.array([True, view.tick > 3]),
)
SOUND = Learning(actions=ACTIONS, observe=lambda view, seat: np.array([view.tick % 2]))


@pytest.fixture(scope="module")
def runs():
    log = sample_game(CRATES, {}, seed=1, ticks=10)
    return [(log.header, fold(log))]


def seeing(observation):
    return {"observe": lambda view, seat: observation(view)}


def acting(**changes):
    return {"actions": attrs.evolve(ACTIONS, **changes)}


FAULTS = {
    "at least 1": {"step_ticks": 0},
    "is a list, not a NumPy array": seeing(lambda view: [0]),
    "not numbers": seeing(lambda view: np.array(["a"])),
    r"is \(2,\) of float64, but began as \(1,\)": seeing(lambda view: np.zeros(1 + view.tick // 5)),
    "of float64, but began as": seeing(lambda view: np.array([view.tick and 0.5])),
    "tick 2 holds 2, which is outside": seeing(lambda view: np.array([view.tick])),
    "holds nan": seeing(lambda view: np.array([np.nan])),
    "not a new array": seeing(lambda view: SHARED[:]),
    "observation .* differs from one call": seeing(lambda view: np.array([next(CALLS) % 2])),
    "a name of its own": acting(names=("dig", "dig")),
    "1 items for 2 actions": acting(mask=lambda view, seat: [True]),
    "more than bools": acting(mask=lambda view, seat: [True, None]),
    "tick 4 allows no action": acting(mask=lambda view, seat: [view.tick < 4, False]),
    "which is no Event": acting(events=lambda view, seat, number: ["dig"]),
    "no replay can hold": acting(events=lambda view, seat, number: [KeyDown("dug")]),
    "read back as": acting(events=lambda view, seat, number: [KeyDown("DIG")]),
    "action .* differs from one call": acting(
        events=lambda view, seat, number: [KeyDown("dig")] * (next(CALLS) % 2)
    ),
}


def test_a_sound_offer_passes(runs):
    require_learning(attrs.evolve(CRATES, learning=SOUND), runs)


@pytest.mark.parametrize("complaint", FAULTS)
def test_a_faulty_offer_is_caught(runs, complaint):
    game = attrs.evolve(CRATES, learning=attrs.evolve(SOUND, **FAULTS[complaint]))
    with pytest.raises(AssertionError, match=complaint):
        require_learning(game, runs)


def test_the_suite_takes_each_action_even_a_masked_one():
    def reduce(state, event):
        is_secret = event == KeyDown("dig") and state.tick == 0
        return attrs.evolve(state, score=-1) if is_secret else CRATES.reduce(state, event)

    def no_debt(state):
        return "below 0" if state.score < 0 else None

    game = attrs.evolve(CRATES, reduce=reduce, invariants=(no_debt,), learning=SOUND)
    with pytest.raises(AssertionError, match=r"after the action 'dig' .* no_debt fails"):
        conformance(game)().test_learners_get_sound_actions_masks_and_observations()

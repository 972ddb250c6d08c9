"""Melds keep their spots."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from tests.games.vatikan.positions import after, play, start, table
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import HAND, Draw, Lay, Move, Reset, Tidy, Undo
from ticktape.replay.log import Log
from ticktape.testing.properties import fold

REPLAYS = Path(__file__).parents[3] / "replays" / "vatikan"
FIRST = ((HAND, 0),)


def wide(state):
    return dict(zip(map(" ".join, state.table), state.felts[0].spots, strict=True))


@pytest.mark.parametrize("name", ["vatikan-by-drags", "vatikan-five-computers"])
def test_no_event_of_a_whole_game_shifts_a_meld_that_it_leaves_alone(name):
    states = fold(Log.load(REPLAYS / f"{name}.jsonl"))
    changes = [(a, b) for a, b in pairwise(states) if a.table != b.table]
    assert len(changes) >= 20
    for old, new in changes:
        for was, now in zip(old.felts, new.felts, strict=True):
            lay = set(zip(old.table, was.spots, strict=True))
            still = Counter(
                pair[0] for pair in zip(new.table, now.spots, strict=True) if pair in lay
            )
            assert still == Counter(old.table) & Counter(new.table)


def test_a_new_meld_lies_where_it_is_dropped_or_beside_what_is_there():
    state = after(start("3C 4C 5C", "KS QD 2H"), Lay(FIRST, "wide", 4, 117))
    state = after(state, Lay(FIRST, "wide", 4, 120), Lay(FIRST, "wide", 99, 999))
    assert wide(state) == {
        "3C 4C 5C": (0, 0, 30),
        "KS": (4, 117, 10),
        "QD": (4, 131, 10),
        "2H": (5, 190, 10),
    }


def test_the_cards_of_a_meld_lie_still_as_it_grows_and_shrinks_at_either_end():
    state = after(start("", "5C 4C 6C"), Lay(FIRST, "wide", 2, 80))
    state = after(state, Move(FIRST, (0, 0)), Move(FIRST, (0, 2)))
    assert wide(state) == {"4C 5C 6C": (2, 70, 30)}
    assert wide(after(state, Move(((0, 0),), (HAND, 0)))) == {"5C 6C": (2, 80, 20)}


def test_a_meld_that_is_hemmed_in_overlaps_its_cards_and_at_last_moves_away():
    state = start("3C 4C 5C | 9D 9H 9S | KD KH KS", "6C 7C 8C 9C TC")
    others = wide(state)
    del others["3C 4C 5C"]
    state = after(state, Move(((HAND, 0), (HAND, 1), (HAND, 2)), (0, 3)))
    assert wide(state) == {"3C 4C 5C 6C 7C 8C": (0, 0, 40), **others}
    state = after(state, Move(FIRST, (0, 6)))
    assert wide(state) == {"3C 4C 5C 6C 7C 8C 9C": (2, 0, 70), **others}


def test_of_two_like_melds_the_one_that_is_not_touched_stays():
    state = start("3C 4C 5C | 3C 4C 5C", "6C")
    moved = after(state, Lay(((0, 0), (0, 1), (0, 2)), "wide", 5, 100))
    assert moved.felts[0].spots == (state.felts[0].spots[1], (5, 100, 30))


def test_tidy_sorts_the_table_can_be_undone_and_outlasts_a_draw():
    state = after(start("9D 9H 9S | 7H 8H 9H | 3C 4C 5C", "KS"), Lay(FIRST, "wide", 5, 150))
    tidied = after(state, Tidy())
    assert tidied.table == table("3C 4C 5C | 7H 8H 9H | 9D 9H 9S | KS")
    assert all(list(felt.spots) == sorted(felt.spots) for felt in tidied.felts)
    assert after(tidied, Undo()).layout == state.layout
    tidied = after(state, Reset(), "tidy")
    assert (tidied.table[0][0], wide(after(tidied, Draw()))) == ("3C", wide(tidied))


def test_every_seat_sees_the_same_spots():
    state = after(start("3C 4C 5C", "9D 9H 9S 2C"), Lay(FIRST, "tall", 7, 33))
    state = after(state, play("3C 4C 5C | 9D 9H 9S"))
    assert GAME.seen_by(state, 1).felts[1].spots == ((0, 0, 30), (7, 33, 30))

"""Each invariant catches a state that breaks it."""

import attrs
import pytest

from tests.games.vatikan.positions import after, cards, play, start, table
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.state import Layout, Pointer

STATE = after(start("3H 4H 5H", "6H KS", "2C 9D"), play("3H 4H 5H 6H"))
SHORTER, TAKEN_BACK = table("3H 4H 5H"), cards("2C 9D 6H")
SPLIT = table("3H 4H | 5H 6H")


def lying(*spots):
    return (attrs.evolve(STATE.felts[0], spots=spots),)


@pytest.mark.parametrize(
    ("broken", "invariant"),
    [
        ({"stock": STATE.stock[1:]}, "every_card_is_in_one_place"),
        ({"hands": (cards("KS 3H"), cards("2C 9D"))}, "every_card_is_in_one_place"),
        (
            {"table": SPLIT, "felts": lying((0, 0, 20), (0, 24, 20))},
            "melds_are_valid_between_turns",
        ),
        (
            {"begun": Layout(SPLIT, cards("2C 9D"), STATE.felts), "undo": (STATE.begun,)},
            "melds_are_valid_between_turns",
        ),
        (
            {
                "table": SHORTER,
                "hands": (("KS",), TAKEN_BACK),
                "begun": Layout(SHORTER, TAKEN_BACK, STATE.felts),
            },
            "no_table_card_returns",
        ),
        ({"pointers": (Pointer((0, 4)), Pointer())}, "cursor_and_selection_are_on_cards"),
        (
            {"pointers": (Pointer(), Pointer(selected=((1, 0),)))},
            "cursor_and_selection_are_on_cards",
        ),
        (
            {"pointers": (Pointer(selected=((0, 0),)), Pointer())},
            "cursor_and_selection_are_on_cards",
        ),
        ({"gave_up": (False, True)}, "who_gave_up_neither_moves_nor_wins"),
        ({"felts": lying()}, "each_meld_has_a_spot_of_its_own"),
        ({"felts": lying((0, 161, 40))}, "each_meld_has_a_spot_of_its_own"),
        (
            {"table": SPLIT, "undo": (STATE.begun,), "felts": lying((0, 0, 20), (0, 23, 20))},
            "each_meld_has_a_spot_of_its_own",
        ),
        (
            {"looked_at": "3H", "stock": tuple(sorted(STATE.stock))},
            "a_card_that_was_seen_is_drawn_next",
        ),
    ],
)
def test_only_the_right_invariant_fails(broken, invariant):
    state = attrs.evolve(STATE, **broken)
    assert [check.__name__ for check in GAME.invariants if check(state)] == [invariant]

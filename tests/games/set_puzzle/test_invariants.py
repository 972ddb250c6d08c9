import pytest
from attrs import evolve

from tests.games.set_puzzle.tables import SETS, full, pick, puzzle
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.state import Found, Turn

PUZZLE = pick(puzzle(), *SETS[0])
FULL = pick(full(players=2, seats=["human", "slow"]), *SETS[0])
BROKEN = {
    "each_card_is_in_one_place": [
        (evolve(FULL, deck=(*FULL.deck, "1010")), "card 1010 is in 2 places"),
        (evolve(FULL, found=()), "card 0121 is in 0 places"),
        (evolve(PUZZLE, deck=("0000",)), "card 0000 is not of this game"),
    ],
    "found_sets_are_sets": [
        (evolve(PUZZLE, found=(Found(PUZZLE.table[:3], 0, 0),)), "1010 2210 2120 is no set"),
        (evolve(PUZZLE, found=(Found(("1010",) * 3, 0, 0),)), "is no set"),
        (evolve(PUZZLE, found=(Found(("0000", "1111", "2222"), 0, 0),)), "not on the table"),
    ],
    "sets_are_found_once": [
        (evolve(PUZZLE, found=(*PUZZLE.found, Found(("2202", "1010", "0121"), 0, 9))), "twice"),
    ],
    "play_can_go_on": [
        (evolve(FULL, table=FULL.table + FULL.deck[:10]), "22 cards"),
        (evolve(FULL, table=FULL.table[:2]), "no set to find"),
    ],
    "selection_is_on_the_table": [
        (evolve(PUZZLE, selected=(1, 1)), "[1, 1]"),
        (evolve(PUZZLE, selected=(1, 2, 3)), "[1, 2, 3]"),
        (evolve(PUZZLE, selected=(12,)), "slot 12"),
        (evolve(PUZZLE, cursors=(12,)), "slot 12"),
        (evolve(FULL, selected=(1,)), "no claim"),
    ],
    "hint_is_true": [(evolve(PUZZLE, hinted=("1010",)), "has 1010")],
    "those_who_gave_up_are_out": [
        (evolve(FULL, given_up=(0,)), "no person left"),
        (evolve(FULL, given_up=(1,), turn=Turn(1, 0, 9)), "holds the claim"),
    ],
}


@pytest.mark.parametrize("invariant", GAME.invariants)
def test_each_invariant_catches_broken_states(invariant):
    assert invariant(PUZZLE) is invariant(FULL) is None
    for state, words in BROKEN[invariant.__name__]:
        assert words in invariant(state)

from hashlib import sha256

import pytest

from tests.games.vatikan.positions import cards, table
from ticktape.games.vatikan.breakage import broken_melds
from ticktape.games.vatikan.cards import COPIES, count_cards
from ticktape.games.vatikan.legality import Turn, check_play
from ticktape.games.vatikan.puzzles import GRADES, Puzzle, puzzle
from ticktape.games.vatikan.solver import best_table
from ticktape.games.vatikan.variants import VARIANTS

SEEDS = (*range(7), 2**53 - 1)


@pytest.mark.parametrize("grade", GRADES)
def test_the_solver_lays_the_whole_hand_and_must_break_as_many_melds_as_the_grade(grade):
    for seed in SEEDS:
        deal = puzzle(seed, grade)
        assert max(count_cards((*deal.table, deal.hand)).values()) <= COPIES
        for variant in VARIANTS.values():
            turn = Turn(variant, deal.table, deal.hand)
            solution = best_table(turn)
            assert check_play(turn, solution).total() == len(deal.hand)
            assert broken_melds(deal.table, solution, variant) == grade


def test_the_deals_are_part_of_the_rules_and_never_change():
    assert puzzle(1, 2) == Puzzle(
        table("8C 8H 8S | 6D 6H 6S | 4D 4H 4S | 7C 7H 7S | 4H 5H 6H"), cards("6C 6C 8C 9C 5S 8S")
    )
    deals = [puzzle(seed, grade) for seed in SEEDS for grade in GRADES]
    text = repr([(deal.table, deal.hand) for deal in deals])
    assert sha256(text.encode()).hexdigest()[:16] == "e7eed35a62325a8c"


@pytest.mark.parametrize("grade", [0, 6])
def test_there_are_no_other_grades(grade):
    with pytest.raises(ValueError, match="from 1 to 5"):
        puzzle(1, grade)

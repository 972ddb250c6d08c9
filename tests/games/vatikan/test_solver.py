import pytest

from tests.games.vatikan import brute_force
from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn, table, turn
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.solver import best_table, search, tidy
from ticktape.games.vatikan.solver.tidy import disturbed
from ticktape.games.vatikan.variants import RUMMIKUB, VATIKAN


def laid(position):
    """Raises if the solver's play is not legal."""
    best = best_table(position)
    return check_play(position, best).total() if best else 0


@pytest.mark.parametrize("variant", ["vatikan", "rummikub"])
def test_it_matches_the_integer_programme(variant):
    assert len(BEST_PLAYS) == 150
    for position in BEST_PLAYS:
        count = laid(best_play_turn(position, variant))
        assert count == position[variant], position


@pytest.mark.parametrize(("variant", "seeds"), [(VATIKAN, 120), (RUMMIKUB, 60)])
def test_it_matches_brute_force(variant, seeds, monkeypatch):
    kinds = set()
    for seed in range(seeds):
        # Small positions meet few dead ends, so half of them are made to use that bound at once.
        monkeypatch.setattr(search, "_DEAD_ENDS_BEFORE_DOUBT", seed % 2 * 80)
        position = brute_force.small_turn(seed, variant)
        most = brute_force.most_cards(position)
        assert laid(position) == most, position
        kinds.add((position.opened, any("JK" in meld for meld in position.table), most > 0))
    assert len(kinds) == 8


@pytest.mark.parametrize(
    ("position", "count"),
    [
        (turn("4H 5H 6H JK", "9C 9S"), 0),
        (turn("4H 5H 6H JK", "9C 9S", "rummikub"), 2),
        (turn("4H 5H 6H JK", "7H 9C 9S"), 3),
        (turn("JK 2H 3H 4H", "QH KH"), 2),
        (turn("5C 5D 5H JK", "5S"), 0),
        (turn("5C 5D 5H JK | 5C 5D 5H 5S", "5S"), 1),
        (turn("3H 4H JK 6H 7H | 3S 4S JK 6S 7S", "5C 3C 3D"), 2),
        (turn("AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS", "AS"), 1),
        (turn("3H 4H 5H | 5H 6H 7H", "4H 6H JK"), 3),
        (turn("", "7C 7D 7H 7S 8H 9H", opened=False), 6),
        (turn("", "7C 7D 7H 8H 9H 8C 8D", opened=False), 3),
        (turn("3H 4H 5H", "6H 7H 9C 9D 9S", opened=False), 0),
        (turn("", "AC 2C 3C 4C JK KD KH", "rummikub", opened=False), 7),
        (turn("", "AC 2C 4C 5C JK KD KH", "rummikub", opened=False), 3),
        (turn("3H 4H 5H", "6H KC KD KH", "rummikub", opened=False), 3),
    ],
)
def test_positions_that_turn_on_one_rule(position, count):
    assert laid(position) == brute_force.most_cards(position) == count


def test_melds_stay_whole_and_in_place_when_they_can():
    old = "3C 4C 5C | 3D 4D 5D | 5S 5D 5H | 3H 4H 5H | 6C 7C 8C 9C TC JC QC"
    assert best_table(turn(old, "5C KD")) in (
        table(old.replace("5S 5D 5H", "5C 5D 5H 5S")),
        table(old.replace("6C", "5C 6C")),
    )


def test_tidying_saves_melds_that_the_first_best_play_would_disturb(monkeypatch):
    positions = [best_play_turn(position, "rummikub") for position in BEST_PLAYS[:50]]

    def upset():
        return sum(len(disturbed(one.melds, best_table(one) or one.table)) for one in positions)

    tidied = upset()
    monkeypatch.setattr(tidy, "disturbed", lambda melds, table: [])
    assert tidied < 0.9 * upset()

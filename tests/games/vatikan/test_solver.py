import attrs
import pytest

from tests.games.vatikan import brute_force
from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn, table, turn
from ticktape.games.vatikan.breakage import broken_melds
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.solver import best, best_table, most_cards
from ticktape.games.vatikan.variants import RUMMIKUB, VATIKAN


def laid_and_broken(position, most_broken=None):
    """Raises if the solver's play is not legal."""
    if not (play := best_table(position, most_broken)):
        return 0, 0
    return check_play(position, play).total(), broken_melds(position.table, play, position.variant)


@pytest.mark.parametrize("variant", ["vatikan", "rummikub"])
def test_it_matches_the_integer_programme(variant):
    assert len(BEST_PLAYS) == 150
    for position in BEST_PLAYS:
        laid, _ = laid_and_broken(best_play_turn(position, variant))
        assert laid == position[variant], position


@pytest.mark.parametrize(("variant", "seeds"), [(VATIKAN, 120), (RUMMIKUB, 60)])
def test_it_lays_the_most_and_breaks_the_fewest_as_brute_force_does(variant, seeds):
    kinds, breaks = set(), set()
    for seed in range(seeds):
        position = brute_force.small_turn(seed, variant)
        most, fewest = brute_force.best_play(position)
        assert laid_and_broken(position) == (most, fewest), position
        assert most_cards(position) == most
        if fewest:
            limited = brute_force.best_play(position, fewest - 1)
            assert laid_and_broken(position, fewest - 1) == limited, position
        kinds.add((position.opened, any("JK" in meld for meld in position.table), most > 0))
        breaks.add(fewest)
    assert len(kinds) == 8
    assert breaks >= {0, 1, 2}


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
        (turn("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS", "AS AS"), 2),
        (turn("3S 4S 5S 6S 7S 8S 9S TS JS QS", "AS 2S KS"), 3),
        (turn("2S 3S 4S 5S 6S 7S 8S 9S TS JS", "AS QS KS AS"), 4),
        (turn("5C 5D 5H 5S", "JK"), 0),
        (turn("5C 5D 5H 5S", "JK JK"), 2),
        (turn("5C 5D 5H 5S | 6C 6D 6H 6S", "JK"), 1),
        (turn("2H 3H 4H JK", "5C JK 9D"), 1),
        (turn("JK 3H 4H 5H", "2C JK 9D"), 2),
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
    laid, broken = laid_and_broken(position)
    assert (laid, broken) == brute_force.best_play(position)
    assert laid == count


@pytest.mark.parametrize("variant", ["vatikan", "rummikub"])
def test_the_quick_way_out_of_a_big_table_is_as_good_as_the_count(variant, monkeypatch):
    turns = [best_play_turn(position, variant) for position in BEST_PLAYS[:50]]
    turns = [one for one in turns if len(one.table) >= best._BIG_TABLE]
    assert {best._Solver(one).quick_way_out() is None for one in turns} == {False, True}
    assert best_table(attrs.evolve(turns[0], hand=())) is None
    quick = list(map(laid_and_broken, turns))
    monkeypatch.setattr(best, "_FEW_BREAKS", -1)
    assert list(map(laid_and_broken, turns)) == quick


def test_the_detour_for_hard_positions_is_exact_until_it_settles(monkeypatch):
    positions = [best_play_turn(position, "vatikan") for position in BEST_PLAYS[55:70]]
    exact = list(map(laid_and_broken, positions))
    monkeypatch.setattr(best, "_FEW_BREAKS", -1)
    monkeypatch.setattr(best, "_EFFORT_BEFORE_DETOUR", -(10**9))
    assert list(map(laid_and_broken, positions)) == exact
    monkeypatch.setattr(best, "_EFFORT_BEFORE_SETTLING", -1)
    settled = list(map(laid_and_broken, positions))
    assert settled != exact
    assert [laid for laid, _ in settled] == [laid for laid, _ in exact]


def test_melds_stay_whole_and_in_place_when_they_can():
    old = "3C 4C 5C | 3D 4D 5D | 5S 5D 5H | 3H 4H 5H | 6C 7C 8C 9C TC JC QC"
    assert best_table(turn(old, "5C KD")) in (
        table(old.replace("5S 5D 5H", "5C 5D 5H 5S")),
        table(old.replace("6C", "5C 6C")),
    )


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ("3C 4C 5C | 5S 5D 5H", "5C 5D 5H 5S | 2C 3C 4C 5C", 0),
        ("3C 4C 5C | 7C 8C 9C", "3C 4C 5C 6C 7C 8C 9C", 0),
        ("3C 4C 5C 6C 7C", "3C 4C 5C | 5C 6C 7C", 1),
        ("3C 4C 5C JK", "JK 3C 4C 5C 6C", 1),
        ("3C 4C 5C | 3C 4C 5C", "3C 4C 5C | 2C 3C 4C | 5C 6C 7C", 1),
        ("4C 5C 6C | 3C 4C 5C 6C", "3C 4C 5C 6C | 4C 5C 6C 7C", 0),
    ],
)
def test_what_counts_as_broken(before, after, count):
    assert broken_melds(table(before), table(after), VATIKAN) == count

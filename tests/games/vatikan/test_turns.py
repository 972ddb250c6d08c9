import attrs
import pytest

from tests.games.vatikan.positions import after, cards, play, start, table
from ticktape.engine import TICK, DataError, Status, to_json
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.changes import changes_for
from ticktape.games.vatikan.events import HAND, Draw, Move, Reveal
from ticktape.games.vatikan.notices import explain_as_spelt

OPENING = {"opened": False}
RUMMIKUB = {"variant": "rummikub"}
HUMANS = (None, None)


@pytest.mark.parametrize(
    ("old", "hand", "new", "options"),
    [
        ("5C 5D JK", "5S 8H 9H", "5C 5D 5S | 8H 9H JK", {}),
        ("5C 5D 5S JK", "6H 7H", "5C 5D 5S | JK 6H 7H", {}),
        ("4H JK 6H 7H 8H", "4C 4D 5C 5D", "4C 4D 4H | 5C 5D JK | 6H 7H 8H", {}),
        ("JK 2H 3H 4H", "QH KH", "2H 3H 4H | QH KH JK", {}),
        ("4H 5H 6H JK", "9C 9S", "4H 5H 6H | 9C 9S JK", RUMMIKUB),
        ("4H 5H 6H JK | JK 8H 9H TH", "7H 2C 3C", "4H 5H 6H 7H 8H 9H TH | 2C 3C JK JK", {}),
        (
            "5C 5D 5S | 6C 6D 6S | 7C 7D 7S",
            "5H 6H 7H",
            "5C 5D 5S 5H|6C 6D 6S 6H|7C 7D 7S 7H",
            OPENING,
        ),
        ("", "7C 7D 7H 8H JK 7S", "7C 7D 7S | 7H 8H JK", OPENING),
        ("2H 2C 2D", "9S TS JS", "2C 2D 2H | 9S TS JS", OPENING | RUMMIKUB),
        ("", "2C 3C 4C 7D 7H 7S", "2C 3C 4C | 7D 7H 7S", OPENING | RUMMIKUB),
    ],
)
def test_legal_plays(old, hand, new, options):
    state = after(start(old, f"{hand} KS", **options), play(new))
    assert (state.notice, state.turn, state.table) == (None, 1, table(new))
    assert state.hands[0] == ("KS",)
    assert state.opened[0]


@pytest.mark.parametrize(
    ("old", "hand", "new", "options", "words"),
    [
        ("", "4H 5H 6H", "5H 4H 6H", {}, "5H 4H 6H is no run"),
        ("", "4H 5H 6H", "4H 5H 6H 7H", {}, "4H 5H 6H 7H needs a 7H"),
        ("3H 4H 5H JK", "2H", "2H 3H 4H 5H", {}, "The JK of 3H 4H 5H JK must stay"),
        ("3H 4H 5H", "2H", "3H 4H 5H", {}, "Add at least one card"),
        ("3H 4H JK", "5H 6H", "JK 3H 4H", {}, "Add at least one card"),
        ("3H 4H JK", "AH 5H", "AH JK 3H 4H", {}, "joker of 3H 4H JK must stand for 5H"),
        ("5C 5D 5S JK", "6C 7C", "5C 5D 5S | JK 6C 7C", {}, "must stand for 5H"),
        ("JK 6D JK", "6H", "JK 6D JK 6H", {}, "must stand for 5D"),
        (
            "2H 3H 4H JK | JK 6H 7H 8H",
            "5C 5D",
            "2H 3H 4H | 6H 7H 8H | 5C 5D JK JK",
            {},
            "joker of JK 6H 7H 8H must stand for 5H",
        ),
        ("3H 4H 5H", "6H 7H", "3H 4H 5H 6H 7H", OPENING, "6H 7H cannot open"),
        ("3H 4H 5H", "9C 9D JK", "3H 4H 5H | 9C 9D JK", OPENING, "must include a run"),
        ("", "9C 9D 9H", "9C 9D 9H", OPENING | RUMMIKUB, "9C 9D 9H makes 27 points"),
        ("", "9C TC JK", "JK 9C TC", OPENING | RUMMIKUB, "makes 27 points"),
        ("3H 4H 5H", "6H KC KD KH", "3H 4H 5H 6H | KC KD KH", OPENING | RUMMIKUB, "Leave 3H 4H 5H"),
        ("3H 4H JK", "KC KD KH", "JK 3H 4H | KC KD KH", OPENING | RUMMIKUB, "Leave 3H 4H JK"),
    ],
)
def test_a_refused_play_changes_nothing_and_says_why(old, hand, new, options, words):
    before = start(old, f"{hand} KS", **options)
    state = after(before, play(new), TICK)
    assert words in explain_as_spelt(state.notice)
    assert attrs.evolve(state, notice=None, tick=0) == before
    assert after(state, Draw()).notice is None


@pytest.mark.parametrize(("variant", "size"), [("vatikan", 13), ("rummikub", 14)])
def test_the_deal(variant, size):
    players = [{"name": name} for name in "ABCDE"]
    settings = GAME.read_settings({"variant": variant, "players": players})
    state = GAME.start(settings, 5)
    assert [len(hand) for hand in state.hands] == [size] * 5
    assert len(state.stock) == 106 - 5 * size
    assert state.hands != GAME.start(settings, 6).hands


def test_going_out_scores_the_cards_left_in_the_other_hands():
    before = start("", "4H 5H 6H", "2C 3D", "KS", levels=(None,) * 3)
    state = after(before, play("4H 5H 6H"))
    assert (state.status, state.winners, state.score) == (Status.OVER, (0,), 3)
    assert GAME.moment(before, state) == "P0 wins"
    assert len(changes_for(state, 0).added) == 3


def test_when_all_pass_in_a_row_the_fewest_cards_share_the_win():
    state = start("3H 4H 5H", "KS", "6H 2C", "2D 4D 9S", stock="", levels=(None,) * 3)
    state = after(state, Draw(), play("3H 4H 5H 6H"), Draw(), Draw())
    assert not state.finished
    state = after(state, Draw())
    assert (state.winners, state.score) == ((0, 1), 4)


def test_drawing_puts_back_what_was_moved_and_keeps_a_sorted_hand_sorted():
    state = after(start("3H 4H 5H", "2C 6H KS", stock="9D"), Move(((HAND, 1),), (0, 0)), Draw())
    assert (state.table, state.hands[0]) == (table("3H 4H 5H"), cards("2C 9D 6H KS"))


def test_between_humans_the_hands_are_hidden_until_asked_for():
    state = start("", "2C 3C", "4D 5D", levels=HUMANS)
    assert state.is_covered(0)
    assert after(state, "draw right") == state
    assert after(state, "pick").holder == after(state, Reveal()).holder == 0
    state = after(state, "put draw")
    assert (state.turn, state.holder, state.is_covered(1)) == (1, None, True)


def test_a_lone_human_keeps_the_device_and_cannot_move_for_the_computer():
    state = after(start("", "2C 3C"), "draw")
    assert (state.turn, state.holder) == (1, 0)
    assert after(state, "pick right new sort draw") == state


def test_a_seat_sees_no_card_of_another_hand_or_of_the_stock():
    state = start("", "2C 3C 8S", "4D 5D", stock="KH QH JH", levels=HUMANS)
    state = after(state, Draw(), Draw(), Move(((HAND, 0),), (0, 0)), play("2C 3C 8S"))
    seen = repr(GAME.view(state, 1))
    assert [card for card in ("8S", "KH", "JH") if card in seen] == []
    assert all(card in seen for card in ("4D", "5D", "QH"))


def test_what_others_changed_stays_marked_until_one_moves():
    state = start("3C 4C 5C 6C 7C | 9C 9D 9H", "KS 9S", "5C 2D", levels=HUMANS)
    state = after(state, Draw(), play("3C 4C 5C | 9C 9D 9H | 5C 6C 7C"))
    marks = changes_for(state, 0)
    assert (marks.rows, len(marks.added)) == ({0, 2}, 1)
    state = after(state, Move(((HAND, state.hands[0].index("9S")),), (1, 0)))
    assert attrs.astuple(changes_for(state, 0), recurse=False) == ({1}, {(1, 3)})


def two(**first):
    return {"players": [{"name": "A"} | first, {"name": "B"}]}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"players": [{"name": "A"}]}, "from 2 to 5"),
        ({"variant": "puzzle", **two()}, "for one player, not 2"),
        ({"variant": "puzzle", "deals": 3}, "one deal"),
        ({"variant": "puzzle", "grade": None}, "needs a grade"),
        ({"variant": "daily", "grade": 1}, "grade 3 for everyone"),
        ({"grade": 1}, "only the variant 'puzzle'"),
        (two(name=""), "blank"),
        (two(name="\u3000 "), "blank"),
        (two(name="A\nB"), "line break"),
        (two(level="easy"), "only a computer has a level"),
        (two(kind="computer", level=None), "needs a level"),
        (two(kind="computer", level="hard"), "unknown value 'hard'"),
        ({"position": {"hands": [["2C"], ["2C", "2c"]]}}, "2C is named 3 times"),
        ({"position": {"hands": [["2C"], []]}}, "seat 1 is empty"),
        ({"position": {"hands": [["2C"], ["1C"]]}}, "unknown card '1C'"),
        ({"position": {"hands": [["2C"], ["3C"], ["4C"]]}}, "3 hands for 2 players"),
        ({"position": {"hands": [["2C"], ["3C"]], "opened": [True] * 3}}, "3 entries for 2"),
        ({"position": {"hands": [["2C"], ["3C"]], "table": [["4C", "5C"]]}}, "4C 5C is too short"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(settings, words):
    with pytest.raises(DataError, match=words):
        GAME.read_settings(settings)


def test_settings_take_any_script_and_spelling_and_read_back_equal():
    position = {"hands": [["10h", "jk"], ["aS"]]}
    settings = GAME.read_settings(two(name="李小龙 👩‍🚀", kind="Computer") | {"position": position})
    assert settings.position.hands == (("TH", "JK"), ("AS",))
    assert settings.players[0].level == "normal"
    assert GAME.read_settings(to_json(settings)) == settings

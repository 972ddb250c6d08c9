import attrs
import pytest

from tests.games.vatikan.by_hand import drags, keys_for
from tests.games.vatikan.positions import after, bot_game, cards, play, start, table
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.drags import UNDO_DEPTH
from ticktape.games.vatikan.events import HAND, Arrange, Done, Move, Reset, Select, Sort, Undo
from ticktape.games.vatikan.legality import is_legal


def from_hand(*indexes, to):
    return Move(tuple((HAND, index) for index in indexes), to)


@pytest.mark.parametrize(
    ("meld", "dropped", "index", "result"),
    [
        ("", "6H 4H 5H", 0, "4H 5H 6H"),
        ("", "AH QH KH", 0, "QH KH AH"),
        ("", "AH KH", 0, "KH AH"),
        ("", "4H 6H JK", 0, "4H JK 6H"),
        ("", "KH AH JK", 0, "JK KH AH"),
        ("9C 9H 9S", "9D", 0, "9C 9D 9H 9S"),
        ("4H 5H 6H", "7H", 0, "4H 5H 6H 7H"),
        ("4H 5H 6H", "JK", 0, "JK 4H 5H 6H"),
        ("4H 5H 6H", "JK", 3, "4H 5H 6H JK"),
        ("4H 5H 6H 7H 8H", "JK", 1, "JK 4H 5H 6H 7H 8H"),
        ("JK 4H 5H", "6H", 0, "JK 4H 5H 6H"),
        ("4H 5H JK", "3H", 3, "3H 4H 5H JK"),
        ("JK 4H 5H JK", "2H", 4, "2H JK 4H 5H JK"),
        ("4H JK 6H", "5H", 2, "JK 4H 5H 6H"),
        ("3C 4C 5C 6C 7C", "5C", 2, "3C 4C 5C | 5C 6C 7C"),
        ("3C JK 5C 6C 7C 8C", "6C 5C", 0, "3C JK 5C 6C | 5C 6C 7C 8C"),
        ("TC JC QC KC AC", "QC", 2, "TC JC QC | QC KC AC"),
        ("3C 4C 5C", "9D", 1, "3C 4C 5C 9D"),
    ],
)
def test_dropped_cards_fall_into_order(meld, dropped, index, result):
    everything = range(len(cards(dropped)))
    state = after(start(meld, f"{dropped} KS"), from_hand(*everything, to=(0, index)))
    assert (state.table, state.hands[0], state.turn) == (table(result), ("KS",), 0)


def test_taking_from_the_middle_parts_a_run_and_an_emptied_row_goes():
    state = after(start("2C 3C 4C 5C 6C 7C 8C | 5D 5H 5S", "KS"), Move(((0, 3),), (1, 0)))
    assert state.table == table("2C 3C 4C | 6C 7C 8C | 5C 5D 5H 5S")
    state = after(state, Move(((0, 0), (0, 1), (0, 2), (2, 0)), (1, 0)))
    assert state.table == table("2C 3C 4C 5C 6C 7C 8C | 5D 5H 5S")


def test_only_what_was_laid_in_this_turn_goes_back_to_the_hand():
    laid = after(start("3H 4H JK", "KS 6H"), from_hand(1, to=(0, 3)))
    assert after(laid, Move(((0, 3),), (HAND, 0))).hands[0] == cards("6H KS")
    refused = after(laid, Move(((0, 2), (0, 3)), (HAND, 0)))
    assert GAME.explain(refused.notice) == "The Joker of 3♥ 4♥ Joker 6♥ must stay on the table."
    assert attrs.evolve(refused, notice=None) == laid


@pytest.mark.parametrize(
    "event", [from_hand(2, to=(0, 0)), from_hand(0, to=(2, 0)), Select((1, 0)), Undo(), Done()]
)
def test_a_drag_from_or_to_nowhere_is_refused(event):
    before = start("3H 4H 5H", "KS 6H")
    state = after(before, event)
    assert GAME.explain(state.notice)
    assert attrs.evolve(state, notice=None) == before


def test_undo_and_reset_go_back_and_a_reset_can_be_undone():
    begun = start("3H 4H 5H", "6H 7H KS")
    one = after(begun, from_hand(0, to=(0, 0)))
    two = after(one, from_hand(0, to=(0, 0)))
    assert after(two, Undo()).layout == one.layout
    assert after(two, Reset()).layout == after(two, Undo(), Undo()).layout == begun.layout
    assert after(two, Reset(), Undo()).layout == two.layout


def test_undo_is_bounded_and_it_and_reset_still_find_the_start():
    begun = start("3H 4H 5H", "6H KS")
    to_and_fro = [Move(((0, 0),), (1, 0)), Move(((1, 0),), (0, 0))] * UNDO_DEPTH
    state = after(begun, from_hand(0, to=(0, 0)), *to_and_fro)
    assert len(state.undo) == UNDO_DEPTH
    assert after(state, Reset()).layout == begun.layout
    assert after(state, *[Undo()] * UNDO_DEPTH).layout == begun.layout


def test_the_order_of_the_hand_outlasts_a_reset():
    state = after(start("3H 4H 5H", "KC 6H 2S"), from_hand(1, to=(0, 0)), Sort("rank"), Reset())
    assert state.hands[0] == cards("2S 6H KC")
    state = after(state, from_hand(0, to=(HAND, 3)), from_hand(0, to=(0, 0)), Reset())
    assert state.hands[0] == cards("6H KC 2S")
    assert after(state, "sort").hands[0] == cards("KC 6H 2S")
    assert after(state, "sort sort").hands[0] == cards("2S 6H KC")


def test_a_refused_turn_keeps_the_work_and_play_ignores_it():
    state = after(start("3H 4H 5H", "6H KS 2D"), from_hand(1, to=(1, 0)), Done())
    assert (state.notice.code, state.table) == ("too_short", table("3H 4H 5H | KS"))
    state = after(state, play("3H 4H 5H 6H"))
    assert (state.turn, state.hands[0]) == (1, cards("KS 2D"))


def test_arrange_lays_a_table_out_without_ending_the_turn():
    state = after(start("3H 4H 5H", "6H KS"), Arrange(table("3H 4H 5H 6H")))
    assert (state.turn, state.hands[0]) == (0, ("KS",))
    assert after(state, Undo()).table == table("3H 4H 5H")
    assert after(state, Arrange(table("3H 4H 5H 7H"))).notice.code == "not_held"
    assert after(state, Done()).turn == 1


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("left", (HAND, 1)),
        ("up", (2, 0)),
        ("up up right right right", (2, 0)),
        ("down left left", (1, 2)),
        ("switch down", (1, 0)),
        ("up switch", (HAND, 0)),
    ],
)
def test_the_cursor_goes_round(keys, cursor):
    assert after(start("3H 4H 5H | 9C 9D 9H", "6H KS"), keys).pointers[0].cursor == cursor


def test_keys_reach_both_ends_of_a_run_and_rearrange_the_table():
    state = start("3H 4H 5H | 6C 6D 6H 6S", "JK KS")
    assert after(state, "put down put").table[0] == cards("JK 3H 4H 5H")
    assert after(state, "pick down right right put").table[0] == cards("3H 4H 5H JK")
    assert after(state, "pick clear new").notice.code == "nothing_selected"
    state = after(state, "pick down down right right pick up right right put done")
    assert (state.turn, state.table) == (1, table("3H 4H 5H 6H JK | 6C 6D 6S"))


@pytest.mark.parametrize("variant", ["vatikan", "rummikub"])
def test_a_whole_game_by_keys_alone(variant):
    players = [{"name": "A"}, {"name": "B"}]
    state = GAME.start(GAME.read_settings({"variant": variant, "players": players}), 2)

    def current():
        return state

    while not state.finished:
        state = after(state, "pick")
        for move in drags(current):
            state = after(state, " ".join(keys_for(move, state)))
        state = after(state, "done" if is_legal(state.this_turn, state.table) else "draw")
    assert state.hands == bot_game(variant, ("normal", "normal"), 2).hands

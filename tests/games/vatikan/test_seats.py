"""What a seat may do and see while another moves, giving up, and refusals that involve twins."""

from pathlib import Path

import attrs
import pytest

from tests.games.vatikan.positions import after, cards, play, start, table
from ticktape import KeyDown, Status, sent_by
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import HAND, Done, Draw, GiveUp, Move, Select, Sort
from ticktape.games.vatikan.state import Pointer
from ticktape.replay.log import Log
from ticktape.testing.properties import fold

REPLAYS = Path(__file__).parents[3] / "replays" / "vatikan"


def three(levels=(None,) * 3, **options):
    return start("3H 4H 5H", "6H KS 2D", "9S 2C 9D 4C", "7C 8D", levels=levels, **options)


def by(seat, *events):
    """A string stands for presses of the keys that it names."""
    each = (map(KeyDown, event.split()) if isinstance(event, str) else [event] for event in events)
    return [sent_by(seat, event) for some in each for event in some]


def test_a_waiting_seat_orders_its_hand_and_no_other_view_changes():
    state = after(three(), *by(0, Move(((HAND, 1),), (0, 0)), Done(), Select((HAND, 0))), Done())
    for event in by(1, Sort("rank"), Move(((HAND, 0),), (HAND, 4)), "left pick down up give_up"):
        before, state = state, after(state, event)
        assert all(GAME.seen_by(state, seat) == GAME.seen_by(before, seat) for seat in (0, 2))
    assert state.hands[1] == cards("4C 9D 9S 2C")
    assert state.pointers[1] == Pointer((HAND, 0), ((HAND, 2),), giving_up=True)
    assert GAME.seen_by(state, 0).notice.code == "mixed_suits"


def test_the_movers_cursor_picks_and_undo_stack_are_its_own():
    begun = three()
    state = after(begun, *by(0, "right pick right put sort pick down"))
    assert state.undo
    assert GAME.seen_by(state, 1) == GAME.seen_by(begun, 1)


@pytest.mark.parametrize(
    "event", [Move(((HAND, 0),), (0, 0)), Move(((0, 0),), (HAND, 0)), Select((0, 0)), Draw(), "new"]
)
def test_a_waiting_seat_cannot_touch_the_table(event):
    state = after(three(), *by(1, event))
    assert "not your turn" in GAME.explain(GAME.seen_by(state, 1).notice)
    assert GAME.seen_by(state, 0).notice is None
    assert attrs.evolve(state, notice=None) == three()


def test_picks_last_into_the_turn_and_a_cursor_follows_a_shrinking_table():
    state = after(three(), Move(((HAND, 1),), (1, 0)), *by(1, "pick up"), Draw())
    assert state.pointers[1] == Pointer((1, 0), ((HAND, 0),))


def test_keys_that_name_their_seat_need_no_reveal():
    assert after(three(), *by(0, "draw"), *by(1, "draw")).turn == 2


def test_the_rest_play_on_and_the_last_one_left_wins():
    state = after(three(), Move(((HAND, 1),), (0, 0)), GiveUp())
    assert (state.turn, state.table, len(state.hands[0])) == (1, table("3H 4H 5H"), 3)
    assert GAME.moment(three(), state) == "P0 gives up"
    state = after(state, Draw(), Draw(), *by(0, GiveUp()))
    assert (state.turn, state.notice.code) == (1, "gave_up")
    state = after(state, Move(((HAND, 0),), (0, 0)), *by(2, GiveUp()))
    assert (state.status, state.winners, state.table) == (Status.OVER, (1,), table("3H 4H 5H"))


def test_the_game_ends_when_no_person_is_left():
    assert after(three((None, "easy", "easy")), GiveUp()).winners == (2,)
    assert not after(three(("easy",) * 3), GiveUp()).finished


def test_everyone_left_must_pass_to_end_the_game():
    state = after(three(stock=""), Draw(), *by(0, GiveUp()), Draw())
    assert not state.finished
    assert after(state, Draw()).winners == (2,)
    assert after(three(stock=""), Draw(), Draw(), GiveUp()).winners == (0,)


def test_giving_up_takes_two_different_keys_and_outlasts_other_moves():
    state = after(three(), *by(2, "confirm give_up give_up"), Draw())
    assert (state.gave_up[2], state.pointers[2].giving_up) == (False, True)
    assert after(state, *by(2, "confirm")).gave_up[2]
    assert after(state, *by(2, "pick confirm")).pointers[2] == Pointer()


@pytest.mark.parametrize(
    ("old", "event", "right", "under_rules_1"),
    [
        ("3H 4H 5H | 5C 5D 5H 5S", Move(((1, 2),), (HAND, 0)), "5C 5D 5H 5S", "3H 4H 5H"),
        ("3H 4H 5H | 5C 5D 5H 5S", play("3H 4H 5H 6H | 5C 5D 5S"), "5C 5D 5H 5S", "3H 4H 5H"),
        ("5C 5H 5S | 5C 5D 5H 5S", play("5C 5H 5S | 5C 5D 5S"), "5C 5D 5H 5S", "5C 5H 5S"),
        ("3H 4H JK | 9C 9D 9H JK", play("3H 4H JK 6H | 9C 9D 9H"), "9C 9D 9H JK", "3H 4H JK"),
        ("3H 4H 5H", play("3H 4H 5H 6H | 5C 5D 5H"), "5C 5D 5H", "3H 4H 5H 6H"),
        (
            "2H 3H 4H JK | JK 6H 7H 8H",
            play("2H 3H 4H | JK 6H 7H 8H | 9C 9S JK"),
            "2H 3H 4H JK",
            "JK 6H 7H 8H",
        ),
    ],
)
def test_a_refusal_names_the_meld_at_fault_and_not_its_twins(old, event, right, under_rules_1):
    hand = "6H 9C 9S" if "5C" in old else "6H 9C 9S 5C 5D"
    state = start(old, hand, "2C")
    assert after(state, event).notice.args[0] == right
    assert GAME.previous.apply(attrs.evolve(state, rules=1), event).notice.args[0] == under_rules_1


@pytest.mark.parametrize(
    ("name", "fact", "value"),
    [
        ("sorting-out-of-turn", lambda state: state.hands[1], cards("4C 9D 9S 2C")),
        ("giving-up", lambda state: state.winners, (2,)),
        (
            "twin-on-the-table",
            lambda state: GAME.explain(state.notice),
            "The 5♥ of 5♣ 5♦ 5♥ 5♠ must stay on the table.",
        ),
    ],
)
def test_the_kept_logs_end_as_they_should(name, fact, value):
    assert fact(fold(Log.load(REPLAYS / f"{name}.jsonl"))[-1]) == value

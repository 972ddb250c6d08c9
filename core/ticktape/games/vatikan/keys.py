"""A whole game by keyboard: a cursor walks over the cards, picks some up and puts them down."""

from ticktape.engine import Key
from ticktape.games.vatikan import drags, turns
from ticktape.games.vatikan.cards import in_order
from ticktape.games.vatikan.events import HAND, Place
from ticktape.games.vatikan.refusals import RuleError
from ticktape.games.vatikan.state import VatikanState

RULES_1_KEYS = (
    Key("left", ("left",), "previous card"),
    Key("right", ("right",), "next card"),
    Key("up", ("up",), "previous meld"),
    Key("down", ("down",), "next meld"),
    Key("switch", ("tab",), "to the hand, or to the table"),
    Key("pick", ("space",), "pick up a card, or let go of it"),
    Key("put", ("enter",), "put the picked cards here"),
    Key("new", ("n",), "lay the picked cards as a new meld"),
    Key("clear", ("c",), "let go of all cards"),
    Key("undo", ("u", "backspace"), "undo"),
    Key("reset", ("r",), "reset the turn"),
    Key("done", ("e",), "end the turn"),
    Key("draw", ("d",), "draw a card, or pass"),
    Key("sort", ("s",), "sort by suit or by rank"),
    Key("hint", ("h",), "ask the coach"),
)
KEYS = (
    *RULES_1_KEYS,
    Key("tidy", ("t",), "tidy the table"),
    Key("give_up", ("g",), "give up"),
    Key("confirm", ("y",), "confirm giving up"),
)
CURSOR_KEYS = ("left", "right", "up", "down", "switch")
OUT_OF_TURN = (*CURSOR_KEYS, "pick", "put", "clear", "sort", "give_up", "confirm")
REVEALING = ("pick", "put")


def press(state: VatikanState, seat: int, action: str) -> VatikanState:
    """Giving up takes two different keys, so that no repeated press can do it."""
    pointer = state.pointers[seat]
    if pointer.giving_up and action == "confirm":
        return turns.give_up(state, seat)
    if pointer.giving_up or action == "give_up":
        return state.pointing(seat, giving_up=action == "give_up")
    if action in CURSOR_KEYS:
        return drags.point_at(state, seat, _next_place(state, seat, action))
    return _act(state, seat, action)


def _act(state: VatikanState, seat: int, action: str) -> VatikanState:
    pointer = state.pointers[seat]
    match action:
        case "pick":
            return drags.select(state, seat, pointer.cursor)
        case "put":
            return _put(state, seat)
        case "new":
            return drags.move(state, seat, pointer.selected, (state.free_felt, 0))
        case "clear":
            return state.pointing(seat, selected=())
        case "sort":
            hand = state.hands[seat]
            return drags.sort_hand(
                state, seat, "rank" if hand == in_order(hand, "suit") else "suit"
            )
        case "undo":
            return drags.undo(state)
        case "reset":
            return drags.reset(state)
        case "done":
            return turns.done(state)
        case "tidy":
            return drags.tidy(state)
        case "draw":
            if state.grade:
                raise RuleError("no_drawing")
            return turns.draw(state)
    return state


def _next_place(state: VatikanState, seat: int, action: str) -> Place:
    """Left and right go round the hand or round the table, and up and down round all rows."""
    cursor, step = state.pointers[seat].cursor, -1 if action in ("left", "up") else 1
    if action == "switch":
        return (0 if cursor[0] == HAND else HAND, 0)
    if action in ("up", "down"):
        every_row = range(HAND, state.free_felt + 1)
        return every_row[(every_row.index(cursor[0]) + step) % len(every_row)], 0
    rows = [HAND] if cursor[0] == HAND else range(state.free_felt + 1)
    places = [(row, index) for row in rows for index in range(len(state.row(row, seat)) or 1)]
    return places[(places.index(cursor) + step) % len(places)]


def _put(state: VatikanState, seat: int) -> VatikanState:
    """Cards go on the outer side of the cursor, so that both ends of a row can be reached."""
    pointer = state.pointers[seat]
    row, index = pointer.cursor
    cards = state.row(row, seat)
    if not pointer.selected and cards:
        return drags.select(state, seat, pointer.cursor)
    return drags.move(state, seat, pointer.selected, (row, index + (index * 2 >= len(cards))))

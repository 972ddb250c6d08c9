"""Prepared tables, and short ways to play on them."""

from ticktape.engine import TICK, KeyDown, KeyUp, sent_by
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.cards import DECK
from ticktape.games.set_puzzle.events import Pick


def cards_of(text):
    return text.split()


THREE_SETS = cards_of("1010 2210 2120 0121 1202 2020 2202 0022 0001 2221 1020 1002")
SETS = ((0, 3, 6), (1, 3, 11), (1, 6, 9))
MISS = (0, 1, 2)
TWENTY_WITH_NO_SET = cards_of(
    "0001 0002 0010 0020 0112 0121 0212 0221 1012 1021 "
    "1111 1122 1211 1222 2012 2021 2111 2122 2211 2222"
)


def whole_deck(first):
    return [*first, *(card for card in DECK if card not in first)]


def begin(seed=1, **settings):
    return GAME.start(GAME.read_settings(settings), seed)


def puzzle():
    return begin(cards=THREE_SETS)


def full(**settings):
    return begin(mode="full", cards=whole_deck(THREE_SETS), **settings)


def play(state, *events):
    for event in events:
        state = GAME.apply(state, event)
        assert [fault for check in GAME.invariants if (fault := check(state))] == []
    return state


def pick(state, *slots):
    return play(state, *map(Pick, slots))


def press(state, *actions):
    return play(state, *(kind(action) for action in actions for kind in (KeyDown, KeyUp)))


def send(state, seat, *events):
    """Events and keys from one seat."""
    inputs = (KeyDown(event) if isinstance(event, str) else event for event in events)
    return play(state, *(sent_by(seat, event) for event in inputs))


def give_up(state, seat=None):
    return send(wait(send(state, seat, "give_up"), 10), seat, "give_up")


def wait(state, ticks):
    return play(state, *[TICK] * ticks)


def take_a_set(state):
    return pick(state, *map(state.table.index, state.unfound[0]))


def said(state):
    return GAME.explain(state.notice)

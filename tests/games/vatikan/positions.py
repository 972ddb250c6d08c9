"""Positions written the short way: melds and hands are strings such as "4H JK 6H"."""

import json
from pathlib import Path

from ticktape.engine import KeyDown
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import Play
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.variants import VARIANTS

_BEST_PLAYS_FILE = Path(__file__).parents[2] / "data" / "best-plays.json"
BEST_PLAYS = json.loads(_BEST_PLAYS_FILE.read_text())["positions"]


def cards(text):
    return tuple(text.split())


def table(text):
    return tuple(cards(meld) for meld in text.split("|") if meld.strip())


def play(text):
    return Play(table(text))


def turn(melds, hand, variant="vatikan", opened=True):
    return Turn(VARIANTS[variant], table(melds), cards(hand), opened)


def best_play_turn(position, variant):
    melds = tuple(map(tuple, position["table"]))
    return Turn(VARIANTS[variant], melds, tuple(position["hand"]))


def start(melds, *hands, variant="vatikan", opened=True, stock=None, levels=(None, "easy")):
    """Seat 0 is to move. A level of None is a human."""
    hands = [*hands, "2C 9D"][: len(levels)]
    players = [
        {"name": f"P{seat}", **({"kind": "computer", "level": level} if level else {})}
        for seat, level in enumerate(levels)
    ]
    position = {
        "table": table(melds),
        "hands": [cards(hand) for hand in hands],
        "opened": [opened] * len(hands),
        "stock": None if stock is None else cards(stock),
    }
    settings = GAME.read_settings({"variant": variant, "players": players, "position": position})
    return GAME.start(settings, 1)


def after(state, *events):
    """A string stands for presses of the keys that it names."""
    for event in events:
        for one in map(KeyDown, event.split()) if isinstance(event, str) else [event]:
            state = GAME.apply(state, one)
            assert [fault for check in GAME.invariants if (fault := check(state))] == []
    return state


def bot_game(variant, levels, seed):
    """The last state of a game between computers."""
    players = [{"name": level, "kind": "computer", "level": level} for level in levels]
    state = GAME.start(GAME.read_settings({"variant": variant, "players": players}), seed)
    while not state.finished:
        (event,) = GAME.bot(state.player.level).move(GAME.view(state, state.turn), state.turn)
        state = GAME.apply(state, event)
        assert state.notice is None, GAME.explain(state.notice)
    return state

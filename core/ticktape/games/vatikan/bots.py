"""The computer players. Each plans from the start of the turn, whatever has been moved since."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias
from zlib import crc32

import attrs

from ticktape.engine import Bot, Event
from ticktape.games.vatikan.cards import Table
from ticktape.games.vatikan.events import Draw, Play
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.levels import Level
from ticktape.games.vatikan.solver import best_table
from ticktape.games.vatikan.state import VatikanState

THINKING_TICKS = 18

_Way: TypeAlias = Callable[[Turn], Table | None]


def _nothing(turn: Turn) -> None:
    return None


def _from_hand(turn: Turn) -> Table | None:
    new = best_table(attrs.evolve(turn, table=()))
    return new and turn.table + new


lay_and_add = partial(best_table, most_broken=0)
_break_one = partial(best_table, most_broken=1)
_break_two = partial(best_table, most_broken=2)


def _now_and_then(percent: int, better: _Way, worse: _Way, turn: Turn) -> Table | None:
    """The cards stand in for dice, so that a seed always gives the same game."""
    cards = repr((sorted(turn.table), sorted(turn.hand)))
    return (better if crc32(cards.encode()) % 100 < percent else worse)(turn)


def _in_turns(percent: int, better: _Way, worse: _Way) -> _Way:
    return partial(_now_and_then, percent, better, worse)


def _move(way: _Way, state: VatikanState, seat: int) -> Sequence[Event]:
    if state.finished or seat != state.turn:
        return ()
    table = None if state.must_draw else way(state.this_turn)
    return (Play(table) if table else Draw(),)


def _bot(level: Level, about: str, way: _Way) -> Bot[VatikanState]:
    return Bot(level, partial(_move, way), about, THINKING_TICKS)


BOTS = (
    _bot("expert", "rearranges the whole table to lay the most cards", best_table),
    _bot("cunning", "breaks up one meld, and at times two", _in_turns(30, _break_two, _break_one)),
    _bot("sharp", "often breaks up a meld", _in_turns(42, _break_one, lay_and_add)),
    _bot("keen", "seldom breaks up a meld", _in_turns(8, _break_one, lay_and_add)),
    _bot("normal", "lays melds, and adds to those on the table", lay_and_add),
    _bot("steady", "at times adds to the table's melds", _in_turns(22, lay_and_add, _from_hand)),
    _bot("casual", "seldom adds to the table's melds", _in_turns(5, lay_and_add, _from_hand)),
    _bot("easy", "lays melds from its hand", _from_hand),
    _bot("beginner", "is slow to see the melds in its hand", _in_turns(12, _from_hand, _nothing)),
)

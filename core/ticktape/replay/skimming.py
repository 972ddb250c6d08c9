"""A quick way through a stretch of a log in which all is well.

It does all that verifying line by line does, but one kind of work at a time, which a processor
finds a fifth faster. It cannot say where a fault is.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ticktape.engine import AnyGame, GameState, KeyDown, KeyUp, Status, Tick
from ticktape.replay.checks import check_of, differing_parts
from ticktape.replay.format import Check, Entry, Run

Batch: TypeAlias = list[tuple[int, Entry]]
"""Entries with their line numbers."""

_MOST_LINES = 64
_MOST_TICKS_IN_A_LINE = 64
_MOST_PARTS_IN_A_CHECK = 64
_USUAL_EVENTS = Tick, KeyDown, KeyUp
_PLAYING = Status.PLAYING


class Skimmed(NamedTuple):
    state: GameState
    position: int
    checked_at: list[int]


def in_batches(numbered: Iterable[tuple[int, Entry]]) -> Iterator[tuple[Batch, bool]]:
    """Each with whether it can be skimmed. What may take much memory comes alone, and cannot."""
    batch: Batch = []
    for line in numbered:
        entry = line[1]
        if type(entry) is Run:
            is_small = type(entry.event) in _USUAL_EVENTS and entry.count <= _MOST_TICKS_IN_A_LINE
        else:
            is_small = type(entry) is Check and len(entry.parts) <= _MOST_PARTS_IN_A_CHECK
        if is_small:
            batch.append(line)
        if batch and (len(batch) == _MOST_LINES or not is_small):
            yield batch, True
            batch = []
        if not is_small:
            yield [line], False
    yield batch, True


def skim(game: AnyGame, state: GameState, position: int, batch: Batch) -> Skimmed | None:
    """Where the batch leads, or None if an invariant, a check or the game fails on the way."""
    states, checks = [], []
    try:
        for _, entry in batch:
            if type(entry) is Check:
                checks.append((entry, state, position))
            elif type(entry) is Run and type(entry.event) is Tick:
                position, left = position + entry.count, entry.count
                while left and state.status is _PLAYING:
                    state, taken = game.stride(state, left)
                    states.append(state)
                    left -= taken
            elif type(entry) is Run:
                position, state = position + 1, game.apply(state, entry.event)
                states.append(state)
        if any(any(map(invariant, states)) for invariant in game.invariants):
            return None
        if any(differing_parts(stored, check_of(game, then, at)) for stored, then, at in checks):
            return None
    except MemoryError:
        raise  # It may be no fault of the game's: many states are held here at once.
    except Exception:
        return None
    return Skimmed(state, position, [at for _, _, at in checks])

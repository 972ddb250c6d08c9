"""Tells a state that shows something new from one like those seen before."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from ticktape.engine import AnyGame, GameState

_EXACT_BELOW = 16
_MOST_OF_A_KIND = 48
_ITEMS_LOOKED_AT = 6
_DEPTH = 3
_RECORD_MARGIN = 1.05


class Novelty:
    """A trait is a part of the summary with its rough value. It knows no game."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._seen: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._records: Counter[Hashable] = Counter()

    def look_at(self, state: GameState, mode: str) -> tuple[bool, int]:
        """Whether it has a record or a trait that is new in this mode, and its count of items."""
        summary = self._game.summary(state)
        notice = state.notice and state.notice.code
        facts = {"tick": state.tick, "score": state.score, "status": state.status, "notice": notice}
        is_new = False
        for name, reached in ("tick", state.tick), ("score", state.score):
            if reached > self._records[mode, name] * _RECORD_MARGIN:
                self._records[mode, name], is_new = reached, True
        for kind, value in _traits(summary | facts, mode, _DEPTH):
            seen = self._seen[kind]
            # Or a part that is never the same twice, such as a generator, would always be new.
            if value not in seen and len(seen) < _MOST_OF_A_KIND:
                seen.add(value)
                is_new = True
        return is_new, sum(len(part) for part in summary.values() if isinstance(part, list | tuple))


def _traits(value: Any, kind: Hashable, depth: int) -> Iterator[tuple[Hashable, Hashable]]:
    if isinstance(value, int):
        yield kind, _roughly(value)
    elif isinstance(value, dict):
        for name, part in value.items() if depth else ():
            yield from _traits(part, (kind, name), depth - 1)
    elif isinstance(value, list | tuple):
        yield (kind, len), _roughly(len(value))
        for item in value[-_ITEMS_LOOKED_AT:] if depth else ():
            yield from _traits(item, (kind, list), depth - 1)
    else:
        yield kind, value


def _roughly(number: int) -> int:
    """All but its first two bits are dropped."""
    dropped = 0 if abs(number) < _EXACT_BELOW else number.bit_length() - 2
    return number >> dropped << dropped

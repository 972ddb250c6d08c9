"""For a summary with a part that is too long to make and encode afresh for each check."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import attrs

from ticktape.engine.codec import JsonObject

StateT = TypeVar("StateT")


@attrs.frozen
class JsonText:
    """Together, the pieces are the very text that `json.dumps` would give with no spaces."""

    pieces: Sequence[bytes]


@attrs.frozen
class QuickSummary(Generic[StateT]):
    """A game's `summary`. `for_checks` is the same, but that a key's value may be a JsonText."""

    whole: Callable[[StateT], JsonObject]
    for_checks: Callable[[StateT], JsonObject]

    def __call__(self, state: StateT) -> JsonObject:
        return self.whole(state)

"""What records need to know of a game. One that says nothing has a record for each mode."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import attrs

from ticktape.engine.state import GameState

StateT = TypeVar("StateT", bound=GameState)


@attrs.frozen(kw_only=True)
class Records(Generic[StateT]):
    split_by: tuple[str, ...] = ()
    """Settings whose every value has a record of its own, such as a maze."""
    ignoring: tuple[str, ...] = ()
    """Settings that a game may change and still count, such as who plays."""
    points: Callable[[StateT], Sequence[int]] | None = None
    """Each seat's own score. By default, the summary's `winners` have the game's, and others 0."""
    hinted: Callable[[StateT], bool] | None = None
    """Whether a hint is showing, if the rules give hints. It is asked after each input."""
    races_count: bool = True
    """False if a replay gives away the answers to its deal, so that racing it proves nothing."""

"""What a game offers to a program that learns to play it. Each part has a default."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from ticktape.engine.events import Event
from ticktape.engine.state import GameState

StateT = TypeVar("StateT", bound=GameState)


@attrs.frozen
class Actions(Generic[StateT]):
    """Action number N is called `names[N]`, and sends `events(view, seat, N)`."""

    names: tuple[str, ...]
    events: Callable[[StateT, int, int], Sequence[Event]]
    mask: Callable[[StateT, int], Sequence[bool]] | None = None
    """Which actions make sense for the seat now. At least one must."""


@attrs.frozen(kw_only=True)
class Learning(Generic[StateT]):
    """Each function is given a seat's view and number, and never the whole state."""

    actions: Actions[StateT] | None = None
    observe: Callable[[StateT, int], Any] | None = None
    """A new NumPy array, whose shape and type depend on nothing but the settings."""
    bounds: tuple[float, float] = (0, 1)
    """The least and the most that an element of it can be."""
    step_ticks: int = 1
    """The time that passes with each action."""

"""What a room needs to know of a game's seats. A game that says nothing plays there too."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import attrs

from ticktape.engine.events import Event
from ticktape.engine.seats import Seat

SettingsT = TypeVar("SettingsT")


@attrs.frozen(kw_only=True)
class Seating(Generic[SettingsT]):
    fill: Callable[[SettingsT, Sequence[Seat]], SettingsT] | None = None
    """The settings with these names and computers in their seats."""
    bots: tuple[str, ...] = ()
    """Those that may take a seat, the usual one first. By default, all of the game's."""
    has_turns: bool = True
    """False if a turn timer would make no sense."""
    out_of_time: tuple[Event, ...] = ()
    """What a seat does when its time is up. By default, a bot finishes its turn."""

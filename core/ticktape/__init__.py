"""An event-sourced game engine. These names and `ticktape.testing` are public; the rest is not."""

from importlib import import_module
from typing import TYPE_CHECKING

from ticktape.engine import (
    Between,
    Bot,
    DataError,
    Event,
    FixesTheDeal,
    Game,
    GameState,
    Key,
    KeyDown,
    KeyUp,
    Mode,
    Notice,
    OneOf,
    Rng,
    Seat,
    Seating,
    SharedLevels,
    Status,
    Tick,
    sender_of,
    sent_by,
)

__all__ = [
    "Between",
    "Bot",
    "DataError",
    "Event",
    "FixesTheDeal",
    "Frontend",
    "Game",
    "GameState",
    "Key",
    "KeyDown",
    "KeyUp",
    "Launch",
    "Match",
    "Mode",
    "Notice",
    "OneOf",
    "Replay",
    "ReplayError",
    "Rng",
    "Seat",
    "Seating",
    "SharedLevels",
    "Status",
    "Tick",
    "installed_games",
    "record",
    "sender_of",
    "sent_by",
    "simulate",
]

if TYPE_CHECKING:
    from ticktape.api import (
        Frontend,
        Launch,
        Match,
        Replay,
        ReplayError,
        installed_games,
        record,
        simulate,
    )
else:

    def __getattr__(name: str) -> object:
        """A game's rules need only the engine, so the rest is imported on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'ticktape' has no attribute {name!r}")
        return getattr(import_module("ticktape.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

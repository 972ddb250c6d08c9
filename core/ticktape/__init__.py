"""An event-sourced game engine. These names, `ticktape.rl` and `ticktape.testing` are public."""

import copyreg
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
from ticktape.engine.learning import Actions, Learning
from ticktape.engine.pickling import reduce_game
from ticktape.engine.records import Records

__all__ = [
    "Actions",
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
    "Learning",
    "Match",
    "Mode",
    "Notice",
    "OneOf",
    "Records",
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
    "verify",
]

copyreg.pickle(Game, reduce_game)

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
        verify,
    )
else:

    def __getattr__(name: str) -> object:
        """A game's rules need only the engine, so the rest is imported on first use."""
        if name == "rl":
            return import_module("ticktape.rl")
        if name not in __all__:
            raise AttributeError(f"module 'ticktape' has no attribute {name!r}")
        return getattr(import_module("ticktape.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

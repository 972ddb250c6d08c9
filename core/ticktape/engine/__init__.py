"""What a game is made of. Nothing here reads a clock, a file or a global generator."""

from ticktape.engine.codec import DataError, Json, JsonObject, from_json, to_json
from ticktape.engine.events import TICK, Event, KeyDown, KeyUp, Tick
from ticktape.engine.game import AnyGame, Game, Invariant, Key, Mode
from ticktape.engine.records import Records
from ticktape.engine.rng import Rng
from ticktape.engine.schema import Between, FixesTheDeal, OneOf
from ticktape.engine.seating import Seating
from ticktape.engine.seats import Bot, Seat
from ticktape.engine.senders import sender_of, sent_by
from ticktape.engine.shared_levels import SharedLevels
from ticktape.engine.state import GameState, Notice, Status

__all__ = [
    "TICK",
    "AnyGame",
    "Between",
    "Bot",
    "DataError",
    "Event",
    "FixesTheDeal",
    "Game",
    "GameState",
    "Invariant",
    "Json",
    "JsonObject",
    "Key",
    "KeyDown",
    "KeyUp",
    "Mode",
    "Notice",
    "OneOf",
    "Records",
    "Rng",
    "Seat",
    "Seating",
    "SharedLevels",
    "Status",
    "Tick",
    "from_json",
    "sender_of",
    "sent_by",
    "to_json",
]

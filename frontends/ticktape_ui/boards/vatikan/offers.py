"""What Ready asks."""

from collections.abc import Mapping, Sequence
from typing import Any

from ticktape import Seat
from ticktape.games.vatikan.levels import LEVELS
from ticktape.games.vatikan.puzzles import GRADES
from ticktape.games.vatikan.settings import (
    LONGEST_NAME,
    PLAYER_COUNT,
    PUZZLE_GRADES,
    Settings,
    Settings1,
)
from ticktape_ui import Offer, Option, Seating

_DEALS = Offer("deals", "Deals", [Option(count, str(count)) for count in (1, 3, 5, 7)])
_GRADE = Offer("grade", "Grade: melds to break up", [Option(one, str(one)) for one in GRADES])
_HINTS = Offer("hints", "Hints", [Option(True, "On"), Option(False, "Off")])


def offers_for(settings: Settings | Settings1) -> Sequence[Offer | Seating]:
    if settings.variant in PUZZLE_GRADES:
        return [_GRADE, _HINTS] if settings.variant == "puzzle" else [_HINTS]
    seats = [Seat(player.name, player.level) for player in settings.players]
    seating = Seating(seats, PLAYER_COUNT, _players, LONGEST_NAME, LEVELS)
    return [seating, _DEALS, _HINTS] if isinstance(settings, Settings) else [seating]


def _players(seats: Sequence[Seat]) -> Mapping[str, Any]:
    players = [
        {"name": seat.name, "kind": "computer", "level": seat.bot}
        if seat.bot
        else {"name": seat.name, "kind": "human"}
        for seat in seats
    ]
    return {"players": players}

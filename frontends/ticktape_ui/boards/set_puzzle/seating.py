"""Choosing who plays a full game."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ticktape import Between, Seat
from ticktape.games.set_puzzle.bots import SEARCH_S
from ticktape.games.set_puzzle.settings import LONGEST_NAME, MOST_PLAYERS, Settings1
from ticktape_ui import Offer, Option, Seating

_USUAL_NAME = re.compile(r"(Player|Computer)( \d)?")
_TIMES = Offer("claim_s", "To pick", [Option(time_s, f"{time_s} s") for time_s in (3, 5, 10)])


def offers(settings: Settings1) -> list[Offer | Seating]:
    if settings.mode != "full":
        return []
    pairs = zip(settings.every_name, settings.every_seat, strict=True)
    seats = [Seat(name, None if kind == "human" else kind) for name, kind in pairs]
    several, bots = len(seats) > 1, sorted(SEARCH_S, key=lambda name: -SEARCH_S[name])
    seating = Seating(seats, Between(1, MOST_PLAYERS), _write, LONGEST_NAME * several, bots)
    return [seating, _TIMES] if several else [seating]


def _write(seats: Sequence[Seat]) -> Mapping[str, Any]:
    """What makes no difference is left at its default, so that a game alone can be ranked."""
    kinds = [seat.bot or "human" for seat in seats] if any(seat.bot for seat in seats) else None
    if len(seats) == 1:
        return {"players": None, "seats": kinds, "names": None, "claim_s": None}
    names = ["" if _USUAL_NAME.fullmatch(seat.name) else seat.name for seat in seats]
    return {"players": len(seats), "seats": kinds, "names": names if any(names) else None}

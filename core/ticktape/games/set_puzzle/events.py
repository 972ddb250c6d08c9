"""The game's own events, and its keys."""

from typing import Annotated, TypeAlias

import attrs

from ticktape.engine import Between, Event, Key
from ticktape.games.set_puzzle.grid import MOST_SLOTS, SLOT_KEYS, STEPS, column_and_row
from ticktape.games.set_puzzle.settings import MOST_PLAYERS

Slot: TypeAlias = Annotated[int, Between(0, MOST_SLOTS - 1)]
SeatNumber: TypeAlias = Annotated[int, Between(0, MOST_PLAYERS - 1)]


@attrs.frozen
class Pick(Event):
    """Pick a card, or put it back. Among several people, it takes a claim first."""

    slot: Slot


@attrs.frozen
class SeatPick(Event):
    """A pick by a named seat, which claims the table if it has not yet. Computers pick this way."""

    seat: SeatNumber
    slot: Slot


@attrs.frozen
class Claim(Event):
    """A seat calls "Set!", and has the table to itself for a few seconds."""

    seat: SeatNumber


def speaks_for(event: Event) -> int | None:
    return event.seat if isinstance(event, Claim | SeatPick) else None


def _about_picking(slot: int) -> str:
    column, row = column_and_row(slot)
    return f"pick row {row + 1}, column {column + 1}"


SLOT_ACTIONS = {f"slot_{slot}": slot for slot in range(MOST_SLOTS)}
CLAIM_ACTIONS = {f"claim_{seat}": seat for seat in range(MOST_PLAYERS)}
GIVE_UP_ACTIONS = {f"give_up_{seat}": seat for seat in range(MOST_PLAYERS)}

KEYS = (
    *(Key(direction, (direction,), f"move the cursor {direction}") for direction in STEPS),
    Key("select", ("space",), "pick the card under the cursor"),
    Key("hint", ("i", "/"), "show a card of a set", by_position=True),
    Key("give_up", ("backspace",), "give up, when pressed twice"),
    *(
        Key(
            action,
            (str(seat + 1),),
            f"claim a set for player {seat + 1}",
            by_position=True,
            seat=seat,
        )
        for action, seat in CLAIM_ACTIONS.items()
    ),
    *(
        Key(action, (SLOT_KEYS[slot],), _about_picking(slot), by_position=True)
        for action, slot in SLOT_ACTIONS.items()
    ),
)
GIVE_UP_KEYS = tuple(
    Key(action, ("7890"[seat],), f"give up for player {seat + 1}", by_position=True, seat=seat)
    for action, seat in GIVE_UP_ACTIONS.items()
)

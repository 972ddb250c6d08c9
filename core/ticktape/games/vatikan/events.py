"""A turn is one `play` or `draw`, or else any number of drags and then `done`."""

from typing import Annotated, TypeAlias

import attrs

from ticktape.engine import Between, Event
from ticktape.games.vatikan.cards import DECK, Order, WrittenTable
from ticktape.games.vatikan.felt import CARD, Shape

HAND = -1

Place: TypeAlias = tuple[
    Annotated[int, Between(HAND, len(DECK))], Annotated[int, Between(0, len(DECK))]
]
"""A row and an index in it. A row is a meld, the free felt after the last, or one's own HAND."""


@attrs.frozen
class Draw(Event):
    """Put back whatever was moved, and draw a card. With the stock empty, pass.

    Between the deals of a match, it deals the next.
    """


@attrs.frozen
class Look(Event):
    """See the card that one is about to draw, before the device is passed on. It must be drawn."""


@attrs.frozen
class Play(Event):
    """End the turn with this whole table, whatever was moved before."""

    table: WrittenTable


@attrs.frozen
class Arrange(Event):
    """Lay out this whole table without ending the turn, as a hint does."""

    table: WrittenTable


@attrs.frozen
class Move(Event):
    """Drag cards, and drop them in front of the card at `to`."""

    cards: Annotated[tuple[Place, ...], Between(1, len(DECK))]
    to: Place


@attrs.frozen
class Lay(Event):
    """Drag cards to the free felt, where they begin a meld at this spot or as near as they can."""

    cards: Annotated[tuple[Place, ...], Between(1, len(DECK))]
    felt: Shape
    line: Annotated[int, Between(0, len(DECK))]
    left: Annotated[int, Between(0, CARD * len(DECK))]


@attrs.frozen
class Tidy(Event):
    """Put the melds in order, and close together."""


@attrs.frozen
class PointAt(Event):
    """Move the cursor, for a board on which the next card is not that of the next row."""

    place: Place


@attrs.frozen
class Select(Event):
    """Pick up a card, or let go of it again."""

    place: Place


@attrs.frozen
class Sort(Event):
    by: Order


@attrs.frozen
class Undo(Event):
    """Take back the last move or reset of this turn."""


@attrs.frozen
class Reset(Event):
    """Put everything back as it was when the turn began."""


@attrs.frozen
class Done(Event):
    """End the turn with the table as it lies."""


@attrs.frozen
class Reveal(Event):
    """The next human has the device, and wants to see their hand."""


@attrs.frozen
class GiveUp(Event):
    """Leave the game, with no further question. The others play on."""


RULES_1_EVENTS = (Draw, Play, Arrange, Move, Select, Sort, Undo, Reset, Done, Reveal)
EVENTS = (*RULES_1_EVENTS, GiveUp, Lay, Tidy, PointAt, Look)

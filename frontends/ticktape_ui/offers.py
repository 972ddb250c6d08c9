"""How a presenter improves on the Ready form that is made from its game's settings."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from ticktape.engine import Between, Seat
from ticktape_ui.teaching import Picture


@attrs.frozen
class Option:
    """One value to choose. A setting's is as it would be written in a file."""

    value: Any
    title: str
    picture: Picture | None = attrs.field(default=None, eq=False)


@attrs.frozen
class Offer:
    """A few good values for one setting. Another that the player has brought is added to them."""

    setting: str
    label: str
    options: Sequence[Option]


@attrs.frozen
class Seating:
    """Who plays, for a game whose settings do not say that as a tuple of `Seat`.

    `write` gives the settings for some seats, where None stands for a default. Seats can be named
    if `longest_name` is more than 0.
    """

    seats: Sequence[Seat]
    count: Between
    write: Callable[[Sequence[Seat]], Mapping[str, Any]]
    longest_name: int = 0
    bots: Sequence[str] | None = None
    """The bots that may take a seat, if not all of the game's."""

"""What every game's state has in common."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

import attrs

from ticktape.engine.copying import copier_for, evolve, is_plain
from ticktape.engine.rng import Rng
from ticktape.engine.senders import HasSender

StateT = TypeVar("StateT", bound="GameState")

_BLANK_RNG = Rng(0)


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    OVER = "over"  # The end of a game with several seats.


_PLAYING = Status.PLAYING


@attrs.frozen
class Notice(HasSender):
    """Why a move was refused: a stable code and its arguments, which `Game.explain` words."""

    code: str
    args: tuple[str | int, ...] = ()


@attrs.frozen(kw_only=True)
class GameState:
    """The base of a game's state, which must be frozen and hashable all the way down."""

    tick: int = 0
    status: Status = Status.PLAYING
    score: int = 0
    notice: Notice | None = None

    @property
    def finished(self) -> bool:
        return self.status is not _PLAYING


def without_generator(state: StateT, seat: int) -> StateT:
    """The default view of a game: a generator knows the future, so no player may see it."""
    names = (field.name for field in attrs.fields(type(state)))
    blanked: dict[str, Any] = {n: _BLANK_RNG for n in names if type(getattr(state, n)) is Rng}
    return evolve(state, **blanked) if blanked else state


@cache
def ticker_for(cls: type) -> Callable[[Any, int], Any]:
    """Makes the copy of a state that is some ticks later."""
    if is_plain(cls):
        return copier_for(cls, "tick += given")
    return lambda state, ticks: attrs.evolve(state, tick=state.tick + ticks)

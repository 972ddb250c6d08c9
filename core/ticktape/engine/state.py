"""What every game's state has in common."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from ticktape.engine.rng import Rng
from ticktape.engine.senders import HasSender

StateT = TypeVar("StateT", bound="GameState")

_BLANK_RNG = Rng(0)


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    OVER = "over"  # The end of a game with several seats.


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
        return self.status is not Status.PLAYING


def without_generator(state: StateT, seat: int) -> StateT:
    """The default view of a game: a generator knows the future, so no player may see it."""
    names = (field.name for field in attrs.fields(type(state)))
    blanked: dict[str, Any] = {n: _BLANK_RNG for n in names if type(getattr(state, n)) is Rng}
    return attrs.evolve(state, **blanked) if blanked else state


@cache
def ticker_for(cls: type) -> Callable[[Any, int], Any]:
    """Makes the copy of a state that is some ticks later, in a third of `attrs.evolve`'s time."""
    fields = attrs.fields(cls)
    only_stores = not hasattr(cls, "__attrs_post_init__") and all(field.init for field in fields)
    if not only_stores or cls.__dictoffset__ or hasattr(cls, "_attrs_cached_hash"):
        return lambda state, ticks: attrs.evolve(state, tick=state.tick + ticks)
    names = [field.name for field in fields if field.name != "tick"]
    setters = [(getattr(cls, name).__set__, attrgetter(name)) for name in names]
    set_tick = cls.tick.__set__  # type: ignore[attr-defined]

    def tick(state: Any, ticks: int) -> Any:
        later: Any = object.__new__(cls)
        set_tick(later, state.tick + ticks)
        for put, get in setters:
            put(later, get(state))
        return later

    return tick

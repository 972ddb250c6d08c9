"""What every game's state has in common."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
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
    return attrs.evolve(state, **blanked) if blanked else state


@cache
def unfrozen(cls: type) -> Any:
    """A subclass to fill in and then turn into `cls`, in a third of the time of its `__init__`."""
    plain = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(cls.__name__, (cls,), {"__slots__": (), "__init__": object.__init__, **plain})


@cache
def ticker_for(cls: type) -> Callable[[Any, int], Any]:
    """Makes the copy of a state that is some ticks later, in a tenth of `attrs.evolve`'s time."""
    fields = attrs.fields(cls)
    hooks = ("__attrs_post_init__", "__attrs_init_subclass__", "_attrs_cached_hash")
    is_plain = type(cls) is type and not any(hasattr(cls, hook) for hook in hooks)
    is_plain = is_plain and not any("__init_subclass__" in vars(one) for one in cls.__mro__[:-1])
    if not is_plain or cls.__dictoffset__ or not all(field.init for field in fields):
        return lambda state, ticks: attrs.evolve(state, tick=state.tick + ticks)
    return copier_for(cls, "tick += given")


def copier_for(cls: type, change: str) -> Callable[[Any, Any], Any]:
    """Copies a slotted record, with a `change` such as "score = given". Its code is generated."""
    lines = [
        "def copy(old, given):",
        "new = Unfrozen()",
        *(f"new.{field.name} = old.{field.name}" for field in attrs.fields(cls)),
        f"new.{change}",
        "new.__class__ = Frozen",
        "return new",
    ]
    names: dict[str, Any] = {"Unfrozen": unfrozen(cls), "Frozen": cls}
    exec("\n    ".join(lines), names)
    copy: Callable[[Any, Any], Any] = names["copy"]
    return copy

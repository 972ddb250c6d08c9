"""Another player of the same game, as a presenter is shown them in a race."""

from typing import Generic, TypeVar

import attrs

from ticktape.engine import GameState

StateT = TypeVar("StateT", bound=GameState)


@attrs.frozen
class Rival(Generic[StateT]):
    """Draw it `blend` of the way from `previous` to `state`. `gap` is such as "12 m behind"."""

    name: str
    state: StateT
    previous: StateT
    blend: float
    gap: str

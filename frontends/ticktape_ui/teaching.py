"""What a presenter offers to someone who is new to its game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import attrs

from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Node

Picture: TypeAlias = Callable[[Box], Iterable[Node]]
"""Draws something that stands still, to fit a box."""


@attrs.frozen
class HelpPage:
    """Shown beside its `picture`, or else beside the game's demo at the share `at` of that."""

    title: str
    text: str
    at: float = 0.5
    picture: Picture | None = None


@attrs.frozen
class Step:
    """Words, until `done` holds for the player's view. With no `done`, the game waits for Next.

    With `waits`, the clock stands while the words are read, until a key, a touch or Go.
    """

    text: str
    done: Callable[[Any], bool] | None = None
    waits: bool = False


@attrs.frozen
class Lesson:
    """The steps of "How to play", on a prepared position."""

    settings: Mapping[str, Any]
    seed: int
    steps: tuple[Step, ...]

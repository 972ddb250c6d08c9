"""How a presenter lets players draw levels, where a setting holds one as rows of symbols."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from ticktape_ui.scene.nodes import Node

Grid: TypeAlias = tuple[str, ...]
"""Rows of equal length."""


@attrs.frozen
class Brush:
    symbol: str
    title: str
    only_one: bool = False
    """Whether painting it moves it."""


@attrs.frozen
class Flaw:
    """What keeps a level from being played, and the cells to blame, as (x, y)."""

    text: str
    cells: Sequence[tuple[int, int]] = ()


@attrs.frozen(kw_only=True)
class Editor:
    noun: str
    """What a level is called, such as "maze"."""
    setting: str
    suffix: str
    brushes: Sequence[Brush]
    """The last one erases."""
    starts: Mapping[str, Grid]
    """Levels to begin from, by title."""
    grid_of: Callable[[Any], Grid]
    """The level that a state is played on."""
    read: Callable[[Sequence[str]], Grid]
    """The lines of a file. It raises ValueError only for what cannot be mended by painting."""
    flaws: Callable[[Grid], Sequence[Flaw]]
    draw: Callable[[Grid, float], Iterable[Node]]
    """Any part of a level, from the top left, with cells of that side."""
    trial: Mapping[str, Any] = attrs.field(factory=dict)
    """The other settings with which the best bot tries to win it."""

"""The parts of a scene. Later ones are drawn over earlier ones.

They are tuples, so that comparing a frame's scene with the last one's is quick. A part that is the
same object as last time costs nothing at all: keep what is slow to make.
"""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple, TypeAlias

from ticktape_ui import theme
from ticktape_ui.scene.art import Art
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.space import Viewport
from ticktape_ui.theme import Colour


class Rect(NamedTuple):
    """Filled, or else with an `outline` that wide inside its edge."""

    box: Box
    colour: Colour
    radius: float = 0
    outline: float = 0


class Image(NamedTuple):
    """`art`, multiplied by `colour`, and painted for the whole pixels that `box` covers.

    For something soft or growing, give a `resolution`: it is painted that many pixels square, once,
    and stretched.
    """

    art: Art
    box: Box
    colour: Colour = theme.WHITE
    resolution: int | None = None


class Stamps(NamedTuple):
    """Many squares of one `side`, such as a row of tiles: `places` are (left, top, which art)."""

    arts: tuple[Art, ...]
    side: float
    places: tuple[tuple[float, float, int], ...]
    colour: Colour = theme.WHITE


class Text(NamedTuple):
    """Words halfway down `box`, made smaller if they would not fit. They are never markup.

    `icon` goes before them, and a `plate` of that colour fits behind them.
    """

    words: str
    box: Box
    size: float = theme.BODY
    colour: Colour = theme.TEXT
    bold: bool = False
    align: Literal["left", "centre", "right"] = "centre"
    wrap: bool = False
    monospaced: bool = False
    icon: str | None = None
    plate: Colour | None = None


class Area(NamedTuple):
    """Something to touch, which draws nothing. `label` names it for screen readers and tests.

    `action` runs when a finger lifts inside, as for a button, or else as it lands. With "never",
    fingers pass through to `Presenter.touched`, and only a screen reader runs it. An area with no
    action swallows touches.
    """

    box: Box
    label: str
    action: Callable[[], object] | None = None
    on: Literal["lift", "landing", "never"] = "lift"


class Group(NamedTuple):
    """Parts that are scaled, turned clockwise and then moved together, by whole pixels if `sharp`.

    `stretch` scales the height alone. A `key` lets it be found again when its siblings come and go.
    """

    children: "tuple[Node, ...]"
    x: float = 0
    y: float = 0
    degrees: float = 0
    scale: float = 1
    stretch: float = 1
    sharp: bool = True
    key: Hashable = None


Node: TypeAlias = Rect | Image | Stamps | Text | Area | Group | Viewport

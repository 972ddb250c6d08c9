"""Colours, type sizes, spacing and radii. Lengths are in dp, of which an inch has about 160."""

from typing import TypeAlias

Colour: TypeAlias = tuple[float, float, float, float]


def colour(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255, alpha


def faded(base: Colour, alpha: float) -> Colour:
    return *base[:3], alpha


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


GROUND = colour("#0b1026")
WELL = colour("#070b1c")
PANEL = colour("#161e3f")
RAISED = colour("#242f5c")
LINE = colour("#39467f")
TEXT = colour("#f3f0e8")
MUTED = colour("#a9b2d6")
ACCENT = colour("#ffb547")
ON_ACCENT = colour("#231703")
GOOD = colour("#63d9a2")
BAD = colour("#ff8a8a")
CLEAR = colour("#000000", 0)
WHITE = colour("#ffffff")

SMALL = 13
BODY = 16
HEADING = 21
TITLE = 30
DISPLAY = 44

GAP = 8
MARGIN = 16
TOUCH = 48
BAR = 56
INPUTS_STRIP = 30
"""Below a replay's board, for the player's keys and what has just happened."""
RADIUS = 12
PANEL_RADIUS = 18
PAGE = 1120
"""The widest that a list or a text grows: the eye would lose its way along a longer line."""

TRANSITION_S = 0.2

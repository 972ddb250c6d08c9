"""Pac-Man's colours. Ghosts also differ in shape, so colour is never the only cue."""

from ticktape.games.pacman.layouts import BUILT_IN
from ticktape_ui import Colour, theme

PACMAN = theme.colour("#ffd23f")
RIVAL = theme.colour("#ffee9e")
DOT = theme.colour("#ffe9c7")
DOOR = theme.colour("#ffb3d9")
EYE = theme.colour("#ffffff")
PUPIL = theme.colour("#141a45")
FRIGHTENED = theme.colour("#4a5cf0")
RECOVERING = theme.colour("#eef0ff")

_GHOSTS = tuple(map(theme.colour, ("#ff5a5f", "#e08bff", "#45dcf0", "#86e065")))
_GHOSTS_COLOUR_BLIND = tuple(map(theme.colour, ("#f0701a", "#e892c4", "#6cc5f7", "#12b88a")))
_WALLS = tuple(
    map(theme.colour, ("#5b8cff", "#2fc4c9", "#a07cff", "#ff7fa8", "#58c98b", "#ff9a57"))
)


def ghost_colour(index: int, colour_blind: bool = False) -> Colour:
    colours = _GHOSTS_COLOUR_BLIND if colour_blind else _GHOSTS
    return colours[index % len(colours)]


def wall_colour(rows: tuple[str, ...], level: int = 1) -> Colour:
    """Each built-in maze has its own, and each arcade level takes the next."""
    mazes = list(BUILT_IN.values())
    return _WALLS[mazes.index(rows) if rows in mazes else (level - 1) % len(_WALLS)]

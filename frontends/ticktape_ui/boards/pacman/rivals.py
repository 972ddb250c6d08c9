"""The others in a race: each a pale, translucent Pac-Man with a name, and never a ghost's shape."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ticktape.games.pacman import PacmanState
from ticktape_ui import Box, Group, Rival, Text, theme
from ticktape_ui.boards.pacman import art, figures, motion, palette
from ticktape_ui.boards.pacman.actors import DEGREES, RESTING_BITE, WIDEST_BITE
from ticktape_ui.boards.pacman.layout import Scale

_OPACITY, _OPACITY_WHEN_OUT = 0.58, 0.28


def draw(rivals: Iterable[Rival[PacmanState]], own: PacmanState, scale: Scale) -> Iterator[Group]:
    """One who is on another level is in another maze, and is left out."""
    for number, rival in enumerate(rivals):
        state = rival.state
        if state.stage.level != own.stage.level:
            continue
        places = motion.pacman_place(rival.previous), motion.pacman_place(state)
        x, y = motion.between(*places, rival.blend)
        mouth = RESTING_BITE
        if state.pacman.moving and not state.stage.halt:
            mouth = WIDEST_BITE * abs(math.sin(math.pi * motion.pacman_progress(state)))
        opacity = _OPACITY_WHEN_OUT if state.stage.halt else _OPACITY
        opacity *= motion.tunnel_opacity(state.maze, (x, y))
        figure = figures.rival(scale, round(mouth * art.MOUTH_FRAMES), opacity)
        body = Group((figure,), degrees=DEGREES[state.pacman.heading], sharp=False)
        is_hidden = math.dist((x, y), motion.pacman_place(own)) < 0.5  # The name would seem his.
        parts = (body,) if is_hidden else (body, _name_tag(rival.name, scale.cell))
        yield Group(parts, x * scale.cell, y * scale.cell, sharp=False, key=("rival", number))


@lru_cache(maxsize=16)
def _name_tag(name: str, cell: float) -> Text:
    size = min(max(0.42 * cell, 10), theme.SMALL + 1)
    box = Box.around((0, -0.6 * cell - 0.7 * size), 12 * size, 1.5 * size)
    return Text(name, box, size, theme.faded(palette.RIVAL, 0.85), bold=True)

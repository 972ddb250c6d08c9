"""A shower of symbols, for a win."""

import random
from collections.abc import Iterator
from functools import lru_cache

from ticktape.games.set_puzzle.cards import FEATURES
from ticktape_ui import Box, Group, Node, theme
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.card import draw_symbol

LIFE_S = 3.2
_PIECES = 72
_GRAVITY = 1.3
_TINTS = (*palette.SEATS, theme.GOOD, theme.BAD)


def draw_confetti(area: Box, age_s: float) -> Iterator[Group]:
    pieces = _pieces(round(min(area.width, area.height) / 18))
    for symbol, from_x, across_per_s, up_per_s, degrees_per_s, delay_s in pieces:
        flown_s = age_s - delay_s
        x = from_x + across_per_s * flown_s
        y = 1.05 - up_per_s * flown_s + _GRAVITY * flown_s * flown_s / 2
        yield Group(symbol, x * area.width, y * area.height, degrees_per_s * flown_s, sharp=False)


@lru_cache(maxsize=1)
def _pieces(width: int) -> list[tuple[tuple[Node], float, float, float, float, float]]:
    """Lengths are shares of the board's size, so a resize does no harm."""
    luck = random.Random(0)  # An export comes out the same each time.
    pieces: list[tuple[tuple[Node], float, float, float, float, float]] = []
    for side in (0, 1) * (_PIECES // 2):
        across, up = luck.uniform(0.05, 0.5) * (1 - 2 * side), luck.uniform(1.0, 1.65)
        spin, delay_s = luck.uniform(-400, 400), luck.uniform(0, 0.6)
        shape, shading = luck.choice(FEATURES["shape"]), luck.choice(FEATURES["shading"])
        symbol = draw_symbol(shape, shading, (0, 0), width, luck.choice(_TINTS))
        pieces.append(((symbol,), side, across, up, spin, delay_s))
    return pieces

"""Playing cards, and rows of them that wrap like words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ticktape.games.vatikan.cards import HIDDEN, JOKER, Card, card_text
from ticktape_terminal import theme
from ticktape_terminal.view import Canvas

_INKS = {"C": "#0a6b34", "D": "#b85400", "H": "#d0162a", "S": "#15151f"}
_INKS_FOR_ALL = {"C": "#0060a8", "D": "#a0408a", "H": "#c85200", "S": "#15151f"}
_JOKER_INK = "#6a24c4"
_BACK = "#3b4fa8"
_EDGE = "#8b8798"
_GAP = 2


class CardSize(NamedTuple):
    width: int
    height: int


LARGE, MEDIUM, SMALL, TINY = CardSize(5, 3), CardSize(4, 2), CardSize(3, 2), CardSize(3, 1)


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: CardSize, paper: str, colour_blind: bool
) -> None:
    if card == HIDDEN:
        for row in range(y, y + size.height):
            canvas.write(x, row, "▏".ljust(size.width, "░"), theme.MUTED, _BACK)
        return
    if card == JOKER:
        rank, pip, ink = "JK", "★", _JOKER_INK
    else:
        rank, pip = card_text(card)[:-1], card_text(card)[-1]
        ink = (_INKS_FOR_ALL if colour_blind else _INKS)[card[1]]
    canvas.fill(x, y, size.width, size.height, paper)
    for row in range(y, y + size.height):
        canvas.write(x, row, "▏", _EDGE)
    if size.height == 1:
        canvas.write(x + size.width - 1 - len(rank), y, rank + pip, ink, bold=True)
        return
    canvas.write(x + 1, y, rank, ink, bold=True)
    canvas.write(x + size.width // 2, y + 1, pip, ink)
    if size.height > 2:
        canvas.write(x + size.width - len(rank), y + 2, rank, ink)


def flow(lengths: Sequence[int], card_width: int, room: int) -> Iterator[list[tuple[int, int]]]:
    """For each row of cards, the column and line of each card. A row breaks only if it must."""
    x = line = 0
    for length in lengths:
        if x and x + length * card_width > room:
            x, line = 0, line + 1
        spots = []
        for _ in range(length):
            if x + card_width > room:
                x, line = 0, line + 1
            spots.append((x, line))
            x += card_width
        yield spots
        x += _GAP

"""The picture of one card."""

from collections.abc import Iterator
from typing import NamedTuple

from ticktape.games.set_puzzle.cards import FEATURES, Card, face
from ticktape_ui import DISC, Art, Box, Colour, Image, Node, Point, Rect, Text, icon, theme
from ticktape_ui.boards.set_puzzle import palette, shapes

_SYMBOL_ASPECT = 0.46
_NARROWEST_WITH_WORDS = 72


class Look(NamedTuple):
    """What is drawn on and around a card, beside its symbols."""

    colour_blind: bool = False
    ring: Colour | None = None
    chosen: bool = False
    cursor: bool = False
    hinted: bool = False
    dimmed: bool = False
    key: str = ""
    named: bool = False
    """Print the name of the colour, as is always done for the colour-blind."""


def corner_radius(box: Box) -> float:
    return box.width / 11


def draw_symbol(shape: str, shading: str, centre: Point, width: int, ink: Colour) -> Image:
    box = Box.around(centre, max(2, width), max(2, round(width * _SYMBOL_ASPECT)))
    return Image(Art(shapes.symbol, (shape, shading)), box, ink)


def draw_card(card: Card, box: Box, look: Look) -> Iterator[Node]:
    radius, ring, cursor = corner_radius(box), *(max(2, round(box.width / n)) for n in (30, 40))
    yield Rect(box, palette.CHOSEN_PAPER if look.chosen else palette.PAPER, radius)
    yield from _symbols(card, box, look)
    if look.key:
        size = min(max(11, 0.095 * box.width), 0.22 * box.width)
        corner = Box(
            box.x, box.bottom - 1.3 * size - 0.06 * box.width, 0.91 * box.width, 1.3 * size
        )
        yield Text(look.key, corner, size, palette.PENCIL, align="right")
    if look.dimmed:
        yield Rect(box, theme.faded(theme.GROUND, 0.62), radius)
    if look.ring:
        yield Rect(box.inset(1 - ring), look.ring, radius + ring, ring + 1)
    if look.cursor:
        yield Rect(box.inset(-ring - cursor), theme.TEXT, radius + ring + cursor, cursor)
    if look.chosen:
        yield from _badge("check", 1, box, look.ring or theme.ACCENT)
    if look.hinted:
        yield from _badge("hint", -1, box, palette.HINT)


def _symbols(card: Card, box: Box, look: Look) -> Iterator[Node]:
    number, colour, shading, shape = face(card)
    ink = palette.inks(look.colour_blind)[colour]
    named, roomy = look.named or look.colour_blind, box.width >= _NARROWEST_WITH_WORDS
    # The name of the colour needs room at the top, which a small card must take from its symbols.
    band = box.width * (0.21 if roomy else 0.34) if named else 0
    width = round((0.62 if named else 0.66 if roomy or look.key else 0.76) * box.width)
    x, y = box.centre[0], box.centre[1] + band * (0.15 if roomy else 0.4)
    count, step = FEATURES["number"].index(number) + 1, round(1.2 * _SYMBOL_ASPECT * width)
    for index in range(count):
        yield draw_symbol(shape, shading, (x, y + (index - (count - 1) / 2) * step), width, ink)
    if named:
        name, size = (colour, max(10, 0.48 * band)) if roomy else (colour[0], 0.8 * band)
        yield Text(name.upper(), box.cut_top(1.1 * band)[0], size, theme.GROUND, bold=True)


def _badge(name: str, side: int, card: Box, tint: Colour) -> Iterator[Node]:
    centre = card.centre[0] + 0.445 * side * card.width, card.y + 0.055 * card.height
    disc = Box.around(centre, max(8, round(card.width / 4.6)))
    yield Image(DISC, disc, tint)
    yield Image(icon(name), disc.inset(disc.width // 8), theme.ON_ACCENT)

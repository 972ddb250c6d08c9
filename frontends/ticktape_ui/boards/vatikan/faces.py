"""Draws one card. Its left half says all, so it can be read when cards overlap."""

import attrs

from ticktape.games.vatikan.cards import HIDDEN, JOKER, Card, Cards, suit_of
from ticktape_ui import theme
from ticktape_ui.boards.vatikan import palette
from ticktape_ui.boards.vatikan.emblems import emblem
from ticktape_kivy.sketch import Box, Sketch

HEIGHT_PER_WIDTH = 1.38
CORNER = 0.12  # A radius, in widths of the card.
PICKED_RISE = 0.13  # In widths too.


@attrs.frozen
class Look:
    stands_for: Cards = ()
    new: bool = False
    picked: bool = False
    colour_blind: bool = False


def rank_text(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def draw_card(sketch: Sketch, card: Card, box: Box, look: Look) -> None:
    radius = box.width * CORNER
    line = max(1, box.width / 18)
    sketch.box(box.inset(-1)._replace(y=box.y - 1 - line / 2), palette.SHADOW, radius + 1)
    if look.picked:
        sketch.box(box.inset(-line - 1), palette.PICKED, radius + line)
    sketch.box(box, palette.NEW_PAPER if look.new else palette.PAPER, radius)
    if card == HIDDEN:
        sketch.box(box.inset(line), palette.BACK, radius - line)
        _stamp(sketch, "D", box, (0.5, 0.5), 0.5, palette.BACK_LINE)
    elif card == JOKER:
        _draw_joker(sketch, box, look)
    else:
        ink = palette.ink(suit_of(card), look.colour_blind)
        _index(sketch, rank_text(card), box, ink)
        _stamp(sketch, suit_of(card), box, (0.22, 0.52), 0.23, ink)
        _stamp(sketch, suit_of(card), box, (0.62, 0.27), 0.56, ink)
        if card[0] in "JQK":
            _stamp(sketch, "crown", box, (0.73, 0.8), 0.28, palette.GOLD)
    if look.new:
        dot = Box(box.x + box.width * 0.1, box.y + box.width * 0.1, *[box.width * 0.17] * 2)
        sketch.box(dot, theme.mixed(theme.ACCENT, palette.GOLD, 0.7), dot.width)


def _draw_joker(sketch: Sketch, box: Box, look: Look) -> None:
    ink, meant = palette.JOKER_INK, look.stands_for
    sketch.box(box.inset(box.width / 24), ink, box.width * CORNER * 0.7, max(1, box.width / 40))
    if not meant:
        _stamp(sketch, "star", box, (0.24, 0.81), 0.3, ink)
        _stamp(sketch, "star", box, (0.5, 0.48), 0.62, ink)
        caption = Box(box.x + box.width * 0.12, box.y, box.width * 0.76, box.height * 0.32)
        sketch.text("JOKER", caption, box.width * 0.22, ink, bold=True)
        return
    _index(sketch, rank_text(meant[0]), box, ink)
    _stamp(sketch, "star", box, (0.62, 0.25), 0.54, ink)
    for at, card in enumerate(meant):
        tint = palette.ink(suit_of(card), look.colour_blind)
        _stamp(sketch, suit_of(card), box, (0.24 + 0.26 * at, 0.53), 0.25, tint)


def _index(sketch: Sketch, text: str, box: Box, ink: theme.Colour) -> None:
    corner = Box(box.x + box.width * 0.08, box.y + box.height * 0.6, box.width, box.height * 0.38)
    sketch.text(text, corner, box.width * 0.47, ink, bold=True, align="left")


def _stamp(
    sketch: Sketch, name: str, box: Box, at: tuple[float, float], widths: float, ink: theme.Colour
) -> None:
    centre = box.x + at[0] * box.width, box.y + at[1] * box.height
    sketch.stamp(emblem(name, widths * box.width), centre, ink)

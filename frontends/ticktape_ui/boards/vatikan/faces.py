"""Draws one card. Its left half says all, so it can be read when cards overlap."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ticktape.games.vatikan.cards import HIDDEN, JOKER, Card, Cards, rank_text, suit_of
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.variants import Variant
from ticktape_ui import Box, Colour, Group, Image, Node, Rect, Text, theme
from ticktape_ui.boards.vatikan import palette
from ticktape_ui.boards.vatikan.emblems import emblem

HEIGHT_PER_WIDTH = 1.38
CORNER = 0.12  # A radius, in widths of the card.


class Look(NamedTuple):
    card: Card
    stands_for: Cards = ()
    new: bool = False
    picked: bool = False
    colour_blind: bool = False


def meanings(cards: Cards, variant: Variant) -> list[Cards]:
    """For each card of a row, what it stands for if it is a meld's joker."""
    meld = meld_or_none(cards, variant)
    return [meld.stands_for(at) if meld and card == JOKER else () for at, card in enumerate(cards)]


def raised(box: Box) -> Box:
    """Where a picked card is."""
    return box.moved(0, -round(box.width * 0.13))


def still_card(look: Look, box: Box) -> Group:
    return Group(face(look, box._replace(x=0, y=0)), box.x, box.y)


@lru_cache(maxsize=512)
def face(look: Look, box: Box) -> tuple[Node, ...]:
    return tuple(_face(look, box))


def _face(look: Look, box: Box) -> Iterator[Node]:
    card, width, height = look.card, box.width, box.height
    radius, line = width * CORNER, max(1, width / 18)

    def stamp(name: str, x: float, y: float, side: float, ink: Colour) -> Image:
        return Image(emblem(name), Box.around((x * width, y * height), side * width), ink)

    def index(of: Card, ink: Colour) -> Text:
        corner = Box(width * 0.08, height * 0.02, width, height * 0.38)
        return Text(rank_text(of), corner, width * 0.47, ink, bold=True, align="left")

    yield Rect(box._replace(height=height + line / 2).inset(-1), palette.SHADOW, radius + 1)
    if look.picked:
        yield Rect(box.inset(-line - 1), palette.PICKED, radius + line)
    yield Rect(box, palette.NEW_PAPER if look.new else palette.PAPER, radius)
    if card == HIDDEN:
        yield Rect(box.inset(line), palette.BACK, radius - line)
        yield stamp("D", 0.5, 0.5, 0.5, palette.BACK_LINE)
    elif card == JOKER:
        ink = palette.JOKER_INK
        yield Rect(box.inset(width / 24), ink, radius * 0.7, max(1, width / 40))
        if look.stands_for:
            yield from (index(look.stands_for[0], ink), stamp("star", 0.62, 0.75, 0.54, ink))
        else:
            yield from (stamp("star", 0.24, 0.19, 0.3, ink), stamp("star", 0.5, 0.52, 0.62, ink))
            caption = Box(width * 0.12, height * 0.68, width * 0.76, height * 0.32)
            yield Text("JOKER", caption, width * 0.22, ink, bold=True)
        for at, suit in enumerate(map(suit_of, look.stands_for)):
            yield stamp(suit, 0.24 + 0.26 * at, 0.47, 0.25, palette.ink(suit, look.colour_blind))
    else:
        suit = suit_of(card)
        ink = palette.ink(suit, look.colour_blind)
        yield index(card, ink)
        yield from (stamp(suit, 0.22, 0.48, 0.23, ink), stamp(suit, 0.62, 0.73, 0.56, ink))
        if card[0] in "JQK":
            yield stamp("crown", 0.73, 0.2, 0.28, palette.GOLD)
    if look.new:
        dot = Box(width * 0.1, height - width * 0.27, width * 0.17, width * 0.17)
        yield Rect(dot, theme.mixed(theme.ACCENT, palette.GOLD, 0.7), dot.width)

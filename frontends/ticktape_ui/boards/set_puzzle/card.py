"""The picture of one card."""

import attrs

from ticktape.games.set_puzzle.cards import FEATURES, Card, face
from ticktape_ui import theme
from ticktape_kivy.art import disc_texture
from ticktape_ui.boards.set_puzzle import palette
from ticktape_ui.boards.set_puzzle.textures import symbol_texture
from ticktape_kivy.icons import icon_texture
from ticktape_kivy.sketch import Box, Sketch
from ticktape_ui.theme import Colour

_NARROWEST_WITH_WORDS_PX = 72


@attrs.frozen
class Look:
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


def _ring_thickness(box: Box) -> int:
    return max(2, round(box.width / 30))


def _draw_ring(sketch: Sketch, box: Box, tint: Colour) -> None:
    thickness = _ring_thickness(box)
    sketch.box(box.inset(1 - thickness), tint, corner_radius(box) + thickness, thickness + 1)


def draw_card(sketch: Sketch, card: Card, box: Box, look: Look) -> None:
    sketch.box(box, palette.CHOSEN_PAPER if look.chosen else palette.PAPER, corner_radius(box))
    _draw_symbols(sketch, card, box, look)
    margin = 0.2 * box.width
    if look.key and box.width >= _NARROWEST_WITH_WORDS_PX:
        corner = Box(box.x + margin / 2, box.y + margin / 8, box.width - margin, margin)
        sketch.text(look.key, corner, max(11, 0.095 * box.width), palette.PENCIL, align="right")
    if look.dimmed:
        sketch.box(box, theme.faded(theme.GROUND, 0.62), corner_radius(box))
    if look.ring:
        _draw_ring(sketch, box, look.ring)
    if look.cursor:
        _draw_cursor(sketch, box)
    if look.chosen:
        _draw_badge(sketch, "check", (box.x + box.width, box.y + box.height), box, look.ring)
    if look.hinted:
        _draw_badge(sketch, "hint", (box.x, box.y + box.height), box, palette.HINT)


def _draw_symbols(sketch: Sketch, card: Card, box: Box, look: Look) -> None:
    number, colour, shading, shape = face(card)
    ink = palette.inks(look.colour_blind)[colour]
    named = look.named or look.colour_blind
    roomy = box.width >= _NARROWEST_WITH_WORDS_PX
    # The name of the colour needs room at the top, which a small card must take from its symbols.
    band = box.width * (0.21 if roomy else 0.34) if named else 0
    share = 0.62 if named else 0.66 if roomy else 0.76
    texture = symbol_texture(shape, shading, round(share * box.width))
    x, y = box.centre[0], box.centre[1] - band * (0.15 if roomy else 0.4)
    count = FEATURES["number"].index(number) + 1
    step = round(1.2 * texture.height)
    for index in range(count):
        sketch.stamp(texture, (x, int(y) + int((index - (count - 1) / 2) * step)), ink)
    if named:
        name = colour.upper() if roomy else colour[0].upper()
        pixels = max(10, 0.48 * band) if roomy else 0.8 * band
        sketch.text(name, box.cut_top(1.1 * band)[0], pixels, theme.GROUND, bold=True)


def _draw_cursor(sketch: Sketch, box: Box) -> None:
    thickness = max(2, round(box.width / 40))
    reach = _ring_thickness(box) + thickness
    sketch.box(box.inset(-reach), theme.TEXT, corner_radius(box) + reach, thickness)


def _draw_badge(
    sketch: Sketch, icon: str, corner: tuple[float, float], box: Box, tint: Colour | None
) -> None:
    side = max(8, round(box.width / 4.6))
    x, y = (at + (middle - at) * 0.11 for at, middle in zip(corner, box.centre, strict=True))
    sketch.stamp(disc_texture(side), (x, y), tint or theme.ACCENT)
    sketch.stamp(icon_texture(icon, side - side // 8 * 2), (x, y), theme.ON_ACCENT)

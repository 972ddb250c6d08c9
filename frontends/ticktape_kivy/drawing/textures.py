"""Art and text as textures, and rounded boxes that are smooth without multisampling."""

import math
from functools import lru_cache

from kivy.graphics import BorderImage, Color, InstructionGroup
from kivy.graphics.texture import Texture

from ticktape.play.text import printable
from ticktape_kivy.drawing.fonts import AnyScriptLabel
from ticktape_ui.scene.art import Art, coverage, rgba_of, strip_of
from ticktape_ui.scene.icons import icon
from ticktape_ui.theme import Colour


def plain_group() -> InstructionGroup:
    """Kivy's compiler would drop a colour that is set already, and miss when that changes."""
    return InstructionGroup(nocompiler=True)


def texture_of(width: int, height: int, rgba: bytes) -> Texture:
    """From rows that go from the top down. It fills itself again after a lost GL context."""

    def fill(texture: Texture) -> None:
        texture.blit_buffer(rgba, colorfmt="rgba")

    texture = Texture.create(size=(width, height), callback=fill)
    texture.add_reload_observer(fill)
    texture.flip_vertical()
    return texture


@lru_cache(maxsize=1024)
def art_texture(art: Art, width: int, height: int) -> Texture:
    return texture_of(width, height, rgba_of(art, width, height))


@lru_cache(maxsize=64)
def strip_texture(arts: tuple[Art, ...], side: int) -> Texture:
    return texture_of(len(arts) * (side + 2), side + 2, strip_of(arts, side))


def icon_texture(name: str, side: int) -> Texture:
    return art_texture(icon(name), side, side)


def text_texture(text: str, pixels: float, *, bold: bool = False) -> Texture:
    """A line of white text, to be tinted by a Color."""
    return line_label(text, max(1, round(pixels)), bold).texture


@lru_cache(maxsize=1024)
def line_label(text: str, pixels: int, bold: bool) -> AnyScriptLabel:
    """The label is kept, since it is what draws its texture again after a lost GL context."""
    return drawn_label(text, font_size=pixels, bold=bold)


def drawn_label(text: str, **options: object) -> AnyScriptLabel:
    label = AnyScriptLabel(text=printable(text) or " ", **options)
    label.refresh()
    label.texture.bind()
    return label


@lru_cache(maxsize=256)
def _corners(radius: int, outline: float) -> Texture:
    def distance(x: float, y: float) -> float:
        edge = math.hypot(max(x - 1, 0), max(y - 1, 0)) - radius
        return max(edge, -edge - outline) if outline else edge

    def paint(side: int, _: int) -> bytes:
        steps = [index + 0.5 for index in range(side // 2)]
        quarter = [bytes(coverage(distance(x, y)) for x in steps) for y in steps]
        return b"".join(row[::-1] + row for row in (*quarter[::-1], *quarter))

    side = 2 * radius + 2
    texture = texture_of(side, side, rgba_of(Art(paint), side, side))
    texture.flip_vertical()  # Back again: a BorderImage wants it the usual way up.
    return texture


class RoundedBox:
    """A rounded rectangle, filled or else with an `outline` that wide. Sizes are in pixels.

    Make it inside `with canvas:`, or add its `instructions` to a canvas.
    """

    def __init__(self, tint: Colour, radius: float, outline: float = 0) -> None:
        self.instructions = plain_group()
        self.tint = Color(*tint, noadd=True)
        self._image = BorderImage(size=(0, 0), noadd=True)
        self.instructions.add(self.tint)
        self.instructions.add(self._image)
        self.radius = radius
        self.outline = outline
        self._drawn = 0, 0.0

    def place(self, x: float, y: float, width: float, height: float) -> None:
        radius = max(1, int(min(self.radius, width / 2, height / 2)))
        radius = max(radius, math.ceil(self.outline) + 1) if self.outline else radius
        if (radius, self.outline) != self._drawn:
            self._drawn = radius, self.outline
            self._image.texture = _corners(radius, self.outline)
            self._image.border = (radius,) * 4
        self._image.pos = round(x), round(y)
        self._image.size = max(0, round(width)), max(0, round(height))

"""The instructions for a scene's text."""

import math

from kivy.graphics import Color, Rectangle

from ticktape_kivy.drawing.flat import Drawing
from ticktape_kivy.drawing.fonts import MONOSPACED, AnyScriptLabel
from ticktape_kivy.drawing.textures import RoundedBox, drawn_label, icon_texture, line_label
from ticktape_ui import theme
from ticktape_ui.scene.nodes import Text
from ticktape_ui.scene.typesetting import (
    ICON_GAP,
    ICON_SIDE,
    LONGEST_LINE,
    PLATE_MARGIN,
    SHARE_TO_THE_LEFT,
    is_passage,
    room_for_words,
    words_shown,
)


class TextDrawing(Drawing):
    def show(self, old: Text | None, new: Text) -> None:
        if old is None or (old.plate is None, old.icon) != (new.plate is None, new.icon):
            old = None
            self._assemble(new)
        self._tint.rgba = new.colour
        if self._plate and new.plate:
            self._plate.tint.rgba = new.plate
        if old is None or _wording(old) != _wording(new):
            self._label = self._fitted(new)
            self._words.texture = self._label.texture
        elif old.box == new.box:
            return
        self._place(new)

    def _assemble(self, text: Text) -> None:
        self._tint, self._words = Color(), Rectangle(noadd=True)
        self._icon = Rectangle(noadd=True) if text.icon else None
        self._plate = RoundedBox(theme.CLEAR, 0) if text.plate else None
        parts = self._plate and self._plate.instructions, self._tint, self._icon, self._words
        self.hold(*(part for part in parts if part is not None))

    def _fitted(self, text: Text) -> AnyScriptLabel:
        pixels = max(1, round(text.size * self.density))
        width, passage = room_for_words(text, self.density), is_passage(text)
        height = max(1, text.box.height * self.density) if passage else math.inf
        while True:
            if passage:
                label = _passage(text, pixels, width)
            else:
                label = line_label(words_shown(text), pixels, text.bold)
            fit = min(width / max(1, label.width), height / max(1, label.height))
            if fit >= 1 or pixels == 1 or not text.words:
                return label
            pixels = max(1, min(pixels - 1, int(pixels * (math.sqrt(fit) if text.wrap else fit))))

    def _place(self, text: Text) -> None:
        x, y, room, tall = (length * self.density for length in text.box)
        pixels = text.size * self.density
        width, height = self._label.texture.size if text.words else (0, 0)
        side = round(ICON_SIDE * pixels) if text.icon else 0
        lead = side + (round(ICON_GAP * pixels) if side and width else 0)
        left = round(x + (room - lead - width) * SHARE_TO_THE_LEFT[text.align])
        middle = -(y + tall / 2)
        self._words.pos = left + lead, round(middle - height / 2)
        self._words.size = width, height
        if self._icon and text.icon:
            self._icon.texture = icon_texture(text.icon, max(1, side))
            self._icon.pos, self._icon.size = (left, round(middle - side / 2)), (side, side)
        if self._plate:
            margin, height = PLATE_MARGIN * pixels, max(height, side)
            self._plate.radius = pixels
            corner = left - 2 * margin, middle - height / 2 - margin
            self._plate.place(*corner, lead + width + 4 * margin, height + 2 * margin)


def _wording(text: Text) -> tuple[object, ...]:
    return text.words, text.box[2:], text.size, text[4:8]


def _passage(text: Text, pixels: int, width: float) -> AnyScriptLabel:
    """Not cached, as such textures are large. A monospaced picture keeps its columns."""
    words = words_shown(text)
    if text.monospaced:
        return drawn_label(words, font_size=pixels, font_name=MONOSPACED, strip=False)
    options = {"font_size": pixels, "bold": text.bold, "halign": text.align.replace("re", "er")}
    if not text.wrap:
        return drawn_label(words, **options)
    needed = max(
        line_label(line[:LONGEST_LINE], pixels, text.bold).width for line in words.split("\n")
    )
    return drawn_label(words, text_size=(int(min(width, needed + 2)), None), **options)

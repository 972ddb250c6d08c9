"""Text and icons. No text is ever read as markup."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.label import Label
from kivy.uix.widget import Widget

from ticktape.play.text import printable
from ticktape_kivy.drawing.fonts import AnyScriptLabel
from ticktape_kivy.drawing.textures import icon_texture
from ticktape_ui import theme
from ticktape_ui.theme import Colour

_LONGEST_TEXT = 3000  # A texture has a largest size.


class Text(Label):
    """By default it wraps, and is as tall as it needs to be.

    With `single_line` it fills the height it is given, and shortens what is too long.
    With `fit` it is also just as wide as its text. Change the text with `say`.
    """

    text: str

    def __init__(
        self,
        text: str = "",
        points: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        single_line: bool = False,
        fit: bool = False,
        font: str = "Roboto",
        **options: Any,
    ) -> None:
        super().__init__(
            font_name=font, font_size=dp(points), color=colour, valign="middle", **options
        )
        self.halign = options.get("halign", "left")
        if fit:
            self.size_hint_x = None
            self.bind(texture_size=lambda _, size: setattr(self, "width", size[0]))
        else:
            self.bind(width=lambda _, width: setattr(self, "text_size", (max(width, 1), None)))
            self.text_size = (self.width, None)
        if single_line:
            self.shorten, self.shorten_from = True, "right"
        elif not fit:
            self.size_hint_y, self.height, self.line_height = None, 0, 1.1
            self.bind(texture_size=lambda _, size: setattr(self, "height", size[1]))
        self.say(text)

    def say(self, text: str) -> None:
        self.text = printable(text[:_LONGEST_TEXT])

    def _create_label(self) -> None:
        options = {name: getattr(self, name) for name in self._font_properties}
        self._label = AnyScriptLabel(**options, usersize=self.text_size)


def heading(text: str) -> Text:
    return Text(text.upper(), theme.SMALL, theme.MUTED, bold=True)


class Icon(Widget):
    """One of `icons.py`, centred in the widget."""

    def __init__(
        self, name: str, side: float = 24, colour: Colour = theme.TEXT, **options: Any
    ) -> None:
        super().__init__(**{"size_hint_x": None, "width": dp(side), **options})
        self._side = round(dp(side))
        with self.canvas:
            self.tint = Color(*colour)
            self._image = Rectangle(size=(self._side, self._side))
        self.bind(pos=self._place, size=self._place)
        self.show(name)

    def show(self, name: str) -> None:
        self._image.texture = icon_texture(name, self._side)

    def _place(self, *_: object) -> None:
        half = self._side / 2
        self._image.pos = (
            round(self.x + self.width / 2 - half),
            round(self.y + self.height / 2 - half),
        )

"""Kivy's text input, for one line in any script."""

from typing import Any

from kivy.graphics.texture import Texture
from kivy.uix.textinput import TextInput

from ticktape_kivy.drawing.fonts import AnyScriptLabel
from ticktape_kivy.drawing.textures import text_texture


class LineInput(TextInput):
    _label_cached: object

    def _get_line_options(self) -> dict[str, Any]:
        options = super()._get_line_options()
        if not isinstance(self._label_cached, AnyScriptLabel):
            self._label_cached = AnyScriptLabel(**options)
        return options

    def _create_line_label(self, text: str, hint: bool = False) -> Texture:
        if text.isascii():
            return super()._create_line_label(text, hint)
        return text_texture(text, self.font_size)

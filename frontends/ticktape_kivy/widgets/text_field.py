"""A field to type in."""

from collections.abc import Callable
from typing import Any

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape_kivy.widgets.focus import Control
from ticktape_kivy.widgets.layout import backdrop
from ticktape_ui import theme

_LEAVING_KEYS = ("tab", "up", "down", "enter")


class TextField(Control, AnchorLayout):
    """`changed` hears of every edit, and `entered` of Enter."""

    takes_text = True

    def __init__(
        self,
        text: str = "",
        changed: Callable[[str], object] = lambda text: None,
        *,
        hint: str = "",
        entered: Callable[[], object] | None = None,
        max_length: int = 200,
        **options: Any,
    ) -> None:
        # Importing it starts the clipboard, which the first frame need not wait for.
        from ticktape_kivy.widgets.line_input import LineInput

        super().__init__(**{"size_hint_y": None, "height": dp(theme.TOUCH), **options})
        backdrop(self, theme.WELL, theme.RADIUS)
        backdrop(self, theme.LINE, theme.RADIUS, outline=1)
        self._entered = entered
        self._input = LineInput(
            text=text,
            hint_text=hint,
            multiline=False,
            write_tab=False,
            use_bubble=False,
            use_handles=False,
            text_validate_unfocus=False,
            input_filter=lambda typed, _: typed[: max(0, max_length - len(self.text))],
            font_size=dp(theme.BODY),
            padding=(dp(12), dp(14), dp(12), dp(8)),
            background_color=theme.CLEAR,
            foreground_color=theme.TEXT,
            hint_text_color=theme.faded(theme.MUTED, 0.8),
            cursor_color=theme.ACCENT,
            cursor_width=dp(2),
            selection_color=theme.faded(theme.ACCENT, 0.35),
        )
        self._input.bind(text=lambda _, typed: changed(typed))
        self.add_widget(self._input)

    @property
    def text(self) -> str:
        return self._input.text

    @text.setter
    def text(self, text: str) -> None:
        self._input.text = text

    @property
    def typing(self) -> bool:
        return self._input.focus

    def select_all(self) -> None:
        self._input.select_all()

    def show_focus(self, focused: bool) -> None:
        super().show_focus(focused)
        self._input.focus = focused

    def on_key(self, name: str) -> bool:
        if name == "enter" and self._entered:
            self._entered()
            return True
        return False

    def acts_on(self, name: str) -> bool:
        """Whether this key is for the screen, and not for editing."""
        return name in _LEAVING_KEYS

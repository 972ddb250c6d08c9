"""A passing message near the bottom of the window, or near the top of a board."""

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape_kivy.widgets.buttons import Button
from ticktape_kivy.widgets.layout import Row, backdrop
from ticktape_kivy.widgets.text import Icon, Text
from ticktape_ui import theme
from ticktape_ui.pages.session import Toast

_WIDEST = 620
_ABOVE_BOTTOM = 84


class ToastWidget(AnchorLayout):
    def __init__(self) -> None:
        super().__init__(padding=(0, dp(theme.BAR), 0, dp(_ABOVE_BOTTOM)))
        self._shown: tuple[Toast | None, bool] | None = None

    def show(self, toast: Toast | None, *, on_top: bool) -> None:
        if (toast, on_top) == self._shown:
            return
        self._shown = toast, on_top
        self.clear_widgets()
        if toast is None:
            return
        words = Text(toast.text)
        undo = toast.undo
        button = (
            undo
            and undo.run
            and Button(undo.label, undo.run, icon=undo.icon, look=undo.look, fit=True)
        )
        box = Row(
            Icon(toast.icon, colour=theme.ACCENT),
            words,
            *([button] if button else []),
            gap=12,
            padding=(dp(theme.MARGIN), 0, dp(theme.GAP), 0),
            size_hint_max_x=dp(_WIDEST),
            size_hint_x=0.9,
        )
        words.bind(height=lambda _, tall: setattr(box, "height", max(dp(64), tall + dp(24))))
        backdrop(box, theme.WELL, theme.PANEL_RADIUS)
        backdrop(box, theme.LINE, theme.PANEL_RADIUS, outline=1.5)
        self.anchor_y = "top" if on_top else "bottom"
        self.add_widget(box)

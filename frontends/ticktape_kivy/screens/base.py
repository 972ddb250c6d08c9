"""What screens and dialogs have in common: the keyboard's focus, and the usual bar."""

from typing import Generic, TypeVar

from kivy.metrics import dp
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.widget import Widget

from ticktape_kivy.parts.base import PartsIn
from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.widgets import Column, Row, Text, TextField
from ticktape_kivy.widgets.focus import Control, Focus
from ticktape_kivy.widgets.layout import centre_within
from ticktape_ui import theme
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.page import Layer

LayerT = TypeVar("LayerT", bound=Layer)

_LARGE_TITLE_FROM = 480
_MOVING_KEYS = ("tab", "up", "down", "left", "right")


class Screen(RelativeLayout, Generic[LayerT]):
    """Shows one page or dialog. The focus starts at `default`."""

    def __init__(self, app: App, page: LayerT) -> None:
        super().__init__()
        self.app, self.page = app, page
        self.focus = Focus(self)
        self.default: Control | None = None
        self.build()
        self.bind(size=lambda *_: self.arrange() if self.parent else None)

    @property
    def upright(self) -> bool:
        return self.height > self.width

    def narrower_than(self, width: float) -> bool:
        return self.width < dp(width)

    def build(self) -> None:
        raise NotImplementedError

    def arrange(self) -> None:
        """Suit the layout to the window's size."""

    def refresh(self) -> None:
        """Show what the page says now. Called every frame while it is in sight."""

    def redraw(self) -> None:
        """Make anew whatever a lost GL context has spoilt."""
        for widget in list(self.walk(restrict=True)):
            if hasattr(widget, "rebuild"):
                widget.rebuild()

    def focus_default(self) -> None:
        if self.default is not None and (self.app.by_keyboard or self.default.takes_text):
            self.focus.give(self.default)

    def on_key(self, press: KeyPress) -> bool:
        """Return False to leave the key to a text field."""
        if (field := self.typing()) is not None:
            self.app.by_keyboard = True
            self.focus.give(field)
            if press.name == "escape":
                return self.app.key_down(press)
            if not field.acts_on(press.name):
                return False
        elif self.app.key_down(press, focused=self.focus.control not in (None, self.default)):
            return True
        elif self.focus.control is None and self.default in self.focus.controls():
            self.focus.give(self.default, reveal=True)
            if press.name in _MOVING_KEYS:
                return True
        taken = self.focus.on_key(press.name, shift=press.shift)
        if field and press.name == "enter" and not taken and self.default in self.focus.controls():
            self.focus.give(self.default, reveal=True)
        return True

    def typing(self) -> TextField | None:
        fields = (control for control in self.focus.controls() if isinstance(control, TextField))
        return next((field for field in fields if field.typing), None)

    def lay_out(self, *body: Widget, widest: float = theme.PAGE) -> PartsIn:
        """The usual page: a bar with Back and the title, over `body`. Gives the bar's far end."""
        actions = parts_in(Row(fit=True, gap=12))
        title = Text(self.page.title, theme.TITLE - 4, single_line=True, bold=True)
        self.bind(width=lambda *_: setattr(title, "font_size", dp(self._title_points())))
        corner = parts_in(Row(fit=True))
        corner.show([self.page.corner()])
        bar = Row(corner.holder, title, actions.holder, tall=theme.BAR, gap=12)
        sheet = Column(bar, *body, fill=True)
        centre_within(sheet, widest, top=theme.GAP, bottom=theme.MARGIN)
        self.add_widget(sheet)
        return actions

    def _title_points(self) -> float:
        return theme.BODY + 2 if self.narrower_than(_LARGE_TITLE_FROM) else theme.TITLE - 4


def primary_of(buttons: PartsIn) -> Control | None:
    return next((view.widget for view in buttons.views if view.part.look == "primary"), None)

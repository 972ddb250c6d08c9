"""What screens and dialogs have in common."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.widget import Widget

from ticktape_ui import theme
from ticktape_kivy.audio import Clip, cues
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.widgets import Button, Column, Row, Text, TextField
from ticktape_kivy.widgets.focus import Control, Focus
from ticktape_kivy.widgets.layout import centre_within

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_ACTING_KEYS = ("enter", "space", "escape")
_MOVING_KEYS = ("tab", "up", "down", "left", "right")


class Layer(RelativeLayout):
    """Takes the keys while it is on top. The focus starts at `default`."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell = shell
        self.focus = Focus(self)
        self.default: Control | None = None

    def go_up(self) -> None:
        """Escape, or the Back button."""
        raise NotImplementedError

    def focus_default(self) -> None:
        if self.default is not None and (self.shell.by_keyboard or self.default.takes_text):
            self.focus.give(self.default)

    def on_key(self, press: KeyPress) -> bool:
        """Return False to leave the key to a text field."""
        if press.repeat and press.name in _ACTING_KEYS and not self.typing():
            return True
        if press.name == "escape":
            self.go_up()
            return True
        if (field := self.typing()) is not None:
            self.focus.give(field)
            if not field.acts_on(press.name):
                return False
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


class Screen(Layer):
    """`enter` and `leave` bracket each time that it is in sight; `close` is its end."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.music: Clip | None = cues.MENU_MUSIC
        self.bind(size=lambda *_: self.arrange() if self.parent else None)

    @property
    def upright(self) -> bool:
        return self.height > self.width

    def narrower_than(self, width: float) -> bool:
        return self.width < dp(width)

    def enter(self) -> None:
        self.arrange()

    def arrange(self) -> None:
        """Suit the layout to the window's size."""

    def frame(self, elapsed_s: float) -> None:
        """Called every frame while it is in sight."""

    def leave(self) -> None:
        """Another screen has taken its place, for now or for good."""

    def close(self) -> None:
        """It is off the stack."""

    def suspend(self) -> None:
        """The window has lost the focus, or is hidden."""

    def redraw(self) -> None:
        """Make anew whatever a lost GL context has spoilt."""
        for widget in list(self.walk(restrict=True)):
            if hasattr(widget, "rebuild"):
                widget.rebuild()

    def recover(self, error: Exception) -> bool:
        """Deal with an exception. False leaves it to the shell."""
        return False

    def on_key_up(self, press: KeyPress) -> None:
        """A key has come up."""

    def on_import(self, path: Path) -> None:
        """A replay was dropped on the window, and is now in the library."""
        self.shell.watch_file(path)

    def go_up(self) -> None:
        self.shell.back()

    def lay_out(
        self,
        title: str,
        *body: Widget,
        actions: tuple[Widget, ...] = (),
        widest: float = theme.PAGE,
    ) -> None:
        """The usual page: a bar with Back, the title and `actions`, over the `body`."""
        bar = top_bar(
            self.go_up, Text(title, theme.TITLE - 4, single_line=True, bold=True), *actions
        )
        page = Column(bar, *body, fill=True, gap=theme.GAP)
        centre_within(page, widest, top=theme.GAP, bottom=theme.MARGIN)
        self.clear_widgets()
        self.add_widget(page)


def top_bar(go_up: Callable[[], object], *rest: Widget, icon: str = "back") -> Row:
    return Row(Button("", go_up, icon=icon), *rest, tall=theme.BAR, gap=12)


def table(rows: Iterable[tuple[str, str]]) -> Column:
    """Names, such as keys, beside what they mean."""
    lines = []
    for name, meaning in rows:
        term = Text(name, theme.BODY - 1, theme.ACCENT, bold=True, size_hint_x=0.55)
        line = Row(term, Text(meaning, theme.BODY - 1), tall=0)
        line.bind(minimum_height=line.setter("height"))
        lines.append(line)
    return Column(*lines)

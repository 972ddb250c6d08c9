"""The Textual application: one widget, which shows the shell's canvas."""

import time
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import ClassVar

import textual.app
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ticktape.play.home import data_home
from ticktape.play.threads import Threads
from ticktape.rooms.desktop import open_web_socket
from ticktape.scores.http import HttpTransport
from ticktape_desktop.programs import copy_to_clipboard
from ticktape_desktop.sharing import desktop_sharing
from ticktape_terminal.canvas import cells_of
from ticktape_terminal.keyboard import key_name
from ticktape_terminal.shell import Shell
from ticktape_terminal.views import find_presenter
from ticktape_ui.app import App
from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.platform import Platform

_FRAME_S, _STILL_FRAME_S = 1 / 30, 0.2
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")


@lru_cache(maxsize=8192)
def _style(colour: str, background: str, bold: bool) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)


class Surface(Widget):
    """Only what has changed goes to the terminal, which keeps play smooth over SSH."""

    ALLOW_SELECT = False

    def __init__(self, shell: Shell, clock: Callable[[], float]) -> None:
        super().__init__()
        self.shell, self._clock = shell, clock
        self._framed_s = self._drawn_s = clock()
        self._drawn: object = None

    def frame(self) -> None:
        now_s, before_s = self._clock(), self._framed_s
        self._framed_s = now_s
        self.shell.frame(now_s - before_s)
        page = self.shell.app.page
        shown = page.board.whole_state if isinstance(page, BoardPage) else page
        if shown is not self._drawn or now_s - self._drawn_s >= _STILL_FRAME_S:
            self._drawn, self._drawn_s = shown, now_s
            self.redraw()

    def redraw(self) -> None:
        before = dict(enumerate(cells_of(self.shell.canvas)))
        if self.size.area:
            self._guarded(lambda: self.shell.draw(*self.size))
        for y, row in enumerate(cells_of(self.shell.canvas)):
            if row != (old := before.get(y, [])):
                differing = [x for x, cell in enumerate(row) if [cell] != old[x : x + 1]] or [0]
                self.refresh(Region.from_corners(differing[0], y, differing[-1] + 2, y + 1))

    def render_line(self, y: int) -> Strip:
        row = next(iter(cells_of(self.shell.canvas)[y:]), [])
        runs = groupby(row, key=lambda cell: cell[1:])
        segments = [Segment("".join(cell[0] for cell in run), _style(*look)) for look, run in runs]
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def on_mount(self) -> None:
        self.frame()
        self.set_interval(_FRAME_S, self.frame)

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.take(lambda: self.shell.click(event.x, event.y))

    def on_mouse_scroll_up(self) -> None:
        self.take(lambda: self.shell.scroll("up"))

    def on_mouse_scroll_down(self) -> None:
        self.take(lambda: self.shell.scroll("down"))

    def take(self, handle: Callable[[], object]) -> None:
        self._guarded(handle)
        self._drawn = None
        self.frame()

    def _guarded(self, run: Callable[[], object]) -> None:
        try:
            run()
        except Exception as error:
            self.shell.app.recover(error)


class TerminalApp(textual.app.App[None]):
    TITLE = "Ticktape"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, begin: Callable[[App], object], clock: Callable[[], float] = time.monotonic):
        super().__init__()
        platform = Platform(
            toolkit=f"Textual {textual.__version__}",
            home=data_home(),
            background=Threads(),
            transport=HttpTransport(),
            open_socket=open_web_socket,
            quit=self.exit,
            graphics=False,
            sharing=desktop_sharing(self._copy),
            find_presenter=find_presenter,
        )
        self.ui = App(platform)
        self.shell = Shell(self.ui, clock)
        self.surface = Surface(self.shell, clock)
        begin(self.ui)

    def compose(self) -> textual.app.ComposeResult:
        yield self.surface

    def _copy(self, text: str, told: Callable[[bool], object]) -> None:
        if not copy_to_clipboard(text):
            self.copy_to_clipboard(text)  # This asks the terminal, which gives no answer.
        told(True)

    def on_key(self, event: events.Key) -> None:
        name, typed = key_name(event.key, event.character), event.character or ""
        if not name.endswith(_MODIFIERS):
            self.surface.take(lambda: self.shell.key(name, typed if event.is_printable else ""))

    def on_paste(self, event: events.Paste) -> None:
        self.surface.take(lambda: self.shell.paste(event.text))

    def on_app_blur(self) -> None:
        self.surface.take(self.ui.suspend)

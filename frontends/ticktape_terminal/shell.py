"""Shows the app's top page and its dialogs on a canvas, and hands them the keys and clicks."""

from collections.abc import Callable
from typing import Any

from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, button_at
from ticktape_terminal.keyboard import Keyboard
from ticktape_terminal.screens.base import DialogScreen, Screen
from ticktape_terminal.screens.match import MatchScreen
from ticktape_terminal.screens.menu import MenuScreen
from ticktape_terminal.screens.ready import ReadyScreen
from ticktape_terminal.screens.viewer import ViewerScreen
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.pages.dialogs import Dialog
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.page import Layer
from ticktape_ui.pages.ready import ReadyPage
from ticktape_ui.pages.viewer import ViewerPage

_LAYOUTS: dict[type[Layer], type[Screen[Any]]] = {
    Dialog: DialogScreen,
    MenuPage: MenuScreen,
    ReadyPage: ReadyScreen,
    MatchPage: MatchScreen,
    ViewerPage: ViewerScreen,
    Layer: Screen,
}


class Shell:
    def __init__(self, app: App, clock: Callable[[], float]) -> None:
        self.app = app
        self.keyboard = Keyboard(clock, app.key_down, app.key_up)
        self.canvas = Canvas(0, 0)
        self._screens: dict[Layer, Screen[Any]] = {}
        self._cramped = False

    def frame(self, elapsed_s: float) -> None:
        self._release_keys()
        self.app.frame(elapsed_s)

    def key(self, name: str, typed: str = "") -> None:
        self.app.by_keyboard, press = True, self.keyboard.see(name)
        if not self._cramped:
            self._screen_of(self.app.top_layer).key(press, typed)
        elif name == "escape":
            self.app.back()
        self._release_keys()

    def scroll(self, way: str) -> None:
        """The wheel does as a held arrow does, except on a board."""
        if not isinstance(top := self.app.top_layer, BoardPage):
            self._screen_of(top).spare_key(KeyPress(way, way, repeat=True))

    def paste(self, text: str) -> None:
        self._screen_of(self.app.top_layer).sheet.types("", text)

    def click(self, x: int, y: int) -> None:
        if (run := button_at(self.canvas, x, y)) and not self.app.wary:
            run()

    def draw(self, width: int, height: int) -> None:
        app, self.canvas = self.app, Canvas(width, height)
        open_layers = *app.pages, *app.dialogs
        self._screens = {one: self._screens[one] for one in open_layers if one in self._screens}
        columns, rows = self._screen_of(app.page).size_needed()
        self._cramped = width < columns or height < rows
        if self._cramped:
            app.suspend()
            lines = f"This needs a terminal of {columns} × {rows}.", f"Yours is {width} × {height}."
            for y, line in enumerate((*lines, "Make it larger, or its font smaller.")):
                self.canvas.centre(max(height // 2 - 1, 0) + y, line, theme.ACCENT)
            return
        try:
            self._screen_of(app.page).draw(self.canvas)
        finally:  # A dialog may be the way off a page that fails.
            for dialog in app.dialogs[-1:]:
                self._screen_of(dialog).draw(self.canvas)

    def _screen_of(self, layer: Layer) -> Screen[Any]:
        if layer not in self._screens:
            layout = next(one for kind, one in _LAYOUTS.items() if isinstance(layer, kind))
            self._screens[layer] = layout(self.app, layer, self.keyboard)
        return self._screens[layer]

    def _release_keys(self) -> None:
        top = self.app.top_layer
        in_play = isinstance(top, MatchPage) and top.takes_game_keys
        self.keyboard.release_due(everything=not in_play)

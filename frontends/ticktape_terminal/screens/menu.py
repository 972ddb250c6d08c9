"""The menu: a card for each game, with its modes."""

from functools import partial

from ticktape.engine import AnyGame
from ticktape.version import VERSION
from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, shortened
from ticktape_terminal.screens.base import Screen, tip, tips
from ticktape_terminal.sheet.parts import control, turn
from ticktape_terminal.sheet.spans import Span, Spans, length, write
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.parts import Note

_LOGO = (
    "▀▀█▀▀ █ ▄▀▀▀ █ ▄▀ ▀▀█▀▀ ▄▀▀▄ █▀▀▄ █▀▀▀",
    "  █   █ █    █▀▄    █   █▀▀█ █▀▀  █▀▀ ",
    "  ▀   ▀  ▀▀▀ ▀  ▀   ▀   ▀  ▀ ▀    ▀▀▀▀",
)
_TAPE = "╌╌╌ tick ╌ tick ╌ left ╌ tick ╌ pick 3 ╌ tick ╌╌▸"
_WIDEST_CARD, _CARD_ROWS, _FIRST_CARD_ROW = 76, 3, 7


class MenuScreen(Screen[MenuPage]):
    _chosen = 0

    def facts(self) -> list[Spans]:
        return [[Span(VERSION, theme.MUTED)]]

    def message(self) -> Note:
        return Note(self.app.scores.status, "muted")

    def legend(self) -> list[Spans]:
        play = tip("Enter", "Play", lambda: self._click(self._chosen))
        leave = tip("Q", "Quit", self.app.platform.quit)
        return [
            play,
            tip("←→", "Mode"),
            *tips([*self.page.actions(), *self.page.commands()]),
            leave,
        ]

    def spare_key(self, press: KeyPress) -> None:
        name, games = press.name, self.page.games
        steps = {"up": -1, "down": 1, "home": -len(games), "end": len(games)}
        self._chosen = max(min(self._chosen + steps.get(name, 0), len(games) - 1), 0)
        if name == "q" and self.app.platform.quit:
            self.app.platform.quit()
        elif games and name in ("enter", "space"):
            self._click(self._chosen)
        elif games and name in ("left", "right") and games[self._chosen].modes:
            turn(self.page.modes(games[self._chosen]), -1 if name == "left" else 1)

    def draw_body(self, canvas: Canvas, height: int) -> None:
        for y, line in enumerate((*_LOGO, _TAPE), 2):
            canvas.centre(y, line, theme.LINE if line is _TAPE else theme.ACCENT)
        in_sight = max((height + 2 - _FIRST_CARD_ROW) // _CARD_ROWS, 1)
        first = max(self._chosen - in_sight + 1, 0)
        for row, game in enumerate(self.page.games[first : first + in_sight]):
            self._draw_card(canvas, _FIRST_CARD_ROW + row * _CARD_ROWS, game, first + row)
        cards_end = _FIRST_CARD_ROW + min(in_sight, len(self.page.games)) * _CARD_ROWS
        if cards_end <= height:
            dailies = [span for one in tips(self.page.body()) for span in (*one, Span("  "))]
            write(canvas, max(0, canvas.width - length(dailies)) // 2, cards_end, dailies)
        more = first + in_sight < len(self.page.games)
        canvas.write(canvas.width - 1, height, "▼" * more, theme.MUTED)

    def _draw_card(self, canvas: Canvas, y: int, game: AnyGame, index: int) -> None:
        width, chosen = min(canvas.width - 4, _WIDEST_CARD), index == self._chosen
        left, modes = (canvas.width - width) // 2, self.page.modes(game)
        canvas.fill(left, y, width, 2, theme.RAISED if chosen else theme.PANEL)
        canvas.button(left, y, width, 2, partial(self._click, index))
        edge = Span("▌ " if chosen else "  ", theme.ACCENT)
        title = Span(f"{game.title:<12}  ", theme.ACCENT if chosen else theme.TEXT, bold=True)
        write(
            canvas,
            left,
            y,
            [edge, title, *(control(modes, width - 16, chosen) if game.modes else ())],
        )
        about = next((one.about for one in game.modes if chosen and one.name == modes.value), "")
        write(
            canvas,
            left,
            y + 1,
            [edge, Span(shortened(about or game.about, width - 3), theme.MUTED)],
        )

    def _click(self, index: int) -> None:
        if index == self._chosen:
            self.page.choose(self.page.games[index])
        self._chosen = index

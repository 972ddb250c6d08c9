"""A game or a lesson being played, with the line for typed moves, the pause and the result."""

from collections.abc import Sequence
from functools import partial

from ticktape_terminal.canvas import Canvas
from ticktape_terminal.games.plain import PlainView
from ticktape_terminal.keyboard import Hold
from ticktape_terminal.screens.base import draw_box, tip, tips
from ticktape_terminal.screens.board import BAR_ROWS, BoardScreen, one_row
from ticktape_terminal.sheet.spans import Spans
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.game_page import GamePage
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.match_page import SEND, TYPE_A_MOVE, MatchPage
from ticktape_ui.pages.parts import Command, Entry, Facts, Line, Note, Part, flattened


class MatchScreen(BoardScreen[MatchPage]):
    _prompt_open: bool | None = None
    _box_hidden = False

    @property
    def _is_plain(self) -> bool:
        return self.ask(lambda view, state: isinstance(view, PlainView), True)

    @property
    def _typing(self) -> bool:
        if self._prompt_open is None:
            self._prompt_open = self._is_plain and not self.page.game.keys
        return self._prompt_open and self.page.takes_game_keys and bool(self.page.game.events)

    def parts(self) -> Sequence[Part]:
        page, see = self.page, partial(setattr, self, "_box_hidden", True)
        if self._typing:
            return [Line([one for one in flattened(page.typing()) if isinstance(one, Entry)])]
        if isinstance(page, GamePage) and page.result:
            points = Note(" ".join(page.result.points), size="title"), page.result.comparison
            said = [Note(page.footnote, "muted")] * bool(page.footnote)
            figures: list[Part] = [
                *page.remarks,
                *[Facts(page.tally, large=True)] * bool(page.tally),
            ]
            ways = *page.commands(), Command("See the board", see)
            return Line(points), *figures, *said, Line(()), *ways
        return page.commands()

    def message(self) -> Note:
        complaint = self.page.typing()[0] if self._typing else None
        note = complaint if isinstance(complaint, Note) and complaint.text else super().message()
        if isinstance(self.page, LessonPage) and note.tone != "bad":
            return Note(self.page.words)
        return note

    def legend(self) -> list[Spans]:
        if self._box_hidden:
            return []
        if enter := self.sheet.enter_runs():
            return [tip("Enter", SEND if self._typing else enter.label, enter.run)]
        if not self.host.live:
            return tips(self.page.shortcuts())
        own: list[Spans] = self.ask(
            lambda view, state: [tip(*one) for one in view.legend(state) if one[0]], []
        )
        prompt = [tip("F3" if self.page.binds(":") else ":", TYPE_A_MOVE, self._open_prompt)]
        prompt *= bool(self.page.game.events)
        return tips(self.page.offers()) + (prompt + own if self._is_plain else own + prompt)

    def key(self, press: KeyPress, typed: str) -> None:
        page, name = self.page, press.name
        action, self.host.said = page.key_map.action_for(press), ""
        if self._box_hidden:
            self._box_hidden = False
        elif self._typing and name == "escape":
            self._prompt_open = False
        elif self._typing and name == "enter":
            self.sheet.key(press)
        elif self._typing and self.sheet.types(name, typed):
            pass
        elif not page.takes_game_keys:
            super().key(press, typed)
        elif name in (":", "f3") and action is None and page.game.events:
            self._open_prompt()
        elif action is None:
            self.keyboard.hold(press, "", Hold())
        elif self.keyboard.hold(press, action, self.ask(lambda v, _: v.hold(action), Hold())):
            self.host.inputs += 1
            self.ask(lambda view, state: view.pressed(action, state), None)

    def spare_key(self, press: KeyPress) -> None:
        self.sheet.key(press)

    def draw(self, canvas: Canvas) -> None:
        page, said, typing = self.page, self.said(canvas), self._typing
        self.sheet.read()
        close = Command("Back", partial(setattr, self, "_prompt_open", False))
        corner = close if typing else page.corner()
        keys = [one for one in page.shortcuts() if "f1" in one.keys]
        pinned = [*tips(keys), tip("Esc", corner.label, corner.run)]
        legend = [one_row(self.legend(), pinned, canvas.width - 2)]
        is_lesson = isinstance(page, LessonPage)
        if not page.board_hidden:
            self.draw_body(canvas, canvas.height - BAR_ROWS - typing - 2 * is_lesson)
        title = f"{page.heading} · {page.title}" if isinstance(page, LessonPage) else page.title
        title = page.company().text or title
        if typing:
            self.draw_bars(canvas, title, [*said, *self.sheet.lines(canvas.width - 2, 1)], legend)
        else:
            self.draw_bars(canvas, title, said, legend * (is_lesson or len(said) < 2))
        if isinstance(page, GamePage) and page.commands() and not self._box_hidden:
            draw_box(canvas, page.heading, self.sheet)

    def _open_prompt(self) -> None:
        self._prompt_open = True

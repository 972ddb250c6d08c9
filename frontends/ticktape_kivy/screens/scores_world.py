"""The scores screen's second tab: a server's boards. It asks, and looks each frame for answers."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

import attrs
from kivy.metrics import dp

from ticktape.engine import AnyGame, Mode
from ticktape.replay.format import clock_text
from ticktape.replay.log import Log
from ticktape.scores.names import name_key
from ticktape.scores.protocol import LONGEST_PAGE, BoardQuery, Page, Placing
from ticktape.scores.ranking import ranked_modes
from ticktape_ui import theme
from ticktape_kivy.screens.scores_parts import Line, ScoreTable, Tab
from ticktape_kivy.widgets import Button, Choice, Row, Spacer, Text

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_ALL_TOOLS_FROM = 440


class WorldTab(Tab):
    def __init__(self, shell: "Shell") -> None:
        self.table = ScoreTable()
        self._whose = Choice({False: "Everyone", True: "Mine"}, False, self._filter, fit=True)
        self._days = _Stepper(self._step_day)
        self._pages = _Stepper(self._step_page)
        self._again = Button("", self._ask, icon="again")
        self._status = Text("", theme.SMALL, theme.MUTED, max_lines=3)
        self._tools, self._foot = Row(), Row()
        super().__init__(self.table, fill=True)
        self._shell, self._world = shell, shell.world
        self._query = BoardQuery("")
        self._day: date | None = None
        self._page: Page | None = None
        self._coming_page: Future[Page] | None = None
        self._coming_replay: Future[Log] | None = None
        self._sent = self._world.sent
        self._has_board = False
        self.bind(width=lambda *_: self._arrange_tools())

    def show(self, game: AnyGame, mode: Mode) -> None:
        self._has_board = bool(self._shell.preferences.server.strip()) and mode in ranked_modes(
            game
        )
        self._coming_page = None
        if not self._has_board:
            self._page = None
            self.hold(self.table)
            self._explain_no_board(game, mode)
            return
        self.hold(self._tools, self.table, self._foot)
        if (self._query.game, self._query.mode) != (game.name, mode.name):
            self._query = BoardQuery(game.name, mode.name, game.rules, limit=LONGEST_PAGE)
            self._day, self._page = _today() if mode.daily else None, None
        self._arrange_tools()
        self._ask()

    def frame(self) -> None:
        if self._has_board and self._sent != self._world.sent and self._coming_page is None:
            self._ask()
        if (page := self._coming_page) and page.done():
            self._coming_page = None
            self._take_page(page)
        if (replay := self._coming_replay) and replay.done():
            self._coming_replay = None
            self._take_replay(replay)
        self._status.say("Fetching the replay…" if self._coming_replay else self._world.status)

    def stop_fetching_replay(self) -> None:
        self._coming_replay = None

    def _arrange_tools(self) -> None:
        tools = [self._days] if self._day else []
        if not tools or self.width >= dp(_ALL_TOOLS_FROM):
            tools.append(self._again)
        self._tools.hold(self._whose, Spacer(), *tools)

    def _explain_no_board(self, game: AnyGame, mode: Mode) -> None:
        if mode in ranked_modes(game):
            self._send_to_options("Set a server's address to compare your scores with the world's.")
        else:
            self.table.say(f"{game.title} is for several players, so it has no world scores.")

    def _send_to_options(self, sentence: str) -> None:
        options = Button("Options", self._open_options, icon="options", look="primary", fit=True)
        self.table.say(sentence, buttons=[options])

    def _open_options(self) -> None:
        from ticktape_kivy.screens.options import OptionsScreen

        self._shell.open(OptionsScreen(self._shell))

    def _filter(self, only_mine: bool) -> None:
        self._turn_to(0)

    def _step_day(self, step: int) -> None:
        self._day = self._day and self._day + timedelta(days=step)
        self._turn_to(0)

    def _step_page(self, step: int) -> None:
        self._turn_to(max(0, self._query.offset + step * self._query.limit))

    def _turn_to(self, offset: int) -> None:
        self._query, self._page = attrs.evolve(self._query, offset=offset), None
        self._ask()

    def _ask(self) -> None:
        """What is on screen stays there meanwhile, if it is this board."""
        self._sent, self._coming_page, self._coming_replay = self._world.sent, None, None
        day, name = self._day, self._shell.preferences.player_name.strip()
        if day:
            self._days.show(
                "Today" if day == _today() else f"{day.day} {day:%b}", True, day < _today()
            )
        if not self._foot.children or (self._page is None and not self._query.offset):
            self._foot.hold(self._status)
        if self._whose.value and not name:
            self._page = None
            self._send_to_options("Set a player name to find your scores from any device.")
            return
        if self._page is None:
            self.table.say("Asking the server…")
        whose = name if self._whose.value else None
        query = attrs.evolve(self._query, name=whose, day=day.isoformat() if day else None)
        self._coming_page = self._world.board(query)

    def _take_page(self, answer: Future[Page]) -> None:
        if trouble := answer.exception():
            self._page = None
            self.table.say(str(trouble), "warning", [Button("Try again", self._ask, fit=True)])
            return
        is_new, page = self._page is None, answer.result()
        self._page, last = page, page.offset + len(page.scores)
        if page.scores:
            self.table.show(len(page.scores), lambda at: self._line(page.scores[at]), rewind=is_new)
        elif self._whose.value:
            self.table.say("You have no score on this board yet.")
        else:
            self.table.say("No scores yet. Be the first.")
        span = f"{min(page.offset + 1, last):,}–{last:,} of {page.total:,}"
        self._pages.show(span, page.offset > 0, last < page.total)
        self._foot.hold(self._status, *[self._pages] * (len(page.scores) < page.total))

    def _line(self, placing: Placing) -> Line:
        is_own = name_key(placing.name) == name_key(self._shell.preferences.player_name)
        details = [clock_text(placing.seconds, 1)]
        if self._day is None:
            details.append(placing.posted.partition("T")[0])
        marks = {"you": is_own, "sent late": placing.late, "replay tomorrow": placing.withheld}
        return Line(
            rank=placing.rank,
            title=placing.name,
            details="  ·  ".join(details + [mark for mark, holds in marks.items() if holds]),
            score=placing.score,
            watch=partial(self._watch, placing),
            is_own=is_own,
            locked=placing.withheld,
        )

    def _watch(self, placing: Placing) -> None:
        self._coming_replay = self._world.replay(placing.id)

    def _take_replay(self, answer: Future[Log]) -> None:
        if trouble := answer.exception():
            self._shell.toast.say(str(trouble))
        else:
            self._shell.watch(answer.result())


class _Stepper(Row):
    """A few words between a button that steps back and one that steps on."""

    def __init__(self, step: Callable[[int], object]) -> None:
        self._back = Button("", partial(step, -1), icon="back")
        self._on = Button("", partial(step, 1), icon="next")
        self._words = Text("", fit=True, bold=True)
        super().__init__(self._back, self._words, self._on, fit=True)

    def show(self, words: str, can_go_back: bool, can_go_on: bool) -> None:
        self._words.say(words)
        self._back.disabled, self._on.disabled = not can_go_back, not can_go_on


def _today() -> date:
    return datetime.now(UTC).date()

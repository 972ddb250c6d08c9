"""One of a server's boards. It asks, and looks each frame for the answer."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

import attrs

from ticktape.engine import AnyGame, Mode
from ticktape.play.background import Job
from ticktape.replay.format import clock_text
from ticktape.replay.log import Log
from ticktape.scores.dailies import today
from ticktape.scores.names import name_key
from ticktape.scores.protocol import LONGEST_PAGE, BoardQuery, Page, Placing
from ticktape.scores.ranking import modes_of, ranked_modes
from ticktape_ui.pages.challenges import race
from ticktape_ui.pages.options import OptionsPage
from ticktape_ui.pages.parts import (
    Choice,
    Command,
    Line,
    Note,
    Part,
    Placeholder,
    Row,
    Rows,
    Section,
    Stepper,
    options_of,
)
from ticktape_ui.pages.session import Session

_WHOSE = options_of({False: "Everyone", True: "Mine"})
_WAYS = options_of({False: "Watch", True: "Race"})


class WorldScores:
    def __init__(self, session: Session, game: AnyGame, mode: Mode, only_mine: bool) -> None:
        self._session, self._game, self._mode = session, game, mode
        self.only_mine = only_mine
        self._query = BoardQuery(game.name, mode.name, game.rules, limit=LONGEST_PAGE)
        self._day = today() if mode.daily else None
        self._page: Page | None = None
        self._races, self._rival = False, ""
        self.ask()

    def ask(self) -> None:
        """What is on screen stays there meanwhile, if it is this board."""
        scores = self._session.scores
        self._sent, self._trouble = scores.sent, ""
        self._coming_page: Job[Page] | None = None
        self._coming_replay: Job[Log] | None = None
        if self._obstacle() is None:
            name = self._session.preferences.player_name.strip() if self.only_mine else None
            day = self._day.isoformat() if self._day else None
            self._coming_page = scores.board(attrs.evolve(self._query, name=name, day=day))

    def frame(self) -> None:
        if self._sent != self._session.scores.sent and self._coming_page is None:
            self.ask()
        if (page := self._coming_page) and page.done:
            self._coming_page, self._trouble = None, str(page.error or "")
            self._page = None if page.error else page.result()
        if (replay := self._coming_replay) and replay.done:
            self._coming_replay = None
            if replay.error:
                self._session.say(str(replay.error))
            else:
                self._open(replay.result())

    def parts(self) -> Sequence[Part]:
        table = Section("", [self._obstacle() or self._table()], boxed=True)
        if not self._has_board():
            return [table]
        status = "Fetching the replay…" if self._coming_replay else self._session.scores.status
        way = Choice("Scores open to", _WAYS, self._races, self._choose_way, True, compact=True)
        ways = [way] if self._game.clocked else []
        foot = Line((*ways, Note(status, "muted", "small"), *self._pager()))
        return Line(list(self._tools())), table, foot

    def _has_board(self) -> bool:
        has_server = bool(self._session.preferences.server.strip())
        return has_server and self._mode in ranked_modes(self._game)

    def _obstacle(self) -> Placeholder | None:
        session = self._session
        if self._mode not in ranked_modes(self._game):
            text = f"{self._game.title} is for several players, so it has no world scores."
            return Placeholder(text, "trophy")
        if not self._has_board():
            text = "Set a server's address to compare your scores with the world's."
        elif self.only_mine and not session.preferences.player_name.strip():
            text = "Set a player name to find your scores from any device."
        else:
            return None
        visit = partial(session.open, OptionsPage(session))
        return Placeholder(text, "trophy", [Command("Options", visit, "options", look="primary")])

    def _tools(self) -> Iterator[Part]:
        yield Choice("Players", _WHOSE, self.only_mine, self._filter, bare=True, compact=True)
        yield Note("")
        if day := self._day:
            earlier, later = (partial(self._go_to, day + timedelta(way)) for way in (-1, 1))
            yield Stepper(
                "Day",
                "Today" if day == today() else f"{day.day} {day:%b}",
                Command("The day before", earlier, "back"),
                Command("The day after", later if day < today() else None, "next"),
                bare=True,
            )
        if len(numbers := self._rules_with_the_mode()) > 1:
            rules = self._query.rules or numbers[0]
            following = numbers[(numbers.index(rules) + 1) % len(numbers)]
            other = partial(self._turn, rules=following, offset=0)
            yield Command(f"Rules {rules}", other)
        yield Command("Refresh", self.ask, "again", icon_only=True)

    def _rules_with_the_mode(self) -> list[int]:
        game: AnyGame | None = self._game
        numbers = []
        while game and self._mode.name in [mode.name for mode in modes_of(game)]:
            numbers.append(game.rules)
            game = game.previous
        return numbers

    def _table(self) -> Part:
        page = self._page
        if self._trouble:
            return Placeholder(self._trouble, "warning", [Command("Try again", self.ask)])
        if page is None:
            return Placeholder("Asking the server…", "trophy")
        if not page.scores:
            mine = "You have no score on this board yet."
            return Placeholder(mine if self.only_mine else "No scores yet. Be the first.", "trophy")
        return Rows(
            f"{self._game.title} {self._mode.title} {page.day or 'scores'}, from {page.offset + 1}",
            len(page.scores),
            (page, self._races),
            lambda at: self._row(page.scores[at]),
            lambda at: self._fetch(page.scores[at]),
            size="medium",
        )

    def _pager(self) -> Iterator[Stepper]:
        if (page := self._page) is None or len(page.scores) >= page.total:
            return
        first, last = page.offset, page.offset + len(page.scores)
        back = partial(self._turn, offset=max(0, first - LONGEST_PAGE)) if first else None
        on = partial(self._turn, offset=last) if last < page.total else None
        commands = Command("Better scores", back, "back"), Command("More scores", on, "next")
        yield Stepper(
            "Ranks", f"{min(first + 1, last):,}–{last:,} of {page.total:,}", *commands, bare=True
        )

    def _row(self, placing: Placing) -> Row:
        is_own = name_key(placing.name) == name_key(self._session.preferences.player_name)
        details = [clock_text(placing.seconds, 1)]
        if self._day is None:
            details.append(placing.posted.partition("T")[0])
        marks = {"you": is_own, "claimed name": placing.claimed}
        marks |= {"sent late": placing.late, "replay tomorrow": placing.withheld}
        return Row(
            placing.name,
            "  ·  ".join(details + [mark for mark, holds in marks.items() if holds]),
            f"{placing.score:,}",
            tone="accent" if is_own else "plain",
            value_tone="accent" if is_own else "plain",
            end_icon="pause" if placing.withheld else "flag" if self._races else "play",
            rank=placing.rank,
        )

    def _filter(self, only_mine: bool) -> None:
        self.only_mine = only_mine
        self._turn(offset=0)

    def _go_to(self, day: date) -> None:
        self._day = day
        self._turn(offset=0)

    def _turn(self, **changes: Any) -> None:
        self._query, self._page = attrs.evolve(self._query, **changes), None
        self.ask()

    def _fetch(self, placing: Placing) -> None:
        self._coming_replay, self._rival = self._session.scores.replay(placing.id), placing.name

    def _choose_way(self, races: bool) -> None:
        self._races = races

    def _open(self, log: Log) -> None:
        """A server's replay has no `meta`, so only the board knows who played."""
        log.header = attrs.evolve(log.header, meta={"players": [self._rival]})
        if self._races:
            race(self._session, log)
        else:
            self._session.watch(log)

"""The calendar of daily puzzles: any day's results, and its puzzles to play."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial

from ticktape.engine.registry import GAMES
from ticktape.play.listing import Scan
from ticktape.scores.dailies import today
from ticktape.scores.ranking import FIRST_DAY
from ticktape_ui.pages.daily_calendar import draw_month, month_height
from ticktape_ui.pages.daily_puzzles import DailyPuzzle, DailyPuzzles, PuzzleStatus
from ticktape_ui.pages.daily_result import day_text, outcome_text, share_daily
from ticktape_ui.pages.parts import Command, Drawing, Line, Note, Part, Section, Stepper, Tone
from ticktape_ui.pages.record_words import streak_text
from ticktape_ui.pages.session import Session, SessionPage

_RULES = (
    "Only the first try counts. A day joins the streak if you win or score in one of its puzzles "
    "on that day. Days change at midnight UTC."
)


class DailiesPage(SessionPage):
    def __init__(self, session: Session, puzzles: DailyPuzzles) -> None:
        super().__init__(session, "Daily puzzles")
        self.day, self._puzzles = today(), puzzles

    def enter(self) -> None:
        self.work(self.session.library.scan(), self._take)

    def body(self) -> Sequence[Part]:
        day, puzzles = self.day, self._puzzles
        title = "Today" if day == today() else day_text(day)
        steps = self._step("The day before", day - timedelta(1), "back")
        days = Stepper(
            "Day", title, steps, self._step("The day after", day + timedelta(1)), bare=True
        )
        streak = Note(streak_text(puzzles.streak) or "No streak yet", "accent", centred=True)
        results = [Line((days, streak)), *map(self._puzzle, puzzles.of(day))]
        sides = [Section("", [*results, Note(_RULES, "muted", "small")])]
        if self.session.platform.graphics:
            sides.append(Section("", list(self._month())))
        return [Line(sides, wraps=True)]

    def _take(self, scan: Scan) -> None:
        self._puzzles = DailyPuzzles(self.session, GAMES.load_all()[0].values(), scan.listings)

    def _go_to(self, day: date) -> None:
        self.day = day

    def _step(self, label: str, day: date, icon: str = "next") -> Command:
        go = partial(self._go_to, day) if FIRST_DAY <= day <= today() else None
        return Command(label, go, icon)

    def _month(self) -> Iterator[Part]:
        first = self.day.replace(day=1)
        earlier = self._step("The month before", first - timedelta(1), "back")
        later = self._step("The month after", (first + timedelta(31)).replace(day=1))
        yield Line([Stepper("Month", f"{first:%B %Y}", earlier, later, bare=True), Note("")])
        draw = partial(draw_month, self._puzzles, self.day, self._go_to)
        yield Drawing("Calendar", draw, month_height(self.day))

    def _puzzle(self, puzzle: DailyPuzzle) -> Part:
        session, first, title = self.session, puzzle.first_try, puzzle.title
        is_done = puzzle.status is PuzzleStatus.DONE
        said = outcome_text(first) if first else "Tried" if is_done else "Not played"
        tone: Tone = "good" if first and first.won else "muted"
        play = partial(puzzle.play, session)
        if is_done:
            ways = [Command(f"Practise {title}", play, "again", icon_only=True)]
        else:
            ways = [Command(f"{'Continue' if first else 'Play'} {title}", play, "play")]
        if first and is_done:
            watch = partial(session.watch_file, first.path)
            share = partial(
                share_daily, session, first, self._puzzles.streak * (self.day == today())
            )
            ways.append(Command(f"Watch {title}", watch, "replays", icon_only=True))
            ways.append(Command(f"Share {title} result", share, "share", icon_only=True))
        return Section(title, [Line([Note(said, tone, "small"), *ways])], boxed=True)

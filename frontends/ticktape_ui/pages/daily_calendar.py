"""A month of days, each with a mark for every daily puzzle."""

from calendar import Calendar
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial

from ticktape.scores.dailies import today
from ticktape_ui import theme
from ticktape_ui.pages.daily_puzzles import DailyPuzzle, DailyPuzzles, PuzzleStatus
from ticktape_ui.pages.daily_result import day_text
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Area, Node, Rect, Text

_HEADING, _WEEK, _GAP, _MARK = 24, 52, 4, 9
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def month_height(day: date) -> float:
    return _HEADING + _WEEK * len(_weeks(day))


def draw_month(
    puzzles: DailyPuzzles, chosen: date, choose: Callable[[date], object], box: Box
) -> Iterator[Node]:
    heading, box = box.cut_top(_HEADING)
    for name, place in zip(_WEEKDAYS, heading.side_by_side(7, _GAP), strict=True):
        yield Text(name, place, theme.SMALL, theme.MUTED)
    for week in _weeks(chosen):
        strip, box = box.cut_top(_WEEK - _GAP, _GAP)
        for day, cell in zip(week, strip.side_by_side(7, _GAP), strict=True):
            if day.month == chosen.month and day > today():
                yield Text(str(day.day), cell, colour=theme.LINE)
            elif day.month == chosen.month:
                yield from _day(day, puzzles.of(day), day == chosen, cell)
                done = sum(one.status is PuzzleStatus.DONE for one in puzzles.of(day))
                yield Area(cell, f"{day_text(day)}: {done} done", partial(choose, day))


def _weeks(day: date) -> list[list[date]]:
    return Calendar().monthdatescalendar(day.year, day.month)


def _day(day: date, puzzles: Sequence[DailyPuzzle], chosen: bool, cell: Box) -> Iterator[Node]:
    """A puzzle is a dot if it was won, a ring if it was tried, and else a speck."""
    played = any(one.status is PuzzleStatus.DONE for one in puzzles)
    ground = theme.mixed(theme.RAISED, theme.GOOD, 0.2) if played else theme.RAISED
    yield Rect(cell, ground, theme.GAP)
    if chosen:
        yield Rect(cell, theme.ACCENT, theme.GAP, outline=2)
    marks, number = cell.inset(2).cut_bottom(16)
    ink = theme.ACCENT if day == today() else theme.TEXT
    yield Text(str(day.day), number, colour=ink, bold=played or day == today())
    row = Box.around(marks.centre, min(marks.width, (_MARK + 3) * len(puzzles)), _MARK)
    for puzzle, place in zip(puzzles, row.side_by_side(len(puzzles) or 1), strict=False):
        mark = Box.around(place.centre, _MARK)
        if puzzle.status is PuzzleStatus.OPEN:
            yield Rect(mark.inset(3), theme.MUTED, _MARK / 6)
        elif puzzle.first_try and puzzle.first_try.won:
            yield Rect(mark, theme.GOOD, _MARK / 2)
        else:
            yield Rect(mark, theme.ACCENT, _MARK / 2, outline=2)

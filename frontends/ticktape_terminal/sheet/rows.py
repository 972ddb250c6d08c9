"""A list. Only the rows in sight are drawn, so its length costs nothing."""

from collections.abc import Iterator
from functools import partial

from ticktape_terminal import theme
from ticktape_terminal.sheet.spans import Span, Spans, fitted, length
from ticktape_ui.pages.parts import Row, Rows

_MARKS = {"folder": " /", "next": " ▸", "down": " ▾", "star": " ★", "check": " ✓"}


class RowCursor:
    """Where the user is in `rows`, which the page makes anew each frame."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.at, self._first = rows, 0, 0

    def follow(self, rows: Rows) -> None:
        self.rows = rows
        self.at = min(self.at if rows.selected is None else rows.selected, rows.count - 1)

    def move(self, steps: int) -> None:
        self.at = max(min(self.at + steps, self.rows.count - 1), 0)
        if self.rows.select:
            self.rows.select(self.at)

    def click(self, index: int) -> None:
        """In any list, the first click selects: only that shows a row's detail in full."""
        opens = index == self.at or self.rows.one_tap
        self.move(index - self.at)
        if opens:
            self.rows.open(index)

    def lines(self, width: int, height: int, focused: bool) -> Iterator[Spans]:
        """Each column is as wide as it needs. The title and the detail share what is left."""
        count = self.rows.count
        self._first = max(min(max(self._first, self.at - height + 1), self.at, count - height), 0)
        shown = range(self._first, min(self._first + height, count))
        table = [_cells(self.rows.row(index)) for index in shown]
        title, detail, *ends = (max(length([row[at]]) for row in table) for at in range(4))
        room = width - sum(ends) - 4
        title = min(title, max(room - detail, room // 2))
        for index, cells in zip(shown, table, strict=True):
            chosen, widths = index == self.at, (title, room - title, *ends)
            spans = [Span("▸ " if chosen else "  ", theme.ACCENT)]
            for at, (cell, size) in enumerate(zip(cells, widths, strict=True)):
                spans += fitted([cell._replace(text=cell.text.rjust(size * (at > 1)))], size)
            above, below = index == shown[0] > 0, index == shown[-1] < count - 1
            spans.append(Span(" ▲" if above else " ▼" if below else "  ", theme.MUTED))
            ground, click = theme.RAISED if chosen and focused else None, partial(self.click, index)
            yield [Span(one.text, one.colour, ground, chosen, click) for one in spans]


def _cells(row: Row) -> Spans:
    rank = row.rank_text and f"{row.rank_text:>3}  "
    marks = "".join(_MARKS.get(icon or "", "") for icon in (row.icon, row.end_icon))
    title = "  " * row.depth + rank + row.title + marks
    rest = (f"  {' '.join(one.split())}".rstrip() for one in (row.detail, row.value, row.remark))
    tones = row.tone, row.detail_tone, row.value_tone, row.remark_tone
    return [Span(text, theme.TONES[tone]) for text, tone in zip((title, *rest), tones, strict=True)]

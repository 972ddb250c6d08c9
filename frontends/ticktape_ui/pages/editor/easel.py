"""Draws a draft and its brushes, and turns fingers and a cursor into strokes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from ticktape_ui import theme
from ticktape_ui.editing import Editor, Flaw, Grid
from ticktape_ui.pages.editor.draft import Draft, Place, line_between
from ticktape_ui.scene.box import Box, Point
from ticktape_ui.scene.icons import icon
from ticktape_ui.scene.nodes import Area, Group, Image, Node, Rect, Text
from ticktape_ui.scene.touch import Touch

_LARGEST_CELL, _CLOSE_CELL, _SMALLEST_CELL = 56, 36, 7
_LINES = theme.faded(theme.TEXT, 0.07)
_MOST_MARKS = 400
_TITLES_FROM = 96


class Easel:
    """One finger paints. When only a part is in sight, two fingers or the hand move it."""

    def __init__(self, editor: Editor, draft: Draft, settled: Callable[[], object]) -> None:
        self.close_up = self.by_hand = self.shows_cursor = self.is_partial = False
        self.cursor = draft.size[0] // 2, draft.size[1] // 2
        self.flaws: Sequence[Flaw] = ()
        self._editor, self._draft, self._settled = editor, draft, settled
        self._middle: Point = self.cursor
        self._cell, self._sight, self._box = 1.0, Box(0, 0, 0, 0), Box(0, 0, 0, 0)
        self._fingers: dict[int, Point] = {}
        self._painted: Place | None = None
        self._picture = lru_cache(maxsize=16)(self._make_picture)

    @property
    def is_touched(self) -> bool:
        return bool(self._fingers)

    def let_go(self) -> None:
        """Of fingers whose lifting will not be heard."""
        self._fingers, self._painted = {}, None
        self._draft.end_stroke()

    def brushes(self, box: Box) -> Iterator[Node]:
        brushes, draft = self._editor.brushes, self._draft
        places = box.side_by_side(len(brushes) + self.is_partial, 4)
        for brush, place in zip([*brushes, None], places, strict=False):
            chosen = brush is None if self.by_hand else brush is draft.brush
            title, titled = brush.title if brush else "Move", place.width >= _TITLES_FROM
            yield Rect(place, theme.RAISED if chosen else theme.PANEL, theme.RADIUS)
            if chosen:
                yield Rect(place, theme.ACCENT, theme.RADIUS, 2)
            if brush:
                x = place.x + 10 if titled else place.centre[0] - 13
                eraser = Image(icon("close"), Box(3, 3, 20, 20), theme.MUTED)
                sign = eraser if brush is brushes[-1] else self._picture((brush.symbol,), 26)
                yield Group((sign,), x, place.centre[1] - 13)
            if titled or not brush:
                words = place.cut_right(place.width - 38)[0] if brush else place
                yield Text(title, words, theme.SMALL, bold=True)
            yield Area(place, title, partial(self.choose, brushes.index(brush) if brush else None))

    def choose(self, number: int | None) -> None:
        """A brush, or else the hand."""
        self.by_hand = number is None
        if number is not None:
            self._draft.brush = self._editor.brushes[number]

    def draw(self, box: Box) -> Iterator[Node]:
        self._look(box)
        left, top, width, height = map(int, self._sight)
        part = tuple(row[left : left + width] for row in self._draft.grid[top : top + height])
        yield Rect(self._box, theme.WELL)
        yield Group((self._picture(part, self._cell, lined=True),), self._box.x, self._box.y)
        blamed = [cell for flaw in self.flaws for cell in flaw.cells if self._sight.holds(*cell)]
        marks = (Rect(self._box_of(cell), theme.faded(theme.BAD, 0.5), 3) for cell in blamed)
        yield Group(tuple(marks)[:_MOST_MARKS])
        if self.shows_cursor and self._sight.holds(*self.cursor):
            yield Rect(self._box_of(self.cursor).inset(-2), theme.TEXT, 4, 2)

    def step(self, across: int, down: int) -> None:
        (x, y), (width, height) = self.cursor, self._draft.size
        self.cursor = min(max(x + across, 0), width - 1), min(max(y + down, 0), height - 1)
        self.shows_cursor = True
        if not self._sight.inset(1).holds(*self.cursor):
            self._middle = self.cursor

    def touched(self, touch: Touch) -> None:
        point, last = (touch.x, touch.y), self._fingers.pop(touch.finger, None)
        if touch.phase == "cancel" or (touch.phase == "down" and self._fingers):
            self._draft.cancel_stroke()
            self._painted = None
        elif (touch.phase == "down" and not self.by_hand) or (last and self._painted):
            self._paint(point)
        elif last:
            cells = self._cell * (1 + len(self._fingers))
            x, y = self._middle
            self._middle = x - (point[0] - last[0]) / cells, y - (point[1] - last[1]) / cells
        if touch.phase in ("down", "move"):
            self._fingers[touch.finger] = point
        else:
            self._painted = None
            self._draft.end_stroke()
            self._settled()

    def _paint(self, point: Point) -> None:
        x = int(self._sight.x + (point[0] - self._box.x) // self._cell)
        y = int(self._sight.y + (point[1] - self._box.y) // self._cell)
        line = line_between(self._painted or (x, y), (x, y))
        self._draft.paint([place for place in line if self._sight.holds(*place)])
        self._painted, self.shows_cursor = (x, y), False
        if self._sight.holds(x, y):
            self.cursor = x, y
            self._middle = self._middle if self.is_partial else self.cursor

    def _look(self, box: Box) -> None:
        width, height = self._draft.size
        whole = min(box.width / width, box.height / height, _LARGEST_CELL)
        self._cell = cell = int(
            max(1.5 * whole, _CLOSE_CELL) if self.close_up else max(whole, _SMALLEST_CELL)
        )
        columns = max(1, min(width, int(box.width // cell)))
        rows = max(1, min(height, int(box.height // cell)))
        self.is_partial = (columns, rows) != (width, height)
        self.by_hand &= self.is_partial
        left = min(max(self._middle[0] - columns / 2, 0), width - columns)
        top = min(max(self._middle[1] - rows / 2, 0), height - rows)
        if self.is_partial:
            self._middle = left + columns / 2, top + rows / 2
        self._sight = Box(round(left), round(top), columns, rows)
        self._box = Box(*map(round, Box.around(box.centre, columns * cell, rows * cell)))

    def _box_of(self, place: Place) -> Box:
        across, down = place[0] - self._sight.x, place[1] - self._sight.y
        cell = self._cell
        return Box(self._box.x + across * cell, self._box.y + down * cell, cell, cell)

    def _make_picture(self, grid: Grid, cell: float, lined: bool = False) -> Group:
        width, height = len(grid[0]) * cell, len(grid) * cell
        lines = [Rect(Box(x * cell, 0, 1, height), _LINES) for x in range(1, len(grid[0]))]
        lines += [Rect(Box(0, y * cell, width, 1), _LINES) for y in range(1, len(grid))]
        return Group((Group(tuple(lines) * lined), *self._editor.draw(grid, cell)))

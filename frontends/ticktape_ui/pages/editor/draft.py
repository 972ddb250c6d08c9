"""A level that is being drawn, with what can be undone."""

from collections.abc import Iterable, Iterator

from ticktape_ui.editing import Brush, Editor, Grid

MIRRORS = ("off", "left and right", "four ways")

Place = tuple[int, int]


class Draft:
    def __init__(self, editor: Editor, grid: Grid) -> None:
        self.grid = grid
        self.brush = editor.brushes[0]
        self.mirror = int(self._is_symmetric(editor))
        """An index into MIRRORS."""
        self.undone: list[Grid] = []
        self.earlier: list[Grid] = []
        self._blank = editor.brushes[-1].symbol
        self._only_ones = {brush.symbol for brush in editor.brushes if brush.only_one}
        self._in_a_stroke = False

    @property
    def size(self) -> Place:
        return len(self.grid[0]), len(self.grid)

    def paint(self, places: Iterable[Place]) -> None:
        """Until `end_stroke`, it all counts as one step."""
        rows, brush = [list(row) for row in self.grid], self.brush
        for place in places:
            if brush.only_one:
                rows = [
                    [self._blank if one == brush.symbol else one for one in row] for row in rows
                ]
            for x, y in self._images(place, brush):
                if (x, y) == place or rows[y][x] not in self._only_ones:
                    rows[y][x] = brush.symbol
        self._become(tuple(map("".join, rows)))

    def end_stroke(self) -> None:
        self._in_a_stroke = False

    def cancel_stroke(self) -> None:
        if self._in_a_stroke:
            self.grid, self._in_a_stroke = self.earlier.pop(), False

    def resize(self, across: int, down: int) -> None:
        """By one column or row in the middle, which keeps the border."""
        columns = self._resized(_transposed(self.grid), across)
        self._become(self._resized(_transposed(columns), down))
        self.end_stroke()

    def undo(self) -> None:
        self.undone.append(self.grid)
        self.grid, self._in_a_stroke = self.earlier.pop(), False

    def redo(self) -> None:
        self.earlier.append(self.grid)
        self.grid = self.undone.pop()

    def _become(self, grid: Grid) -> None:
        if grid != self.grid:
            self.earlier += [] if self._in_a_stroke else [self.grid]
            self.grid, self.undone, self._in_a_stroke = grid, [], True

    def _images(self, place: Place, brush: Brush) -> Iterator[Place]:
        (x, y), (width, height), mirror = place, self.size, 0 if brush.only_one else self.mirror
        for across in (x, width - 1 - x)[: 1 + (mirror > 0)]:
            yield from ((across, down) for down in (y, height - 1 - y)[: 1 + (mirror > 1)])

    def _resized(self, lines: Grid, by: int) -> Grid:
        def is_spare(at: int) -> bool:
            return self._only_ones.isdisjoint(lines[at])

        from_the_middle = sorted(range(len(lines)), key=lambda at: abs(2 * at + 1 - len(lines)))
        at = next(filter(is_spare, from_the_middle), None)
        return lines if at is None else (*lines[:at], *[lines[at]] * (1 + by), *lines[at + 1 :])

    def _is_symmetric(self, editor: Editor) -> bool:
        shapes = [[symbol == editor.brushes[0].symbol for symbol in row] for row in self.grid]
        return all(row == row[::-1] for row in shapes)


def line_between(start: Place, stop: Place) -> Iterator[Place]:
    """With no diagonal step, so that a quick stroke leaves no gap."""
    (x, y), (across, down) = start, (stop[0] - start[0], stop[1] - start[1])
    yield x, y
    while (x, y) != stop:
        if abs((stop[0] - x) * down) >= abs((stop[1] - y) * across) and x != stop[0]:
            x += 1 if across > 0 else -1
        else:
            y += 1 if down > 0 else -1
        yield x, y


def _transposed(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*grid, strict=True)))

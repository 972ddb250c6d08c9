"""A grid of character cells. Whatever is written on it is text, never markup or an escape."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeAlias

from rich.cells import cell_len, set_cell_size

from ticktape.play.text import printable
from ticktape_terminal import theme
from ticktape_ui.pages.parts import Action

Cell: TypeAlias = tuple[str, str, str, bool]
"""A character, its colour, its background and whether it is bold. A wide one is followed by ""."""


def one_line(text: str) -> str:
    return text if text.isprintable() else " ".join(printable(text).splitlines())


def width_of(text: str) -> int:
    """The columns that `Canvas.write` takes for `text`."""
    return cell_len(one_line(text))


def shortened(text: str, width: int) -> str:
    text = one_line(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


class Canvas:
    """`width` columns and `height` rows, from (0, 0) at the top left. Colours are "#rrggbb"."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        blank: Cell = (" ", theme.TEXT, theme.GROUND, False)
        self._rows = [[blank] * self.width for _ in range(self.height)]
        self._buttons: list[tuple[range, range, Action]] = []

    def write(
        self,
        x: int,
        y: int,
        text: str,
        colour: str = theme.TEXT,
        background: str | None = None,
        *,
        bold: bool = False,
    ) -> int:
        """Write one line, cut off at the edges. Returns the column after its end."""
        _require_colours(colour, background)
        if not 0 <= y < self.height:
            return x + width_of(text)
        row = self._rows[y]
        for char in one_line(text):
            size = 1 if char < "\u0300" else cell_len(char)
            if size == 0 and 0 < x <= self.width:
                base = x - 1 if row[x - 1][0] else x - 2
                row[base] = (row[base][0] + char, *row[base][1:])
            elif size and 0 <= x <= self.width - size:
                _split_wide(row, x)
                _split_wide(row, x + size)
                for at, part in enumerate((char, "")[:size], x):
                    row[at] = (part, colour, background or row[at][2], bold)
            x += size
        return x

    def centre(
        self,
        y: int,
        text: str,
        colour: str = theme.TEXT,
        background: str | None = None,
        *,
        bold: bool = False,
    ) -> None:
        """Write one line in the middle of row `y`."""
        self.write(max(self.width - width_of(text), 0) // 2, y, text, colour, background, bold=bold)

    def fill(self, x: int, y: int, width: int, height: int, background: str) -> None:
        _require_colours(background)
        left, right = max(x, 0), min(x + width, self.width)
        for row in self._rows[max(y, 0) : max(y + height, 0)] if left < right else ():
            _split_wide(row, left)
            _split_wide(row, right)
            row[left:right] = [(" ", theme.TEXT, background, False)] * (right - left)

    def button(self, x: int, y: int, width: int, height: int, run: Action) -> None:
        """Call `run` when that area is clicked."""
        self._buttons.append((range(x, x + width), range(y, y + height), run))


def cells_of(canvas: Canvas) -> list[list[Cell]]:
    return canvas._rows


def place(canvas: Canvas, y: int, rows: Canvas, click: Callable[[Action], object]) -> None:
    """Lay a canvas of the same width over it. What its buttons run is handed to `click`."""
    canvas._rows[y : y + rows.height] = rows._rows
    for across, down, run in rows._buttons:
        canvas._buttons.append((across, range(y + down.start, y + down.stop), partial(click, run)))


def button_at(canvas: Canvas, x: int, y: int) -> Action | None:
    hit = (run for columns, rows, run in reversed(canvas._buttons) if x in columns and y in rows)
    return next(hit, None)


@lru_cache(maxsize=8192)
def _require_colours(*colours: str | None) -> None:
    for colour in colours:
        if colour is not None and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            raise ValueError(f"a colour is written #rrggbb, not {colour!r}")


def _split_wide(row: list[Cell], x: int) -> None:
    """Blank a wide character that straddles the left edge of column `x`."""
    if 0 < x < len(row) and not row[x][0]:
        row[x - 1] = row[x] = (" ", *row[x][1:])

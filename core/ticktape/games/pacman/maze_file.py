"""A maze as people write it in a file: indented, spaced out, or saved from a spreadsheet.

A replay's header is never read this way. It holds the rows that come out.
"""

import csv
import math
from collections.abc import Sequence

from ticktape.engine.schema import quoted
from ticktape.games.pacman.maze import DOOR, GHOST_STARTS, WALLS

_SEPARATORS = ",;\t"
_NUMBERED_GHOSTS = 4


def rows_in_file(lines: Sequence[str]) -> list[str]:
    """One symbol for each cell, or else ValueError with the cause."""
    rows = _without_separators([line.replace("\xa0", " ") for line in lines])
    if any(row.lstrip().startswith(tuple(WALLS)) for row in rows):
        return _without_spacing(_without_margins(rows))
    _refuse_other_walls([row.replace(" ", "") for row in rows if row.strip()])
    return rows  # With no wall to its left, a space is floor.


def _without_separators(lines: list[str]) -> list[str]:
    """In a spreadsheet, an empty cell is bare floor."""
    if lines and lines[0].lower().startswith("sep="):  # Excel's hint.
        lines = ["", *lines[1:]]
    text = "".join(line.strip() for line in lines)
    separator = max(_SEPARATORS, key=text.count)
    if separator not in text and '"' not in text:
        return lines
    try:
        table = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"the maze cannot be read as a table: {error}") from None
    if all(sum(bool(cell.strip()) for cell in cells) <= 1 for cells in table):
        return ["".join(cells) for cells in table]  # A whole row in each cell of one column.
    for y, cells in enumerate(table, 1):
        for x, cell in enumerate(cells, 1):
            if len(cell.strip()) > 1:
                raise ValueError(
                    f"line {y} has {quoted(cell)} in column {x}: where {separator!r} separates "
                    "cells, each holds one symbol. Otherwise use a space for bare floor"
                )
    return ["".join(cell.strip() or " " for cell in cells) for cells in table]


def _without_margins(rows: list[str]) -> list[str]:
    """Drop the indent and the blank lines. One inside that is as wide as the maze is floor."""
    inked = [y for y, row in enumerate(rows) if row.strip()]
    rows = rows[inked[0] : inked[-1] + 1]
    width = max(len(row.rstrip()) for row in rows)
    top, *rest = (row for row in rows if len(row) >= width or row.strip())
    indent = min((_indent(row) for row in rest if row.strip()), default=_indent(top))
    # Text that was copied from its first symbol on has lost the indent of its first line.
    if not rest or top.rstrip() != rest[-1][indent:].rstrip():
        indent = min(indent, _indent(top))
        top = top[indent:]
    return [top, *(row[indent:] for row in rest)]


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _without_spacing(rows: list[str]) -> list[str]:
    """Where no symbol has another beside it, not even in a wall, the gaps are not cells."""
    step = math.gcd(*{x for row in rows for x, symbol in enumerate(row) if not symbol.isspace()})
    if step > 1 and any(2 * wall in row[::step] for row in rows for wall in WALLS):
        return [row[::step] for row in rows]
    return rows


def _refuse_other_walls(rows: list[str]) -> None:
    """Walls that are drawn with another of the maze's symbols would load, as ghosts or doors."""
    text = "".join(rows)
    for symbol in GHOST_STARTS + DOOR if set(WALLS).isdisjoint(text) else "":
        fills_the_ends = len(rows) > 2 and len(rows[0]) > 2 and {*rows[0], *rows[-1]} == {symbol}
        if fills_the_ends or (symbol == "1" and text.count(symbol) > _NUMBERED_GHOSTS):
            meaning = "a door" if symbol == DOOR else "a ghost"
            raise ValueError(
                f"the maze seems to use {symbol} for walls, but {symbol} marks {meaning}: "
                "write # or % for each wall"
            )

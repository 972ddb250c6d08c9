"""The track from above, in pixels: two to a character cell, one above the other."""

from collections.abc import Iterator
from functools import cache, lru_cache

import attrs

from ticktape.games.lemmings import sluices
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Section, Thing
from ticktape.games.lemmings.units import HALF_WIDTH, METRE, ONE, Point

WATER, MUD, ICE, CLIFF = "#2468c4", "#6b4a2b", "#a9d8e6", "#77716c"
LAVA = ("#ffd23f", "#ff7b1c", "#e63b11", "#a81e0c")
GOAL = ("#f3f0e8", "#15151f")

_ROCK = 119, 113, 108
_SOILS = {Land.VALE: (38, 118, 40), Land.TUNDRA: (92, 108, 140), Land.CINDERS: (88, 66, 84)}
_DEPTH_SEEN = 40 * METRE
_SHARE_BEHIND = 0.34
_STRETCH = 1.25
"""The track is drawn a little wide, as a terminal has columns to spare."""
_SHADE_STEP = 600
_SHADES = 7


@attrs.frozen
class Window:
    """The part of the track in sight. Pixel rows count up the track, from its start."""

    columns: int
    row_length: int
    rows: range

    @classmethod
    def around(cls, state: State, most_columns: int, text_rows: int) -> "Window":
        count = 2 * text_rows
        row_length = _DEPTH_SEEN // count
        columns = min(round(2 * HALF_WIDTH * _STRETCH / row_length), most_columns)
        first = state.heart[1] // row_length - round(count * _SHARE_BEHIND)
        return cls(columns, row_length, range(first, first + count))

    def pixel(self, x: int, y: int) -> Point:
        """The column and the row, from the top left, of a place on the track."""
        column = (x + HALF_WIDTH) * self.columns // (2 * HALF_WIDTH)
        return column, self.rows[-1] - y // self.row_length

    def holds(self, pixel: Point) -> bool:
        return 0 <= pixel[0] < self.columns and 0 <= pixel[1] < len(self.rows)

    def box(self, left: int, near: int, right: int, far: int) -> Iterator[Point]:
        (x0, y0), (x1, y1) = self.pixel(left, far), self.pixel(right - 1, near)
        return ((x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1))

    def deck(self, span: Thing) -> Iterator[Point]:
        return self.box(span.x - span.radius, span.y, span.x + span.radius, span.to_y)

    def disc(self, x: int, y: int, radius: int) -> Iterator[Point]:
        column, row = self.pixel(x, y)
        down = radius / self.row_length
        across = radius * self.columns / (2 * HALF_WIDTH)
        return (
            (at_x, at_y)
            for at_x, at_y in self.box(x - radius, y - radius, x + radius, y + radius)
            if ((at_x - column) / across) ** 2 + ((at_y - row) / down) ** 2 <= 1
        )


def ground_pixels(state: State, window: Window, phase: int) -> list[list[str]]:
    """The colours of the ground, the goal and the lava, top row first. `phase` stirs the lava."""
    pixels = []
    for row in reversed(window.rows):
        y, across = row * window.row_length, range(window.columns)
        if y <= state.lava_y:
            depth = (state.lava_y - y) // window.row_length
            heat = (depth + (x // 2 * 7 + row * 3 + phase) % 5 // 3 for x in across)
            pixels.append([LAVA[h if h < 2 else 2 + h % 2] for h in heat])
        elif state.goal_y is not None and 0 <= y - state.goal_y < 4 * window.row_length:
            pixels.append([GOAL[(x // 2 + row // 2) % 2] for x in across])
        else:
            level, section = state.heart[2] // _SHADE_STEP, state.section_at(y)
            ground = _ground_row(state.track, y, window.columns, sluices.drop_in(state, section))
            pixels.append([_shade(kind, height - level, section.land) for kind, height in ground])
    return pixels


@lru_cache(maxsize=512)
def _ground_row(
    track: tuple[Section, ...], y: int, columns: int, drained: int
) -> list[tuple[str, int]]:
    """What covers each pixel of a row, and its height in steps of shade."""
    import numpy as np  # Not before it is needed: it is slow to load.

    from ticktape.games.lemmings.ground import ground_of

    x = (2 * np.arange(columns, dtype=np.int64) + 1) * HALF_WIDTH // columns - HALF_WIDTH
    under = ground_of(track).under(np.stack((x, np.full_like(x, y))))
    kinds = np.select(
        [
            under.height < under.drowning_z - drained,
            under.steep > 0,
            under.pace < ONE,
            under.grip < ONE,
        ],
        [WATER, CLIFF, MUD, ICE],
        "",
    )
    return list(zip(kinds.tolist(), (under.height // _SHADE_STEP).tolist(), strict=True))


@cache
def _shade(kind: str, steps_up: int, land: Land) -> str:
    """Ground above the flock is lighter, and a drop is darker."""
    if kind not in ("", CLIFF):
        return kind
    light = 1 + max(-_SHADES, min(steps_up, _SHADES)) / (_SHADES + 2) * (0.5 if steps_up > 0 else 1)
    return "#" + bytes(round(part * light) for part in (_ROCK if kind else _SOILS[land])).hex()

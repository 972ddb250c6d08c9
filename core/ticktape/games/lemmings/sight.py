"""What a ridge hides, such as the other road of a fork."""

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.tiles import MAP_COLUMNS, MAP_SPACING
from ticktape.games.lemmings.units import METRE, Point, clamp

_RIDGE = 5 * METRE // 2
_STEPS = 16


def is_behind_a_ridge(state: State, place: Point) -> bool:
    x, y, _ = state.heart
    heights = [
        _nearest_height(state, x + (place[0] - x) * n // _STEPS, y + (place[1] - y) * n // _STEPS)
        for n in range(_STEPS + 1)
    ]
    return max(heights) > max(heights[0], heights[-1]) + _RIDGE


def _nearest_height(state: State, x: int, y: int) -> int:
    section, middle = state.section_at(y), MAP_COLUMNS // 2
    column = middle + clamp((x + MAP_SPACING // 2) // MAP_SPACING, middle)
    row = min(max(section.end_y - y + MAP_SPACING // 2, 0), section.tile.length) // MAP_SPACING
    return section.z + section.tile.height_at((column, row))

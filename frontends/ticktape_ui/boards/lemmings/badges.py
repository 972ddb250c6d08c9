"""A badge over each thing to tap: dark while out of reach, then gold, and filling as it is done."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import tau

import attrs
import numpy as np

from ticktape.games.lemmings import taps
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape.games.lemmings.units import METRE
from ticktape_ui import DISC, Area, Art, Box, Colour, Group, Image, Node, Point, icon, theme
from ticktape_ui.boards.lemmings.picking import place_of
from ticktape_ui.boards.lemmings.shapes import Floats, Vector

ICONS = {
    "stream": "ladder",
    "drawbridge": "down",
    "ladder": "ladder",
    "cage": "lock",
    "predator": "paw",
    "boulder": "wedge",
    "sluice": "drop",
    "raft": "play",
    "seesaw": "minus",
}

_BEHIND, _AHEAD = 9 * METRE, 36 * METRE
_NEAR_SIDE, _FAR_SIDE = 40, 26
_ABOVE = 2.6
_SLICES = 16


def badged(state: State) -> list[tuple[Obstacle, bool]]:
    """What gets a badge, and whether a tap on it would work once the flock is free."""
    y, found = state.heart[1], []
    idle = attrs.evolve(state, work=None) if state.work else state
    for one in () if state.finished else taps.tappable(state):
        ahead = taps.handle_of(state, one)[1] - y
        # A ladder is offered back only once it is behind, or a double tap would undo itself.
        if -_BEHIND < ahead < (0 if one.open else _AHEAD):
            is_ready = taps.in_reach(state, one) and taps.refusal(idle, one) is None
            if is_ready or ahead > 0:
                found.append((one, is_ready))
    return found


class Badges:
    """They keep inside `room`, and off the `flock`."""

    def __init__(
        self, state: State, point_of: Callable[[Vector], Point | None], room: Box, flock: Box
    ) -> None:
        self._state, self._point_of = state, point_of
        self._room, self._flock = room, flock.inset(-_NEAR_SIDE / 2 - 4)

    def waiting(
        self, obstacle: Obstacle, is_ready: bool, tap: Callable[[int], object] | None
    ) -> Iterator[Node]:
        if at := self._place(obstacle):
            yield Group(face(ICONS[obstacle.kind], is_ready), *at, key=("badge", obstacle.id))
            if tap:
                label, box = taps.verb(self._state, obstacle), Box.around(at, theme.TOUCH + 8)
                yield Area(box, label, partial(tap, obstacle.id), "landing")

    def working(self, done: float) -> Iterator[Node]:
        work = self._state.work
        for obstacle in self._state.obstacles if work else ():
            if work and obstacle.id == work.target and (at := self._place(obstacle)):
                dial = _working_face(ICONS[obstacle.kind], round(done * _SLICES))
                yield Group(dial, *at, key=("badge", obstacle.id))

    def _place(self, obstacle: Obstacle) -> Point | None:
        x, y, z = place_of(self._state, obstacle)
        if (at := self._point_of((x, y, z + _ABOVE))) is None:
            return None
        room, flock = self._room, self._flock
        x, y = (
            min(max(at[0], room.x), room.right),
            min(max(at[1] - _NEAR_SIDE / 2, room.y), room.bottom),
        )
        if flock.holds(x, y):
            ways = (flock.x, y), (flock.right, y), (x, flock.y), (x, flock.bottom)
            free = (way for way in ways if room.inset(-1).holds(*way))
            return min(free, key=lambda way: abs(way[0] - x) + abs(way[1] - y), default=None)
        return x, y


@cache
def face(name: str, is_ready: bool) -> tuple[Node, ...]:
    if is_ready:
        return _disc(name, _NEAR_SIDE, theme.ON_ACCENT, theme.ACCENT, theme.ON_ACCENT)
    dark = theme.faded(theme.GROUND, 0.6)
    return _disc(name, _FAR_SIDE, dark, dark, theme.TEXT)


@cache
def _working_face(name: str, slices: int) -> tuple[Node, ...]:
    dial = Box.around((0, 0), _NEAR_SIDE + 16)
    done = Image(Art(_pie, (slices,)), dial.inset(2), theme.GOOD)
    middle = _disc(name, _NEAR_SIDE - 6, theme.GROUND, theme.GROUND, theme.TEXT)
    return Image(DISC, dial, theme.GROUND), done, *middle


def _disc(name: str, side: float, rim: Colour, fill: Colour, ink: Colour) -> tuple[Node, ...]:
    box = Box.around((0, 0), side)
    return (
        Image(DISC, box.inset(-2), rim),
        Image(DISC, box, fill),
        Image(icon(name), box.inset(side / 6), ink),
    )


def _pie(width: int, height: int, slices: int) -> Floats:
    y, x = np.mgrid[:height, :width] + 0.5 - width / 2
    inside = np.clip(width / 2 - np.hypot(x, y), 0, 1)
    return np.where(np.arctan2(x, -y) % tau <= tau * slices / _SLICES, inside, 0)

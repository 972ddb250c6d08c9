"""For learners: nine tilts and the three other keys, and the track from above as planes."""

from collections.abc import Iterator, Sequence
from typing import Any

from ticktape.engine import Event, KeyDown
from ticktape.engine.learning import Actions, Learning
from ticktape.games.lemmings import taps
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.events import Tilt
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.sluices import drop_in
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Mood, Thing
from ticktape.games.lemmings.tiles import SPANS
from ticktape.games.lemmings.units import FULL_TILT, HALF_WIDTH, METRE, ONE
from ticktape.games.lemmings.vents import vents_at

HEIGHT, WATER, GRIP, PACE, LAVA, GOAL, FLOCK, SOLIDS, DECKS, DANGERS, TAPS, STRAYS = range(12)
STATUS, PLANES = 12, 13

_ROWS_BEHIND, _ROWS, _COLUMNS = 12, 48, 2 * HALF_WIDTH // METRE
_RELIEF = 8 * METRE
_CROWD = 8
_MANY_LADDERS = 8

_EVENTS: dict[str, Event] = {
    "stop": Tilt(0, 0),
    "forward": Tilt(0, 100),
    "forward_left": Tilt(-60, 80),
    "forward_right": Tilt(60, 80),
    "left": Tilt(-100, 0),
    "right": Tilt(100, 0),
    "back_left": Tilt(-60, -80),
    "back_right": Tilt(60, -80),
    "back": Tilt(0, -100),
    **{key: KeyDown(key) for key in ("open", "tight", "spread")},
}
_NAMES = tuple(_EVENTS)


def _act(view: State, seat: int, action: int) -> Sequence[Event]:
    event = _EVENTS[_NAMES[action]]
    return () if event == Tilt(*view.tilt) else (event,)


def _allowed(view: State, seat: int) -> Sequence[bool]:
    target = taps.key_target(view)
    can_open = target is not None and taps.refusal(view, target) is None
    return [name != "open" or can_open for name in _NAMES]


def _planes(view: State, seat: int) -> Any:
    """A square for each metre. Row 0 is behind the flock."""
    import numpy as np

    from ticktape.games.lemmings.flock import Flock
    from ticktape.games.lemmings.ground import ground_of

    back = (view.heart[1] // METRE - _ROWS_BEHIND) * METRE
    rows, columns = np.mgrid[:_ROWS, :_COLUMNS].astype(np.int64) * METRE + METRE // 2
    x, y = columns - HALF_WIDTH, rows + back
    ground = ground_of(view.track)
    footing = ground.under(np.stack((x.ravel(), y.ravel())))
    height, drowning_z = footing.height.reshape(x.shape), footing.drowning_z.reshape(x.shape)
    for section in ground.sluiced:
        drowning_z = drowning_z - drop_in(view, section) * ((section.y <= y) & (y < section.end_y))

    planes = np.zeros((PLANES, _ROWS, _COLUMNS), np.float32)
    planes[HEIGHT] = 0.5 + (height - view.heart[2]) / (2 * _RELIEF)
    planes[WATER] = height < drowning_z
    planes[GRIP] = footing.grip.reshape(x.shape) / ONE
    planes[PACE] = footing.pace.reshape(x.shape) / ONE
    planes[LAVA] = y <= view.lava_y
    planes[GOAL] = view.goal_y is not None and y >= view.goal_y
    flock = Flock.unpack(view.flock)
    row, column = (flock.y - back) // METRE, (flock.x + HALF_WIDTH) // METRE
    in_sight = (row >= 0) & (row < _ROWS)
    np.add.at(planes[FLOCK], (row[in_sight], column[in_sight]), 1 / _CROWD)
    for plane, left, near, right, far, value in _boxes(view, ground.solids):
        along = slice(max(0, (near - back) // METRE), max(0, (far - 1 - back) // METRE + 1))
        across = slice(max(0, (left + HALF_WIDTH) // METRE), (right - 1 + HALF_WIDTH) // METRE + 1)
        np.maximum(planes[plane, along, across], value, out=planes[plane, along, across])
    status = _status(view)
    planes[STATUS, : len(status)] = np.array(status)[:, None]
    return planes.clip(0, 1)


_Box = tuple[int, int, int, int, int, float]
"""A plane, the least x and y, the greatest, and the value between them."""


def _boxes(view: State, solids: Sequence[tuple[int, int, int]]) -> Iterator[_Box]:
    yield from (_around(SOLIDS, *solid) for solid in solids)
    yield from (_around(STRAYS, one.x, one.y) for one in view.strays)
    yield from (_around(TAPS, *taps.handle_of(view, one)) for one in taps.tappable(view))
    for one in view.obstacles:
        if one.kind in SPANS and one.kind not in ("raft", "seesaw"):
            yield _deck(
                one.span, one.span.y, one.span.to_y, 1 if one.bears_weight(view.tick) else 0.25
            )
    yield from (_deck(one.span, one.span.y, one.span.to_y, 0.5) for one in view.seesaws)
    yield from (_deck(one.span, one.y, one.y + one.length, 0.75) for one in view.rafts)
    yield from _dangers(view)


def _dangers(view: State) -> Iterator[_Box]:
    """1 where one kills now, and less where one may soon."""
    for boulder in boulders_at(view.track, view.tick, view.obstacles):
        yield _around(
            DANGERS, boulder.x, boulder.y, boulder.run.radius, 1 if boulder.rolled else 0.5
        )
    for predator in view.predators:
        yield _around(
            DANGERS, predator.x, predator.y, 1, 0.5 if predator.mood == Mood.FLEEING else 1
        )
    for vent in vents_at(view.track, view.tick):
        thing = vent.thing
        yield _around(DANGERS, thing.x, thing.y, thing.radius, 0.25 + 0.75 * vent.swell / ONE)
    for sheet in view.sheets:
        patch = sheet.patch
        yield _around(DANGERS, patch.x, patch.y, patch.radius, 0.25 + 0.5 * sheet.strain / ONE)
        yield from (_around(DANGERS, *hole, METRE) for hole in sheet.holes)


def _around(plane: int, x: int, y: int, radius: int = 1, value: float = 1) -> _Box:
    return plane, x - radius, y - radius, x + radius, y + radius, value


def _deck(span: Thing, near: int, far: int, value: float) -> _Box:
    return DECKS, span.x - span.radius, near, span.x + span.radius, far, value


def _status(view: State) -> list[float]:
    return [
        *(0.5 + part / (2 * FULL_TILT) for part in (*view.tilt, *view.aim)),
        view.formation == Formation.TIGHT,
        view.formation == Formation.SPREAD,
        view.work is not None,
        (view.ladders or 0) / _MANY_LADDERS,
    ]


LEARNING = Learning(actions=Actions(_NAMES, _act, _allowed), observe=_planes, step_ticks=5)

"""Tilts, keys and taps."""

import attrs

from ticktape.engine import Event, Key, KeyDown, KeyUp, Notice
from ticktape.games.lemmings import taps
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import FULL_TILT, Point, clamp

_STEERING = (
    Key("up", ("up", "w"), "run forward", by_position=True),
    Key("down", ("down", "s"), "turn back", by_position=True),
    Key("left", ("left", "a"), "steer left", by_position=True),
    Key("right", ("right", "d"), "steer right", by_position=True),
)
KEYS_1 = (*_STEERING, Key("open", ("space", "enter"), "open the nearest stream or drawbridge"))
KEYS = (
    *_STEERING,
    Key("open", ("space", "enter"), "tap the nearest thing in reach"),
    Key("tight", ("z", "q"), "pull tight, or loosen again", by_position=True),
    Key("spread", ("x", "e"), "spread out, or close up again", by_position=True),
)

_KEY_TILTS = {"up": (0, FULL_TILT), "down": (0, -FULL_TILT), "left": (-75, 0), "right": (75, 0)}
_EASING_PER_TICK = 14
_KEPT_TICKS = 30


def take_input(state: State, event: Event) -> State:
    match event:
        case Tilt(x, y):
            return attrs.evolve(state, tilt=(x, y), notice=None)
        case Tap(target):
            return _tap(state, target)
        case KeyDown("open"):
            if nearest := taps.key_target(state):
                return _tap(state, nearest.id)
            if state.rules == 1:
                return attrs.evolve(state, notice=Notice("nothing_to_open"))
            return attrs.evolve(state, early_press_tick=state.tick)
        case KeyDown("tight" | "spread" as key) if state.rules > 1:
            formation = Formation.LOOSE if state.formation == key else Formation(key)
            return attrs.evolve(state, formation=formation, notice=None)
        case KeyDown(key) if key in _KEY_TILTS:
            return attrs.evolve(state, held=tuple(sorted({*state.held, key})), notice=None)
        case KeyUp(key) if key in state.held:
            return attrs.evolve(state, held=tuple(held for held in state.held if held != key))
    return state


def use_early_press(state: State) -> State:
    """It taps what comes in reach, unless that could leave lemmings in the water."""
    if (pressed := state.early_press_tick) is None:
        return state
    if target := taps.key_target(state):
        state = attrs.evolve(state, early_press_tick=None)
        return state if target.open or target.kind == "raft" else taps.begin(state, target)
    if state.tick < pressed + _KEPT_TICKS:
        return state
    return attrs.evolve(state, early_press_tick=None, notice=Notice("nothing_in_reach"))


def eased_aim(state: State) -> Point:
    """The aim, one tick nearer to the sum of the tilt and the held keys."""
    x, y = state.tilt
    for key in state.held:
        x, y = x + _KEY_TILTS[key][0], y + _KEY_TILTS[key][1]
    if (x, y) == state.aim:
        return state.aim
    across, forward = state.aim
    return (
        across + clamp(clamp(x, FULL_TILT) - across, _EASING_PER_TICK),
        forward + clamp(clamp(y, FULL_TILT) - forward, _EASING_PER_TICK),
    )


def _tap(state: State, target: int) -> State:
    tapped = next((one for one in state.obstacles if one.id == target), None)
    if tapped is None:
        return attrs.evolve(state, notice=Notice("no_such_obstacle", (target,)))
    return taps.begin(attrs.evolve(state, early_press_tick=None), tapped)

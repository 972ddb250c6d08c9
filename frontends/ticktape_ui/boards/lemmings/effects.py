"""Splashes, smoke, confetti and weather. Each is a function of time, so all play backward."""

import numpy as np

from ticktape.games.lemmings.fates import DEPARTURE_TICKS
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.state import Fate
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings import animals
from ticktape_ui.boards.lemmings.poses import LEVEL, Poses
from ticktape_ui.boards.lemmings.shapes import Floats, Vector

_UP = np.array((0, 0, 1))
_SPARKS = np.array([(0.9, 0.2, 2.4), (-0.7, 0.6, 2.9), (0.1, -0.9, 2.0), (-0.4, -0.3, 3.4)])
_PUFFS = {
    Fate.WATER: (0.9, 0.97, 1.0),
    Fate.LAVA: (1.0, 0.75, 0.2),
    Fate.CRUSHED: (0.85, 0.78, 0.65),
    Fate.EATEN: (1.0, 0.7, 0.3),
}
_CONFETTI = np.array([(1, 0.85, 0.2), (1, 0.4, 0.5), (0.4, 0.8, 1), (1, 1, 1)])
_RANDOM = np.random.default_rng(2)
_EMBER_AGES = _RANDOM.uniform(size=24)
_EMBER_STARTS = _RANDOM.uniform((-11, -2, 0.5), (11, 0, 1), (24, 3))
_EMBER_FLIGHTS = _RANDOM.uniform((-2, 2, 2), (2, 9, 6), (24, 3))
_EMBER_COLOURS = _RANDOM.uniform((1, 0.4, 0.1), (1, 0.85, 0.2), (24, 3))
_EMBER_SIGHT = 24
_MOTE_BOX = np.array((28, 28, 12))
_MOTES = _RANDOM.uniform(size=(36, 3)) * _MOTE_BOX
_WEATHER = {
    Land.VALE: ((1, 1, 0.85), 0.045, (0.8, 0.5, 0.15)),
    Land.TUNDRA: ((1, 1, 1), 0.12, (-1.2, 0, -1.6)),
    Land.CINDERS: ((0.1, 0.08, 0.1), 0.08, (0.6, 1.5, -0.8)),
}


def pose_departures(poses: Poses) -> None:
    for fate in {one.fate for one in poses.state.departures}:
        rows = [(d.x, d.y, d.z, d.tick, d.id) for d in poses.state.departures if d.fate is fate]
        table = np.array(rows, float)
        age = np.minimum((poses.tick - table[:, 3]) / DEPARTURE_TICKS, 1)
        place, ids = table[:, :3] / METRE, table[:, 4]
        _last_moments(poses, fate, place, age, ids)
        if fate in _PUFFS or fate is Fate.ARRIVED:
            _burst(poses, fate, place, age, ids)


def _last_moments(poses: Poses, fate: Fate, place: Floats, age: Floats, ids: Floats) -> None:
    model, rise, fading = animals.lemming(), age[:, None] * _UP, 1 - age**3
    match fate:
        case Fate.FALL:
            poses.solids(model, place - 8 * rise, size=fading, pitch=-1 - 9 * age, yaw=ids)
        case Fate.WATER:
            poses.solids(model, place - 0.6 * rise, size=fading, pitch=1.2, yaw=ids + 5 * age)
            rings = place + 0.4 * _UP
            poses.blobs(rings, 0.3 + age, _PUFFS[fate], 1 - age, slope=LEVEL, ring=True)
        case Fate.LAVA:
            leap = 7 * rise * (1 - age[:, None])
            poses.solids(model, place + leap, size=fading, pitch=6 * age, tint=0.25, glow=0.1)
            poses.blobs(place + 3 * rise, 0.3 + 0.6 * age, (0.2, 0.17, 0.18), 0.5 * (1 - age))
        case Fate.CRUSHED:
            poses.solids(model, place + 0.15 * _UP, size=fading, roll=2.6, yaw=ids)
        case Fate.STRAYED:
            poses.solids(model, place, size=fading, yaw=4 * age, tint=0.7)
        case Fate.ARRIVED:
            hops = np.column_stack((0 * age, 5 * age, 0.7 * np.abs(np.sin(9 * age))))
            poses.solids(model, place + hops, size=1 - age**8, pitch=0.4)
        case Fate.EATEN:
            pass


def _burst(poses: Poses, fate: Fate, place: Floats, age: Floats, ids: Floats) -> None:
    """A few specks from each place, thrown up and falling back."""
    festive = fate is Fate.ARRIVED
    flight = np.minimum(age * (1 if festive else 1.8), 1)[:, None, None]
    throw = _SPARKS * (1.8 if festive else 1) * (0.8 + ids % 5 / 10)[:, None, None]
    specks = place[:, None] + throw * flight - 2.6 * _UP * flight**2
    colour = np.tile(_CONFETTI, (len(place), 1)) if festive else _PUFFS[fate]
    poses.blobs(specks, 0.13, colour, np.repeat(1 - flight.ravel() ** 2, len(_SPARKS)))


def pose_embers(poses: Poses, front: Vector) -> None:
    """They fly up from the lava, and drift after the flock."""
    if poses.calm or poses.state.lava_gap > _EMBER_SIGHT * METRE:
        return
    age = (poses.seconds / 2.2 + _EMBER_AGES) % 1
    places = _EMBER_STARTS + front + _EMBER_FLIGHTS * age[:, None]
    poses.blobs(places, 0.07 + 0.09 * _EMBER_AGES, _EMBER_COLOURS, 1 - age * age)


def pose_weather(poses: Poses, heart: Vector) -> None:
    """Seeds, snow or ash, in a box that goes with the flock while they stay behind."""
    if not poses.calm:
        colour, radius, wind = _WEATHER[poses.state.land]
        corner = np.add(heart, (-14, -16, 0))
        places = (_MOTES + np.multiply(wind, poses.seconds) - corner) % _MOTE_BOX + corner
        poses.blobs(places, radius, colour, 0.85)

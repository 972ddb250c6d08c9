"""Vents swell and erupt, again and again. What one is doing follows from the tick alone."""

from collections.abc import Iterator
from typing import NamedTuple

from ticktape.games.lemmings.things import Section, Thing, things_on
from ticktape.games.lemmings.units import ONE

_QUIET_TICKS = 50
_SWELLING_TICKS = 30
_ERUPTING_TICKS = 30
_STAGGER_TICKS = 37


class Vent(NamedTuple):
    thing: Thing
    swell: int
    erupting: bool
    eruptions: int


def vents_at(track: tuple[Section, ...], tick: int) -> Iterator[Vent]:
    for section, order, thing in things_on(track, "vent"):
        age = tick - section.laid_tick + order * _STAGGER_TICKS
        eruptions, phase = divmod(age, _QUIET_TICKS + _SWELLING_TICKS + _ERUPTING_TICKS)
        swollen = phase - _QUIET_TICKS
        swell = min(max(swollen, 0) * ONE // _SWELLING_TICKS, ONE)
        yield Vent(thing, swell, swollen >= _SWELLING_TICKS, eruptions)

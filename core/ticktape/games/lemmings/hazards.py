"""What the player should be warned of."""

import attrs

from ticktape.games.lemmings.lands import name_of
from ticktape.games.lemmings.state import State, Thing
from ticktape.games.lemmings.tiles import Kind
from ticktape.games.lemmings.units import METRE

WARNING_DISTANCE = 30 * METRE

_ADVICE: dict[Kind, str] = {
    "stream": "lay a ladder",
    "drawbridge": "lower it early",
    "seesaw": "wait for it to tip",
    "raft": "all aboard, then cast off",
    "sluice": "drain the water, then hurry",
    "predator": "scare it, or pull tight",
    "boulder": "chock it, or let it pass",
    "mud": "spread out, or go round",
    "ice": "turn early",
    "thin_ice": "spread out",
    "vent": "keep clear when it glows",
    "fork": "short and deadly, or long with strays",
    "cliff": "pull tight",
}


@attrs.frozen
class Hazard:
    kind: Kind
    x: int
    y: int
    distance: int
    """Along the track, from the flock's heart to where the hazard begins."""
    words: str


def hazards_ahead(state: State) -> list[Hazard]:
    """The nearest of each kind that is yet to be dealt with, nearest first."""
    dealt_with = {one.span for one in state.obstacles if one.open}
    nearest: dict[Kind, Hazard] = {}
    for section in state.track:
        for thing in section.things:
            distance = _begins_at(thing) - state.heart[1]
            if thing.kind not in _ADVICE or not 0 <= distance <= WARNING_DISTANCE:
                continue
            known = nearest.get(thing.kind)
            if thing not in dealt_with and (known is None or distance < known.distance):
                out_of_ladders = thing.kind == "stream" and state.ladders == 0
                advice = "no ladder left" if out_of_ladders else _ADVICE[thing.kind]
                name = name_of(thing.kind, section.land).capitalize()
                words = name if state.rules == 1 else f"{name}: {advice}"
                nearest[thing.kind] = Hazard(thing.kind, thing.x, thing.y, distance, words)
    return sorted(nearest.values(), key=lambda hazard: hazard.distance)


def _begins_at(thing: Thing) -> int:
    is_a_patch = thing.kind in ("mud", "ice", "thin_ice", "vent")
    return thing.y - thing.radius if is_a_patch else min(thing.y, thing.to_y)

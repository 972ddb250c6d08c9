"""What the player should be warned of."""

import attrs

from ticktape.games.lemmings.lands import name_of
from ticktape.games.lemmings.sight import is_behind_a_ridge
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Section, Thing
from ticktape.games.lemmings.tiles import Kind
from ticktape.games.lemmings.units import METRE

WARNING_DISTANCE = 30 * METRE

_OUT_OF_THE_WAY = 4 * METRE
_PATCHES = ("mud", "ice", "thin_ice", "vent")
_ADVICE: dict[Kind, str] = {
    "stream": "lay a ladder",
    "drawbridge": "lower it early",
    "seesaw": "wait for it to tip",
    "raft": "all aboard, then cast off",
    "sluice": "drain it, then cross between the posts",
    "predator": "scare it, or pull tight",
    "boulder": "chock it, or let it pass",
    "mud": "spread out to wade",
    "ice": "turn early",
    "thin_ice": "spread out",
    "vent": "keep clear when it glows",
    "fork": "choose a way",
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
    x, y, _ = state.heart
    nearest: dict[Kind, Hazard] = {}
    for section in state.track:
        for thing in section.things:
            is_a_patch = thing.kind in _PATCHES
            distance = (thing.y - thing.radius if is_a_patch else min(thing.y, thing.to_y)) - y
            if thing.kind not in _ADVICE or not 0 <= distance <= WARNING_DISTANCE:
                continue
            # The advice for a muddy ford would drown a flock that makes for the ladder beside it.
            berth = state.flock_radius if thing.kind == "mud" else _OUT_OF_THE_WAY
            aside = is_a_patch and abs(thing.x - x) > thing.radius + berth
            if thing.kind == "predator" and state.rules > 1:
                aside = is_behind_a_ridge(state, (thing.x, thing.y))
            known = nearest.get(thing.kind)
            if not aside and thing not in dealt_with and (not known or distance < known.distance):
                words = _words(state, section, thing)
                nearest[thing.kind] = Hazard(thing.kind, thing.x, thing.y, distance, words)
    return sorted(nearest.values(), key=lambda hazard: hazard.distance)


def _words(state: State, section: Section, thing: Thing) -> str:
    name, advice = name_of(thing.kind, section.land), _ADVICE[thing.kind]
    match thing.kind:
        case "stream":
            name = name if section.tile.water else "gap"
            advice = "no ladder left" if state.ladders == 0 else advice
        case "cliff" if section.tile.water:
            name, advice = "deep water", "keep clear"
        case "boulder" if abs(thing.to_y - thing.y) > abs(thing.to_x - thing.x):
            advice = "step aside"
        case "fork":
            groups = (one for one in section.things if one.kind in ("strays", "cage"))
            if side := sum(group.size * (group.x - thing.x) for group in groups):
                advice = "quick left, strays right" if side > 0 else "strays left, quick right"
    return name.capitalize() if state.rules == 1 else f"{name.capitalize()}: {advice}"

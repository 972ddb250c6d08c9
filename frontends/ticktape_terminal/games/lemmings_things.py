"""All that lies or runs on the track, as coloured pixels."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.describe import lemmings_of
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.thin_ice import HOLE_RADIUS
from ticktape.games.lemmings.units import METRE, Point
from ticktape.games.lemmings.vents import vents_at
from ticktape_terminal import theme
from ticktape_terminal.games.lemmings_map import WATER, Window
from ticktape_ui import Rival

FUR = ("#fff3d6", "#ffd98f")
STRAY, BOULDER, RIVAL, THIN_ICE = "#ff9ad5", "#2b2622", "#9d98e0", "#6f9bd0"
SOLIDS = {"rock": "#b4b0ab", "tree": "#14421f"}
PLANKS = ("#c98f4a", "#9c6a32")
VENT = ("#7a2a1a", "#ff7b1c", "#ffe95c")
"""At rest, swelling and erupting."""
LAID = ("stream", "drawbridge")

_Patch: TypeAlias = tuple[Iterable[Point], Sequence[str]]
"""Pixels, and the colours that their rows take in turn."""


def painted(
    state: State, window: Window, rivals: Sequence[Rival[State]]
) -> Iterator[tuple[Point, str]]:
    """Lowest first."""
    above_lava = window.pixel(0, state.lava_y)[1]
    others = (window.pixel(x, y) for rival in rivals for x, y, _ in lemmings_of(rival.state))
    for pixels, colours in (
        *_on_the_ground(state, window),
        *_decks(state, window),
        (others, [RIVAL]),
    ):
        for x, y in pixels:
            if y < above_lava:
                yield (x, y), colours[(y - window.rows[-1]) % len(colours)]
    for number, (x, y, _) in enumerate(lemmings_of(state)):
        yield window.pixel(x, y), FUR[number % len(FUR)]


def _on_the_ground(state: State, window: Window) -> Iterator[_Patch]:
    for sheet in state.sheets:
        yield window.disc(sheet.patch.x, sheet.patch.y, sheet.patch.radius), [THIN_ICE]
        yield from ((window.disc(*hole, HOLE_RADIUS), [WATER]) for hole in sheet.holes)
    for thing in (thing for section in state.track for thing in section.things):
        if thing.kind in SOLIDS:
            yield window.disc(thing.x, thing.y, thing.radius), [SOLIDS[thing.kind]]
    for vent in vents_at(state.track, state.tick):
        crater = window.disc(vent.thing.x, vent.thing.y, vent.thing.radius)
        yield crater, [VENT[bool(vent.swell) + vent.erupting]]
    for boulder in boulders_at(state.track, state.tick, state.obstacles):
        yield window.disc(boulder.x, boulder.y, boulder.run.radius), [BOULDER]
    caged = (one.span for one in state.obstacles if one.kind == "cage" and not one.open)
    for group in (*state.strays, *caged):
        huddle = window.disc(group.x, group.y, METRE * 3 // 2)
        yield [(x, y) for x, y in huddle if (x + y - window.rows[-1]) % 2], [STRAY]


def _decks(state: State, window: Window) -> Iterator[_Patch]:
    for obstacle in (one for one in state.obstacles if one.kind in LAID):
        deck = list(window.deck(obstacle.span))
        if obstacle.bears_weight(state.tick):
            yield deck, PLANKS
        else:
            rails = [pixel for pixel in deck if pixel[0] in (deck[0][0], deck[-1][0])]
            yield rails, [theme.ACCENT, theme.ON_ACCENT]
    for seesaw in state.seesaws:
        yield window.deck(seesaw.span), PLANKS
    for raft in state.rafts:
        left, right = raft.span.x - raft.span.radius, raft.span.x + raft.span.radius
        yield window.box(left, raft.y, right, raft.y + raft.length), PLANKS

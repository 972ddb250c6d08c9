"""Lemmings, from above. The flock runs up the screen."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.controls import nearest_closed
from ticktape.games.lemmings.describe import LOSS_WORDS, lemmings_of
from ticktape.games.lemmings.events import Tap
from ticktape.games.lemmings.state import CAUSES, Fate, State
from ticktape.games.lemmings.units import METRE, TICKS_PER_S, Point
from ticktape_terminal import theme
from ticktape_terminal.games import lemmings_map
from ticktape_terminal.games.lemmings_map import Window
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas, Hold
from ticktape_ui import Rival, clock_text

_FUR = ("#fff3d6", "#ffd98f")
_STRAY, _WOLF, _BOULDER = "#ff9ad5", "#ff3b30", "#2b2622"
_RIVAL = "#9d98e0"
_SOLIDS = {"rock": "#b4b0ab", "tree": "#14421f"}
_PLANKS = ("#c98f4a", "#9c6a32")
_PANEL_WIDTH = 24
_STEER_S = 0.3
_HOLDS = {
    "up": Hold(math.inf, ends=("down",)),
    "down": Hold(_STEER_S, ends=("up",)),
    "left": Hold(_STEER_S, ends=("right",)),
    "right": Hold(_STEER_S, ends=("left",)),
}
"""A terminal repeats only the last key pressed, so running on must not need a finger."""
_KEY_TO_THE_MAP = (
    (("▄▀", _FUR[0], "flock"), ("▄▀", _STRAY, "strays")),
    (("◥◤", _WOLF, "wolf"), ("()", theme.TEXT, "boulder")),
    (("██", lemmings_map.WATER, "water"), ("██", lemmings_map.CLIFF, "steep")),
    (("██", lemmings_map.MUD, "mud"), ("██", lemmings_map.ICE, "ice")),
    (("██", _SOLIDS["rock"], "rock"), ("██", _SOLIDS["tree"], "tree")),
    (("██", _PLANKS[0], "bridge"), ("██", "#16300f", "drop")),
)
_LAVA_GAUGE_M = 30


class LemmingsView(SeatView[State]):
    def size(self, state: State) -> tuple[int, int]:
        return 40 + _PANEL_WIDTH, 17

    def draw(self, canvas: Canvas, state: State) -> None:
        window = Window.around(state, canvas.width - _PANEL_WIDTH, canvas.height)
        left = (canvas.width - _PANEL_WIDTH - window.columns) // 2
        phase = 0 if self.host.preferences.reduced_motion else state.tick // 8
        pixels = lemmings_map.ground_pixels(state, window, phase)
        for (x, y), colour in _painted(state, window, self.host.rivals):
            if window.holds((x, y)):
                pixels[y][x] = colour
        for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
            for x, (above, below) in enumerate(zip(upper, lower, strict=True), left):
                canvas.write(x, y, " " if above == below else "▀", above, below)
        for (x, y), text, colour, background in self._signs(state, window):
            if window.holds((x, y)):
                canvas.write(left + x - len(text) // 2, y // 2, text, colour, background, bold=True)
        for obstacle in state.obstacles:
            for x, y in filter(window.holds, window.deck(obstacle.span)):
                canvas.button(left + x, y // 2, 1, 1, partial(self.host.send, Tap(obstacle.id)))
        _draw_panel(canvas, left + window.columns + 2, state)

    def legend(self, state: State) -> Sequence[tuple[str, str]]:
        label = self.host.key_label
        return [
            (label("up"), "Run"),
            (label("down"), "Stop, back"),
            (label("left", "right"), "Steer"),
            (label("open"), "Open a crossing"),
        ]

    def hold(self, action: str) -> Hold:
        return _HOLDS.get(action, Hold())

    def _signs(self, state: State, window: Window) -> Iterator[tuple[Point, str, str, str | None]]:
        for rival in self.host.rivals:
            x, y = window.pixel(rival.state.heart[0], rival.state.heart[1] + 3 * METRE)
            is_beyond = not 0 <= y < len(window.rows)
            if not (is_beyond and rival.state.finished):
                words = f"{rival.name}: {rival.gap}" if is_beyond else rival.name
                at = window.columns // 2 if is_beyond else x, min(max(y, 0), len(window.rows) - 1)
                yield at, words, theme.GROUND, _RIVAL
        if not state.finished and state.aim != (0, 0):
            yield window.pixel(*state.lure), "+", theme.TEXT, None
        for gone in state.departures:
            if gone.fate is not Fate.ARRIVED:
                yield window.pixel(gone.x, gone.y), "×", theme.BAD, None
        for wolf in state.predators:
            yield window.pixel(wolf.x, wolf.y), "◥◤", theme.TEXT, _WOLF
        for boulder in boulders_at(state.track, state.tick):
            yield window.pixel(boulder.x, boulder.y), "()", theme.TEXT, _BOULDER
        if closed := nearest_closed(state):
            middle = window.pixel(closed.span.x, (closed.span.y + closed.span.to_y) // 2)
            yield middle, self.host.key_label("open"), theme.ON_ACCENT, theme.ACCENT


def _painted(
    state: State, window: Window, rivals: Sequence[Rival[State]]
) -> Iterator[tuple[Point, str]]:
    """All that lies on the ground, lowest first."""

    def coloured(pixels: Iterable[Point], *colours: str) -> Iterator[tuple[Point, str]]:
        above_lava = window.pixel(0, state.lava_y)[1]
        for x, y in pixels:
            if y < above_lava:
                yield (x, y), colours[(y - window.rows[-1]) % len(colours)]

    for thing in (thing for section in state.track for thing in section.things):
        if thing.kind in _SOLIDS:
            yield from coloured(window.disc(thing.x, thing.y, thing.radius), _SOLIDS[thing.kind])
    for obstacle in state.obstacles:
        deck = list(window.deck(obstacle.span))
        if obstacle.bears_weight(state.tick):
            yield from coloured(deck, *_PLANKS)
        else:
            rails = (pixel for pixel in deck if pixel[0] in (deck[0][0], deck[-1][0]))
            yield from coloured(rails, theme.ACCENT, theme.ON_ACCENT)
    for seesaw in state.seesaws:
        yield from coloured(window.deck(seesaw.span), *_PLANKS)
    for boulder in boulders_at(state.track, state.tick):
        yield from coloured(window.disc(boulder.x, boulder.y, boulder.run.radius), _BOULDER)
    for group in state.strays:
        huddle = window.disc(group.x, group.y, METRE * 3 // 2)
        yield from coloured(((x, y) for x, y in huddle if (x + y - window.rows[-1]) % 2), _STRAY)
    others = (window.pixel(x, y) for rival in rivals for x, y, _ in lemmings_of(rival.state))
    yield from coloured(others, _RIVAL)
    for number, (x, y, _) in enumerate(lemmings_of(state)):
        yield window.pixel(x, y), _FUR[number % len(_FUR)]


def _draw_panel(canvas: Canvas, x: int, state: State) -> None:
    width, gap_m = _PANEL_WIDTH - 4, state.lava_gap // METRE
    canvas.write(x, 1, f"{state.section + 1}: {state.laid[state.section]}"[:width], theme.ACCENT)
    canvas.write(x, 2, clock_text(state.tick, TICKS_PER_S))
    canvas.write(x, 3, "Lava", theme.BAD if gap_m < 6 else theme.TEXT)
    nearness = width - min(gap_m * width // _LAVA_GAUGE_M, width)
    canvas.write(x, 4, "━" * width, theme.LINE)
    canvas.write(x, 4, "━" * nearness, lemmings_map.LAVA[1])
    for y, pair in enumerate(_KEY_TO_THE_MAP, 6):
        for column, (mark, colour, name) in zip((x, x + 11), pair, strict=True):
            canvas.write(canvas.write(column, y, mark, colour) + 1, y, name, theme.MUTED)
    losses = [(cause, lost) for cause, lost in zip(CAUSES, state.losses, strict=True) if lost]
    for y, (cause, lost) in enumerate(losses, 7 + len(_KEY_TO_THE_MAP)):
        canvas.write(x, y, f"× {lost} {LOSS_WORDS[cause]}", theme.BAD)

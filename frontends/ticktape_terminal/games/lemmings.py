"""Lemmings, from above. The flock runs up the screen."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from ticktape.games.lemmings import taps
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.describe import LOSS_WORDS
from ticktape.games.lemmings.events import Tap
from ticktape.games.lemmings.state import CAUSES, Fate, State
from ticktape.games.lemmings.tiles import SPANS
from ticktape.games.lemmings.units import METRE, TICKS_PER_S, Point
from ticktape_terminal import theme
from ticktape_terminal.games import lemmings_map
from ticktape_terminal.games import lemmings_things as things
from ticktape_terminal.games.lemmings_map import Window
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas, Hold
from ticktape_ui import clock_text

_WOLF = "#ff3b30"
_MARKS = {"ladder": "H", "cage": "[]", "sluice": "@"}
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
    (("▄▀", things.FUR[0], "flock"), ("▄▀", things.STRAY, "strays")),
    (("◥◤", _WOLF, "wolf"), ("()", theme.TEXT, "boulder")),
    (("██", lemmings_map.WATER, "water"), ("██", lemmings_map.CLIFF, "steep")),
    (("██", lemmings_map.MUD, "mud"), ("██", lemmings_map.ICE, "ice")),
    (("██", things.THIN_ICE, "thin ice"), ("██", things.VENT[0], "vent")),
    (("██", things.SOLIDS["rock"], "rock"), ("██", things.SOLIDS["tree"], "tree")),
    (("██", things.PLANKS[0], "bridge"), ("██", "#16300f", "drop")),
)


class LemmingsView(SeatView[State]):
    def size(self, state: State) -> tuple[int, int]:
        return 40 + _PANEL_WIDTH, 17

    def draw(self, canvas: Canvas, state: State) -> None:
        window = Window.around(state, canvas.width - _PANEL_WIDTH, canvas.height)
        left = (canvas.width - _PANEL_WIDTH - window.columns) // 2
        phase = 0 if self.host.preferences.reduced_motion else state.tick // 8
        pixels = lemmings_map.ground_pixels(state, window, phase)
        for (x, y), colour in things.painted(state, window, self.host.rivals):
            if window.holds((x, y)):
                pixels[y][x] = colour
        for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
            for x, (above, below) in enumerate(zip(upper, lower, strict=True), left):
                canvas.write(x, y, " " if above == below else "▀", above, below)
        for (x, y), text, colour, background in self._signs(state, window):
            if window.holds((x, y)):
                canvas.write(left + x - len(text) // 2, y // 2, text, colour, background, bold=True)
        for obstacle in taps.tappable(state):
            around = window.disc(*taps.handle_of(state, obstacle), 2 * METRE)
            pixels_of_it = window.deck(obstacle.span) if obstacle.kind in SPANS else around
            for x, y in filter(window.holds, pixels_of_it):
                canvas.button(left + x, y // 2, 1, 1, partial(self.host.send, Tap(obstacle.id)))
        _draw_panel(canvas, left + window.columns + 2, state)

    def legend(self, state: State) -> Sequence[tuple[str, str]]:
        label = self.host.key_label
        steering = [
            (label("up"), "Run"),
            (label("down"), "Stop, back"),
            (label("left", "right"), "Steer"),
        ]
        if state.rules == 1:
            return [*steering, (label("open"), "Open a crossing")]
        return [*steering, (label("open"), "Tap"), (label("tight", "spread"), "Tight, spread")]

    def hold(self, action: str) -> Hold:
        return _HOLDS.get(action, Hold())

    def _signs(self, state: State, window: Window) -> Iterator[tuple[Point, str, str, str | None]]:
        for rival in self.host.rivals:
            x, y = window.pixel(rival.state.heart[0], rival.state.heart[1] + 3 * METRE)
            is_beyond = not 0 <= y < len(window.rows)
            if not (is_beyond and rival.state.finished):
                words = f"{rival.name}: {rival.gap}" if is_beyond else rival.name
                at = window.columns // 2 if is_beyond else x, min(max(y, 0), len(window.rows) - 1)
                yield at, words, theme.GROUND, things.RIVAL
        if not state.finished and state.aim != (0, 0):
            yield window.pixel(*state.lure), "+", theme.TEXT, None
        for gone in state.departures:
            if gone.fate is not Fate.ARRIVED:
                yield window.pixel(gone.x, gone.y), "×", theme.BAD, None
        for wolf in state.predators:
            yield window.pixel(wolf.x, wolf.y), "◥◤", theme.TEXT, _WOLF
        for boulder in boulders_at(state.track, state.tick, state.obstacles):
            yield (
                window.pixel(boulder.x, boulder.y),
                "(<" if boulder.chocked else "()",
                theme.TEXT,
                things.BOULDER,
            )
        for one in state.obstacles:
            if one.kind in _MARKS and (one.kind == "sluice" or not one.bears_weight(state.tick)):
                yield (
                    window.pixel(one.span.x, one.span.y),
                    _MARKS[one.kind],
                    theme.TEXT,
                    things.PLANKS[1],
                )
        if (target := taps.key_target(state)) and not state.work:
            span, (x, y) = target.span, taps.handle_of(state, target)
            y = (span.y + span.to_y) // 2 if span.kind in things.LAID else y + 3 * METRE
            yield window.pixel(x, y), self.host.key_label("open"), theme.ON_ACCENT, theme.ACCENT


def _draw_panel(canvas: Canvas, x: int, state: State) -> None:
    width, gap_m = _PANEL_WIDTH - 4, state.lava_gap // METRE
    canvas.write(x, 0, f"{state.section + 1}: {state.laid[state.section]}"[:width], theme.ACCENT)
    canvas.write(x, 1, clock_text(state.tick, TICKS_PER_S))
    if state.rules > 1:
        canvas.write(x + 11, 1, state.formation.capitalize(), bold=True)
        canvas.write(x, 2, f"Ladders {state.ladders}", theme.TEXT if state.ladders else theme.BAD)
    if work := state.work:
        done = 9 * (state.tick - work.began_tick) // (work.done_tick - work.began_tick)
        canvas.write(x + 11, 2, ("█" * done).ljust(9, "░"), theme.GOOD)
    canvas.write(x, 3, "Lava", theme.BAD if gap_m < 6 else theme.TEXT)
    gauge = width - 5
    canvas.write(x + 5, 3, "━" * gauge, theme.LINE)
    canvas.write(x + 5, 3, "━" * (gauge - min(gap_m, gauge)), lemmings_map.LAVA[1])
    for y, pair in enumerate(_KEY_TO_THE_MAP, 4):
        for column, (mark, colour, name) in zip((x, x + 12), pair, strict=True):
            canvas.write(canvas.write(column, y, mark, colour) + 1, y, name, theme.MUTED)
    losses = [(cause, lost) for cause, lost in zip(CAUSES, state.losses, strict=True) if lost]
    for y, (cause, lost) in enumerate(losses, 4 + len(_KEY_TO_THE_MAP)):
        canvas.write(x, y, f"× {lost} {LOSS_WORDS[cause]}", theme.BAD)

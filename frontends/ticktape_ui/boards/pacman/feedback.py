"""Sounds and flourishes, found by comparing the state of one frame with that of the last."""

from collections.abc import Iterator

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import cells_of
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import FRUIT_POINTS, GHOST_POINTS, NEVER, Reason
from ticktape_ui import Clip, theme
from ticktape_ui.boards.pacman import motion, palette, sounds
from ticktape_ui.boards.pacman.effects import Effects

_COUNTDOWN_S = 10


def answer(before: PacmanState, state: PacmanState, effects: Effects) -> Iterator[Clip]:
    """Start the flourishes that the change calls for, and yield its sounds."""
    was, now = before.stage, state.stage
    if (was.halt and not now.halt) or before.tick == 0 < state.tick:
        yield sounds.BEGIN
    if was.level != now.level:
        return
    if was is not now or before.score != state.score:
        yield from _eating(before, state, effects)
    if was is not now or now.alarm_tick - state.tick <= _COUNTDOWN_S * TICKS_PER_S:
        yield from _timers(before, state, effects)
    if was.halt or not now.halt:
        return
    if now.halt is Reason.CLEARED:
        effects.ring(motion.pacman_place(state), palette.PACMAN, 12)
        effects.sparks(motion.pacman_place(state), palette.PACMAN, 24, 5)
        yield sounds.CLEARED
    else:
        effects.ring(motion.pacman_place(state), theme.BAD, 3)
        yield sounds.CAUGHT


def _eating(before: PacmanState, state: PacmanState, effects: Effects) -> Iterator[Clip]:
    here = motion.pacman_place(state)
    if state.food.dots_eaten > before.food.dots_eaten:
        yield sounds.BITES[state.food.dots_eaten % 2]
    if state.food.fruit_eaten > before.food.fruit_eaten:
        effects.sparks(here, theme.ACCENT)
        effects.words(f"+{FRUIT_POINTS}", here, theme.TEXT)
        yield sounds.FRUIT_EATEN
    if state.stage.calm_tick not in (before.stage.calm_tick, NEVER):
        effects.ring(here, palette.RECOVERING, 10)
        yield sounds.POWER
    if state.stage.ghosts_eaten > before.stage.ghosts_eaten:
        points = GHOST_POINTS[min(state.stage.ghosts_eaten, len(GHOST_POINTS)) - 1]
        effects.sparks(here, palette.RECOVERING, 14, 2)
        effects.words(f"+{points}", here, theme.TEXT)
        yield sounds.GHOST_EATEN


def _timers(before: PacmanState, state: PacmanState, effects: Effects) -> Iterator[Clip]:
    if state.stage.fruit_laid > before.stage.fruit_laid:
        for cell in cells_of(state.food.fruit):
            effects.ring(state.maze.place(cell), theme.ACCENT)
        yield sounds.FRUIT_APPEARS
    if state.stage.halt:
        return
    if before.tick < state.stage.calm_tick - TICKS_PER_S <= state.tick:
        yield sounds.POWER_FADES
    if state.seconds_left <= _COUNTDOWN_S and state.seconds_left < before.seconds_left:
        yield sounds.COUNTDOWN

"""Pac-Man and the ghosts from frame to frame: where they are, which way they look, what they do."""

import math
from collections.abc import Iterator

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, UP
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import Reason
from ticktape.games.pacman.steering import wanted
from ticktape_ui import Box, Colour, Frame, Group, Point
from ticktape_ui.boards.pacman import art, figures, motion, palette
from ticktape_ui.boards.pacman.layout import Scale

_SHOCK_S = 0.3
FOLDED_S = 1.15
"""When he is caught he stands for a moment, then folds away, and by this time is gone."""

DEGREES = (270, 180, 90, 0)
WIDEST_BITE = 0.29
RESTING_BITE = 0.2
_WARNING_TICKS = 2 * TICKS_PER_S
_EASE_S = 0.03


class Actors:
    """Call `advance` each frame, before the rest. When `calm`, nothing sways or blinks."""

    def __init__(self, scale: Scale, *, calm: bool, colour_blind: bool) -> None:
        self._scale, self._calm, self._colour_blind = scale, calm, colour_blind
        self.clock_s = self._halted_s = self._degrees = 0.0
        self.pacman_place: Point = (0, 0)
        self._slip: Point = (0, 0)
        self._gazes: dict[int, Point] = {}
        self._placed: PacmanState | None = None
        self._ghost_places: dict[int, Point] = {}
        self._ease, self._is_new = 1.0, True

    def advance(self, frame: Frame[PacmanState], halted_s: float) -> None:
        """`halted_s` is how long ago play stopped, if it has."""
        state, before = frame.state, frame.before
        snap = before is None or self._is_new
        self._ease = 1.0 if snap else 1 - math.exp(-frame.elapsed_s / _EASE_S)
        self._is_new, self._halted_s = False, halted_s
        self.clock_s += 0 if self._calm else frame.elapsed_s
        slip_x, slip_y = self._slip
        if before is not None and _turned_late(before, state):
            # That moves him across the corner at a stroke, which is eased into a curve.
            old, new = STEPS[before.pacman.heading], STEPS[state.pacman.heading]
            past = motion.pacman_progress(before)
            slip_x, slip_y = slip_x + (old[0] - new[0]) * past, slip_y + (old[1] - new[1]) * past
        self._slip = slip_x, slip_y = slip_x * (1 - self._ease), slip_y * (1 - self._ease)
        places = motion.pacman_place(frame.previous), motion.pacman_place(state)
        x, y = motion.between(*places, frame.blend)
        self.pacman_place = x + slip_x, y + slip_y

    def pacman(self, state: PacmanState) -> Group:
        pacman, halt, scale = state.pacman, state.stage.halt, self._scale
        heading, mouth = pacman.heading, RESTING_BITE
        if halt in (Reason.GHOST, Reason.TIME) and self._halted_s > _SHOCK_S:
            folded = min(1, (self._halted_s - _SHOCK_S) / (FOLDED_S - _SHOCK_S))
            heading, mouth = UP, RESTING_BITE + (1 - RESTING_BITE) * folded
        elif pacman.moving and not halt:
            mouth = WIDEST_BITE * abs(math.sin(math.pi * motion.pacman_progress(state)))
        turn = (DEGREES[heading] - self._degrees + 180) % 360 - 180
        self._degrees += turn * (self._ease if abs(turn) < 135 else 1)  # He turns about at once.
        x, y = self.pacman_place
        opacity = motion.tunnel_opacity(state.maze, (x, y))
        frame, degrees = round(mouth * art.MOUTH_FRAMES), round(self._degrees) % 360
        parts = figures.pacman(scale, frame, opacity)
        ways = wanted(pacman, state.tick)
        if not halt and pacman.moving and ways and ways[0] != heading:
            parts = *parts, figures.arrow(scale, DEGREES[ways[0]] - degrees)
        if not halt and not pacman.moving and pacman.cell == state.maze.start:
            parts = *parts, figures.halo(scale, (self.clock_s / 1.2 + 0.3) % 1)
        return Group(parts, x * scale.cell, y * scale.cell, degrees, sharp=False, key="pacman")

    def ghosts(self, frame: Frame[PacmanState], sight: Box) -> Iterator[Group]:
        state, scale, fade = frame.state, self._scale, 1.0
        if state.stage.halt:
            gone = 1 if state.stage.halt is Reason.CLEARED else 0.7
            fade -= gone * min(1, max(0, self._halted_s - _SHOCK_S) / 0.3)
        blends = frame.previous.stage.level == state.stage.level
        known = self._ghost_places if self._placed is frame.previous else {}
        self._placed, self._ghost_places, maze = state, {}, state.maze
        for index, ghost in enumerate(state.ghosts):
            on_board = ghost.on_board
            if on_board and not sight.holds(*maze.places[ghost.cell]):
                continue
            place = self._ghost_places[index] = motion.ghost_place(state, index)
            if blends:
                was = known.get(index) or motion.ghost_place(frame.previous, index)
                place = motion.between(was, place, frame.blend)
            parts = figures.ghost(
                scale,
                index % 4,
                palette.ghost_colour(index, self._colour_blind) if on_board else None,
                self._fright_colour(state) if ghost.frightened else None,
                self._gaze(state, index, place),
                int((1.8 * self.clock_s + index / 3) % 1 * art.HEM_FRAMES),
                fade * motion.tunnel_opacity(maze, place),
            )
            yield Group(parts, place[0] * scale.cell, place[1] * scale.cell, sharp=False, key=index)

    def _gaze(self, state: PacmanState, index: int, place: Point) -> Point:
        """Where it is going. One that waits watches him. Rounding lets the eyes come to rest."""
        ghost = state.ghosts[index]
        if ghost.heading is None:
            goal = (
                self.pacman_place if ghost.on_board else state.maze.place(state.stage.homes[index])
            )
            length = math.dist(goal, place) or 1
            x, y = (goal[0] - place[0]) / length, (goal[1] - place[1]) / length
        else:
            x, y = STEPS[ghost.heading]
        old_x, old_y = self._gazes.get(index, (x, y))
        if abs(x - old_x) + abs(y - old_y) < 0.05 and ghost.heading is not None:
            self._gazes[index] = x, y
            return x, y
        x, y = old_x + (x - old_x) * self._ease, old_y + (y - old_y) * self._ease
        self._gazes[index] = x, y
        return round(10 * x) / 10, round(10 * y) / 10

    def _fright_colour(self, state: PacmanState) -> Colour:
        ticks_left = state.stage.calm_tick - state.tick
        pale = ticks_left < _WARNING_TICKS and (self._calm or ticks_left // 12 % 2)
        return palette.RECOVERING if pale else palette.FRIGHTENED


def _turned_late(before: PacmanState, state: PacmanState) -> bool:
    was, now = before.pacman, state.pacman
    same_pass = (was.cell, was.centre_tick) == (now.cell, now.centre_tick)
    return same_pass and was.may_turn and was.moving and was.heading != now.heading

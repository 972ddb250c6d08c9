"""Pac-Man and the ghosts from frame to frame: where they are, which way they look, what they do."""

import math

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, UP
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import Mood, Pacman, Reason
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
_UNSEEN_CELLS = 0.001
_KINDS = 4
_HUNTING, _EATEN = Mood.HUNTING, Mood.EATEN  # Looking up an enum's member is slow.


class Actors:
    """Call `advance` each frame, before the rest. When `calm`, nothing sways or blinks."""

    def __init__(self, scale: Scale, *, calm: bool, colour_blind: bool) -> None:
        self._scale, self._calm = scale, calm
        self._colours = [palette.ghost_colour(kind, colour_blind) for kind in range(_KINDS)]
        self.clock_s = self._halted_s = self._degrees = 0.0
        self.pacman_place: Point = (0, 0)
        self._slip: Point | None = None
        self._gazes: dict[int, Point] = {}
        self._ease, self._is_new = 1.0, True

    def advance(self, frame: Frame[PacmanState], halted_s: float) -> None:
        """`halted_s` is how long ago play stopped, if it has."""
        state, before = frame.state, frame.before
        snap = before is None or self._is_new
        self._ease = 1.0 if snap else 1 - math.exp(-frame.elapsed_s / _EASE_S)
        self._is_new, self._halted_s = False, halted_s
        self.clock_s += 0 if self._calm else frame.elapsed_s
        if before is not None and _turned_late(before.pacman, state.pacman):
            # That moves him across the corner at a stroke, which is eased into a curve.
            old, new = STEPS[before.pacman.heading], STEPS[state.pacman.heading]
            (x, y), past = self._slip or (0, 0), motion.pacman_progress(before)
            self._slip = x + (old[0] - new[0]) * past, y + (old[1] - new[1]) * past
        was, now = motion.pacman_place(frame.previous), motion.pacman_place(state)
        self.pacman_place = x, y = motion.between(was, now, frame.blend)
        if self._slip:
            slip_x, slip_y = self._slip[0] * (1 - self._ease), self._slip[1] * (1 - self._ease)
            self._slip = (slip_x, slip_y) if abs(slip_x) + abs(slip_y) > _UNSEEN_CELLS else None
            self.pacman_place = x + slip_x, y + slip_y

    def pacman(self, state: PacmanState) -> Group:
        pacman, halt, maze, scale = state.pacman, state.stage.halt, state.stage.maze, self._scale
        heading, mouth, moving = pacman.heading, RESTING_BITE, pacman.moving
        if halt and halt is not Reason.CLEARED and self._halted_s > _SHOCK_S:
            folded = min(1, (self._halted_s - _SHOCK_S) / (FOLDED_S - _SHOCK_S))
            heading, mouth = UP, RESTING_BITE + (1 - RESTING_BITE) * folded
        elif moving and not halt:
            mouth = WIDEST_BITE * abs(math.sin(math.pi * motion.pacman_progress(state)))
        turn = (DEGREES[heading] - self._degrees + 180) % 360 - 180
        self._degrees += turn * (self._ease if abs(turn) < 135 else 1)  # He turns about at once.
        x, y = place = self.pacman_place
        frame, degrees = round(mouth * art.MOUTH_FRAMES), round(self._degrees) % 360
        parts = figures.pacman(scale, frame, motion.tunnel_opacity(maze, place))
        if not halt and moving and (pacman.held or pacman.wish is not None):
            ways = wanted(pacman, state.tick)
            if ways and ways[0] != heading:
                parts = *parts, figures.arrow(scale, DEGREES[ways[0]] - degrees)
        elif not halt and not moving and pacman.cell == maze.start:
            parts = *parts, figures.halo(scale, (self.clock_s / 1.2 + 0.3) % 1)
        return figures.placed(parts, x * scale.cell, y * scale.cell, degrees, "pacman")

    def ghosts(self, frame: Frame[PacmanState], sight: Box | None) -> list[Group]:
        """Those in `sight`, or else all."""
        state, scale, fade = frame.state, self._scale, 1.0
        if state.stage.halt:
            gone = 1 if state.stage.halt is Reason.CLEARED else 0.7
            fade -= gone * min(1, max(0, self._halted_s - _SHOCK_S) / 0.3)
        ticks_ago = 1 - frame.blend if frame.previous.tick < state.tick else 0
        maze, cell, sway, drawn = state.stage.maze, scale.cell, 1.8 * self.clock_s, []
        for index, ghost in enumerate(state.ghosts):
            mood, heading, kind = ghost.mood, ghost.heading, index % _KINDS
            if sight and mood is not _EATEN and not sight.holds(*maze.places[ghost.cell]):
                continue
            x, y = place = motion.ghost_place(state, index, ticks_ago)
            gaze = self._gazes.get(index)
            if heading is None or gaze is not STEPS[heading]:
                gaze = self._gaze(state, index, place)
            parts = figures.ghost(
                scale,
                kind,
                None if mood is _EATEN else self._colours[kind],
                None if mood is _HUNTING or mood is _EATEN else self._fright_colour(state),
                gaze,
                int((sway + index / 3) % 1 * art.HEM_FRAMES),
                fade * motion.tunnel_opacity(maze, place),
            )
            drawn.append(figures.placed(parts, x * cell, y * cell, 0, index))
        return drawn

    def _gaze(self, state: PacmanState, index: int, place: Point) -> Point:
        """Where it is going. One that waits watches him. Rounding lets the eyes come to rest."""
        ghost = state.ghosts[index]
        aim: Point
        if ghost.heading is None:
            goal = (
                self.pacman_place if ghost.on_board else state.maze.place(state.stage.homes[index])
            )
            length = math.dist(goal, place) or 1
            aim = (goal[0] - place[0]) / length, (goal[1] - place[1]) / length
        else:
            aim = STEPS[ghost.heading]
        (x, y), (old_x, old_y) = aim, self._gazes.get(index, aim)
        if abs(x - old_x) + abs(y - old_y) < 0.05 and ghost.heading is not None:
            self._gazes[index] = aim
            return aim
        x, y = old_x + (x - old_x) * self._ease, old_y + (y - old_y) * self._ease
        self._gazes[index] = x, y
        return round(10 * x) / 10, round(10 * y) / 10

    def _fright_colour(self, state: PacmanState) -> Colour:
        ticks_left = state.stage.calm_tick - state.tick
        pale = ticks_left < _WARNING_TICKS and (self._calm or ticks_left // 12 % 2)
        return palette.RECOVERING if pale else palette.FRIGHTENED


def _turned_late(was: Pacman, now: Pacman) -> bool:
    turned = was.heading != now.heading and was.may_turn and was.moving
    return turned and (was.cell, was.centre_tick) == (now.cell, now.centre_tick)

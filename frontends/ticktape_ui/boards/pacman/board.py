"""One maze at one size, with everything in it. The view makes a new one when either changes."""

import math
from itertools import zip_longest

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Translate

from ticktape.games.pacman import PacmanState
from ticktape.games.pacman.grid import STEPS, UP, cells_of
from ticktape.games.pacman.placing import FRUIT_COUNT
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import Reason
from ticktape.play.preferences import Preferences
from ticktape_ui.boards.pacman import motion, palette
from ticktape_ui.boards.pacman.actors import FruitFigure, GhostFigure, PacmanFigure
from ticktape_ui.boards.pacman.effects import Effects
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.boards.pacman.scenery import Scenery
from ticktape_ui.boards.pacman.sprites import Point
from ticktape_ui.theme import Colour
from ticktape_kivy.view import Frame

_SHOCK_S = 0.3
FOLDED_S = 1.15
"""When he is caught he stands for a moment, then folds away, and by this time is gone."""

_WIDEST_BITE = 0.29
_RESTING_BITE = 0.2
_WARNING_TICKS = 2 * TICKS_PER_S
_EASE_S = 0.03


class Board:
    def __init__(
        self, canvas: Canvas, state: PacmanState, layout: Layout, preferences: Preferences
    ) -> None:
        self._layout, self._calm = layout, preferences.reduced_motion
        self._clock_s = 0.0
        self._slip: Point = (0, 0)
        self._is_new = True
        with canvas:
            PushMatrix()
            self._origin = Translate()
        walls = palette.wall_colour(state.maze.rows, state.stage.level)
        self._scenery = Scenery(canvas, state.maze, layout, walls)
        with canvas:
            self._fruit = [FruitFigure(layout) for _ in range(FRUIT_COUNT)]
            self.ghosts = [
                GhostFigure(
                    layout, index % 4, palette.ghost_colour(index, preferences.colour_blind)
                )
                for index in range(len(state.ghosts))
            ]
            self.pacman = PacmanFigure(layout)
        self.effects = Effects(canvas, layout, calm=self._calm)
        canvas.add(PopMatrix())

    def show(self, frame: Frame[PacmanState], halted_s: float) -> None:
        """`halted_s` is how long ago play stopped, if it has."""
        snap = frame.before is None or self._is_new
        ease = 1.0 if snap else 1 - math.exp(-frame.elapsed_s / _EASE_S)
        self._is_new = False
        self._clock_s += 0 if self._calm else frame.elapsed_s
        place = self._pacman_place(frame, ease)
        self._origin.xy = origin = self._layout.origin(place)
        self._show_food(frame.state, halted_s)
        self._scenery.show_rows(self._layout.rows_in_sight(origin[1]))
        self._show_pacman(frame.state, place, halted_s, ease)
        for index in range(len(self.ghosts)):
            self._show_ghost(frame, index, place, halted_s, ease)
        if snap:
            self.effects.clear()
        self.effects.advance(frame.elapsed_s)

    def _pacman_place(self, frame: Frame[PacmanState], ease: float) -> Point:
        """A late turn moves him across the corner at a stroke, which is eased into a curve."""
        state, before = frame.state, frame.before
        slip_x, slip_y = self._slip
        if before is not None and _turned_late(before, state):
            old, new = STEPS[before.pacman.heading], STEPS[state.pacman.heading]
            past = motion.pacman_progress(before)
            slip_x, slip_y = slip_x + (old[0] - new[0]) * past, slip_y + (old[1] - new[1]) * past
        self._slip = slip_x, slip_y = slip_x * (1 - ease), slip_y * (1 - ease)
        places = motion.pacman_place(frame.previous), motion.pacman_place(state)
        x, y = motion.between(*places, frame.blend)
        return x + slip_x, y + slip_y

    def _show_food(self, state: PacmanState, halted_s: float) -> None:
        """What a ghost has lifted is drawn all the same, so that it glides over it."""
        food = state.food
        fruit = food.fruit | food.covered_fruit
        dots = (food.dots | food.covered_dots) & ~fruit
        self._scenery.show_food(dots & ~state.pellets, dots & state.pellets)
        flash = 0.0
        if state.stage.halt is Reason.CLEARED and halted_s < 1.5 and not self._calm:
            flash = math.sin(math.tau * halted_s) ** 2
        self._scenery.light(flash, 0.5 + 0.5 * math.cos(7 * self._clock_s))
        for figure, cell in zip_longest(self._fruit, cells_of(fruit)):
            if cell is None:
                figure.hide()
            elif figure is not None:
                figure.show(state.maze.place(cell), cell, 9 * math.sin(4 * self._clock_s))

    def _show_pacman(self, state: PacmanState, place: Point, halted_s: float, ease: float) -> None:
        pacman, halt = state.pacman, state.stage.halt
        heading, mouth = pacman.heading, _RESTING_BITE
        if halt in (Reason.GHOST, Reason.TIME) and halted_s > _SHOCK_S:
            folded = min(1, (halted_s - _SHOCK_S) / (FOLDED_S - _SHOCK_S))
            heading, mouth = UP, _RESTING_BITE + (1 - _RESTING_BITE) * folded
        elif pacman.moving and not halt:
            mouth = _WIDEST_BITE * abs(math.sin(math.pi * motion.pacman_progress(state)))
        self.pacman.show(place, mouth, motion.tunnel_opacity(state.maze, place))
        self.pacman.face(heading, ease)
        waits_to_turn = pacman.wish != heading and state.tick < pacman.wish_until_tick
        self.pacman.point(pacman.wish if waits_to_turn and pacman.moving and not halt else None)
        unmoved = not pacman.moving and pacman.cell == state.maze.start and not halt
        self.pacman.beckon((self._clock_s / 1.2 + 0.3) % 1 if unmoved else None)

    def _show_ghost(
        self, frame: Frame[PacmanState], index: int, prey: Point, halted_s: float, ease: float
    ) -> None:
        state, figure = frame.state, self.ghosts[index]
        ghost = state.ghosts[index]
        place = motion.ghost_place(state, index)
        if frame.previous.stage.level == state.stage.level:
            place = motion.between(motion.ghost_place(frame.previous, index), place, frame.blend)
        figure.show(place, 1.8 * self._clock_s + index / 3)
        opacity = motion.tunnel_opacity(state.maze, place)
        if state.stage.halt:
            gone = 1 if state.stage.halt is Reason.CLEARED else 0.7
            opacity *= 1 - gone * min(1, max(0, halted_s - _SHOCK_S) / 0.3)
        fright = self._fright_colour(state) if ghost.frightened else None
        figure.dress(opacity, body=ghost.on_board, fright=fright)
        if ghost.heading is not None:
            figure.look(STEPS[ghost.heading], ease)
        else:
            goal = prey if ghost.on_board else state.maze.place(state.stage.homes[index])
            figure.look((goal[0] - place[0], goal[1] - place[1]), ease)

    def _fright_colour(self, state: PacmanState) -> Colour:
        ticks_left = state.stage.calm_tick - state.tick
        pale = ticks_left < _WARNING_TICKS and (self._calm or ticks_left // 12 % 2)
        return palette.RECOVERING if pale else palette.FRIGHTENED


def _turned_late(before: PacmanState, state: PacmanState) -> bool:
    was, now = before.pacman, state.pacman
    same_pass = (was.cell, was.centre_tick) == (now.cell, now.centre_tick)
    return same_pass and was.may_turn and was.moving and was.heading != now.heading

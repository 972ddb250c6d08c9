"""The state of a game of Pac-Man.

An actor is always in exactly one cell, and passes into the next when it crosses the line between
them. Its timers are tick stamps, so most ticks change nothing, and a view can work out where it is
at any instant. The parts that change several times a second are named tuples, the cheapest frozen
records to build.
"""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

import attrs

from ticktape.engine import GameState, Rng
from ticktape.engine.copying import unfrozen
from ticktape.games.pacman.grid import Bitboard, Cell, Direction
from ticktape.games.pacman.maze import Maze
from ticktape.games.pacman.settings import TICKS_PER_S, Rules1Settings

NEVER = 2**30 - 1
"""The tick stamp of a timer that is not running."""

record = tuple.__new__
"""`record(Ghost, (...))` takes every field, and half the time of `Ghost(...)`."""

Keys: TypeAlias = tuple[Direction, ...]

DOT_POINTS = 10
PELLET_POINTS = 50
FRUIT_POINTS = 100
GHOST_POINTS = (200, 400, 800, 1600)


class Reason(StrEnum):
    GHOST = "ghost"
    TIME = "time"
    CLEARED = "cleared"


class Mood(StrEnum):
    HUNTING = "hunting"
    STARTLED = "startled"  # Frightened, and yet to turn round.
    FLEEING = "fleeing"
    EATEN = "eaten"  # Off the board, until it is reborn at home.


# Looked up once: that is slow on an enum, and ghosts are asked about at each of their steps.
_EATEN, _FRIGHTENED = Mood.EATEN, (Mood.STARTLED, Mood.FLEEING)


class Pacman(NamedTuple):
    cell: Cell
    heading: Direction
    centre_tick: int
    """When he was, or will be, in the middle of `cell`."""
    due_tick: int = NEVER
    """When he reaches that middle or, once past it, the next cell."""
    may_turn: bool = True
    """True from the middle of a cell until he leaves it or reverses."""
    wish: Direction | None = None
    """A turn that was asked for and is not yet taken."""
    wish_until_tick: int = NEVER
    held: Keys = ()
    """The keys that are down, the latest last. Under rules 1 there are never any."""

    @property
    def moving(self) -> bool:
        return self.due_tick != NEVER


class Ghost(NamedTuple):
    """It crosses `cell` in `cell_ticks`: in along `entry`, and out along `heading` to `goal`."""

    cell: Cell
    goal: Cell
    """Reserved, so that no other ghost makes for it. A ghost that waits has its own cell here."""
    entry: Direction | None
    heading: Direction | None
    due_tick: int
    cell_ticks: int
    mood: Mood = Mood.HUNTING

    @property
    def on_board(self) -> bool:
        return self.mood is not _EATEN

    @property
    def frightened(self) -> bool:
        return self.mood in _FRIGHTENED


class Food(NamedTuple):
    dots: Bitboard
    fruit: Bitboard = 0
    covered_dots: Bitboard = 0
    """Under a fruit or lifted by a ghost, and so not among `dots`."""
    covered_fruit: Bitboard = 0
    dots_eaten: int = 0
    fruit_eaten: int = 0

    @property
    def left(self) -> Bitboard:
        return self.dots | self.fruit | self.covered_dots | self.covered_fruit


@attrs.frozen(kw_only=True)
class Stage:
    """The facts that seldom change: the level, the lives and the long timers."""

    settings: Rules1Settings
    maze: Maze
    level: int
    lives: int
    homes: tuple[Cell, ...]
    cell_ticks: int
    ghost_cell_ticks: int
    reachable: Bitboard
    """Where he can get to, round any ghosts that never move."""
    dots_laid: int
    fruit_laid: int = 0
    bonus: int = 0
    """The part of the score that this level's dots and fruit do not account for."""
    ghosts_eaten: int = 0
    """Since the last power pellet."""
    began_tick: int = 0
    """When the actors last took their places. The ghosts' waves count from here."""
    deadline_tick: int = NEVER
    fruit_tick: int = NEVER
    calm_tick: int = NEVER
    """When the ghosts' fright wears off."""
    halt: Reason | None = None
    """Why play has stopped: for good, or in arcade mode until the next life or level."""
    halt_tick: int = NEVER
    alarm_tick: int = attrs.field(init=False, eq=False, repr=False)

    @alarm_tick.default
    def _first_timer(self) -> int:
        return min(self.deadline_tick, self.fruit_tick, self.calm_tick)

    def scattering(self, tick: int) -> bool:
        scatter_s, chase_s = self.settings.scatter_s, self.settings.chase_s
        return (tick - self.began_tick) // TICKS_PER_S % (scatter_s + chase_s) < scatter_s


@attrs.frozen(kw_only=True)
class PacmanState(GameState):
    stage: Stage
    pacman: Pacman
    ghosts: tuple[Ghost, ...]
    food: Food
    rng: Rng

    @property
    def maze(self) -> Maze:
        return self.stage.maze

    @property
    def reason(self) -> Reason | None:
        return self.stage.halt if self.finished else None

    @property
    def pellets(self) -> Bitboard:
        """The cells whose dots are power pellets."""
        return self.stage.maze.pellets if self.stage.settings.arcade else 0

    @property
    def dots_left(self) -> int:
        """Covered ones too."""
        return self.stage.dots_laid - self.food.dots_eaten

    @property
    def seconds_left(self) -> int:
        """Rounded up, as a countdown shows it."""
        ticks = self.stage.deadline_tick - min(self.tick, self.stage.halt_tick)
        return -(-ticks // TICKS_PER_S)

    def moved(
        self, pacman: Pacman, ghosts: tuple[Ghost, ...], food: Food, points: int = 0
    ) -> "PacmanState":
        """`attrs.evolve` for a game in play, at a fifth of the cost."""
        new = _Unfrozen()
        new.tick, new.status, new.notice = self.tick, self.status, None
        new.score, new.stage, new.rng = self.score + points, self.stage, self.rng
        new.pacman, new.ghosts, new.food = pacman, ghosts, food
        new.__class__ = PacmanState
        return new  # type: ignore[no-any-return]


_Unfrozen = unfrozen(PacmanState)

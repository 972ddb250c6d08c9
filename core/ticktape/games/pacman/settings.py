"""What a player may choose. A recorded game's header holds all of it."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

import attrs

from ticktape.engine import Between, DataError, OneOf, from_json
from ticktape.engine.schema import FromLines
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.games.pacman.maze import MAX_GHOSTS, read_maze, tidied
from ticktape.games.pacman.maze_file import rows_in_file

TICKS_PER_S = 60
FEWEST_CELL_TICKS = 4
GENERATED = "generated"
MAZE_NAMES = (*BUILT_IN, GENERATED)

_DAY_S = 86_400

_Ghosts: TypeAlias = Annotated[int, Between(0, MAX_GHOSTS), "how many, if the maze places none"]
_TimeLimit: TypeAlias = Annotated[int, Between(1, _DAY_S), "seconds to clear the maze"]
_FruitAfter: TypeAlias = Annotated[int, Between(0, _DAY_S), "seconds until the fruit appears"]
_GhostTicks: TypeAlias = Annotated[
    int, Between(FEWEST_CELL_TICKS, 60), "a ghost's ticks for a cell"
]
_Scatter: TypeAlias = Annotated[int, Between(0, 600), "seconds of each wave that ghosts scatter"]


def _maze_rows(maze: str | tuple[str, ...]) -> str | tuple[str, ...]:
    """Turn a name into its rows, so that a recorded log holds its maze."""
    if isinstance(maze, str) and "\n" not in maze:
        name = _maze_name(maze)
        return BUILT_IN.get(name, name)
    rows = tidied(maze.splitlines() if isinstance(maze, str) else maze)
    read_maze(rows)
    return rows


def _maze_name(text: str) -> str:
    try:
        return from_json(text, Annotated[str, OneOf(MAZE_NAMES, "maze")])  # type: ignore[arg-type]
    except DataError as error:
        raise DataError(f"{error} (for a maze of your own, use --set maze=@FILE)") from None


@attrs.frozen(kw_only=True)
class Rules1Settings:
    mode: Annotated[Literal["chase", "still", "arcade"], "how the ghosts behave"] = "chase"
    maze: Annotated[
        str | tuple[str, ...],
        f"{', '.join(MAZE_NAMES)}, or a list of rows",
        FromLines(rows_in_file),
    ] = attrs.field(converter=_maze_rows)
    ghosts: _Ghosts = attrs.field()
    time_limit_s: _TimeLimit = 180
    fruit_after_s: _FruitAfter = attrs.field()
    cell_ticks: Annotated[int, Between(FEWEST_CELL_TICKS, 60), "Pac-Man's ticks for a cell"] = 8
    ghost_cell_ticks: _GhostTicks = 10
    scatter_s: _Scatter = 7
    chase_s: Annotated[int, Between(1, 600), "seconds of each wave that ghosts hunt"] = 15
    lives: Annotated[int, Between(1, 9), "lives in arcade mode"] = 3

    @maze.default
    def _default_maze(self) -> str:
        return GENERATED if self.arcade else MAZE_NAMES[0]

    @ghosts.default
    def _default_ghosts(self) -> int:
        return 4 if self.arcade else 3

    @fruit_after_s.default
    def _default_fruit_after_s(self) -> int:
        """Early enough that a short game can still be won."""
        return min(30, (self.time_limit_s + 1) // 2)

    @property
    def arcade(self) -> bool:
        return self.mode == "arcade"


def _by_difficulty(
    easy: int, normal: int, hard: int, more_in_arcade: int = 0
) -> Callable[..., int]:
    def default(settings: "Settings") -> int:
        usual = {"easy": easy, "normal": normal, "hard": hard}[settings.difficulty]
        return usual + more_in_arcade * settings.arcade

    return default


@attrs.frozen(kw_only=True)
class Settings(Rules1Settings):
    difficulty: Annotated[
        Literal["easy", "normal", "hard"], "chooses the defaults of the settings below"
    ] = "normal"
    ghosts: _Ghosts = attrs.Factory(_by_difficulty(2, 3, 4, more_in_arcade=1), True)
    ghost_cell_ticks: _GhostTicks = attrs.Factory(_by_difficulty(12, 10, 9), True)
    scatter_s: _Scatter = attrs.Factory(_by_difficulty(9, 7, 4), True)
    time_limit_s: _TimeLimit = attrs.Factory(_by_difficulty(300, 180, 120), True)
    fruit_after_s: _FruitAfter = attrs.Factory(Rules1Settings._default_fruit_after_s, True)

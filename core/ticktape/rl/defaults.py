"""What any game offers a learner: its keys as the actions, and its picture as the observation."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ticktape.engine import AnyGame, Event, GameState, KeyDown
from ticktape.engine.learning import Actions

LAST_CODE_POINT = 0x10FFFF

_SCREEN = 24, 80


def key_actions(game: AnyGame) -> Actions[Any]:
    names = ("wait", *(key.action for key in game.keys))
    return Actions(names, partial(_press, names))


def _press(names: tuple[str, ...], view: GameState, seat: int, action: int) -> Sequence[Event]:
    return (KeyDown(names[action]),) if action else ()


def screen_for(picture: str) -> tuple[int, int]:
    """Rows and columns, with room for a game's first picture to grow."""
    lines = picture.splitlines() or [""]
    return max(_SCREEN[0], 2 * len(lines)), max(_SCREEN[1], 2 * max(map(len, lines)))


def code_points(
    game: AnyGame, screen: tuple[int, int], view: GameState, seat: int
) -> NDArray[np.int32]:
    """The picture as on a terminal: what does not fit is cut off, and the rest is 0."""
    rows, columns = screen
    lines = game.picture(view).splitlines()[:rows]
    lines += [""] * (rows - len(lines))
    return np.array(lines, f"U{columns}").view(np.int32).reshape(screen)

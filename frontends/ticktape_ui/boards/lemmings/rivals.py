"""The others in a race: flocks of translucent lemmings, each under its player's name."""

from collections.abc import Callable, Iterator, Sequence
from math import dist

import numpy as np

from ticktape.games.lemmings.flock import Flock
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import Box, Group, Node, Point, Rival, Text, theme
from ticktape_ui.boards.lemmings import animals
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.shapes import Vector

_MOST_OF_A_FLOCK, _MOST_IN_ALL = 72, 216
_BEHIND, _AHEAD = 25 * METRE, 70 * METRE
_TAG = Box.around((0, 0), 200, 26)
_PLATE = theme.faded(theme.GROUND, 0.55)
_CLEAR_OF_CAPTIONS = 150


def pose(poses: Poses, rivals: Sequence[Rival[State]]) -> None:
    """Only some of a large flock, with no gait and no shadows."""
    near = [rival for rival in rivals if _is_in_sight(rival.state, poses.state)]
    for rival in near:
        state, fraction = _moment(rival)
        flock = Flock.unpack(state.flock)
        some = slice(min(_MOST_OF_A_FLOCK, _MOST_IN_ALL // len(near)))
        velocity = np.array((*flock.velocity, flock.vz))[:, some]
        place = (np.array((*flock.place, flock.z))[:, some] + velocity * fraction).T / METRE
        poses.ghosts(
            animals.plain_lemming(), place, 1.1, yaw=np.arctan2(velocity[0], velocity[1] + 6)
        )


def name_tags(
    rivals: Sequence[Rival[State]],
    own: State,
    area: Box,
    point_of: Callable[[Vector], Point | None],
    flock: Box,
) -> Iterator[Node]:
    """Over each flock, or else at the edge that it is beyond, with how far. None covers `flock`."""
    beyond = {True: 0, False: 0}
    for number, rival in enumerate(rivals):
        if dist(rival.state.heart, own.heart) < METRE:  # The name would seem the player's own.
            continue
        at = point_of(_over_flock(rival)) if _is_in_sight(rival.state, own) else None
        if at and area.inset(_TAG.height).holds(*at):
            if flock.inset(-_TAG.height).holds(*at):
                at = at[0], flock.y - _TAG.height / 2
            tag = Text(rival.name, _TAG, theme.SMALL, bold=True, plate=_PLATE)
        elif rival.state.finished:
            continue
        else:
            is_ahead = rival.state.heart[1] > own.heart[1]
            inset = _CLEAR_OF_CAPTIONS + beyond[is_ahead] * (_TAG.height + 2)
            beyond[is_ahead] += 1
            at = area.right - _TAG.width / 2, inset if is_ahead else area.bottom - inset
            words, icon = f"{rival.name}: {rival.gap}", "up" if is_ahead else "down"
            tag = Text(words, _TAG, theme.SMALL, bold=True, icon=icon, plate=_PLATE)
        yield Group((tag,), *at, key=("rival", number))


def _is_in_sight(rival: State, own: State) -> bool:
    """Beyond the player's own track there is no ground yet for it to run on."""
    furthest = min(own.heart[1] + _AHEAD, own.track[-1].end_y)
    return rival.alive > 0 and own.heart[1] - _BEHIND < rival.heart[1] < furthest


def _moment(rival: Rival[State]) -> tuple[State, float]:
    is_between = rival.blend < 1 and rival.previous.tick + 1 == rival.state.tick
    return (rival.previous, rival.blend) if is_between else (rival.state, 0.0)


def _over_flock(rival: Rival[State]) -> Vector:
    was, now = np.array(rival.previous.heart), np.array(rival.state.heart)
    x, y, z = ((was + (now - was) * rival.blend) / METRE).tolist()
    return x, y, z + 2.2

"""Boards that are only looked at: a game's demo, and a replay's thumbnail."""

import time
from contextlib import suppress
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from ticktape.engine import AnyGame
from ticktape.play.background import Steps
from ticktape.play.launch import Launch
from ticktape.play.playback import Playback
from ticktape.play.preferences import Preferences
from ticktape.play.simulate import bot_steps
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.replay.timeline import Timeline
from ticktape_ui.board import Board
from ticktape_ui.host import Host, Role
from ticktape_ui.presenters import PresenterClass

_STAND_IN_S = 20
_STAND_IN_WORK_S = 0.1
_LIVELY_SHARE = 0.35
_HEAD_START_S = 0.06
_THUMBNAIL_SHARE = 0.7
_THUMBNAIL_STEPS = 20
_STEP_S = 0.01


def demo_of(game: AnyGame, file: Traversable | None) -> Log:
    """A game that brings no demo gets as much of its bot's play as is quick and free of faults."""
    if file is not None:
        return Log.parse(file.read_bytes(), f"{game.title} demo")
    header, runs = Launch(game, seed=1).header(), []
    deadline = time.perf_counter() + _STAND_IN_WORK_S
    with suppress(Exception):
        for event, _ in bot_steps(header, game.bot(), _STAND_IN_S):
            runs.append(Run(event))
            if time.perf_counter() > deadline:
                break
    return Log(header, runs)


@cache
def _demo_timeline(game: AnyGame, file: Traversable | None) -> Timeline:
    return Timeline(demo_of(game, file))


class Demo:
    """Plays the demo over and over, or stands still at the share `at` of it."""

    def __init__(
        self, game: AnyGame, kind: PresenterClass, preferences: Preferences, at: float | None = None
    ) -> None:
        timeline = _demo_timeline(game, kind.demo)  # type: ignore[arg-type]  # Paths hash.
        self._looping = at is None and not preferences.reduced_motion
        position = round(timeline.length * (_LIVELY_SHARE if at is None else at))
        if at is None:
            timeline.index(_HEAD_START_S, until=position)
            position = min(position, timeline.indexed)
        self._playback = Playback(timeline, position)
        host = Host(timeline.log.header, Role.PICTURE, preferences)
        self.board = Board(kind, host, self._playback.state)

    def frame(self, elapsed_s: float) -> None:
        if self._looping and not self._playback.playing:
            self._playback.toggle()
        self._playback.advance(elapsed_s)
        self.board.follow(self._playback, elapsed_s)


def thumbnail_of(
    path: Path, kind: PresenterClass, preferences: Preferences, cache: SeekCache | None = None
) -> Steps[Board]:
    """Late in the game, or as far as a moment's folding gets."""
    timeline = Timeline(Log.load(path), cache)
    position = round(timeline.length * _THUMBNAIL_SHARE)
    for _ in range(_THUMBNAIL_STEPS):
        yield None
        timeline.index(_STEP_S, until=position)
    host = Host(timeline.log.header, Role.PICTURE, preferences)
    return Board(kind, host, timeline.state_at(min(position, timeline.indexed)))

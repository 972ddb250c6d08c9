"""Plays a replay on a clock of its own, and draws each frame off screen."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs

from ticktape.play.playback import Playback
from ticktape.play.preferences import Preferences
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_kivy.export.formats import Format, Size
from ticktape_ui import Host, Role
from ticktape_ui.board import Board
from ticktape_ui.presenters import presenter_or_plain

_DESIGN_SIZE = 1024, 768
_SMALLEST_SCALE = 0.6
_LAST_FRAME_S = 1.0
_SETTLING_FRAMES = 3


class ExportError(Exception):
    """The game or its view raised."""


@attrs.frozen
class Take:
    start: int
    stop: int
    speed: float
    size: Size
    frames_per_s: int


def film(log: Log, take: Take, kind: Format, out: Path, progress: Callable[[float], None]) -> int:
    """Write `out`, whole or not at all, and return the number of frames."""
    _open_hidden_window(take.size)
    count = 0

    def counted() -> Iterator[bytes]:
        nonlocal count
        for frame in _frames(log, take, progress):
            count += 1
            yield frame

    out.parent.mkdir(parents=True, exist_ok=True)
    draft = out.with_name(f".{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            kind.write(file, counted(), take.size, take.frames_per_s)
        draft.replace(out)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _open_hidden_window(size: Size) -> None:
    """The window is only there for its GL context. Its density scales the picture to `size`."""
    scale = min(max(size) / max(_DESIGN_SIZE), min(size) / min(_DESIGN_SIZE))
    os.environ["KIVY_METRICS_DENSITY"] = str(max(scale, _SMALLEST_SCALE))
    os.environ["KCFG_GRAPHICS_WINDOW_STATE"] = "hidden"
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    from ticktape_kivy.window import open_window

    open_window()


def _frames(log: Log, take: Take, progress: Callable[[float], None]) -> Iterator[bytes]:
    from kivy.clock import Clock
    from kivy.lang import Builder

    from ticktape_kivy.drawing.snapshot import Snapshot
    from ticktape_kivy.export.layout import ExportLayout
    from ticktape_kivy.view import find_presenter

    timeline = Timeline(Log(log.header, log.entries_until(take.stop)))
    timeline.index(until=take.start)
    playback = Playback(timeline, take.start)
    playback.speed = take.speed
    step_s = 1 / take.frames_per_s
    host = Host(log.header, Role.WATCH, Preferences(quality_3d="medium"))
    kind = presenter_or_plain(host.game, find_presenter)
    board = Board(kind, host, playback.state, _raise_for_the_view)
    layout = ExportLayout(board, take.size)
    snapshot = Snapshot.of_widget(layout)

    def step() -> None:
        playback.advance(step_s, patient=True)
        if timeline.breakdown:
            position, error = timeline.breakdown.position, timeline.breakdown.error
            cause = f"{type(error).__name__} at position {position}: {error}"
            raise ExportError(f"the game raised {cause}") from error
        board.follow(playback, step_s * take.speed)
        layout.refresh()
        Clock.tick_draw()
        Builder.sync()

    for _ in range(_SETTLING_FRAMES):
        step()
    yield snapshot.pixels()
    playback.playing = True
    while playback.playing:
        step()
        progress((playback.position - take.start) / max(1, take.stop - take.start))
        yield snapshot.pixels()
    for _ in range(round(_LAST_FRAME_S * take.frames_per_s) if playback.state.finished else 0):
        step()
        yield snapshot.pixels()


def _raise_for_the_view(error: Exception) -> None:
    trace = "".join(traceback.format_exception(error)).rstrip()
    raise ExportError(f"the view raised {type(error).__name__}: {error}\n{trace}") from error

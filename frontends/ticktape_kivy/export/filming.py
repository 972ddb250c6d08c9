"""Draws each frame of a take off screen, and writes them to a file."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from ticktape_kivy.export.formats import Format, Size
from ticktape_ui.film_frame import density_for
from ticktape_ui.reel import Reel, Take


def film(take: Take, kind: Format, out: Path, progress: Callable[[float], None]) -> int:
    """Write `out`, whole or not at all, and return the number of frames. Raises FilmError."""
    _open_hidden_window(kind.size)
    count = 0

    def counted() -> Iterator[bytes]:
        nonlocal count
        for frame in _frames(take, kind, progress):
            count += 1
            yield frame

    out.parent.mkdir(parents=True, exist_ok=True)
    draft = out.with_name(f".{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            kind.write(file, counted(), kind.size, kind.frames_per_s)
        draft.replace(out)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _open_hidden_window(size: Size) -> None:
    """The window is only there for its GL context. Its density scales the picture to `size`."""
    os.environ["KIVY_METRICS_DENSITY"] = str(density_for(size))
    os.environ["KCFG_GRAPHICS_WINDOW_STATE"] = "hidden"
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    from ticktape_kivy.window import open_window

    open_window()


def _frames(take: Take, kind: Format, progress: Callable[[float], None]) -> Iterator[bytes]:
    from kivy.clock import Clock
    from kivy.lang import Builder

    from ticktape_kivy.drawing.snapshot import Snapshot
    from ticktape_kivy.export.layout import SETTLING_FRAMES, ExportLayout
    from ticktape_kivy.view import find_presenter

    def draw() -> None:
        layout.refresh()
        Clock.tick_draw()
        Builder.sync()

    reel = Reel(take, kind.frames_per_s, find_presenter)
    for _ in reel.wind():
        pass
    layout = ExportLayout(reel.board, kind.size)
    snapshot = Snapshot.of_widget(layout)
    for _ in range(SETTLING_FRAMES - 1):
        draw()
    for share in reel.frames():
        draw()
        progress(share)
        yield snapshot.pixels()

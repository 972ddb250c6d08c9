"""The picture of each row in sight, made one at a time and kept on disk."""

import hashlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from kivy.core.image import Image
from kivy.graphics.texture import Texture

from ticktape.play.background import Background
from ticktape.replay.files import write_atomically
from ticktape_kivy.drawing.snapshot import Snapshot
from ticktape_kivy.drawing.textures import texture_of
from ticktape_kivy.export.formats import write_png
from ticktape_kivy.parts.rows import RowWidget
from ticktape_kivy.widgets.scenes import BoardWidget
from ticktape_ui import theme
from ticktape_ui.pages.parts import Thumbnail

SIZE = 224, 168
_KEPT_TEXTURES = 200


class Thumbnails:
    def __init__(self, folder: Path, background: Background) -> None:
        self._folder, self._background = folder, background
        self._textures: dict[str, Texture | None] = {}
        self._making: Iterator[None] = iter(())

    def fill(self, rows: Sequence[RowWidget], *, work: bool) -> None:
        """Give each row its picture. With `work`, go on with the first that is missing."""
        wanted = [(row, row.row.thumbnail) for row in rows if row.row.thumbnail]
        if work and next(self._making, True):
            missing = (one for _, one in wanted if one.key not in self._textures)
            if thumbnail := next(missing, None):
                if len(self._textures) >= _KEPT_TEXTURES:
                    del self._textures[next(iter(self._textures))]
                self._textures[thumbnail.key] = None
                self._making = self._make(thumbnail)
                next(self._making, None)
        for row, thumbnail in wanted:
            row.show_picture(self._textures.get(thumbnail.key))

    def _make(self, thumbnail: Thumbnail) -> Iterator[None]:
        file = self._folder / f"{hashlib.sha256(thumbnail.key.encode()).hexdigest()[:24]}.png"
        # A replay that cannot be drawn is listed without a picture; opening it says why.
        with suppress(Exception):
            if file.exists():
                self._textures[thumbnail.key] = Image(str(file), nocache=True).texture
                return
        with suppress(Exception):
            pixels = bytearray((yield from self._draw(thumbnail)))
            pixels[3::4] = b"\xff" * (len(pixels) // 4)
            self._textures[thumbnail.key] = texture_of(*SIZE, bytes(pixels))
            write_png(png := BytesIO(), iter([bytes(pixels)]), SIZE)
            write_atomically(file, png.getvalue())

    def _draw(self, thumbnail: Thumbnail) -> Generator[None, None, bytes]:
        job = self._background.run(thumbnail.make())
        try:
            while not job.done:
                yield
        finally:
            job.cancel()
        widget = BoardWidget(size=SIZE)
        for _ in range(2):  # A plug-in's own widgets settle between frames.
            widget.show(job.result())
            yield
        return Snapshot.of_widget(widget, theme.WELL).pixels()

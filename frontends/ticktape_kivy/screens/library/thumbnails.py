"""A picture of each replay in sight, made a little each frame and kept on disk."""

import hashlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from kivy.core.image import Image
from kivy.graphics.texture import Texture

from ticktape.play.catalogue import Listing
from ticktape.play.preferences import Preferences
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui import theme
from ticktape_kivy.drawing.textures import texture_of
from ticktape_kivy.board import Board
from ticktape_kivy.export.formats import write_png
from ticktape_kivy.snapshot import Snapshot
from ticktape_kivy.view import Host, Role

SIZE = 224, 168
_SHARE_OF_GAME = 0.7
_FOLD_FRAMES = 12
_FOLD_PER_FRAME_S = 0.015
_KEPT_TEXTURES = 200


class Thumbnails:
    def __init__(self, folder: Path, preferences: Preferences) -> None:
        self._folder, self._preferences = folder, preferences
        self._textures: dict[Listing, Texture | None] = {}
        self._job: Iterator[None] = iter(())

    def get(self, listing: Listing) -> Texture | None:
        return self._textures.get(listing)

    def work(self, wanted: Iterable[Listing]) -> None:
        """Do one frame's share of the work for the first of `wanted` that has no picture."""
        for _ in self._job:
            return
        missing = (one for one in wanted if one not in self._textures and not one.facts.damage)
        if listing := next(missing, None):
            if len(self._textures) >= _KEPT_TEXTURES:
                del self._textures[next(iter(self._textures))]
            self._textures[listing] = None
            self._job = self._make(listing)
            next(self._job, None)

    def _make(self, listing: Listing) -> Iterator[None]:
        name = hashlib.sha256(repr(listing.facts).encode()).hexdigest()[:24]
        file = self._folder / f"{name}.png"
        # A replay that cannot be drawn is listed without a picture; opening it says why.
        with suppress(Exception):
            if file.exists():
                self._textures[listing] = Image(str(file), nocache=True).texture
                return
        with suppress(Exception):
            pixels = yield from self._draw(Timeline(Log.load(listing.path)))
            texture = self._textures[listing] = texture_of(*SIZE, _opaque(pixels))
            texture.flip_vertical()
            self._folder.mkdir(parents=True, exist_ok=True)
            with file.open("wb") as out:
                write_png(out, iter([pixels]), SIZE)

    def _draw(self, timeline: Timeline) -> Generator[None, None, bytes]:
        position = round(timeline.length * _SHARE_OF_GAME)
        for _ in range(_FOLD_FRAMES):
            if timeline.indexed < min(position, timeline.length):
                timeline.index(_FOLD_PER_FRAME_S, until=position)
                yield
        board = Board(Host(timeline.log.header, Role.PICTURE, self._preferences), size=SIZE)
        for _ in range(2):  # Layouts and labels settle between frames.
            board.show(timeline.state_at(min(position, timeline.indexed)))
            yield
        pixels = Snapshot(board, theme.WELL).pixels()
        board.rebuild()
        return pixels


def _opaque(rgba: bytes) -> bytes:
    solid = bytearray(rgba)
    solid[3::4] = b"\xff" * (len(rgba) // 4)
    return bytes(solid)

"""The kinds of file that an export can be. Each takes RGBA frames one at a time, top row first."""

import struct
import zlib
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, TypeAlias

import attrs

from ticktape.engine import DataError
from ticktape.play.extras import how_to_install

Size: TypeAlias = tuple[int, int]

_CLEAR = 255  # The palette index that keeps what the last frame showed.
_KEEP_LAST_FRAME = 1
_FASTEST_GIF = 50  # Players slow down any frame that is shorter than two hundredths of a second.
_BT709 = 1  # FFmpeg's number for its matrix, its primaries and its transfer curve alike.
_VIDEO_RANGE = 1


@attrs.frozen
class Format:
    write: Callable[[IO[bytes], Iterator[bytes], Size, int], None]
    size: Size
    frames_per_s: int
    needs: str | None = None
    still: bool = False
    most_frames_per_s: int = 60

    def rate(self, asked: int | None) -> int:
        """The frames a second to film at: as near to those asked for as this format can play."""
        return min(asked or self.frames_per_s, self.most_frames_per_s)


def write_png(file: IO[bytes], frames: Iterator[bytes], size: Size, frames_per_s: int = 0) -> None:
    """By hand, since a plain install and the tablet app have no Pillow."""
    (width, height), rgb = size, bytearray(next(frames))
    del rgb[3::4]
    rows = b"".join(b"\0" + rgb[3 * width * y : 3 * width * (y + 1)] for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    file.write(b"\x89PNG\r\n\x1a\n")
    for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"):
        file.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))


def _write_gif(file: IO[bytes], frames: Iterator[bytes], size: Size, frames_per_s: int) -> None:
    """Frame by frame, with only the pixels that changed: Pillow's `save` would hold them all."""
    import numpy as np
    from PIL import GifImagePlugin, Image

    shown = None
    for number, frame in enumerate(frames):
        rgba = np.frombuffer(frame, np.uint8).reshape(size[1], size[0], 4)
        image = Image.fromarray(rgba[..., :3]).quantize(_CLEAR, Image.Quantize.FASTOCTREE)
        palette = (image.getpalette() or [])[: 3 * _CLEAR]
        if shown is not None:
            image.paste(_CLEAR, mask=Image.fromarray((rgba == shown).all(axis=2)))
        image.putpalette(palette + [0] * (768 - len(palette)))
        if shown is None:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        hundredths = round(100 * (number + 1) / frames_per_s) - round(100 * number / frames_per_s)
        options: dict[str, Any] = {"transparency": _CLEAR, "disposal": _KEEP_LAST_FRAME}
        file.writelines(
            GifImagePlugin.getdata(
                image, duration=10 * hundredths, include_color_table=True, **options
            )
        )
        shown = rgba
    file.write(b";")


class _GuardedFile:
    """Keeps a file's first error for `check`. Raised inside PyAV, it would print a traceback."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._error: OSError | None = None
        self.tell = file.tell

    def write(self, data: bytes) -> int:
        self._attempt(self._file.write, data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._attempt(self._file.seek, offset, whence)  # It writes what was buffered.
        return self.tell()

    def check(self) -> None:
        if self._error:
            raise self._error

    def _attempt(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self._error = self._error or error


def _write_mp4(file: IO[bytes], frames: Iterator[bytes], size: Size, frames_per_s: int) -> None:
    import av
    import numpy as np

    guarded: Any = _GuardedFile(file)
    with av.open(guarded, "w", format="mp4") as container:
        stream: Any = container.add_stream(
            "h264", rate=frames_per_s, options={"preset": "veryfast"}
        )
        stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _VIDEO_RANGE
        for frame in frames:
            rgba = np.frombuffer(frame, np.uint8).reshape(size[1], size[0], 4)
            picture = av.VideoFrame.from_ndarray(rgba, format="rgba").reformat(
                format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
            )
            container.mux(stream.encode(picture))
            guarded.check()
        container.mux(stream.encode())
    guarded.check()


_FORMATS = {
    ".png": Format(write_png, (1024, 768), 30, still=True),
    ".gif": Format(_write_gif, (640, 480), 20, needs="PIL", most_frames_per_s=_FASTEST_GIF),
    ".mp4": Format(_write_mp4, (1024, 768), 30, needs="av"),
}


def format_for(out: Path) -> Format:
    kind = _FORMATS.get(out.suffix.lower())
    if kind is None:
        raise DataError(f"{out}: the name must end in .png, .gif or .mp4")
    if kind.needs and find_spec(kind.needs) is None:
        raise DataError(f"a {out.suffix} needs the `video` extra. {how_to_install('video')}")
    return kind

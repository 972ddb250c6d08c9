"""The files that an export writes, read back as a player would."""

import errno
import io
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from ticktape_kivy.export.formats import format_for

SIZE = 160, 160


def plain(colour):
    return bytes((*colour, 255)) * SIZE[0] * SIZE[1]


def noise(count):
    random = np.random.default_rng(1)
    return (random.bytes(4 * SIZE[0] * SIZE[1]) for _ in range(count))


def written(name, frames, frames_per_s=30):
    file = io.BytesIO()
    format_for(Path(name)).write(file, iter(frames), SIZE, frames_per_s)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(
    ("colour", "in_bt709"),
    [
        ((255, 0, 0), (63, 102, 240)),
        ((0, 255, 0), (173, 42, 26)),
        ((0, 0, 255), (32, 240, 118)),
        ((255, 255, 255), (235, 128, 128)),
        ((0, 0, 0), (16, 128, 128)),
    ],
)
def test_an_mp4_is_bt709_and_says_so(colour, in_bt709):
    with av.open(written("film.mp4", [plain(colour)] * 3)) as film:
        frame = next(film.decode(video=0))
        codec = film.streams.video[0].codec_context
        tags = codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range
        assert tags == (1, 1, 1, 1)
        assert [bytes(plane)[0] for plane in frame.planes] == pytest.approx(in_bt709, abs=2)


@pytest.mark.parametrize("asked", [1, 7, 30, 49, 50, 51, 60])
def test_a_gif_lasts_as_long_as_what_was_filmed_and_no_frame_is_too_short_to_play(asked):
    rate = format_for(Path("film.gif")).rate(asked)
    film = Image.open(written("film.gif", [plain((n, 0, 0)) for n in range(2 * rate)], rate))
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(film)]
    assert (sum(durations), len(durations)) == (2000, 2 * min(asked, 50))
    assert min(durations) >= 20


def test_an_mp4_has_the_rate_that_was_asked_for():
    assert format_for(Path("film.mp4")).rate(60) == 60


class SmallDisk(io.BytesIO):
    def __init__(self, room):
        super().__init__()
        self.room = room

    def write(self, data):
        if self.tell() + len(data) > self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().write(data)


@pytest.mark.parametrize("share", [0, 0.5, 0.9999])
@pytest.mark.parametrize("name", ["still.png", "film.gif", "film.mp4"])
def test_a_full_disk_raises_its_own_error_and_prints_nothing(name, share, capfd):
    room = int(share * len(written(name, noise(20)).getvalue()))
    with (
        pytest.raises(OSError, match="No space left") as caught,
        io.BufferedWriter(SmallDisk(room)) as file,
    ):
        format_for(Path(name)).write(file, noise(20), SIZE, 30)
    assert caught.value.strerror == "No space left on device"
    assert capfd.readouterr() == ("", "")

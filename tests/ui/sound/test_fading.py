from itertools import groupby

import pytest

from tests.games.lemmings.worlds import tile
from tests.support.pages import Pages
from ticktape.games.lemmings.events import Tilt
from ticktape.games.lemmings.lands import Land
from ticktape.play.preferences import Preferences
from ticktape_ui.boards.lemmings.music import MUSIC
from ticktape_ui.sound.fading import Fader
from ticktape_ui.sound.speaker import Silence

VALE, TUNDRA = MUSIC[Land.VALE], MUSIC[Land.TUNDRA]


class Tape(Silence):
    """The tune and its volume on each frame."""

    def __init__(self):
        self.percent, self.frames = Preferences().music_volume, []

    def set_volumes(self, sound_percent, music_percent):
        self.percent = music_percent

    def loop(self, music):
        self.frames.append((music, self.percent))


def test_the_music_fades_out_and_in_at_the_border_of_a_land(tmp_path):
    tiles = [
        tile("a" * 13, name="vale", land="vale", next=["snow"]),
        tile(name="snow", land="tundra", next=["snow"]),
    ]
    pages = Pages(tmp_path, speaker=(tape := Tape()), graphics=False)
    pages.play("lemmings", tiles=tiles, flock=1)
    pages.page.host.send(Tilt(0, 100))
    pages.run(10)
    pages.app.close()
    tunes = {tune: [at for _, at in run] for tune, run in groupby(tape.frames, lambda one: one[0])}
    full = Preferences().music_volume
    assert max(tunes[VALE]) == tunes[TUNDRA][-1] == full
    assert tunes[VALE][-3:] + tunes[TUNDRA][:3] == pytest.approx([0] * 6, abs=full / 10)


@pytest.mark.parametrize(("then", "frames"), [(VALE, 20), (None, 2)], ids=["turning back", "pause"])
def test_a_fade_that_is_cut_short_leaves_the_volume_whole(then, frames):
    fader, tape = Fader(), Tape()
    for wanted in (VALE, *[TUNDRA] * 10, *[then] * frames):
        fader.follow(wanted, 0.1, tape, Preferences())
    assert tape.frames[-1] == (then, Preferences().music_volume)

import numpy as np
import pytest

from tests.support.real_window import RealWindow
from ticktape.play.preferences import PreferenceStore
from ticktape_ui.sound.synth import SAMPLES_PER_S


def captured_peak(tmp_path, **volumes):
    """The loudest that the real output gets in the menu, while a key moves the focus."""
    PreferenceStore(tmp_path).change(reduced_motion=True, **volumes)
    capture = tmp_path / "out.raw"
    with RealWindow(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(capture)) as window:
        window.start()
        window.until(capture.exists)

        def peak():
            window.key("Tab")
            return np.abs(np.fromfile(capture, "<i2").astype(int)).max(initial=0)

        if any(volumes.values()):
            window.until(lambda: peak() > 300)
        else:
            window.until(lambda: peak() or capture.stat().st_size > 4 * 4 * SAMPLES_PER_S)
        return peak()


@pytest.mark.parametrize(("sound", "music"), [(100, 0), (0, 100), (0, 0)])
def test_the_output_follows_the_volumes(tmp_path, sound, music):
    peak = captured_peak(tmp_path, sound_volume=sound, music_volume=music)
    assert peak > 300 if sound or music else peak == 0

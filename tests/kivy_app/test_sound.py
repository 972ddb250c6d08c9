import numpy as np

from tests.support.real_window import ObservedWindow
from ticktape_ui.sound.synth import SAMPLES_PER_S

BYTES_PER_S = 4 * SAMPLES_PER_S


def test_the_real_output_follows_the_volumes(tmp_path):
    capture = tmp_path / "out.raw"

    def peak(last_s=None):
        samples = np.fromfile(capture, "<i2")[-2 * SAMPLES_PER_S * last_s if last_s else 0 :]
        return np.abs(samples.astype(int)).max(initial=0)

    def peak_as_the_focus_moves(last_s=None):
        window.key("Tab", "Tab")
        return peak(last_s)

    with ObservedWindow(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(capture)) as window:
        window.start(reduced_motion=True, sound_volume=0, music_volume=0)
        window.until(capture.exists)
        window.until(lambda: peak_as_the_focus_moves() or capture.stat().st_size > 4 * BYTES_PER_S)
        assert peak() == 0
        window.start(reduced_motion=True, sound_volume=0, music_volume=100)
        window.until(lambda: peak() > 300)
        window.start(reduced_motion=True, sound_volume=100, music_volume=0)
        window.until(lambda: peak(last_s=1) == 0)
        window.until(lambda: peak_as_the_focus_moves(last_s=1) > 300)

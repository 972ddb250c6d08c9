import io
import wave

import numpy as np
import pytest

from ticktape import installed_games
from ticktape.games import BUILT_IN
from ticktape_ui.presenters import own_presenter
from ticktape_ui.sound import cues
from ticktape_ui.sound.synth import SAMPLES_PER_S, render
from ticktape_ui.sound.tones import Clip, melody


def samples_of(clip):
    with wave.open(io.BytesIO(render(clip))) as wav:
        return np.frombuffer(wav.readframes(wav.getnframes()), "<i2") / 32768


def test_a_note_has_its_pitch_and_its_length():
    samples = samples_of(Clip(melody("A4 - . .", 0.5, "sine")))
    assert len(samples) == pytest.approx(SAMPLES_PER_S, abs=2)
    assert np.abs(np.fft.rfft(samples)).argmax() == 440


@pytest.mark.parametrize("name", [None, *BUILT_IN])
def test_the_app_and_each_game_have_music_and_effects_that_are_heard_and_do_not_click(name):
    kind = name and own_presenter(installed_games()[name])
    music, effects = (kind.music, kind.sounds) if kind else (cues.MENU_MUSIC, cues.EFFECTS)
    assert len(effects) >= 3
    for clip in (music, *effects):
        samples = samples_of(clip)
        assert np.abs(samples).max() > 0.02
        assert abs(samples[0] - samples[-1]) < 0.05

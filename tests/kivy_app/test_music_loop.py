"""Music, as SDL's disk driver records it."""

import io
import os
import subprocess
import sys
import wave

import numpy as np

from ticktape_ui.sound.synth import render
from ticktape_ui.sound.tones import Clip, melody

TUNE = Clip(melody("A4 C5", 0.1, "sine"), loop_s=0.2)
LOOPS = 6

PLAYER = """
import os, sys, time
from tests.kivy_app.test_music_loop import LOOPS, TUNE
from ticktape_kivy.audio.mixer import MIXER
from kivy.clock import Clock

def run_for(seconds):
    capture = os.environ["SDL_DISKAUDIOFILE"]
    size = lambda: os.path.getsize(capture) if os.path.exists(capture) else 0
    enough = size() + seconds * 44_100 * 4
    while size() < enough:
        MIXER.poll()
        Clock.tick()

MIXER.set_volumes(100, 100)
MIXER.loop(TUNE)
run_for((LOOPS + 3) * TUNE.loop_s)
MIXER.close()
run_for(0.6)
"""


def test_music_repeats_without_a_gap_and_ends_without_a_trace(tmp_path):
    capture, scratch = tmp_path / "out.raw", tmp_path / "scratch"
    scratch.mkdir()
    environment = {
        "SDL_AUDIODRIVER": "disk",
        "SDL_DISKAUDIOFILE": str(capture),
        "TMPDIR": str(scratch),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    subprocess.run(
        [sys.executable, "-c", PLAYER], env=os.environ | environment, check=True, timeout=120
    )

    with wave.open(io.BytesIO(render(TUNE))) as wav:
        once = np.frombuffer(wav.readframes(wav.getnframes()), "<i2")
    wanted = np.trim_zeros(np.tile(once, LOOPS)).astype(int)
    left = np.fromfile(capture, "<i2")[::2].astype(int)
    heard = np.trim_zeros(left)[: len(wanted)]
    assert np.abs(heard - wanted).max() <= 1
    assert not left[-4410:].any()
    assert list(scratch.iterdir()) == []

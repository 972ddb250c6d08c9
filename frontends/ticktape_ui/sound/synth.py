"""Turns a clip into samples."""

import io
import wave
from functools import cache
from random import Random

import attrs
import numpy as np
from numpy.typing import NDArray

from ticktape.play.background import AtOnce, Steps
from ticktape_ui.sound.tones import SAMPLES_PER_S, Clip, Tone

_RELEASE_S = 0.02
# Few harmonics keep the waves soft, and free of aliasing: (multiple of the pitch, level).
_PARTIALS: dict[str, tuple[tuple[float, float], ...]] = {
    "sine": ((1, 1.0),),
    "triangle": ((1, 0.85), (3, -0.1), (5, 0.035)),
    "square": ((1, 0.8), (3, 0.26), (5, 0.13), (7, 0.06)),
    "saw": ((1, 0.6), (2, 0.3), (3, 0.18), (4, 0.1), (5, 0.06)),
    "bell": ((1, 0.75), (2, 0.2), (4.02, 0.1)),
}


def render(clip: Clip) -> bytes:
    """A WAV file's bytes."""
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, SAMPLES_PER_S, 0, "NONE", ""))
        out.writeframes(AtOnce().run(mixing(clip)).result())
    return file.getvalue()


def mixing(clip: Clip) -> Steps[bytes]:
    """Its samples, as little-endian int16."""
    length_s = clip.loop_s or max(tone.at_s + tone.length_s for tone in clip.tones)
    mix = np.zeros(round(length_s * SAMPLES_PER_S) + 1)
    samples_of = cache(_samples)  # Music has few notes, and has them often.
    for tone in clip.tones:
        yield None
        samples = samples_of(attrs.evolve(tone, at_s=0))
        places = (round(tone.at_s * SAMPLES_PER_S) + np.arange(len(samples))) % len(mix)
        mix[places] += samples
    seconds = []
    for start in range(0, len(mix), SAMPLES_PER_S):
        yield None
        seconds.append((np.tanh(mix[start : start + SAMPLES_PER_S]) * 30_000).astype("<i2"))
    return b"".join(second.tobytes() for second in seconds)


def _samples(tone: Tone) -> NDArray[np.float64]:
    count = max(2, round(tone.length_s * SAMPLES_PER_S))
    time_s = np.arange(count) / SAMPLES_PER_S
    cycles = np.cumsum(np.geomspace(tone.hz, tone.to_hz or tone.hz, count)) / SAMPLES_PER_S
    if tone.wave == "noise":
        noise = Random(count).randbytes(int(2 * cycles[-1]) + 2)  # NumPy's is slow to import.
        knots = np.frombuffer(noise, np.int8) / 128
        signal = np.interp(2 * cycles, np.arange(len(knots)), knots)
    else:
        phase = 2 * np.pi * cycles
        signal = np.sum([level * np.sin(n * phase) for n, level in _PARTIALS[tone.wave]], axis=0)
    attack_s = max(tone.attack_s, 1e-4)
    release_s = max(_RELEASE_S, attack_s) if tone.held else _RELEASE_S
    envelope = np.clip(np.minimum(time_s / attack_s, (tone.length_s - time_s) / release_s), 0, 1)
    if not tone.held:
        envelope *= np.exp(-4 * np.maximum(time_s - attack_s, 0) / tone.length_s)
    return np.asarray(signal * envelope * tone.volume)

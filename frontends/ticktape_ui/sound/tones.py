"""A sound as data."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

Wave: TypeAlias = Literal["sine", "triangle", "square", "saw", "bell", "noise"]

SAMPLES_PER_S = 44_100

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@attrs.frozen
class Tone:
    """One note, which may glide to `to_hz`. For noise, the pitch is how bright it sounds.

    It rises over `attack_s`, then dies away over the rest, unless it is `held`.
    """

    hz: float
    length_s: float
    at_s: float = 0.0
    wave: Wave = "sine"
    volume: float = 0.4
    to_hz: float | None = None
    attack_s: float = 0.005
    held: bool = False


def _tones(tones: Iterable[Tone]) -> tuple[Tone, ...]:
    return tuple(tones)


@attrs.frozen(cache_hash=True)
class Clip:
    """Tones mixed together. In music, what rings past `loop_s` sounds on at the start."""

    tones: tuple[Tone, ...] = attrs.field(converter=_tones)
    loop_s: float | None = None


def pitch(note: str) -> float:
    """The frequency of a note such as "A4", "F#3" or "Bb2"."""
    semitone = _SEMITONES[note[0]] + note.count("#") - note.count("b")
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def melody(
    notes: str,
    step_s: float,
    wave: Wave = "triangle",
    volume: float = 0.3,
    *,
    at_s: float = 0.0,
    ring: float = 1.0,
    attack_s: float = 0.005,
    held: bool = False,
) -> tuple[Tone, ...]:
    """One word for each step: a note, a chord ("C4+E4"), "-" to hold the last, or "." to rest.

    "|" may mark bars. Each note sounds for `ring` times its written length.
    """
    words = notes.replace("|", " ").split()
    tones = []
    for step, word in enumerate(words):
        if word in "-.":
            continue
        steps = next(n for n, later in enumerate([*words[step + 1 :], "."], 1) if later != "-")
        length_s, begin_s = steps * step_s * ring, at_s + step * step_s
        tones += [
            Tone(pitch(note), length_s, begin_s, wave, volume, attack_s=attack_s, held=held)
            for note in word.split("+")
        ]
    return tuple(tones)

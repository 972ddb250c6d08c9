"""A tune for each land: a scurry in the vale, a music box in the snow, drums among the cinders."""

from collections.abc import Iterable, Mapping

from ticktape.games.lemmings.lands import Land
from ticktape_ui import Clip, Tone, melody


def _bars(pattern: str, chords: Mapping[str, tuple[str, ...]], order: str) -> str:
    return " ".join(pattern.format(*chords[name]) for name in order)


def _wind(hz: float, volume: float, loop_s: float) -> Iterable[Tone]:
    gusts = (loop_s * n / 4 for n in range(4))
    return (Tone(hz, 8, at_s, "noise", volume, 1.7 * hz, attack_s=4, held=True) for at_s in gusts)


def _vale(step_s: float = 0.19) -> Clip:
    tune = """
        D5 . A4 D5 F5 . E5 D5 | E5 . C5 . G4 . C5 E5 | D5 . Bb4 D5 F5 G5 F5 D5 | E5 - - . A4 . C#5 .
        D5 . A4 D5 F5 . G5 A5 | G5 . E5 . C5 . E5 G5 | F5 D5 Bb4 D5 E5 C#5 A4 C#5 | D5 - - . . . . .
        A5 - F5 . C5 . F5 A5 | G5 - E5 . C5 . E5 G5 | F5 - D5 . Bb4 D5 F5 Bb5 | A5 - - G5 F5 . E5 .
        A5 - F5 . C6 . A5 F5 | G5 . E5 G5 C6 . G5 E5 | F5 G5 F5 D5 Bb4 . D5 . | C#5 . E5 . A5 . . .
    """
    chords = {
        "d": ("D3", "A2", "F4+A4"),
        "C": ("C3", "G2", "E4+G4"),
        "B": ("Bb2", "F2", "D4+F4"),
        "A": ("A2", "E2", "C#4+E4"),
        "F": ("F3", "C3", "F4+A4"),
    }
    order, loop_s = "dCBAdCBdFCBAFCBA", 128 * step_s
    tones = [
        *melody(tune, step_s, "bell", 0.2, ring=2.2),
        *melody(_bars("{0} - . . {1} - . .", chords, order), step_s, volume=0.26),
        *melody(_bars(". . {2} . . . {2} .", chords, order), step_s, volume=0.08),
        *(Tone(7000, 0.04, n * step_s, "noise", 0.03 + 0.03 * (n % 2)) for n in range(128)),
        *_wind(350, 0.07, loop_s),
    ]
    return Clip(tones, loop_s)


def _tundra(step_s: float = 0.25) -> Clip:
    """A waltz, with sleigh bells."""
    tune = """
        B5 - E6 G6 - F#6 | E6 - - G5 - C6 | D6 - B5 G5 - B5 | A5 - - F#5 - .
        B5 - E6 G6 - A6 | G6 - E6 C6 - E6 | C6 - A5 E6 - C6 | B5 - - D#6 - .
        G6 - - E6 - G6 | F#6 - - D6 - A5 | B5 D6 G6 B6 - A6 | G6 - - E6 - .
        E6 - C6 A5 - C6 | B5 - G5 E5 - G5 | F#5 A5 B5 D#6 - F#6 | E6 - - - . .
    """
    chords = {
        "e": ("E3", "B3", "G4"),
        "C": ("C3", "G3", "E4"),
        "G": ("G2", "D4", "B4"),
        "D": ("D3", "A3", "F#4"),
        "a": ("A2", "E4", "C5"),
        "B": ("B2", "F#3", "D#4"),
    }
    order, loop_s = "eCGDeCaBCDGeaeBe", 96 * step_s
    bass = _bars("{0} - - - - -", chords, order)
    tones = [
        *melody(tune, step_s, "bell", 0.14, ring=2.6),
        *melody(bass, step_s, "sine", 0.1, attack_s=0.15, held=True),
        *melody(_bars(". {1} {2} . {1} {2}", chords, order), step_s, "sine", 0.12, ring=3),
        *(Tone(9000, 0.12, n * step_s, "noise", 0.02 if n % 3 else 0.05) for n in range(96)),
        *_wind(700, 0.08, loop_s),
    ]
    return Clip(tones, loop_s)


def _cinders(step_s: float = 0.16) -> Clip:
    tune = """
        C4 - - Db4 E4 - F4 . | G4 - F4 E4 Db4 - C4 . | F4 - - Ab4 Db5 - C5 . | G4 - - - . . . .
        C5 - - Bb4 Ab4 - G4 . | F4 G4 Ab4 . G4 F4 E4 . | Db4 - F4 - Bb4 - Db4 . | C4 - - - . . . .
        F4 . Ab4 . C5 - Ab4 C5 | F5 - - E5 F5 - C5 . | Db5 . F5 . Ab5 - F5 Db5 | E5 - - - C5 - . .
        Db5 - C5 Bb4 F4 - Bb4 . | Ab4 - G4 F4 Db4 - F4 . | E4 G4 C5 . Db5 C5 G4 E4 C4 - - - . . . .
    """
    chords = {"C": ("C2", "G2"), "D": ("Db2", "Ab2"), "b": ("Bb1", "F2"), "f": ("F2", "C3")}
    order, loop_s = "CCDCCfbCffDCbDCC", 128 * step_s
    beats = [n * step_s for n in range(128) if n % 8 in (0, 3, 6)]
    tones = [
        *melody(tune, step_s, "saw", 0.17, ring=1.5, attack_s=0.02),
        *melody(_bars("{0} . {0} {1} . {0} {1} .", chords, order), step_s, "square", 0.2, ring=1.5),
        *(Tone(150, 0.22, at_s, volume=0.34, to_hz=60) for at_s in beats),
        *(Tone(2400, 0.1, n * step_s, "noise", 0.1) for n in range(4, 128, 8)),
        *_wind(140, 0.1, loop_s),
    ]
    return Clip(tones, loop_s)


MUSIC = {Land.VALE: _vale(), Land.TUNDRA: _tundra(), Land.CINDERS: _cinders()}

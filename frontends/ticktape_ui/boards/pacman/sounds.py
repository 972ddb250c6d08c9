"""Pac-Man's effects and music."""

from ticktape_ui import Clip, Tone, melody

BITES = (
    Clip([Tone(330, 0.1, wave="triangle", volume=0.3, to_hz=494)]),
    Clip([Tone(440, 0.1, wave="triangle", volume=0.3, to_hz=294)]),
)
BEGIN = Clip(melody("D5 F5 A5 D6", 0.07, "square", 0.16, ring=2))
FRUIT_APPEARS = Clip(melody("A5 D6 . A6", 0.08, "bell", 0.3, ring=4))
FRUIT_EATEN = Clip(melody("F5 A5 C6 F6", 0.05, "square", 0.2, ring=3))
POWER = Clip(
    [
        Tone(110, 0.6, wave="saw", volume=0.3, to_hz=440),
        *melody("D5 A5 D5 A5 D6", 0.06, "triangle", 0.22, at_s=0.1, ring=2),
    ]
)
POWER_FADES = Clip(melody("A4 . A4 . D4", 0.09, "square", 0.15, ring=1.5))
GHOST_EATEN = Clip(
    [Tone(196, 0.3, wave="square", volume=0.26, to_hz=1568), Tone(3000, 0.08, 0, "noise", 0.2)]
)
COUNTDOWN = Clip([Tone(988, 0.09, wave="bell", volume=0.3)])
CAUGHT = Clip(
    [
        Tone(900, 0.2, wave="noise", volume=0.35, to_hz=200),
        *melody("A5 F5 D5 A4 F4 E4 D4 -", 0.1, "square", 0.2, at_s=0.3, ring=1.4),
        Tone(140, 0.3, 1.15, volume=0.5, to_hz=50),
    ]
)
CLEARED = Clip(
    [
        *melody("D5 F#5 A5 D6 . B5 D6 F#6 - - -", 0.1, "square", 0.18, ring=1.6),
        *melody("D3 - - - G3 - A3 D4+A4 - - -", 0.1, "triangle", 0.28, ring=1.4),
    ]
)
EFFECTS = (
    *BITES,
    BEGIN,
    CAUGHT,
    FRUIT_APPEARS,
    FRUIT_EATEN,
    POWER,
    POWER_FADES,
    GHOST_EATEN,
    COUNTDOWN,
    CLEARED,
)

_STEP_S = 4 / 15  # Two cells, so that his bites fall in time with the beat.
_BASS = (
    "D2  .   D3  A2  .   D2  C3  D3  | Bb1 .   Bb2 F2  .   Bb1 A2  Bb2 |"
    "G2  .   G3  D3  .   G2  F3  G3  | A2  .   A3  E3  .   A2  C#3 E3  |"
)
_TUNE = (
    "D5 . . F5 . E5 D5 . | F5 . . D5 . . . . | Bb4 . . D5 . F5 E5 D5 | E5 . C#5 . A4 . . . |"
    "A5 . . F5 . G5 A5 . | Bb5 . A5 F5 . D5 . . | G5 . . E5 . F5 G5 . | E5 . . C#5 . E5 . . |"
)
_CHORDS = (
    ". . F4+A4 . . . F4+A4 . | . . F4+Bb4 . . . D4+F4 . |"
    ". . G4+Bb4 . . . D4+G4 . | . . E4+A4 . . . E4+G4 . |"
)
MUSIC = Clip(
    [
        *melody(_BASS * 4, _STEP_S, "saw", 0.26, ring=1.1),
        *melody(_CHORDS * 4, _STEP_S, "triangle", 0.1, ring=0.9),
        *melody(_TUNE, _STEP_S, "bell", 0.2, at_s=32 * _STEP_S, ring=2.5),
        *(Tone(7000, 0.04, step * _STEP_S, "noise", 0.05) for step in range(1, 128, 2)),
    ],
    loop_s=128 * _STEP_S,
)

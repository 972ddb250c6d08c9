"""The app's own sounds."""

from ticktape_ui.sound.tones import Clip, Tone, melody

CLICK = Clip([Tone(660, 0.07, wave="triangle", volume=0.3, to_hz=880)])
FOCUS = Clip([Tone(520, 0.04, volume=0.16)])
STEP_DONE = Clip(melody("E5 A5", 0.09, "bell", 0.35, ring=3))
NEW_BEST = Clip(melody("C5 E5 G5 C6 . G5 C6+E6 - -", 0.1, "bell", 0.3, ring=2.5))

_STEP_S = 0.36
MENU_MUSIC = Clip(
    [
        *melody(
            "A3+E4 F3+C4 C4+G4 G3+D4 " * 2,
            8 * _STEP_S,
            "sine",
            0.12,
            ring=1.15,
            attack_s=0.7,
            held=True,
        ),
        *melody(
            "A4 . C5 E5 . B4 . . | A4 . C5 F5 . E5 . . | G4 . C5 E5 . G5 . E5 | D5 . . B4 . . . . |"
            "E5 . A5 . G5 E5 . . | F5 . E5 C5 . A4 . . | G4 C5 . E5 . D5 C5 . | B4 . . G4 . . . .",
            _STEP_S,
            "bell",
            0.2,
            ring=4,
        ),
    ],
    loop_s=64 * _STEP_S,
)

EFFECTS = (CLICK, FOCUS, STEP_DONE, NEW_BEST)

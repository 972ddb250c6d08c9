"""The sounds of SET, and which change of state makes each."""

from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Clip, Tone, melody

PICKS = (Clip(melody("G4", 0.16, "bell", 0.35)), Clip(melody("B4", 0.16, "bell", 0.35)))
PUT_BACK = Clip([Tone(392, 0.09, wave="triangle", volume=0.25, to_hz=294)])
CURSOR = Clip([Tone(700, 0.03, volume=0.12)])
REFUSED = Clip([Tone(196, 0.1, wave="triangle", volume=0.3)])
HINT = Clip(melody("A5 D6 A6", 0.05, "sine", 0.18, ring=4))
CLAIM = Clip(melody("D5+A5 D6", 0.06, "square", 0.1, ring=2))
COUNTDOWN = Clip([Tone(988, 0.05, wave="triangle", volume=0.22)])
DEAL = Clip(Tone(3200, 0.05, 0.35 + 0.06 * card, "noise", 0.14) for card in range(3))
FIRST_DEAL = Clip(Tone(3200, 0.035, 0.04 * card, "noise", 0.12) for card in range(12))
WIN = Clip(melody("G4 B4 D5 G5 . E5 G5 B5+G5+D5 - - -", 0.11, "bell", 0.24, at_s=0.35, ring=2.2))
GIVE_UP = Clip(melody("D5 B4 A4 E4 - -", 0.16, "triangle", 0.25, ring=1.4))
VERDICTS = {
    "set": Clip(melody("D5 G5 B5", 0.07, "bell", 0.32, ring=5)),
    "again": Clip(melody("D5 D5", 0.11, "bell", 0.25, ring=1.5)),
    "miss": Clip(melody("Eb4+A3 D4+Ab3 -", 0.11, "triangle", 0.22)),
    "late": Clip([Tone(330, 0.45, wave="saw", volume=0.16, to_hz=140)]),
}
EFFECTS = (
    *PICKS,
    *VERDICTS.values(),
    *(PUT_BACK, CURSOR, REFUSED, HINT, CLAIM, COUNTDOWN, DEAL, FIRST_DEAL, WIN, GIVE_UP),
)

# Slow and sparse, to think by.
_STEP_S = 0.45
_CHORDS = ("G3+D4", "E3+B3", "C3+G3", "D3+A3", "G3+D4", "B2+G3", "C3+E4", "D3+F#4")
_TUNE = (
    "B4 . D5 . . A4 . . | G4 . B4 . . E5 . . | E5 . D5 . G4 . . . | A4 . . D5 . . . . |"
    "B4 . G5 . . D5 . . | D5 . B4 . . A4 G4 . | E4 . G4 . C5 . B4 . | A4 . . . . . . ."
)
MUSIC = Clip(
    [
        *melody(" ".join(_CHORDS), 8 * _STEP_S, "sine", 0.1, ring=1.1, attack_s=0.9, held=True),
        *melody(_TUNE, _STEP_S, "bell", 0.14, ring=4),
    ],
    loop_s=8 * len(_CHORDS) * _STEP_S,
)


def sounds_between(before: SetState, state: SetState) -> list[Clip]:
    clips = [clip] if (clip := _answer(before, state)) else []
    if len(state.deck) < len(before.deck):
        clips.append(DEAL)
    if state.finished and not before.finished:
        clips.append(GIVE_UP if state.missed else WIN)
    elif state.given_up != before.given_up:
        clips.append(GIVE_UP)
    if state.turn and not before.turn:
        clips.append(CLAIM)
    elif before.seconds_to_pick > state.seconds_to_pick in (1, 2):
        clips.append(COUNTDOWN)
    return clips


def _answer(before: SetState, state: SetState) -> Clip | None:
    """The sound of the move itself."""
    if state.verdict and state.verdict != before.verdict:
        return VERDICTS[state.verdict.outcome]
    if state.finished:
        return None
    if state.selected != before.selected:
        fewer = len(state.selected) < len(before.selected)
        return PUT_BACK if fewer else PICKS[: len(state.selected)][-1]  # A room marks a third.
    if len(state.hinted) > len(before.hinted):
        return HINT
    asked = set(state.giving_up) - set(before.giving_up)
    if asked or (state.notice and state.notice is not before.notice):
        return REFUSED
    return CURSOR if state.cursors != before.cursors else None

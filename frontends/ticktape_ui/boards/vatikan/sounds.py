"""The sounds of Vatikan, and which change of state makes each."""

from collections.abc import Collection

from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Clip, Tone, melody

PICK = Clip([Tone(2600, 0.03, wave="noise", volume=0.1), Tone(520, 0.06, volume=0.2, to_hz=660)])
CURSOR = Clip([Tone(620, 0.03, volume=0.1)])
LAY = Clip([Tone(1800, 0.05, wave="noise", volume=0.22), Tone(170, 0.07, volume=0.35, to_hz=110)])
MELD = Clip([*LAY.tones, *melody("A4 E5", 0.06, "bell", 0.2, at_s=0.03, ring=4)])
TAKE_BACK = Clip([Tone(440, 0.11, wave="triangle", volume=0.22, to_hz=300)])
DRAW = Clip([Tone(1200, 0.16, wave="noise", volume=0.2, to_hz=4200, attack_s=0.07)])
RIFFLE = Clip(Tone(2800, 0.03, 0.035 * card, "noise", 0.13) for card in range(9))
REFUSED = Clip(melody("D3+G#3 D3+G#3", 0.1, "triangle", 0.2, ring=0.8))
HINT = Clip(melody("E5 A5 E6", 0.06, "sine", 0.16, ring=4))
DONE = Clip(melody("A4 C#5 E5", 0.08, "bell", 0.24, ring=4))
PASS = Clip(Tone(150, 0.06, 0.13 * knock, volume=0.5, to_hz=90) for knock in range(2))
WIN = Clip(melody("A4 C#5 E5 A5 . F#5 G#5 A5+E5+C#5 - - -", 0.12, "bell", 0.22, at_s=0.5, ring=2.4))
LOSE = Clip(melody("E5 C5 B4 A4+E4 - -", 0.2, "triangle", 0.2, at_s=0.9, ring=1.3))
EFFECTS = (PICK, CURSOR, LAY, MELD, TAKE_BACK, DRAW, RIFFLE, REFUSED, HINT, DONE, PASS, WIN, LOSE)

# A slow café waltz.
_BEAT_S = 0.56
_BASS = "A2 . . F#2 . . D3 . . E2 . . A2 . . C#3 . . B2 . . E2 . ."
_CHORDS = ("C#4+E4", "A3+C#4", "A3+F#4", "G#3+D4", "C#4+E4", "G#3+E4", "D4+F#4", "G#3+D4")
_TUNE = (
    "E5 - C#5 | A4 - C#5 | F#5 - D5 | B4 - . | C#5 E5 A5 | G#5 - E5 | F#5 D5 B4 | E5 - . |"
    ". . . | C#5 - A4 | . . . | B4 - G#4 | A4 C#5 E5 | . . G#4 | B4 - D5 | G#4 - ."
)
MUSIC = Clip(
    [
        *melody(f"{_BASS} {_BASS}", _BEAT_S, "triangle", 0.16, ring=2.4),
        *melody(" ".join(f". {chord} {chord}" for chord in _CHORDS * 2), _BEAT_S, "sine", 0.06),
        *melody(_TUNE, _BEAT_S, "bell", 0.11, ring=1.8),
    ],
    loop_s=2 * 3 * len(_CHORDS) * _BEAT_S,
)


def sounds_between(
    before: VatikanState, state: VatikanState, people: Collection[int]
) -> list[Clip]:
    if state.finished and not before.finished:
        return [LOSE if people and set(people).isdisjoint(state.winners) else WIN]
    if state.gave_up != before.gave_up:
        return [TAKE_BACK]
    if state.between_deals != before.between_deals:
        return [DONE if state.between_deals else RIFFLE]
    if state.looked_at != before.looked_at:
        return [DRAW] if state.looked_at else []
    if state.turn != before.turn:
        if len(state.stock) < len(before.stock):
            return [DRAW]
        return [PASS] if state.passes else [] if before.player.level else [DONE]
    return [clip] if (clip := _within_a_turn(before, state)) else []


def _within_a_turn(before: VatikanState, state: VatikanState) -> Clip | None:
    if state.notice and state.notice is not before.notice:
        return REFUSED
    if state.felts != before.felts and sorted(state.table) == sorted(before.table):
        return LAY
    if state.table != before.table:
        if len(state.undo) < len(before.undo) or state.table == state.begun.table:
            return TAKE_BACK
        changed = [cards for cards in state.table if cards not in before.table]
        return MELD if all(meld_or_none(cards, state.variant) for cards in changed) else LAY
    if state.hands != before.hands:
        return RIFFLE
    if state.pointers == before.pointers:
        return RIFFLE if state.holder != before.holder else None
    pairs = zip(before.pointers, state.pointers, strict=True)
    return PICK if any(old.selected != new.selected for old, new in pairs) else CURSOR

"""A scurrying tune, the sounds of the valley, and an effect for all that can happen."""

from collections.abc import Iterator

from ticktape import Status
from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.seesaw import PIVOT_HEIGHT
from ticktape.games.lemmings.state import Fate, Mood, State
from ticktape.games.lemmings.units import METRE, ONE
from ticktape_ui import Clip, Tone, melody

_STEP_S = 0.19
_TUNE = (
    "D5 . A4 D5 F5 . E5 D5 | E5 . C5 . G4 . C5 E5 | D5 . Bb4 D5 F5 G5 F5 D5 | E5 - - . A4 . C#5 . |"
    "D5 . A4 D5 F5 . G5 A5 | G5 . E5 . C5 . E5 G5 | F5 D5 Bb4 D5 E5 C#5 A4 C#5 | D5 - - . . . . . |"
    "A5 - F5 . C5 . F5 A5 | G5 - E5 . C5 . E5 G5 | F5 - D5 . Bb4 D5 F5 Bb5 | A5 - - G5 F5 . E5 . |"
    "A5 - F5 . C6 . A5 F5 | G5 . E5 G5 C6 . G5 E5 | F5 G5 F5 D5 Bb4 . D5 . | C#5 . E5 . A5 . . ."
)
_CHORDS = {
    "d": ("D3", "A2", "F4+A4"),
    "C": ("C3", "G2", "E4+G4"),
    "B": ("Bb2", "F2", "D4+F4"),
    "A": ("A2", "E2", "C#4+E4"),
    "F": ("F3", "C3", "F4+A4"),
}
_BARS = [_CHORDS[name] for name in "dCBAdCBdFCBAFCBA"]

MUSIC = Clip(
    [
        *melody(_TUNE, _STEP_S, "bell", 0.2, ring=2.2),
        *melody(" ".join(f"{a} - . . {b} - . . " for a, b, _ in _BARS), _STEP_S, volume=0.26),
        *melody(" ".join(f". . {c} . . . {c} . " for _, _, c in _BARS), _STEP_S, volume=0.08),
        *(Tone(7000, 0.04, n * _STEP_S, "noise", 0.03 + 0.03 * (n % 2)) for n in range(128)),
        *(
            Tone(350, 8, 6 * n, "noise", 0.07, 600, attack_s=4, held=True) for n in range(4)
        ),  # Wind.
    ],
    loop_s=128 * _STEP_S,
)


def _chirps(*pitches: float) -> Clip:
    return Clip(
        Tone(hz, 0.09, 0.11 * n, volume=0.1, to_hz=hz * 1.3, attack_s=0.02)
        for n, hz in enumerate(pitches)
    )


def _beds(hz: float, volume: float) -> tuple[Clip, ...]:
    """Two swells of noise. Played in turn, each fades in as the other fades out.

    They overlap little, because the mixer has only eight channels.
    """
    return tuple(
        Clip([Tone(hz, 1.25 + n / 100, 0, "noise", volume, attack_s=0.25, held=True)])
        for n in range(2)
    )


RUMBLE, WATER = _beds(90, 0.9), _beds(2600, 0.08)
BIRDS = (_chirps(2600, 3100, 2600), _chirps(3400, 3400, 2900, 2500), _chirps(2200, 2900))
RATCHET = Clip(Tone(900 - 50 * n, 0.04, 0.06 * n, "noise", 0.4) for n in range(6))
THUD = Clip([Tone(130, 0.25, volume=0.7, to_hz=55), Tone(700, 0.12, 0, "noise", 0.3)])
ROLL = Clip(Tone(160, 0.4, 0.2 * n, "noise", 0.6, attack_s=0.04) for n in range(7))
HOWL = Clip(
    [
        Tone(330, 0.3, 0, "triangle", 0.25, 560, attack_s=0.08, held=True),
        Tone(560, 0.9, 0.22, "triangle", 0.25, 410, attack_s=0.08),
    ]
)
JOINED = Clip(melody("A5 D6 F6 A6", 0.06, "bell", 0.28, ring=3))
SECTION = Clip(melody("D5 A5", 0.1, "bell", 0.2, ring=4))
WON = Clip(melody("D5 F#5 A5 D6 . A5 D6+F#6 - - -", 0.12, "bell", 0.35, ring=2))
LOST = Clip(melody("A4 G4 F4 E4 D4+F3 - - -", 0.2, "triangle", 0.35, ring=1.4))
FATES = {
    Fate.LAVA: Clip([Tone(6000, 0.45, 0, "noise", 0.25, 2500), Tone(1500, 0.1, 0, to_hz=2200)]),
    Fate.FALL: Clip([Tone(1500, 0.7, volume=0.22, to_hz=380, held=True, attack_s=0.04)]),
    Fate.WATER: Clip([Tone(280, 0.12, to_hz=900), Tone(3000, 0.35, 0.03, "noise", 0.22, 900)]),
    Fate.CRUSHED: Clip([Tone(220, 0.12, 0, "square", to_hz=70), Tone(1800, 0.08, to_hz=1200)]),
    Fate.EATEN: Clip([Tone(1400, 0.06, 0.1 * n, "noise", 0.5, 300) for n in range(2)]),
    Fate.STRAYED: Clip(melody("E6 C6", 0.14, "sine", 0.16, ring=1.5)),
    Fate.ARRIVED: Clip([Tone(1175, 0.16, 0, "bell", 0.25, 1568)]),
}
EFFECTS = (
    *(RATCHET, THUD, ROLL, HOWL, JOINED, SECTION, WON, LOST),
    *(*FATES.values(), *RUMBLE, *WATER, *BIRDS),
)

_EARSHOT = 34 * METRE
_TICKS_BETWEEN_CRIES = 5


def effects_between(before: State, state: State) -> Iterator[tuple[Clip, float]]:
    """The clips to play, and their volumes."""
    if state.finished and not before.finished:
        yield (WON if state.status is Status.WON else LOST), 1
    if state.joined > before.joined:
        yield JOINED, 1
    if state.section > before.section:
        yield SECTION, 1
    for fate in {one.fate for one in state.departures if one.tick > before.tick}:
        last = max((one.tick for one in before.departures if one.fate is fate), default=-99)
        if last // _TICKS_BETWEEN_CRIES != state.tick // _TICKS_BETWEEN_CRIES:
            yield FATES[fate], 1
    chasing = {one.beat for one in before.predators if one.mood is not Mood.PROWLING}
    if any(one.mood is Mood.CHASING and one.beat not in chasing for one in state.predators):
        yield HOWL, 1
    yield from _machinery(before, state)


def _machinery(before: State, state: State) -> Iterator[tuple[Clip, float]]:
    closed = {one.id for one in before.obstacles if not one.open}
    for obstacle in state.obstacles:
        if obstacle.open and obstacle.id in closed:
            yield RATCHET, 1
        if obstacle.bears_weight(state.tick) and not obstacle.bears_weight(before.tick):
            yield THUD, 1
    swinging = {one.span for one in before.seesaws if abs(one.lift) < PIVOT_HEIGHT * ONE}
    for plank in state.seesaws:
        if plank.span in swinging and abs(plank.lift) == PIVOT_HEIGHT * ONE:
            yield THUD, _nearness(state, plank.span.y)
    earlier, later = (boulders_at(state.track, moment.tick) for moment in (before, state))
    for was, boulder in zip(earlier, later, strict=True):
        if boulder.rolled and not was.rolled and (volume := _nearness(state, boulder.y)):
            yield ROLL, volume


def atmosphere(state: State, second: int) -> Iterator[tuple[Clip, float]]:
    """What to start on this second of listening."""
    yield RUMBLE[second % 2], max(0.1, 1 - state.lava_gap / _EARSHOT) ** 2
    middles = [(one.y + one.end_y) // 2 for one in state.track if one.tile.water]
    if volume := max((_nearness(state, y) for y in middles), default=0):
        yield WATER[second % 2], volume
    if second * second % 7 == 2 and state.lava_gap > _EARSHOT // 2:
        yield BIRDS[second % len(BIRDS)], 1


def _nearness(state: State, y: int) -> float:
    return max(0, 1 - abs(y - state.heart[1]) / _EARSHOT)

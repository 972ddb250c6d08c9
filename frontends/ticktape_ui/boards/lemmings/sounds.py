"""The sounds of the valley, and an effect for all that can happen."""

from collections.abc import Iterator

from ticktape import Status
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.state import Fate, State
from ticktape.games.lemmings.things import Mood
from ticktape.games.lemmings.units import METRE, ONE
from ticktape.games.lemmings.vents import vents_at
from ticktape_ui import Clip, Tone, melody
from ticktape_ui.boards.lemmings.rolling import boulders_of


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
OWL = Clip(Tone(400, 0.3 + n / 5, 0.4 * n, volume=0.14, to_hz=360, attack_s=0.08) for n in range(2))
BATS = _chirps(5200, 5600, 5000, 5800, 5400)
HEARTBEAT = Clip(Tone(95, 0.16, at_s, volume=0.8, to_hz=50) for at_s in (0, 0.16, 0.5, 0.66))
WARNING = Clip(melody("E5 . E5", 0.07, "triangle", 0.2, ring=1.5))
IN_REACH = Clip([Tone(1320, 0.12, 0, "bell", 0.14)])
REFUSED = Clip([Tone(190, 0.14, 0, "square", 0.16, 150)])
TAKEN = Clip(melody("G5 C6", 0.06, "triangle", 0.3, ring=2))
KNOCKS = Clip(Tone(520 - 40 * n, 0.06, 0.16 * n, "triangle", 0.5, 260) for n in range(4))
SHOUT = Clip(Tone(1500 + 170 * n, 0.22, 0.03 * n, "saw", 0.09, 2300) for n in range(4))
YELP = Clip(Tone(1000, 0.13, 0.17 * n, "triangle", 0.3, 620) for n in range(3))
RATTLE = Clip(Tone(1900 + 500 * (n % 3), 0.07, 0.1 * n, "bell", 0.14) for n in range(10))
HEAVE = Clip([Tone(330, 0.7, 0, "triangle", 0.25, 620, attack_s=0.2, held=True)])
GUSH = Clip([Tone(3200, 1.3, 0, "noise", 0.3, 700, attack_s=0.15)])
CREAK = Clip(Tone(2600 - 300 * n, 0.04, 0.035 * n * n**0.3, "saw", 0.14, 900) for n in range(5))
SHATTER = Clip([Tone(7000, 0.3, 0, "noise", 0.45, 2000), Tone(2900, 0.25, 0.03, "bell", 0.2)])
HISS = Clip([Tone(1200, 1, 0, "noise", 0.2, 5000, attack_s=0.8)])
BLAST = Clip([Tone(500, 1, 0, "noise", 0.7, 110), Tone(110, 0.4, volume=0.5, to_hz=45)])
WHISTLES = {
    formation: Clip([Tone(hz, 0.2, volume=0.2, to_hz=to_hz, attack_s=0.03, held=True)])
    for formation, hz, to_hz in (
        (Formation.TIGHT, 1500, 900),
        (Formation.LOOSE, 1150, 1150),
        (Formation.SPREAD, 900, 1700),
    )
}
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
    *(WARNING, IN_REACH, REFUSED, TAKEN, KNOCKS, SHOUT, YELP, RATTLE, HEAVE, GUSH, HEARTBEAT),
    *(*FATES.values(), *WHISTLES.values(), *RUMBLE, *WATER, *BIRDS),
    *(OWL, BATS, CREAK, SHATTER, HISS, BLAST),
)
TAPS = {
    "stream": (KNOCKS, THUD),
    "drawbridge": (RATCHET, THUD),
    "ladder": (KNOCKS, TAKEN),
    "cage": (RATTLE, THUD),
    "predator": (SHOUT, YELP),
    "boulder": (KNOCKS, THUD),
    "sluice": (RATCHET, GUSH),
    "raft": (HEAVE, GUSH),
    "seesaw": (HEAVE, THUD),
}
"""As each tap begins, and when it is done."""
_CALLS = {Land.VALE: BIRDS, Land.TUNDRA: (OWL,), Land.CINDERS: (BATS,)}

_EARSHOT = 34 * METRE
_LAVA_HEARD, _LAVA_AT_THE_HEELS = 24 * METRE, 4 * METRE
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
    if state.formation is not before.formation:
        yield WHISTLES[state.formation], 1
    if state.notice and state.notice is not before.notice:
        yield REFUSED, 1
    yield from _taps(before, state)
    yield from _dangers(before, state)


def _taps(before: State, state: State) -> Iterator[tuple[Clip, float]]:
    earlier = {one.id: one for one in before.obstacles}
    for obstacle in state.obstacles:
        was = earlier.get(obstacle.id, obstacle)
        if not (obstacle.open or was.open):
            continue
        begun, done = TAPS[obstacle.kind]
        if not was.open:
            yield begun, 1
        elif not was.bears_weight(before.tick) and was.bears_weight(state.tick):
            yield done, 1
        elif not obstacle.open and obstacle.kind == "stream":
            yield TAKEN, 1


def _dangers(before: State, state: State) -> Iterator[tuple[Clip, float]]:
    swinging = {one.span for one in before.seesaws if abs(one.lift) < one.pivot_height * ONE}
    for plank in state.seesaws:
        if plank.span in swinging and abs(plank.lift) == plank.pivot_height * ONE:
            yield THUD, _nearness(state, plank.span.y)
    strained = {one.patch: one for one in before.sheets}
    for sheet in state.sheets:
        earlier = strained.get(sheet.patch, sheet)
        if sheet.holes != earlier.holes:
            yield SHATTER, 1
        elif sheet.strain * 4 // ONE > earlier.strain * 4 // ONE:
            yield CREAK, 1
    rolls = (boulders_of(state, one.tick) for one in (before, state))
    for was, boulder in zip(*rolls, strict=True):
        if boulder.rolled and not was.rolled and (volume := _nearness(state, boulder.y)):
            yield ROLL, volume
    for quiet, vent in zip(
        *(vents_at(state.track, one.tick) for one in (before, state)), strict=True
    ):
        is_new = (vent.erupting and not quiet.erupting) or (vent.swell and not quiet.swell)
        if is_new and (volume := _nearness(state, vent.thing.y) ** 2):
            yield (BLAST if vent.erupting else HISS), volume


def atmosphere(state: State, second: int) -> Iterator[tuple[Clip, float]]:
    """What to start on this second of listening."""
    yield RUMBLE[second % 2], max(0.15, 1 - state.lava_gap / _LAVA_HEARD) ** 2
    middles = [(one.y + one.end_y) // 2 for one in state.track if one.tile.water]
    if volume := max((_nearness(state, y) for y in middles), default=0):
        yield WATER[second % 2], volume
    if state.lava_gap < _LAVA_AT_THE_HEELS:
        yield HEARTBEAT, 1
    elif second * second % 7 == 2:
        calls = _CALLS[state.land]
        yield calls[second % len(calls)], 1


def _nearness(state: State, y: int) -> float:
    return max(0, 1 - abs(y - state.heart[1]) / _EARSHOT)

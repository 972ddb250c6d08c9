"""The help pages, and "How to play" on a short track of its own."""

from collections.abc import Iterator

from ticktape.games.lemmings import taps
from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape.games.lemmings.tiles import MAP_COLUMNS
from ticktape.games.lemmings.units import METRE
from ticktape_ui import Box, Group, HelpPage, Lesson, Node, Step, Text, theme
from ticktape_ui.boards.lemmings.badges import ICONS, face

_THINGS = {
    "stream": "Ladder",
    "drawbridge": "Drawbridge",
    "cage": "Cage",
    "predator": "Wolf",
    "boulder": "Boulder",
    "sluice": "Sluice",
    "raft": "Raft",
    "seesaw": "See-saw",
}


def _badges(box: Box) -> Iterator[Node]:
    upper, lower = Box.around(box.centre, min(box.width, 480), min(box.height, 220)).cut_top(
        min(box.height, 220) / 2
    )
    cells = (*upper.side_by_side(4), *lower.side_by_side(4))
    for (kind, name), cell in zip(_THINGS.items(), cells, strict=True):
        x, y = cell.centre
        yield Group(face(ICONS[kind], True), x, y - 12)
        yield Text(name, Box.around((x, y + 24), cell.width, 20), theme.SMALL)


HELP_PAGES = (
    HelpPage(
        "Lead the flock",
        "The lemmings run to the little light. Tilt the device, drag anywhere, or hold the arrow "
        "keys to move it. The further you lean, the faster they go; let go, and they stop. "
        "The lava does not. What lies ahead is announced at the top.",
        at=0.05,
    ),
    HelpPage(
        "Tap in time",
        "A badge turns gold when its thing is within the ring around the flock. Tap it, or press "
        "Space for the nearest. Each job takes a moment, and slows the flock. Ladders are few: "
        "pick yours up once all are across, and take the spares.",
        at=0.122,
    ),
    HelpPage(
        "Things to tap",
        "Lower a drawbridge, open a cage, scare a wolf, chock a boulder. A sluice drains the water "
        "for a few seconds. A raft leaves with those who are aboard. A see-saw tips when enough "
        "stand on its red half: heave stones off it if you are too few.",
        picture=_badges,
    ),
    HelpPage(
        "Tight or spread",
        "A tight flock fits a narrow path and is safe from wolves, but it is slow, sticks in mud "
        "and breaks thin ice. A spread one is quick and light, and finds strays from further off, "
        "but it is wide and easy prey. Use the buttons, Z and X, or the mouse wheel.",
        at=0.65,
    ),
    HelpPage(
        "Strays and stars",
        "Blue strays wait under pennants, and join if you come close. Each level has "
        "three stars: reach home, bring enough with you, and be quick. After a disaster you may "
        "rewind five seconds; that run opens the next level, but earns no stars.",
        at=0.975,
    ),
)

_NURSERY = {
    "name": "nursery",
    "difficulty": 0,
    "water": 9,
    "heights": [mark * MAP_COLUMNS for mark in "a" * 22 + "858" + "a" * 16],
    "objects": [
        {"kind": "strays", "at": [11, 34], "size": 6},
        {"kind": "stream", "at": [10, 25], "size": 8, "to": [10, 21]},
        {"kind": "predator", "at": [7, 12], "size": 3, "to": [13, 12]},
        {"kind": "mud", "at": [4, 2], "size": 8},
        {"kind": "mud", "at": [8, 2], "size": 10},
        {"kind": "mud", "at": [12, 2], "size": 8},
        {"kind": "tree", "at": [2, 33], "size": 3},
        {"kind": "tree", "at": [15, 17], "size": 2},
        {"kind": "rock", "at": [3, 28], "size": 2},
    ],
}


def _stream(state: State) -> Obstacle:
    return state.obstacles[0]


def _is_past(state: State, metres: int) -> bool:
    return state.heart[1] > metres * METRE


def _is_at_the_stream(state: State) -> bool:
    return taps.in_reach(state, _stream(state)) or _is_past(state, 24)


def _is_across(state: State) -> bool:
    return state.heart[1] > _stream(state).span.to_y + state.flock_radius + 2 * METRE


_STEPS = (
    (
        "Run forward: drag upward and hold, tilt the device, or hold Up.",
        lambda state: _is_past(state, 2),
    ),
    (
        "Steer right, to the blue strays. They join when you come close.",
        lambda state: state.joined > 0 or _is_at_the_stream(state),
    ),
    ("Lemmings cannot swim. Go up to the stream, until its badge turns gold.", _is_at_the_stream),
    (
        "Tap the gold badge, or press Space, to lay your ladder.",
        lambda state: _stream(state).bears_weight(state.tick),
    ),
    ("Line the flock up with the ladder, and lead it across.", _is_across),
    (
        "Ladders are few. Tap its badge, or press Space, to take this one along.",
        lambda state: bool(state.ladders) or _is_past(state, 50),
    ),
    (
        "A wolf! It dares not touch a tight flock. Tap Tight, or press Z.",
        lambda state: state.formation is Formation.TIGHT or _is_past(state, 70),
    ),
    ("Run past it. You could also scare it, with a tap.", lambda state: _is_past(state, 75)),
    (
        "A tight flock sticks in mud. Tap Spread, or press X.",
        lambda state: state.formation is Formation.SPREAD or _is_past(state, 80),
    ),
    ("Now bring them home, over the chequered line.", lambda state: state.arrived > 0),
)

LESSON = Lesson(
    settings={
        "mode": "journey",
        "flock": 24,
        "ladders": 1,
        "journey_m": 1,
        "lava_cm_s": 0,
        "lava_gain_cm_s": 0,
        "tiles": [_NURSERY],
    },
    seed=1,
    steps=(
        Step("This is your flock. Here the lava waits for you. In a real run, it does not."),
        *(Step(text, done, waits=True) for text, done in _STEPS),
    ),
)

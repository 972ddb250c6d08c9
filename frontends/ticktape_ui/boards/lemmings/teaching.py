"""The help pages, and "How to play" on a short track of its own."""

from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.tiles import MAP_COLUMNS
from ticktape.games.lemmings.units import METRE
from ticktape_ui import HelpPage, Lesson, Step

HELP_PAGES = (
    HelpPage(
        "Lead the flock",
        "The lemmings run to the little light. Tilt the device, drag anywhere, or hold the arrow "
        "keys to move it. The further you lean, the faster they go; let go, and they stop. "
        "Lava follows you, and gets faster all the time.",
        at=0.02,
    ),
    HelpPage(
        "Open the way",
        "Tap a stream to lay a ladder over it, and a drawbridge to lower it. Both pulse until you "
        "do. Space opens the nearest one. A drawbridge is slow, so tap early, and line the flock "
        "up before you cross.",
        at=0.35,
    ),
    HelpPage(
        "Mind the dangers",
        "Lemmings cannot swim, and a long fall kills them. Mud slows them and ice makes them "
        "slide. Let boulders pass, and give wolves a wide berth: they go for stragglers. A see-saw "
        "tips under the flock's weight, so cross it in one bunch.",
        at=0.72,
    ),
    HelpPage(
        "Strays and scores",
        "Blue strays wait under pennants, and join if you come close. In Endless, each section "
        "scores the time survived times the share of the flock kept. In Journey, each lemming that "
        "reaches the goal scores, and more if it is quick. Pause to look around: drag to orbit, "
        "and pinch or scroll to zoom.",
        at=0.96,
    ),
)


def _rows(marks: str) -> list[str]:
    return [mark * MAP_COLUMNS for mark in marks]


_NURSERY = {
    "name": "nursery",
    "difficulty": 0,
    "next": ["nursery"],
    "water": 9,
    "heights": _rows("a" * 8 + "858" + "a" * 24),
    "objects": [
        {"kind": "strays", "at": [12, 23], "size": 6},
        {"kind": "stream", "at": [8, 11], "size": 6, "to": [8, 7]},
        {"kind": "tree", "at": [2, 27], "size": 3},
        {"kind": "tree", "at": [14, 15], "size": 2},
        {"kind": "rock", "at": [3, 18], "size": 2},
    ],
}


def _has_set_off(state: State) -> bool:
    return state.heart[1] > 4 * METRE


def _has_the_strays(state: State) -> bool:
    return state.joined > 0 or state.heart[1] > 34 * METRE


def _is_over_the_stream(state: State) -> bool:
    return state.heart[1] > state.obstacles[0].span.to_y


LESSON = Lesson(
    settings={
        "mode": "journey",
        "flock": 30,
        "journey_m": 1,
        "lava_cm_s": 10,
        "lava_gain_cm_s": 0,
        "tiles": [_NURSERY],
    },
    seed=1,
    steps=(
        Step("This is your flock. In a real run, lava is at its heels: never stop for long."),
        Step("Run forward: drag upward and hold, tilt the device, or hold Up.", _has_set_off),
        Step("Steer right, to the blue strays. They join when you come close.", _has_the_strays),
        Step(
            "Lemmings cannot swim. Tap the stream, or press Space, to lay the ladder.",
            lambda state: state.obstacles[0].open,
        ),
        Step("Line the flock up with the ladder, and lead it across.", _is_over_the_stream),
        Step("Now bring them home, over the chequered line.", lambda state: state.arrived > 0),
    ),
)

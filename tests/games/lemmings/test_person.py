"""The benchmark's person acts on what is on screen, and on nothing else."""

import pytest

from tests.games.lemmings.players import Person, shepherd
from tests.games.lemmings.worlds import thing, tile, world
from ticktape.engine import TICK
from ticktape.games.lemmings import GAME

ROWS = 41
OPEN = "a" * 17
FORK = dict.fromkeys(range(8, 62, 2), "aaaaaaaaa0aaaaaaa")
"""A canal splits the track, and leaves the left way the wider."""
KNOLL = FORK | {28: "aaaaaaaaa0azzaaaa"}


def course(rows, *things):
    """Level ground, but for `rows`, which are keyed by their metres along the track."""
    heights = [rows.get(2 * row, OPEN) for row in reversed(range(ROWS))]
    return world(tile("", *things, heights=heights, water=9))


def dead_end(y):
    return course(FORK | dict.fromkeys((y, y + 2), "0000000000aaaaaaa"))


def strays(x, y):
    return thing("strays", 30, (x, y), rows=ROWS)


def inputs(state, player):
    made = []
    for _ in range(60):
        made.append(events := player(state))
        for event in (*events, TICK):
            state = GAME.apply(state, event)
    return made


@pytest.mark.parametrize(
    ("plain", "changed"),
    [
        pytest.param(course(FORK), dead_end(56), id="a dead end in the fog"),
        pytest.param(course(FORK), course(FORK, strays(10, 56)), id="strays in the fog"),
        pytest.param(course(KNOLL), course(KNOLL, strays(8, 34)), id="strays behind a knoll"),
    ],
)
def test_what_is_off_screen_sways_the_shepherd_but_not_the_person(plain, changed):
    assert inputs(plain, shepherd) != inputs(changed, shepherd)
    assert inputs(plain, Person(1)) == inputs(changed, Person(1))


@pytest.mark.parametrize(
    "changed", [dead_end(20), course(FORK, strays(8, 34))], ids=["a dead end", "strays"]
)
def test_the_same_on_screen_sways_the_person(changed):
    assert inputs(course(FORK), Person(1)) != inputs(changed, Person(1))

import hashlib
import json
import re
from itertools import product

import pytest

from tests.games.pacman.playing import begin, play, where
from ticktape.engine import DataError, Rng, to_json
from ticktape.games.pacman import GAME
from ticktape.games.pacman.generator import generate_rows
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.games.pacman.maze import distances, read_maze

TUNNEL = ["#####", " .P. ", "#####"]
GENERATED = [generate_rows(Rng(seed), ghosts_at_home=seed % 5)[0] for seed in range(10)]


def inner_corners(rows):
    """Points where one or three of four cells are wall, and none is the outer wall."""
    points = product(range(1, len(rows[0]) - 2), range(1, len(rows) - 2))
    return sum((rows[y][x : x + 2] + rows[y + 1][x : x + 2]).count("#") % 2 for x, y in points)


def test_there_are_three_built_in_and_each_seed_grows_another():
    assert len({*BUILT_IN.values(), *GENERATED}) == 3 + len(GENERATED)


def test_the_mazes_that_a_typed_log_may_name_never_change():
    text = "\n".join(row for name in ("lantern", "harbour", "clover") for row in BUILT_IN[name])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "24912383d90c8d28"
    assert GAME.read_settings({}).maze == BUILT_IN["lantern"]


@pytest.mark.parametrize("rows", [*BUILT_IN.values(), *GENERATED])
def test_our_mazes_have_corners_one_tunnel_and_no_trap(rows):
    assert inner_corners(rows) >= 30
    assert set(rows[0] + rows[-1]) == {"#"}
    assert [row[0] + row[-1] for row in rows if row[0] + row[-1] != "##"] == [".."]
    maze = read_maze(rows)
    floor = distances(maze.exits, [maze.start])
    corridors = [cell for cell in floor if maze.exits[cell].count(None) >= 2]
    for blocked in corridors[1::2]:
        around = distances(maze.exits, [maze.start], avoiding=[blocked])
        assert len(around) == len(floor) - 1, maze.place(blocked)


@pytest.mark.parametrize("maze", ["Harbour", "generated", ["%P.", "%o"], "#P.#\n####\n"])
def test_settings_hold_the_rows_and_read_back_equal(maze):
    settings = GAME.read_settings({"maze": maze})
    assert GAME.read_settings(to_json(settings)) == settings
    assert isinstance(to_json(settings)["maze"], list) or maze == "generated"


def test_ragged_rows_are_padded_with_wall():
    state = begin("%%%%%", "%P.", "%%")
    assert GAME.summary(state)["maze"] == ("#####", "#  ##", "#####")


@pytest.mark.parametrize(
    "saved",
    [
        [*TUNNEL, "", ""],
        ["", *TUNNEL, "  "],
        [row + "\r" for row in TUNNEL],
        [row + "\t" for row in TUNNEL],
        [TUNNEL[0] + "  ", *TUNNEL[1:]],
        [row + " " for row in TUNNEL],
    ],
)
def test_what_editors_leave_around_a_maze_is_dropped(saved):
    assert GAME.read_settings({"maze": saved}).maze == tuple(TUNNEL)


def test_spaces_that_are_floor_are_kept():
    for rows in ["P.#  ", "     "], ["P.  ", "."], [" P.# "]:
        assert GAME.read_settings({"maze": rows}).maze == tuple(rows)


@pytest.mark.parametrize(
    ("maze", "complaint"),
    [
        ([], "no P"),
        (["#..#"], "no P"),
        (["#P.P#"], "second P at [3, 0]"),
        (["#####", "#P#.#", "#####"], "cannot reach the dot at [3, 1] (row 2, column 4)"),
        (["#P-o#"], "cannot reach the dot at [3, 0]"),
        (["####", "#P?#"], "unknown symbol '?' at [2, 1]"),
        (["#P\xa0.#"], r"unknown symbol '\xa0' at [2, 0]"),
        (["#P\t.#"], "tab at [2, 0]"),
        (["P" + "." * 200], "201 x 1: the limit is 200 x 200"),
        (["P"] + ["."] * 200, "1 x 201: the limit is 200 x 200"),
        (["P" + "G" * 65], "[65, 0] (row 1, column 66) is over the limit of 64"),
        ("harbor", "did you mean 'harbour'?"),
        ("mine.lay", "maze=@FILE"),
    ],
)
def test_a_bad_maze_is_refused_with_the_cause_and_the_cell(maze, complaint):
    with pytest.raises(DataError, match=re.escape(complaint)):
        GAME.read_settings({"maze": maze})


def test_the_largest_maze_plays():
    state = begin("P" + "." * 199, *["." * 200] * 199, ghosts=3, fruit_after_s=1)
    state = play(state, "left", 64)
    assert (where(state), state.food.fruit.bit_count()) == ((192, 0), 2)


@pytest.mark.parametrize("rows", [BUILT_IN["clover"], ("P" + "." * 199, "#" * 199 + ".", "#")])
def test_the_quick_text_of_the_dots_is_their_json(rows):
    state = play(begin(*rows), "left", 40)
    text = b"".join(GAME.summary.for_checks(state)["dots"].pieces).decode()
    assert text == json.dumps(GAME.summary(state)["dots"], separators=(",", ":"))

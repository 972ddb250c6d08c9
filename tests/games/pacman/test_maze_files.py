import re
from pathlib import Path

import pytest

from tests.support.cli import ticktape
from ticktape.engine import DataError
from ticktape.games.pacman import GAME
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape_cli.options import written_settings

MAZES = Path(__file__).parents[2] / "data" / "mazes"
CLEAN = ("#######", "#P..#.#", "#.#...#", "#######")
TUNNEL = ("#######", "  P. o ", "#.#-#1#", "#######")

FORMS = {
    "as it is": lambda row: row,
    "indented": lambda row: "   " + row,
    "indented by a tab": lambda row: "\t" + row,
    "spaced": " ".join,
    "spaced and indented": lambda row: "   " + " ".join(row) + " ",
    "spaced widely": "  ".join,
    "from a web page": lambda row: ("  " + row).replace(" ", "\xa0"),
    "with a blank line after each": lambda row: row + "\n",
    "commas": ",".join,
    "commas and spaces": ", ".join,
    "semicolons, with empty cells": lambda row: ";".join(row).replace(" ", ""),
    "tabs, with empty cells": lambda row: "\t".join(row).replace(" ", ""),
    "quoted": lambda row: ",".join(f'"{symbol}"' for symbol in row),
    "with empty columns around": lambda row: ",," + ",".join(row) + ",,",
    "in one column": lambda row: f'"{row}",,',
}


def read(path):
    return GAME.read_settings(written_settings([f"maze=@{path}"], GAME)).maze


@pytest.fixture
def saved(tmp_path):
    def save(*lines):
        path = tmp_path / "mine.lay"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return save


@pytest.mark.parametrize("name", ["clean.txt", "indented.txt", "spaced.txt", "commas.csv"])
def test_each_sample_gives_the_clean_maze(name):
    assert read(MAZES / name) == CLEAN


@pytest.mark.parametrize("rows", [CLEAN, TUNNEL, *BUILT_IN.values()])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_maze_gives_that_maze(saved, form, rows):
    assert read(saved(*map(FORMS[form], rows))) == rows


def test_a_first_line_that_lost_its_indent_is_put_in_line(saved):
    assert read(saved(CLEAN[0], *("    " + row for row in CLEAN[1:]))) == CLEAN


def test_what_a_spreadsheet_adds_above_and_below_is_dropped(saved):
    assert read(saved("sep=;", ";;;;;;", *map(";".join, CLEAN), ";;;;;;")) == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        (" P.# ",),
        ("P . G",),
        ("# P . #",),
        ("P.#  ", "     "),
        ("#####", "     ", "#.P.#", "#####"),
        ("  ###", "###.#", "#P..#", "#####"),
        ("#####", " #P.#", " ####"),
        ("1.2", ".P.", "3.4"),
    ],
)
def test_spaces_that_are_floor_and_digits_that_are_ghosts_are_kept(saved, rows):
    assert read(saved(*rows)) == rows


def test_ones_for_walls_are_refused_with_the_file_and_the_cause():
    cause = "ones-for-walls.txt: the maze seems to use 1 for walls, but 1 marks a ghost"
    with pytest.raises(DataError, match=cause):
        read(MAZES / "ones-for-walls.txt")


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["1,1,0,1", "1,P,0,1", "1,1,1,1"], "1 for walls"),
        (["----", "-P.-", "----"], "- for walls, but - marks a door"),
        (["#,#,#", "#,P.,#"], "line 2 has 'P.' in column 2"),
        (["####", "#P\t.#", "####"], "use a space for bare floor"),
        (["#," + "P" * 200_000], "cannot be read as a table"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(saved, lines, complaint):
    with pytest.raises(DataError, match=re.escape(complaint)):
        read(saved(*lines))


@pytest.mark.parametrize("name", ["indented.txt", "spaced.txt", "ones-for-walls.txt"])
@pytest.mark.parametrize("rules", [1, 2])
def test_rows_in_a_header_are_taken_as_they_are(name, rules):
    rows = (MAZES / name).read_text().splitlines()
    assert GAME.under_rules(rules).read_settings({"maze": rows}).maze == tuple(rows)


@pytest.mark.parametrize("command", ["play", "simulate", "fuzz"])
def test_each_command_that_takes_settings_reads_the_file_so(command, tmp_path):
    out = ["--out", tmp_path / "out.jsonl"] if command == "simulate" else []
    refused = ticktape(command, "pacman", "--set", f"maze=@{MAZES / 'ones-for-walls.txt'}", *out)
    assert refused.status == 2
    assert "1 for walls" in refused.err


def test_a_setting_that_says_nothing_gets_the_lines(saved):
    assert written_settings([f"mode=@{saved(' a', 'b,c')}"], GAME) == {"mode": [" a", "b,c"]}

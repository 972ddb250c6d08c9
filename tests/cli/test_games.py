import json

from tests.support.cli import ticktape


def test_games_lists_events_ranges_and_choices(toy_games):
    words = " ".join(ticktape("games").out.split())
    assert "width=4 cells in the corridor (4 to 6)" in words
    assert "events shout words: text of 0 to 20 characters" in words
    assert "(chase | still | arcade)" in words


def test_games_as_json_has_a_line_for_each_game(toy_games):
    lines = map(json.loads, ticktape("games", "--json").out.splitlines())
    games = {game["name"]: game for game in lines}
    width = {"name": "width", "about": "cells in the corridor", "default": 4}
    assert games["crates"]["settings"][0] == width | {"type": "integer", "min": 4, "max": 6}
    (tilt,) = (event for event in games["lemmings"]["events"] if event["name"] == "tilt")
    assert [(f["name"], f["min"], f["max"]) for f in tilt["fields"]] == [
        ("x", -100, 100),
        ("y", -100, 100),
    ]
    assert games["set"]["settings"][0]["choices"] == ["puzzle", "daily", "full"]

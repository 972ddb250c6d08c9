import json
import subprocess
import sys
from itertools import combinations

import pytest

from tests.games.vatikan.positions import after, bot_game, cards, start, table
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import Draw
from ticktape.games.vatikan.levels import LEVELS


def left_by(level, state):
    (event,) = GAME.bot(level).move(GAME.view(state, 0), 0)
    state = after(state, event)
    assert state.notice is None
    return None if event == Draw() else state.hands[0]


@pytest.mark.parametrize(
    ("level", "options", "left"),
    [
        ("easy", {}, "5C 8C 9C 2D"),
        ("normal", {}, "5C 2D"),
        ("expert", {}, "2D"),
        ("normal", {"opened": False}, "5C 2D"),
        ("normal", {"opened": False, "variant": "rummikub"}, "5C 8C 9C 2D"),
        ("expert", {"opened": False, "variant": "rummikub"}, "5C 8C 9C 2D"),
    ],
)
def test_what_each_level_lays(level, options, left):
    state = start("3C 4C 5C 6C 7C", "5C 8C 9C 2D JH QH KH", **options)
    assert left_by(level, state) == cards(left)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_adds_before_opening_or_changes_a_joker(level):
    assert left_by(level, start("3C 4C 5C", "6C 9C 9D 9H", opened=False)) is None
    assert left_by(level, start("JK 6D JK", "6H KS")) is None


def test_there_is_a_bot_for_each_level_and_the_best_comes_first():
    assert tuple(bot.name for bot in reversed(GAME.bots)) == LEVELS


def test_each_level_sees_more_than_the_one_below():
    """Each hand has a meld, a card to add, and three cards for which a run must be split."""
    melds = "3C 4C 5C 6C 7C | 3D 4D 5D 6D 7D | 4H 5H 6H 7H 8H"
    strays = [rank + suit for rank in "ATJK" for suit in "CDH"]
    states = [
        start(melds, f"{one} {other} 5C 5D 8C 9S 6H QS KS AS")
        for one, other in combinations(strays, 2)
    ]
    laid = [
        sum(10 - len(left_by(level, one) or one.hands[0]) for one in states) for level in LEVELS
    ]
    assert laid == sorted(set(laid))


def test_a_bot_waits_for_its_turn():
    assert GAME.bot().move(GAME.view(start("", "2C"), 1), 1) == ()


@pytest.mark.parametrize("variant", ["vatikan", "rummikub"])
@pytest.mark.parametrize("levels", [("normal", "expert"), ("easy", "normal")])
def test_the_better_level_wins_more_though_it_moves_second(variant, levels):
    winners = [bot_game(variant, levels, seed).winners for seed in range(3)]
    assert winners.count((1,)) > winners.count((0,))


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        (["KS", "5C"], {"event": "play", "table": [["3C", "4C", "5C"], ["5C", "6C", "7C"]]}),
        (["KS", "5D"], {"event": "draw"}),
    ],
)
def test_the_hint_command_is_right_in_a_half_rearranged_turn(tmp_path, hand, answer):
    position = {"table": table("3C 4C 5C 6C 7C"), "hands": [hand, ["2D"]], "opened": [True, True]}
    lines = [
        {
            "ticktape": 1,
            "game": "vatikan",
            "rules": 1,
            "seed": 1,
            "settings": {"position": position},
        },
        {"event": "move", "cards": [[-1, 0], [0, 1]], "to": [1, 0]},
    ]
    log = tmp_path / "half.jsonl"

    def run(command):
        log.write_text("".join(json.dumps(line) + "\n" for line in lines))
        words = [sys.executable, "-m", "ticktape_cli", command, log, "--json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    hinted = run("hint")["events"]
    assert hinted == [answer | {"from": 0}]
    lines += hinted
    state = run("show")["state"]
    assert (state["turn"], state["notice"], "KS" in state["hands"][0]) == (1, None, True)

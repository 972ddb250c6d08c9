"""The coach, the review, and what is shown of puzzles and matches."""

from functools import reduce

import pytest

from tests.games.vatikan.positions import after, play, start, table
from tests.support.boards import Table
from tests.support.pages import Pages
from tests.ui.boards.vatikan.tables import at, held, settings, sit_down, until_my_turn
from ticktape import Status
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import HAND, Draw, GiveUp
from ticktape_ui.boards.vatikan.review import missed


def hint(game):
    game.press("Hint")
    game.frames()
    return game.board.caption()


def test_the_coach_tells_of_a_play_then_names_a_card_then_makes_one_move_at_a_time():
    game = sit_down("9C 9D 9H 9S", "KD 7S 8S")
    assert hint(game).startswith("There is a play.")
    assert hint(game).startswith("Find a place for your 7♠.")
    game.press("Rank")
    assert game.presenter.controls.coach.pointed_at(game.state) == [(HAND, 0)]
    assert game.state.table == table("9C 9D 9H 9S")
    assert hint(game) == "Move 1 of 2: 7♠ 8♠ to a new meld. Hint makes the next."
    assert game.state.table == table("9C 9D 9H 9S | 7S 8S")
    assert hint(game) == "Move 2 of 2: 9♠ to 7♠ 8♠. Now press Done."
    assert hint(game) == "No play lays more than this. Press Done."
    game.key("done")
    until_my_turn(game)
    game.key("hint")
    assert game.says("No card can be laid: draw (D).")


def test_the_coach_says_that_it_is_thinking_and_a_pause_does_not_lose_its_answer(tmp_path):
    pages = Pages(tmp_path)
    pages.play("vatikan", **settings("3C 4C 5C", "6C KS"))
    pages.page.board.presenter.controls.coach.ask(pages.state)
    assert pages.page.board.caption() == "Thinking…"
    pages.key("escape", "escape")
    pages.frames()
    assert pages.page.board.caption().startswith("There is a play")


def test_the_coach_goes_on_from_wherever_the_player_has_got_to():
    game = sit_down("3C 4C 5C 6C 7C", "5C KS")
    game.drag(held(game, "KS"), at(game, 0))
    said = [hint(game) for _ in range(6)]
    assert any("K♠ to your hand" in words for words in said)
    assert (sorted(game.state.table), game.state.turn) == (list(table("3C 4C 5C | 5C 6C 7C")), 0)


def test_a_table_with_hints_off_has_no_coach():
    game = Table("vatikan", hints=False, **settings("3C 4C 5C", "6C KS"))
    game.key("hint", "hint")
    assert "Hint" not in [area.label for area in game.areas()]
    assert "hint" not in game.board.caption().lower()
    assert b'"note":"hint"' not in game.match.log_bytes()


def test_a_puzzle_is_solved_by_the_coach():
    game = Table("vatikan", 5, variant="puzzle", grade=2)
    assert game.says("You must break up 2 melds")
    assert hint(game).startswith("Try moving the")
    assert any("Now press Done" in hint(game) for _ in range(12))
    game.press("Done")
    assert (game.board.outcome(), game.state.score) == ("Solved", 100)
    assert game.presenter.next_game(game.state).settings["grade"] == 2


@pytest.mark.parametrize("by_keys", [False, True])
def test_the_scores_stand_between_deals(by_keys):
    game = Table("vatikan", deals=3, **settings("3C 4C 5C", "6C"))
    game.key("pick", "switch", "put", "done", "done", "draw")
    game.run(1.5)
    assert {"Player wins deal 1", "+2", "-2"} <= set(game.texts())
    game.key("put") if by_keys else game.press("Next deal")
    assert ("Deal", "2 of 3") in game.board.status()
    assert game.says("total 2")


def reviewed(before, *events):
    return missed(before, after(before, *events), GAME.bot().move(before, 0))


def test_the_review_marks_a_turn_that_laid_too_little_and_shows_a_legal_way_to_the_most():
    before = start("3C 4C 5C | 9C 9D 9H 9S", "6C 7S 8S KD")
    found = reviewed(before, play("3C 4C 5C 6C | 9C 9D 9H 9S"))
    assert (found.title, found.detail) == (
        "3 cards could have been laid",
        "You laid 1, with 4 cards in hand.",
    )
    shown = reduce(GAME.apply, found.shown, before)
    assert (shown.hands[0], shown.turn, len(found.shown)) == (("KD",), 1, 4)
    assert reviewed(before, *found.shown) is None
    assert reviewed(before, GiveUp()) is None
    assert reviewed(start("3C 4C 5C", "KD"), Draw()) is None
    assert reviewed(start("3C 4C 5C", "6C"), Draw()).title == "You could have gone out"


def test_the_review_of_a_puzzle_that_was_given_up_is_its_solution():
    before = GAME.start(GAME.read_settings({"variant": "daily"}), 20260101)
    solution = reviewed(before, GiveUp()).shown
    assert after(before, *solution).status is Status.WON
    assert reviewed(before, *solution) is None

"""SET with the pages around its board."""

import pytest

from tests.games.set_puzzle.tables import THREE_SETS
from ticktape.engine import Status
from ticktape.games.set_puzzle import GAME
from ticktape_ui.boards.set_puzzle import SetPresenter
from ticktape_ui.pages.lesson import LessonPage


def test_card_keys_go_by_position_on_a_french_keyboard(app):
    app.play("set", cards=THREE_SETS)
    app.key_down("a", scancode=20)  # Where a US keyboard has Q.
    assert app.state.selected == (0,)


def test_a_held_backspace_does_not_give_up(app):
    app.play("set")
    for _ in range(3):
        app.key_down("backspace")
        app.run(1)
    assert app.says("Sure?")
    assert not app.state.finished


def test_giving_up_shows_the_result_and_a_new_puzzle_follows(app):
    app.play("set", seed=5)
    first = app.state.table
    app.press("Give up")
    app.run(1)
    app.press("Sure?")
    app.run(3)
    assert app.says("You missed")
    app.press("New puzzle")
    app.run(0.5)
    assert app.state.status is Status.PLAYING
    assert app.state.table != first


def test_seats_are_chosen_and_named_on_the_ready_page(app):
    app.get_ready("set")
    app.press("Full game")
    assert not app.says("Perfect")
    app.press("2")
    app.press("Name of player 1")
    app.key(*["backspace"] * len("Player"))
    app.type("Zoë")
    app.press("10 s")
    app.press("Start")
    assert (app.state.seats, app.state.claim_ticks) == (("human", "medium"), 100)
    assert app.state.names == ("Zoë", "Ada")


@pytest.mark.parametrize("button", ["Puzzle", "1"])
def test_going_back_to_playing_alone_leaves_standard_settings(app, button):
    app.get_ready("set", mode="full", players=2, seats=["human", "slow"], names=["Z"], claim_s=10)
    app.press(button)
    app.press("Start")
    header = app.page.match.header
    assert header.settings == header.game.settings(mode=header.settings.mode)


def start_lesson(app):
    app.ui.open(LessonPage(app.ui, GAME))
    app.press("Next")


def test_the_lesson_is_passed_by_keys(app):
    start_lesson(app)
    for step, keys in enumerate(["qaz", "wsx", "qwe", "/", "xdc"], start=1):
        app.run(0.3)
        assert app.says(SetPresenter.lesson.steps[step].text)
        app.key(*keys)
    assert app.state.status is Status.WON


def test_giving_up_does_not_pass_the_lesson(app):
    start_lesson(app)
    app.key("backspace")
    app.run(1)
    app.key("backspace")
    app.run(0.5)
    assert app.says("Try again")

import pytest

from ticktape import installed_games
from ticktape.games import BUILT_IN
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.presenters import own_presenter


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_games_pages_are_followed_by_its_keys_and_go_round(pages, name):
    game = installed_games()[name]
    pages.press("Help")
    pages.choose("Game", game.title)
    for page in own_presenter(game).help_pages:
        assert pages.says(page.text)
        assert page.picture or pages.page.demo
        pages.press("Next")
    assert pages.says("These keys")
    pages.press("Next")
    assert pages.says("1 of")


def test_a_game_with_no_help_has_its_keys_and_no_lesson(pages):
    pages.press("Help")
    pages.choose("Game", "Crates")
    pages.press("Previous")
    assert {"Space", "Dig"} <= set(pages.texts())
    assert pages.part("How to play").run is None


def test_a_lesson_from_the_pause_menu_leaves_the_game_as_it_was(pages):
    pages.play("set")
    pages.key("q", "escape")
    game, state = pages.page, pages.state
    pages.press("Help")
    pages.press("How to play")
    assert isinstance(pages.page, LessonPage)
    pages.press("Next")
    pages.key(*"qazwsxqweixdc")
    pages.press("Play")
    pages.key("escape")
    assert (pages.page, pages.state) == (game, state)
    assert len(list(pages.app.library.folder.glob("*.jsonl*"))) == 1

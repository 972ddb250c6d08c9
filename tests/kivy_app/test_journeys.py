"""Each game from the menu to its replay, as a new user would: by touch alone, and by keys alone."""

import pytest

from tests.support.logs import verdict_of
from ticktape.games import BUILT_IN
from ticktape_kivy.screens.match import LessonScreen
from ticktape_kivy.screens.menu import MenuScreen
from ticktape_kivy.widgets import Scroll
from ticktape_ui.pages.parts import Command
from ticktape_ui.pages.session import SessionPage
from ticktape_ui.scene.touch import areas_in

# The quickest way to the end of each game: the button to tap, and the key that does the same.
ENDINGS = {
    "pacman": (None, None),
    "set": (("Give up", "Sure?"), ("backspace",)),
    "vatikan": (("Draw", "Give up", "Yes, give up"), ("d", "g", "y")),
    "lemmings": (None, None),
}


def finish(app, move):
    def over():
        if not app.state.finished:
            move()
            for _ in range(4):
                app.page.match.advance(0.25)
        return app.page.result

    app.until(over, within_s=300)


def assert_replay_ends_alike(app, played):
    playback = app.page.playback
    app.until(lambda: not playback.waiting and playback.position == playback.log.length)
    assert playback.state == played.match.state == verdict_of(played.path).state


@pytest.mark.parametrize("name", BUILT_IN)
def test_by_touch_alone(app, name):
    def move():
        for text in ENDINGS[name][0] or ():
            if text in [*app.texts(), *(area.label for area in areas_in(app.scene()))]:
                app.press(text)

    app.frames(2)
    app.tap_widget(next(card for card in app.screen.cards if card.game.name == name))
    app.press("Just play")
    if app.says("Other modes"):
        app.press("Other modes")
    app.press("Start")
    played = app.page.recording
    finish(app, move)
    app.press("Watch replay")
    bar = app.screen.transport.scrub_bar
    app.tap(*bar.to_window(bar.right - 2, bar.center_y))
    assert_replay_ends_alike(app, played)
    app.press("Back")
    app.press("Menu")
    assert isinstance(app.screen, MenuScreen)


@pytest.mark.parametrize("name", BUILT_IN)
def test_by_keyboard_alone(app, name):
    app.frames(2)
    app.key(*["right"] * (1 + list(BUILT_IN).index(name)), "enter")
    assert app.says("New to")
    app.key("enter")
    if on_the_map := app.says("Other modes"):
        app.tab_to("Other modes")
        app.key("enter")
    app.key("enter")
    played = app.page.recording
    assert played.match.game.name == name
    finish(app, lambda: app.key(*ENDINGS[name][1] or ()))
    app.settle()
    app.tab_to("Watch replay")
    app.key("enter", "end")
    assert_replay_ends_alike(app, played)
    app.key(*["escape"] * (2 + on_the_map))
    assert isinstance(app.screen, MenuScreen)


def test_the_lesson_is_offered_on_first_play_only_and_is_not_recorded(app):
    app.frames(2)
    app.tap_widget(app.screen.cards[0])
    app.press("How to play")
    app.run(1)
    assert isinstance(app.screen, LessonScreen)
    app.key("escape")
    assert not list(app.ui.library.folder.glob("*.jsonl*"))
    app.run(0.3)
    app.tap_widget(app.screen.cards[0])
    assert app.says("ready?")


def test_the_keys_scroll_a_text_that_is_too_long_for_the_window(app):
    app.resize(640, 480)
    app.press("About")
    (scroll,) = app.widgets(Scroll)
    app.key("tab", "pagedown")
    assert scroll.scroll_y == 0
    app.key("up")
    assert scroll.scroll_y > 0


def test_a_launch_from_the_command_line_offers_no_lesson(app):
    app.get_ready("pacman")
    assert not app.ui.dialogs
    assert app.says("ready?")


def test_a_room_code_can_be_typed_as_soon_as_join_opens(app):
    app.press("Join")
    app.type("ABC234")
    assert app.page.code == "ABC234"


def test_the_focus_starts_at_a_primary_button_in_the_body(app):
    pressed = []

    class Choices(SessionPage):
        def body(self):
            return [
                Command("Remove", lambda: pressed.append("Remove")),
                Command("Invite", lambda: pressed.append("Invite"), look="primary"),
            ]

    app.ui.by_keyboard = True
    app.ui.open(Choices(app.ui, "Choices"))
    app.settle()
    app.key("enter")
    assert pressed == ["Invite"]

"""One data folder, two front ends."""

import pytest

from tests.support import kivy_app
from tests.support.cli import ticktape
from tests.support.terminal_app import launch, saved
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui.pages.resuming import resume_game

KEYS = {
    "pacman": ({"ghosts": 0}, "left", "right"),
    "set": ({}, "q", "s"),
    "vatikan": ({}, "space", "s"),
    "lemmings": ({"flock": 5}, "up", "left"),
}


@pytest.fixture
def window(ticktape_home):
    running = kivy_app.App(ticktape_home)
    yield running
    running.close()


def last_state(path):
    timeline = Timeline(Log.load(path))
    return timeline.state_at(timeline.length)


def assert_one_sound_file(home, *, longer_than):
    (path,) = saved(home)
    assert len(Log.load(path).inputs) > len(longer_than.inputs)
    assert ticktape("verify", path).status == 0


@pytest.mark.parametrize("game", KEYS)
def test_begun_in_the_terminal_then_watched_and_continued_in_the_window(
    terminal, window, ticktape_home, game
):
    settings, first, second = KEYS[game]
    term = terminal(launch(game, **settings))
    term.key("enter", first)
    term.run(0.5)
    term.key("escape")
    left_at = term.state
    term.close()
    (path,) = saved(ticktape_home)
    begun = Log.load(path)

    window.ui.watch_file(path)
    window.until(lambda: window.page.playback.position == begun.length)
    assert window.page.playback.state == left_at
    window.ui.go_home()
    resume_game(window.ui, path)
    window.until(lambda: hasattr(window.page, "match"))
    window.run(2)
    window.key(second, "escape")
    ended_at = window.state
    window.ui.go_home()
    assert last_state(path) == ended_at
    assert_one_sound_file(ticktape_home, longer_than=begun)


@pytest.mark.parametrize("game", KEYS)
def test_begun_in_the_window_then_watched_and_continued_in_the_terminal(
    terminal, window, ticktape_home, game
):
    settings, first, second = KEYS[game]
    window.play(game, **settings)
    window.key(first)
    window.run(0.5)
    window.key("escape")
    left_at = window.state
    window.ui.go_home()
    (path,) = saved(ticktape_home)
    begun = Log.load(path)

    term = terminal()
    term.key("r", "/", *"unfin", "enter")
    term.until_it_says("Unfinished")
    term.key("enter")
    term.until(lambda: term.page.playback.position == begun.length)
    assert term.state == left_at
    term.key("escape")
    term.until_it_says("C Continue")
    term.key("c")
    term.until_it_says("Esc Pause")
    term.until(lambda: term.page.takes_game_keys)
    term.key(second, "escape")
    ended_at = term.state
    term.close()
    assert last_state(path) == ended_at
    assert_one_sound_file(ticktape_home, longer_than=begun)

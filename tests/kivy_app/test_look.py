import gc

import pytest
from kivy.metrics import dp

from tests.support.deep_pages import PAGES
from ticktape import installed_games
from ticktape_kivy.widgets import Button, Scroll
from ticktape_kivy.widgets.focus import Control, _scroller
from ticktape_ui import theme
from ticktape_ui.demo import demo_of
from ticktape_ui.presenters import own_presenter

SIZES = [(1024, 768), (800, 1280), (1920, 1080), (640, 480)]
FURTHER = {"Replays": "Import", "Scores": "World", "Options": "Key bindings", "Help": "How to play"}


def demo(game):
    return demo_of(game, own_presenter(game).demo)


def tour(app):
    """Stops at each screen of the app."""
    yield "menu"
    for place in ("Replays", "Scores", "Options", "Help", "About"):
        app.press(place)
        yield place
        if further := FURTHER.get(place):
            app.press(further)
            yield further
        app.ui.go_home()
    for name, make in PAGES.items():
        app.ui.open(make(app.ui))
        yield name
    app.ui.go_home()
    for name, game in installed_games().items():
        app.get_ready(name)
        yield f"{name} ready"
        app.page.start()
        yield f"{name} playing"
        app.key("escape")
        yield f"{name} paused"
        app.ui.watch(demo(game), 0)
        app.key("i")
        yield f"{name} replay"
        app.key("p", "escape")
        yield f"{name} branched and paused"
        app.ui.go_home()
    app.play("pacman", mode="still", maze=["#P.G.#"])
    app.key("right")
    app.until(lambda: app.page.result)
    yield "result"


@pytest.mark.parametrize("size", SIZES)
def test_every_control_is_in_the_window_and_large_enough_to_touch(app, size):
    app.resize(*size)
    for stop in tour(app):
        app.run(0.3)
        for control in app.widgets(Control):
            left, bottom = control.to_window(*control.pos)
            where = f"{type(control).__name__} at {left, bottom} on {stop}"
            assert min(control.size) >= dp(theme.TOUCH) - 0.5, where
            assert -1 <= left <= size[0] - control.width + 1, where
            assert _scroller(control) or -1 <= bottom <= size[1] - control.height + 1, where
            if isinstance(control, Button):
                assert control.fitting_width - dp(2 * theme.MARGIN) <= control.width, where


def test_the_smallest_window_shows_every_game_without_scrolling(app):
    app.resize(640, 480)
    app.run(0.3)
    (scroll,) = app.widgets(Scroll)
    assert scroll.content.height <= scroll.height


def test_the_picture_comes_back_after_a_lost_gl_context(app):
    from kivy.graphics.context import get_context
    from PIL import ImageChops, ImageStat

    gc.collect()  # Or the textures of earlier tests would be loaded again too.
    for name, game in installed_games().items():
        app.ui.watch(demo(game), 200)
        app.until(lambda: app.page.playback.timeline.complete)
        app.run(0.5)
        before = app.picture()
        get_context().reload()
        app.shell.restore()
        app.run(0.5)
        difference = ImageStat.Stat(ImageChops.difference(before, app.picture())).mean
        assert max(difference) < 2, name
        app.ui.go_home()

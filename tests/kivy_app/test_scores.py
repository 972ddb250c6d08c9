import pytest

from tests.server.games import game
from tests.server.servers import in_a_thread
from ticktape_kivy.screens.viewer import ViewerScreen
from ticktape_kivy.widgets import Text
from ticktape_kivy.widgets.virtual_list import VirtualList


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with in_a_thread(f"sqlite:///{tmp_path_factory.mktemp('server')}/scores") as served:
        yield served


@pytest.fixture
def server(shared_server, app):
    shared_server.reset()
    app.ui.store.change(server=shared_server.url, player_name="Ann")
    return shared_server


def rows(app):
    return [row for shown in app.widgets(VirtualList) for _, row in sorted(shown.rows.items())]


def words_of(row):
    return [part.text for part in row.walk(restrict=True) if isinstance(part, Text)]


def test_a_world_entry_is_watched_with_a_tap(app, server):
    server.post(game(seed=3), "[b]Bo[/b]")
    for name in ("Scores", "World", "SET"):
        app.press(name)
    app.until(lambda: rows(app))
    app.settle()
    assert words_of(rows(app)[0])[:2] == ["1", "[b]Bo[/b]"]
    app.tap_widget(rows(app)[0])
    app.until(lambda: isinstance(app.screen, ViewerScreen))
    assert app.page.playback.log.header.seed == 3
    app.key("escape")
    assert words_of(rows(app)[0])[1] == "[b]Bo[/b]"


def test_the_keyboard_alone_gets_to_a_world_replay(app, server):
    server.post(game("pacman", bot="idle"))
    app.frames(2)
    app.key("s")
    app.settle()
    app.key("right", "enter")
    app.until(lambda: rows(app))
    app.settle()
    for _ in range(5):
        if not isinstance(app.screen.focus.control, VirtualList):
            app.key("down")
    app.key("enter")
    app.until(lambda: isinstance(app.screen, ViewerScreen))

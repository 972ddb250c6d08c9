import os

import pytest
from kivy.core.window import Window

from tests.support.logs import bot_game
from tests.support.toys import CRATES
from ticktape_kivy.widgets.virtual_list import VirtualList

pytestmark = pytest.mark.usefixtures("toy_games")

COUNT = 66  # With the four demos.


@pytest.fixture
def library(app):
    folder = app.ui.library.folder
    folder.mkdir(parents=True, exist_ok=True)
    game = bot_game(CRATES, time_limit_s=5)
    for number in range(60):
        (folder / f"game {number:02}.jsonl").write_bytes(game)
    (folder / "the long one.jsonl").write_bytes(bot_game(CRATES))
    (folder / "torn.jsonl").write_text("{}")
    app.press("Replays")
    app.until(lambda: len(app.page.shown) == COUNT and app.page.scan.share == 1)
    app.frames(2)
    return app.page


def rows(app):
    (shown,) = app.widgets(VirtualList)
    return shown.rows


def search(app, words):
    app.press("Search")
    app.type(words)
    app.frames(2)


def test_only_the_rows_in_sight_exist_and_they_get_pictures(app, library):
    assert app.says(f"{COUNT} replays")
    app.drag((500, 200), (500, 600))
    app.run(2)
    assert min(rows(app)) > 3
    assert len(rows(app)) < 10
    app.until(lambda: all(row.texture for row in rows(app).values() if row.row.thumbnail))
    assert len(set(rows(app)[max(rows(app))].texture.pixels)) > 10


def test_one_tap_selects_a_row_and_a_second_watches_it(app, library):
    search(app, "game 0")
    app.tap_widget(rows(app)[2])
    assert (app.page, library.selected) == (library, 2)
    app.tap_widget(rows(app)[2])
    assert app.page.playback.log.source == str(library.shown[2].path)


def test_a_damaged_file_shows_its_cause(app, library):
    search(app, "torn")
    assert app.says("not a Ticktape replay")
    assert app.control("Watch").disabled


def test_sort_then_watch_by_keyboard(app, library):
    search(app, "crates")
    app.press("Newest")
    app.press("Oldest")
    assert library.chosen.title == "the long one"
    app.key("enter")
    assert app.page.playback.log.length == 360


def test_rename_says_why_not_and_then_renames(app, library):
    search(app, "long")
    app.press("Rename")
    app.type("game 07")
    app.key("enter")
    assert app.says("There is a replay called game 07 already.")
    app.type(" long")
    app.key("enter")
    app.until(lambda: library.chosen.title == "game 07 long")
    assert library.chosen.path.exists()


@pytest.mark.parametrize("by_touch", [False, True])
def test_delete_with_undo(app, library, by_touch):
    path = library.chosen.path
    app.key("delete")
    assert (path.exists(), len(library.shown)) == (False, COUNT - 1)
    if by_touch:
        app.settle()
        app.tap_widget(next(w for w in app.shell.toast.walk() if getattr(w, "name", "") == "Undo"))
    else:
        app.key("z", modifiers=["ctrl"])
    app.until(lambda: len(library.shown) == COUNT)
    assert library.chosen.path == path


def test_import_through_the_picker(app, library, tmp_path):
    (tmp_path / "from a friend.jsonl").write_bytes(bot_game(CRATES))
    app.press("Import")
    app.page.go_to(tmp_path)
    app.frames(2)
    app.tap_widget(rows(app)[len(app.page.entries) - 1])
    app.until(lambda: library.chosen.title == "from a friend" and library.scan.share == 1)
    assert library.chosen.tags == ["Imported", "Bot"]


def test_a_file_dropped_on_the_menu_is_imported_and_watched_or_refused(app, tmp_path):
    file = tmp_path / "dröpped.jsonl"
    file.write_text("hello")
    Window.dispatch("on_drop_file", os.fsencode(file), 0, 0)
    app.frames()
    assert app.says("dröpped.jsonl: line 1: not a Ticktape replay")
    file.write_bytes(bot_game(CRATES))
    Window.dispatch("on_drop_file", os.fsencode(file), 0, 0)
    assert app.page.playback.log.source.endswith("dröpped.jsonl.gz")

import re
from importlib.resources import files

import pytest

from tests.support.pages import Pages
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape_ui.pages.about import AboutPage
from ticktape_ui.pages.parts import Command, Note, Part, Row, Rows
from ticktape_ui.pages.session import SessionPage
from ticktape_ui.sharing import Sharing
from ticktape_web.browser.pages import style
from ticktape_web.browser.pages.patches import Patcher
from ticktape_web.browser.pages.renderer import Renderer
from ticktape_web.browser.pages.screen import Screen


def made(changes):
    return [change[1] for change in changes if change[0] == "make"]


def texts(changes):
    return [change[2] for change in changes if change[0] == "text"]


def test_every_kind_of_part_can_be_drawn():
    assert set(Renderer()._ways) == set(Part.__args__)


def test_the_style_sheet_takes_its_colours_from_the_theme():
    folder = files("ticktape_web") / "static/style"
    sheet = "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
    assert not re.findall(r"#[0-9a-f]{3,8}\b|rgba?\(", sheet)
    pages = (files("ticktape_web") / "browser/pages").iterdir()
    markup = "".join(file.read_text(encoding="utf-8") for file in pages if file.is_file())
    set_by_markup = {"--icon", *(f"--{name}" for name in re.findall(r"\bvar_(\w+)=", markup))}
    used, own = set(re.findall(r"var\((--[\w-]+)", sheet)), re.findall(r"(--[\w-]+):", sheet)
    assert used - {*own, *style.variables()} == set_by_markup


def test_an_idle_page_changes_nothing(tmp_path):
    pages, patcher = Pages(tmp_path, graphics=False), Patcher()
    screen = Screen(pages.app)
    for place in ("Replays", "Scores", "Options", "Help", "About"):
        pages.press(place)
        assert screen.out_of_date
        assert place in texts(patcher.changes_for(*screen.markup()))
        pages.frames()
        assert patcher.changes_for(*screen.markup()) == []
        pages.app.back()


def test_a_toast_keeps_clear_of_the_start_button_and_of_the_foot_of_a_board(tmp_path):
    pages = Pages(tmp_path, graphics=False)
    screen = Screen(pages.app)

    def is_on_top():
        return screen.markup()[-1].attributes["data_on_top"]

    assert not is_on_top()
    pages.app.get_ready(Launch(GAMES.get("vatikan")))
    assert is_on_top()
    pages.press("Start")
    assert is_on_top()


def test_a_button_lasts_while_its_words_change_and_runs_the_latest_command():
    patcher, render, ran = Patcher(), Renderer(), []
    number = made(patcher.changes_for(*render([Command("Play", lambda: ran.append(1))])))[0]
    changes = patcher.changes_for(*render([Note(""), Command("Pause", lambda: ran.append(2))]))
    assert (len(made(changes)), texts(changes)) == (1, ["Pause"])
    patcher.handler(number, "press")()
    assert ran == [2]
    patcher.changes_for()
    assert patcher.handler(number, "press") is None


def test_a_long_list_asks_only_for_the_rows_in_sight():
    asked, opened, patcher, render = [], [], Patcher(), Renderer()
    rows = Rows("All", 100_000, 1, lambda at: asked.append(at) or Row(f"row {at}"), opened.append)
    number = made(patcher.changes_for(*render([rows])))[0]
    patcher.handler(number, "scroll")(48 * 5000, 480)
    assert "row 5009" in texts(patcher.changes_for(*render([rows])))
    assert patcher.handler(number, "key")("end")
    assert not patcher.handler(number, "key")("down")
    assert texts(patcher.changes_for(*render([rows]))) == ["row 99999"]
    patcher.handler(number, "key")("enter")
    assert opened == [99_999]
    assert len(asked) == len(set(asked)) < 60


def test_a_page_that_cannot_be_drawn_leaves_a_way_to_the_menu(tmp_path):
    class Broken(SessionPage):
        def body(self):
            raise RuntimeError("no body")

    app, patcher = Pages(tmp_path, graphics=False).app, Patcher()
    screen = Screen(app)
    app.open(Broken(app, "Broken"))
    screen.markup()
    assert {"RuntimeError: no body", "Menu"} <= set(texts(patcher.changes_for(*screen.markup())))


@pytest.mark.parametrize("has_paths", [True, False])
def test_a_path_is_named_only_where_the_user_can_go_there(tmp_path, has_paths):
    pages = Pages(tmp_path, sharing=Sharing(choose_files=None if has_paths else print))
    pages.app.open(AboutPage(pages.app))
    assert pages.says(str(tmp_path)) == has_paths
    pages.app.warn(f"It is not being saved to {tmp_path.as_posix()}/replays/SET 1.jsonl.")
    assert pages.says("saved to SET 1.jsonl.") != has_paths

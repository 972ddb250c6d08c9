import pytest

from tests.support.logs import inputs_of
from tests.support.pages import Pages
from ticktape import KeyDown
from ticktape.play.preferences import PreferenceStore


def saved(pages):
    return PreferenceStore(pages.app.platform.home).current


def open_bindings(pages):
    pages.press("Options")
    pages.press("Key bindings")


def test_a_slider_is_saved_when_it_settles(pages):
    pages.press("Options")
    pages.part("Music").change(25)
    assert (pages.part("Music").value, saved(pages).music_volume) == (25, 50)
    pages.part("Music").settle()
    assert saved(pages).music_volume == 25


def test_a_half_typed_name_is_saved_on_leaving(pages):
    pages.press("Options")
    pages.part("Player name").change(" Åsa 山 ")
    assert saved(pages).player_name == ""
    pages.key("escape")
    assert saved(pages).player_name == "Åsa 山"


def test_what_is_no_address_is_told_of(pages):
    pages.press("Options")
    pages.part("Server address").change("no such place")
    pages.part("Server address").submit()
    assert pages.says("is not an address")


def test_options_changed_in_the_pause_menu_reach_the_board(pages):
    pages.play("pacman")
    pages.key("escape")
    pages.press("Options")
    pages.part("On-screen pad").change(True)
    pages.key("escape", "escape")
    assert pages.page.match.running
    assert pages.page.board.presenter.host.preferences.touch_pad


def test_a_damaged_file_is_told_of(tmp_path):
    (tmp_path / "preferences.json").write_text("{oops")
    pages = Pages(tmp_path)
    assert pages.says("preferences.damaged.json")
    pages.app.close()


def test_a_rebound_key_plays_and_the_old_one_does_not(pages):
    open_bindings(pages)
    pages.open_row(0)
    pages.key("i")
    assert pages.rows()[0].value == "I"
    pages.play("pacman")
    pages.key_down("i")
    pages.key_down("w")
    assert inputs_of(pages.page.match) == [KeyDown("up"), KeyDown("raw:w")]


@pytest.mark.parametrize("keys", [["escape"], ["f2"], ["i", "r"]])
def test_the_apps_own_keys_are_not_bound_and_a_reset_brings_the_defaults_back(pages, keys):
    open_bindings(pages)
    pages.open_row(0)
    pages.key(*keys)
    assert (pages.rows()[0].value, saved(pages).bindings) == ("Up  or  W", ())


def test_a_german_slash_asks_for_a_hint_and_does_not_give_up_as_its_7_would(pages):
    pages.play("set")
    pages.key_down("/", position="7", shift=True)
    assert (len(pages.state.hinted), pages.state.giving_up) == (1, ())


def test_a_key_that_goes_by_position_is_called_what_is_printed_on_it(tmp_path):
    pages = Pages(tmp_path, key_caps={"w": "z", "a": "q", "q": "a"})
    open_bindings(pages)
    assert [row.value for row in pages.rows()[:2]] == ["Up  or  Z", "Left  or  Q"]
    pages.open_row(0)
    pages.key_down("a", position="q")
    assert pages.rows()[0].value == "A"
    pages.app.close()

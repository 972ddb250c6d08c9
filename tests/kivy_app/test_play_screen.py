import pytest
from kivy.core.window import Window

from tests.support.logs import inputs_of, notes_of, verdict_of
from tests.support.toys import Shout
from ticktape import KeyDown, KeyUp
from ticktape_kivy.widgets import TextField

pytestmark = pytest.mark.usefixtures("toy_games")


def test_no_clock_runs_and_nothing_is_recorded_until_the_start(app):
    app.get_ready("crates")
    app.run(2)
    assert not list(app.ui.library.folder.glob("*.jsonl"))
    app.key_down("right")
    app.run(1)
    app.key_up("right")
    assert 7 <= app.state.tick <= 10
    assert inputs_of(app.page.match) == [KeyDown("right"), KeyUp("right")]


@pytest.mark.parametrize("name", ["set", "vatikan"])
def test_the_arrows_reach_the_choices_of_a_game_that_is_not_steered(app, name):
    app.get_ready(name)
    app.key("up", "up")
    assert app.says("ready?")
    assert app.screen.focus.control not in (None, app.screen.default)


def test_enter_in_a_name_goes_on_to_start(app):
    app.get_ready("vatikan")
    app.tap_widget(app.widgets(TextField)[0])
    app.key("enter", "enter")
    assert app.page.match.running


def test_refused_settings_show_their_cause_and_do_not_start(app):
    app.get_ready("crates")
    app.page.form.change({"width": 99})
    app.frames()
    app.key("enter")
    assert app.says("99 is out of range")
    assert not hasattr(app.page, "match")


def test_every_key_is_logged_once_however_long_it_is_held(app):
    app.play("crates")
    for name in ("space", "space", "space", "x"):
        app.key_down(name)
    app.key_up("space")
    assert inputs_of(app.page.match) == [KeyDown("dig"), KeyDown("raw:x"), KeyUp("dig")]


def test_a_layout_with_no_latin_letters_steers_by_position(app):
    app.play("pacman")
    Window.dispatch("on_key_down", ord("ф"), 4, "ф", [])
    assert inputs_of(app.page.match) == [KeyDown("left")]


@pytest.mark.parametrize(
    "interruption",
    [
        lambda app: app.key("escape"),
        lambda app: app.key("p"),
        lambda app: app.press("Pause"),
        lambda app: Window.dispatch("on_minimize"),
        lambda app: setattr(Window, "_focus", False) or setattr(Window, "_focus", True),
    ],
)
def test_a_pause_hides_the_board_stops_the_clock_and_flushes_the_log(app, interruption):
    app.play("crates")
    app.key_down("space")
    interruption(app)
    tick = app.state.tick
    app.run(2)
    assert (app.state.tick, app.screen.board.children) == (tick, [])
    assert verdict_of(app.page.recording.path).state == app.state
    assert KeyUp("dig") in inputs_of(app.page.match)
    app.press("Resume")
    assert (app.state.tick, app.page.board.banner) == (tick, "3")
    app.run(1.5)
    assert app.state.tick > tick
    assert app.screen.board.children


def test_a_game_with_no_presenter_is_played_by_its_buttons_and_typed_moves(app):
    app.play("crates")
    app.press("Right")
    app.key("tab")
    app.key("h")
    app.type('shout "[b]hi[/b]"')
    app.key("enter")
    assert ".@#.[b]hi[/b]" in app.texts()
    assert inputs_of(app.page.match)[-1] == Shout("[b]hi[/b]")
    assert KeyDown("raw:h") not in inputs_of(app.page.match)


def test_touches_and_resizes_are_noted(app):
    app.play("crates")
    area = app.screen.board.scene.area
    app.tap(*app.on_board(area.width / 4, area.height / 2))
    app.resize(800, 600)
    app.run(0.5)
    log = app.page.match.log_bytes()
    assert [note for _, note in notes_of(log, "touch")] == [{"phase": "down", "x": 25, "y": 50}]
    assert notes_of(log, "resize")[-1][1] == {"width": 800, "height": 600}


def test_a_touch_that_arrives_twice_counts_once(app):
    app.play("crates")
    both = [app.finger(*app.place_of("Dig"), device) for device in ("screen", "mouse")]
    for finger in both:
        finger.lift()
    assert app.state.score == 1


def test_the_result_offers_a_new_game_in_a_new_file(app):
    app.play("crates", time_limit_s=5)
    app.key("space")
    app.until(lambda: app.page.result)
    first = app.page.recording.path
    assert app.says("You won!")
    app.press("Play again")
    assert app.page.match.header.settings.time_limit_s == 5
    assert app.page.recording.path != first
    app.until(lambda: app.page.result)
    app.press("Quit")
    assert app.has_quit


def test_a_game_that_was_left_is_offered_on_the_menu_and_goes_on_in_its_file(app):
    app.play("crates")
    app.key("space", "escape")
    path, state = app.page.recording.path, app.state
    app.press("Leave for now")
    app.until(lambda: app.says("Continue Crates"))
    app.press("Continue Crates")
    app.until(lambda: hasattr(app.page, "match") and app.state.tick > state.tick)
    assert (app.page.recording.path, app.state.finds) == (path, state.finds)


def test_report_a_bug_saves_the_words_and_says_where(app):
    app.play("crates")
    app.key("escape")
    app.press("Report a bug")
    app.type("The crate is stuck")
    app.key("enter")
    (report,) = (app.ui.library.folder / "reports").iterdir()
    assert app.says(str(report))
    assert notes_of(report, "report")[0][1]["text"] == "The crate is stuck"

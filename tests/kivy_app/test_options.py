from tests.support.logs import inputs_of
from ticktape import KeyDown
from ticktape.play.preferences import PreferenceStore
from ticktape_kivy.widgets import Slider


def saved(app):
    return PreferenceStore(app.home).current


def test_options_are_saved_as_they_change(app):
    app.press("Options")
    app.press("Colour-blind palette")
    music = app.widgets(Slider)[1]
    app.tap(*music.to_window(music.x_of(0.25), music.center_y))
    app.press("Low")
    app.key("down", "left")
    now = saved(app)
    assert (now.colour_blind, now.music_volume, now.quality_3d) == (True, 25, "low")
    assert now.sound_volume == 75


def test_a_name_is_saved_when_typing_ends(app):
    app.press("Options")
    app.press("Player name")
    app.type("Åsa 山")
    assert saved(app).player_name == ""
    app.key("tab")
    assert saved(app).player_name == "Åsa 山"


def test_a_key_is_rebound_by_keyboard_alone(app):
    app.press("Options")
    app.press("Key bindings")
    app.key("enter", "i")
    app.play("pacman")
    app.key_down("i")
    assert inputs_of(app.page.match) == [KeyDown("up")]

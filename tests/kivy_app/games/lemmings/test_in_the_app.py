import numpy as np

from tests.ui.boards.lemmings.scenes import BROOK, STREAM
from ticktape.games.lemmings import GAME
from ticktape_ui.pages.lesson import LessonPage


def colour_at(app, place):
    x, y = map(round, app.on_board(*app.presenter.point_of(place)))
    return np.array(app.picture())[::-1][y - 3 : y + 4, x - 3 : x + 4].mean(axis=(0, 1))


def test_the_stream_is_drawn_where_a_finger_finds_it(app):
    app.play("lemmings", tiles=[BROOK], flock=20)
    red, green, blue = colour_at(app, STREAM)
    assert blue > green > red
    app.tap(*app.on_board(*app.presenter.point_of(STREAM)))
    assert app.state.obstacles[0].open


def test_a_pause_lets_go_of_the_stick_and_lets_one_look_around(app):
    app.play("lemmings", flock=20)
    finger = app.finger(700, 150).move_to(700, 300)
    assert app.state.tilt == (0, 100)
    app.key("escape")
    app.run(1)
    app.drag((500, 400), (850, 400))
    assert app.presenter.camera.eye[0] < -8
    app.press("Resume")
    app.run(2)
    assert app.state.tilt == (0, 0)
    finger.lift()


def test_the_result_names_the_main_cause(app):
    app.play("lemmings", flock=90, lava_cm_s=1000)
    app.until(lambda: app.says("Lost in section 1: 90 burnt"))


def test_the_lesson_waits_while_it_explains_even_for_a_key_that_is_held(app):
    app.ui.open(LessonPage(app.ui, GAME))
    app.settle()
    app.key("enter")
    app.key_down("up")
    app.until(lambda: app.says("Steer right"))
    tick = app.state.tick
    app.run(1)
    assert app.state.tick == tick
    app.key_down("right")
    app.until(lambda: app.state.joined)
    app.key_up("up")
    app.key_up("right")

import math

import numpy as np
import pytest

from tests.games.lemmings.worlds import FORWARD, after, losses, start, states, world
from tests.support.boards import Table, nodes_in
from tests.support.opengl import require_opengl
from tests.ui.boards.lemmings.scenes import BROOK, STREAM
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.settings import Settings
from ticktape.replay.log import Log
from ticktape_ui import Group, Role, Viewport
from ticktape_ui.board import Board
from ticktape_ui.boards.lemmings import LemmingsPresenter


@pytest.fixture
def table():
    """A game that opens on the brook. `sent` has the events that the presenter sends."""
    table = Table("lemmings", tiles=[BROOK], flock=20)
    table.sent, send = [], table.host.send
    table.host.send = lambda event: (table.sent.append(event), send(event))
    return table


def until(table, holds):
    for _ in range(1800):
        if holds():
            return
        table.frames()
    pytest.fail(f"still waiting, with these texts: {table.texts()}")


def colour_at(table, place):
    x, y = map(round, table.presenter.point_of(np.array(place)))
    return np.array(table.picture())[y - 3 : y + 4, x - 3 : x + 4].mean(axis=(0, 1))


def viewport_of(table):
    (viewport,) = nodes_in(table.board.scene.children, Viewport)
    return viewport


def test_water_grass_lemmings_and_lava_are_drawn_where_they_are():
    table = Table("lemmings", tiles=[BROOK], lava_cm_s=600)
    table.run(0.3)
    heart = np.array(table.state.heart) / 1000
    red, green, blue = colour_at(table, STREAM)
    assert blue > green > red
    assert colour_at(table, (5, 20, 0)).argmax() == 1
    assert colour_at(table, heart + np.array((0, 0, 0.4))).argmax() == 0
    until(table, lambda: table.state.lava_gap < 500)
    red, green, blue = colour_at(table, (0, table.state.lava_y / 1000 - 1, 0.8))
    assert red > green > blue
    assert red > 3 * blue


def test_the_status_line_counts_the_score_up_and_has_what_a_level_asks_for(table):
    assert dict(table.board.status()) == {"Flock": "20", "Score": "0", "Distance": "0 m"}
    level = Table("lemmings", mode="campaign", flock=10, save_percent=75, par_s=65)
    level.host.press("up")
    level.run(2.1)
    shown = dict(level.board.status())
    assert (shown["Flock"], shown["Time"]) == ("10/8", "0:03/1:05")
    assert int(shown["Score"]) > 0
    assert "Goal" in dict(Table("lemmings", mode="journey", journey_m=1).board.status())


def test_a_drag_tilts_only_when_it_changes_and_lets_go(table):
    table.touch("down", 700, 560)
    table.touch("move", 670, 530)
    table.run(1)
    table.touch("move", 670.4, 529.6)
    table.touch("up", 670.4, 529.6)
    assert table.sent == [Tilt(-50, 50), Tilt(0, 0)]


def test_a_cancelled_touch_lets_go_of_the_stick(table):
    table.touch("down", 700, 560)
    table.touch("move", 700, 400)
    table.touch("cancel", 700, 400)
    assert table.sent == [Tilt(0, 100), Tilt(0, 0)]


def test_a_second_finger_taps_the_stream_while_the_first_steers(table):
    table.touch("down", 200, 560)
    table.touch("move", 200, 410)
    table.touch("down", *table.presenter.point_of(STREAM), finger=1)
    table.touch("move", 900, 600, finger=1)
    table.touch("up", 900, 600, finger=1)
    assert table.sent == [Tilt(0, 100), Tap(1)]
    assert table.state.obstacles[0].open


def test_the_sensor_tilts_when_it_changes_and_a_finger_overrules_it(table):
    table.tilt = 12, 80
    table.run(0.5)
    table.drag((700, 560), (600, 560), steps=1)
    assert table.sent == [Tilt(12, 80), Tilt(-100, 0), Tilt(12, 80)]


def test_the_sensor_is_read_while_a_finger_steers(table):
    table.touch("down", 700, 560)
    table.touch("move", 700, 410)
    readings = []
    table.read = lambda *_: readings.append("read")
    table.frames(2)
    assert len(readings) == 2


def test_a_pause_lets_go_of_the_stick(table):
    table.touch("down", 700, 560)
    table.touch("move", 700, 410)
    assert table.state.tilt == (0, 100)
    table.match.pause()
    table.frames()
    table.match.resume()
    table.run(2)
    assert table.state.tilt == (0, 0)


def test_free_look_orbits_and_zooms_while_paused_and_ends_with_the_pause(table):
    def eye():
        return np.subtract(table.presenter.camera.eye, np.array(table.state.heart) / 1000)

    table.match.pause()
    table.run(2)
    behind = eye()
    table.drag((500, 300), (850, 300))
    aside = eye()
    assert aside[0] < -8
    table.drag((500, 300), (500, 400))
    above = eye()
    assert above[2] > aside[2] + 2
    table.touch("down", 600, 300, finger=1)
    table.drag((700, 300), (800, 300))
    table.touch("up", 600, 300, finger=1)
    assert np.linalg.norm(eye()) < 0.65 * np.linalg.norm(above)
    assert table.sent == []
    table.match.resume()
    table.run(2)
    assert eye()[0] == pytest.approx(behind[0], abs=0.3)


def test_keys_and_the_wheel_look_around_in_a_replay_but_not_while_steering(table):
    assert not table.board.spare_key("a")
    watching = Table("lemmings", role=Role.WATCH)
    behind = watching.presenter.camera.eye
    for name in ("scrolldown", "a"):
        was = watching.presenter.camera.eye
        assert watching.board.spare_key(name)
        watching.frames()
        assert math.dist(watching.presenter.camera.eye, was) > 1
    assert watching.board.spare_key("c")
    watching.run(2)
    assert watching.presenter.camera.eye == pytest.approx(behind, abs=0.05)
    assert not watching.board.spare_key("x")


def test_the_touch_pad_steers_from_its_own_middle():
    table = Table("lemmings", options={"touch_pad": True})
    table.touch("down", 92, 712 - 92 - 45)
    assert table.state.tilt == (0, 75)


def test_on_a_phone_the_buttons_keep_clear_of_the_touch_pad():
    table = Table("lemmings", size=(390, 788), options={"touch_pad": True})
    groups = [node for node in table.board.scene.children if type(node) is Group]
    assert groups[0].children[0].box.right < table.area("Tight").box.x


def test_the_colour_blind_palette_parts_lemmings_from_the_ground_by_lightness():
    table = Table("lemmings", tiles=[BROOK], options={"colour_blind": True})
    table.run(0.3)
    lemmings = np.array(table.state.heart) / 1000 + np.array((0, 0, 0.4))
    ground, fur = colour_at(table, (5, 20, 0)), colour_at(table, lemmings)
    assert np.ptp(ground) < 30
    assert fur[:2].sum() > 1.4 * ground[:2].sum()


def test_any_state_can_be_shown_after_any_other_as_a_fresh_renderer_would():
    require_opengl()
    from ticktape_kivy.drawing.renderer import SceneRenderer
    from ticktape_kivy.drawing.snapshot import Snapshot

    table = Table("lemmings", role=Role.WATCH, size=(320, 240), options={"quality_3d": "medium"})
    moments = [
        *list(states(start(rules=1, opening="gauntlet", flock=9), FORWARD, seconds=8))[::60],
        *list(states(start(mode="campaign", level=17, flock=9), seconds=9, bot=True))[::90],
        after(start(flock=500), seconds=0.1),
        after(world(mode="journey", journey_m=1, flock=3), FORWARD, seconds=15),
        after(start(flock=3, lava_cm_s=1000), seconds=5),
    ]
    renderer, pictures = SceneRenderer(1), set()
    snapshot = Snapshot(renderer.instructions, table.size)
    for state in reversed(moments):
        table.board.show(state, elapsed_s=0.03, jumped=True, paused=True)
        renderer.show(table.draw())
        pixels = np.frombuffer(snapshot.pixels(), np.uint8).reshape(240, 320, 4)[..., :3]
        assert (pixels == np.array(table.picture())).all()
        pictures.add(pixels.tobytes())
    assert len(pictures) == len(moments)


@pytest.mark.parametrize("size", [(800, 1224), (1920, 1024), (390, 788)])
def test_a_tap_finds_the_stream_after_a_resize(table, size):
    table.size = size
    table.frames()
    table.tap(*table.presenter.point_of(STREAM))
    assert table.sent == [Tap(1)]


def test_a_screen_reader_can_open_a_crossing(table):
    table.board.activate(table.area("Lay a ladder"))
    assert table.state.obstacles[0].open


def test_the_caption_counts_every_loss_and_the_result_names_the_main_cause():
    table = Table("lemmings", flock=90, lava_cm_s=1000)
    until(table, lambda: table.state.finished)
    assert table.board.outcome() == "Lost in section 1: 90 burnt"
    assert "90 burnt" in table.texts()
    table.run(2)
    assert table.texts() == []


def test_a_rewind_is_offered_as_a_disaster_begins_and_the_result_has_a_tally(table):
    run = list(states(table.state, FORWARD, seconds=10))
    offers = [table.presenter.is_disaster(*pair) for pair in zip(run, run[30:], strict=False)]
    assert not offers[0]
    assert any(offers)
    assert dict(table.presenter.tally(run[-1]))["Drowned"] == str(losses(run[-1])["water"])


def test_the_prompts_say_what_to_do_next():
    table = Table("lemmings")
    assert table.says("Drag upward or hold Up to run")
    table.host.press("up")
    table.run(1)
    assert not table.says("Drag upward")


def test_a_terminal_gets_the_prompts_without_anything_being_drawn(table):
    def caption():
        return Board(LemmingsPresenter, table.host, table.state).caption()

    assert caption() == "Up sets the flock running. Lay a ladder: tap, or press Space."
    table.host.press("up")
    table.frames(2)
    assert caption() == "Lay a ladder: tap, or press Space."
    table.key("open")
    assert caption() == Table("lemmings", role=Role.WATCH).board.caption() == ""


def test_a_still_picture_is_the_same_node_and_a_moving_one_keeps_its_meshes(table):
    def meshes():
        return {call.mesh for one in viewport_of(table).passes for call in one.calls}

    table.run(0.5)
    moving, kept = viewport_of(table), meshes()
    table.frames()
    assert viewport_of(table) != moving
    assert meshes() == kept
    table.match.pause()
    table.frames(4, each_s=4)
    still = viewport_of(table)
    table.frames()
    assert viewport_of(table) is still


def test_a_picture_is_the_valley_alone_at_a_fixed_quality():
    table = Table("lemmings", role=Role.PICTURE, options={"quality_3d": "high"})
    assert [node.quality for node in table.board.scene.children] == ["medium"]
    assert viewport_of(Table("lemmings", options={"quality_3d": "low"})).quality == "low"


def test_the_flock_sizes_on_offer_and_the_demo_are_good():
    (offer,) = LemmingsPresenter.offers(Settings())
    sizes = [Table("lemmings", **{offer.setting: one.value}).state.alive for one in offer.options]
    assert sizes == [30, 60, 120, 200]
    assert Log.load(LemmingsPresenter.demo).header.game is GAME


def test_each_step_of_the_lesson_waits_and_can_be_done_by_keyboard():
    lesson = LemmingsPresenter.lesson
    table = Table("lemmings", lesson.seed, **lesson.settings)
    table.draw = lambda: None
    assert all(step.waits for step in lesson.steps[1:])
    ways = "up", "up right", "up", "open", "up", "open", "tight", "up", "spread", "up"
    for step, keys in zip(lesson.steps[1:], ways, strict=True):
        assert not step.done(table.state), step.text
        for key in keys.split():
            table.host.press(key)
        until(table, lambda step=step: step.done(table.state))
        for key in keys.split():
            table.host.release(key)
    assert table.state.joined
    assert table.state.ladders == 1
    assert sum(table.state.losses) == 0

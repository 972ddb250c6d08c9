import pytest

from tests.support.logs import bot_game
from tests.support.toys import CRATES
from ticktape.replay.log import Log

pytestmark = pytest.mark.usefixtures("toy_games")


def watch(app, at):
    app.ui.watch(Log.parse(bot_game(CRATES)), at)
    app.until(lambda: app.page.playback.timeline.complete)
    app.frames(3)
    return app.page.playback


@pytest.mark.parametrize(
    ("button", "key", "position"),
    [
        ("On a tick", "right", 103),
        ("Back a tick", "left", 99),
        ("Next input", ".", 102),
        ("Previous input", ",", 91),
        ("Next moment", "]", 360),
        ("Back 10 seconds", "pageup", 0),
        ("On 10 seconds", "pagedown", 220),
        ("The end", "end", 360),
        ("Previous moment", "[", 0),
    ],
)
def test_each_step_by_touch_and_by_key(app, button, key, position):
    playback = watch(app, at=100)
    app.key("i")
    app.press(button)
    assert playback.position == position
    playback.seek(100)
    app.key(key)
    assert playback.position == position


def test_speed_and_direction(app):
    playback = watch(app, at=200)
    app.key("up", "up", "b")
    app.run(1)
    assert app.says("4×")
    assert 145 < playback.position < 155
    app.key("b")
    app.press("Slower")
    assert (playback.playing, playback.speed) == (False, 2)


def test_the_players_keys_show_below_the_board(app):
    watch(app, at=102)
    chips = list(app.page.commentary.draw(app.screen.commentary.area))
    assert min(chip.box.y for chip in chips) >= app.screen.board.scene.area.bottom
    assert app.screen.board.top == app.screen.commentary.top


def test_dragging_the_bar_seeks(app):
    playback = watch(app, at=0)
    bar = app.screen.transport.scrub_bar
    app.drag(*(bar.to_window(bar.x_of(share), bar.center_y) for share in (0.1, 0.5)))
    assert playback.position == 180
    assert CRATES.picture(playback.state) in app.texts()


def test_tab_reaches_the_buttons_and_escape_gives_the_arrows_back(app):
    playback = watch(app, at=100)
    app.key("i")
    app.tab_to("Next input")
    app.key("enter", "right")
    assert playback.position == 102
    app.key("escape", "right")
    assert playback.position == 104


def test_the_inspector_shows_a_broken_invariant_and_what_changed(app):
    lines = ['{"ticktape":1,"game":"overlaps","rules":1,"seed":1}']
    lines += ['{"event":"key_down","key":"right"}'] * 3
    app.ui.watch(Log.parse("\n".join(lines).encode()), 1)
    app.press("Inspector")
    assert not app.says("both are in")
    app.key(".")
    app.frames(2)
    assert app.says("one item per cell: both are in cell 2")
    assert app.says("2  was 1")
    app.press("Inspector")
    assert not app.says("both are in")

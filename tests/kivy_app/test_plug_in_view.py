"""A plug-in's `GameView`, with every member that docs/compatibility.md promises."""

from pathlib import Path

import av
import pytest
from PIL import Image

from tests.support.cli import ticktape_process
from tests.support.logs import bot_game, inputs_of, notes_of, verdict_of
from tests.support.toys import CRATES, Shout
from ticktape import KeyDown, KeyUp, installed_games
from ticktape.replay.log import Log
from ticktape_kivy.view import Frame, GameView, Host
from ticktape_kivy.widgets.virtual_list import VirtualList

ROOT = Path(__file__).parents[2]
SNAKE_GREEN = 102, 230, 153


class Witness(GameView):
    def __init__(self, host: Host):
        super().__init__(host)
        self.given, self.frames, self.touched_at = host, [], None

    def show(self, frame: Frame):
        self.frames.append(frame)

    def status(self, state):
        return [*super().status(state), ("Walker", f"cell {state.walker}")]

    def outcome(self, state):
        return f"{super().outcome(state)} {len(state.finds)} found"

    def on_touch_down(self, touch):
        self.touched_at = self.to_local(*touch.pos)
        self.host.press("dig")
        touch.grab(self)
        return True

    def on_touch_up(self, touch):
        if touch.grab_current is self:
            touch.ungrab(self)
            self.host.release("dig")
            self.host.send(Shout("ha"))


class Fragile(GameView):
    def show(self, frame):
        if frame.state.score:
            raise ValueError("no room for treasure")


class Clumsy(Witness):
    def on_touch_down(self, touch):
        raise ValueError("no room for treasure")


@pytest.fixture
def snake(install, monkeypatch):
    """The view is the released manual's, letter for letter."""
    monkeypatch.syspath_prepend(ROOT / "tests" / "data" / "released")
    monkeypatch.syspath_prepend(ROOT / "docs" / "snake")
    install(snake="ticktape_snake:GAME")
    install("ticktape.kivy_views", snake="snake_view:SnakeView")
    return installed_games()["snake"]


@pytest.fixture
def witnessed(toy_games, install):
    install("ticktape.kivy_views", crates=f"{__name__}:Witness", vatikan=f"{__name__}:Secrets")


class Secrets(GameView):
    def show(self, frame):
        self.state = frame.state


def has_snake(picture):
    colours = (colour for _, colour in picture.convert("RGB").getcolors(1 << 20))
    return any(colour == pytest.approx(SNAKE_GREEN, abs=8) for colour in colours)


def colour_of_head(app, state):
    view = app.presenter.view
    (x, y), side = state.snake[0], min(view.size) / state.size
    across, up = app.on_board((x + 0.5) * side, (y + 0.5) * side)
    picture = app.picture()
    return pytest.approx(picture.getpixel((across, picture.height - up)), abs=1)


def test_the_released_snake_is_played_and_replayed(app, snake):
    app.play("snake")
    app.key("down")
    app.run(0.5)
    assert app.state.heading == "down"
    assert colour_of_head(app, app.state) == SNAKE_GREEN
    app.until(lambda: app.page.result)
    app.press("Watch replay")
    app.key("end")
    app.run(0.3)
    assert app.page.playback.state.finished
    assert colour_of_head(app, app.page.playback.state) == SNAKE_GREEN


def test_it_draws_its_menu_card_and_its_picture_in_the_library(app, snake):
    app.ui.library.folder.mkdir(parents=True)
    (app.ui.library.folder / "crawl.jsonl").write_bytes(bot_game(snake, size=4))
    app.until(lambda: snake in app.page.demos)
    app.run(0.3)
    assert has_snake(app.picture())
    app.press("Replays")
    app.press("Snake")
    (shown,) = app.widgets(VirtualList)
    app.until(lambda: shown.rows and shown.rows[0].texture)
    assert has_snake(app.picture())


def test_it_is_exported(snake, tmp_path):
    (log := tmp_path / "crawl.jsonl").write_bytes(bot_game(snake, size=4))
    for name, *options in (["a.png"], ["a.mp4", "--to", 4]):
        done = ticktape_process(
            "export", log, "--out", tmp_path / name, "--size", "320x240", *options
        )
        assert (done.status, done.err) == (0, "")
    assert has_snake(Image.open(tmp_path / "a.png"))
    with av.open(tmp_path / "a.mp4") as film:
        spaces = {"src_colorspace": "ITU709", "dst_colorspace": "ITU601"}  # PyAV 14 needs both.
        pictures = [frame.to_image(**spaces) for frame in film.decode(video=0)]
    assert set(map(has_snake, pictures)) == {True}


def test_frames_in_play_follow_the_match(app, witnessed):
    app.play("crates")
    app.frames(30)
    view = app.presenter.view
    frames, last = view.frames, view.frames[-1]
    assert isinstance(last, Frame)
    assert (last.state, last.previous.tick) == (app.state, app.state.tick - 1)
    assert [frame.before for frame in frames] == [None, *(frame.state for frame in frames[:-1])]
    assert last.elapsed_s == pytest.approx(1 / 30)
    times = [frame.previous.tick + frame.blend for frame in frames[-9:]]
    assert times == pytest.approx([times[0] + step / 3 for step in range(9)])
    assert all(0 <= frame.blend <= 1 for frame in frames)


def test_its_touches_become_inputs_through_its_host(app, witnessed):
    app.play("crates")
    view = app.presenter.view
    assert (view.host, view.host.game, isinstance(view.host, Host)) == (view.given, CRATES, True)
    app.tap(*app.on_board(30, view.height - 40))
    assert view.touched_at == pytest.approx((30, 40))
    assert inputs_of(app.page.match) == [KeyDown("dig"), KeyUp("dig"), Shout("ha")]
    assert verdict_of(app.page.match.log_bytes()).state == app.state


def test_its_words_are_on_the_status_line_and_the_result(app, witnessed):
    app.play("crates", time_limit_s=5)
    app.key("right", "space")
    app.frames()
    assert app.screen.status.shown == {"Score": "1", "Time": "0:00", "Walker": "cell 1"}
    app.until(lambda: app.says("You won! 1 found"))


def test_in_a_replay_a_seek_has_no_before_and_its_inputs_do_nothing(app, witnessed):
    app.ui.watch(Log.parse(bot_game(CRATES)), 100)
    app.until(lambda: app.page.playback.timeline.complete)
    app.settle()
    view, playback = app.presenter.view, app.page.playback
    state = playback.state
    app.tap(*app.on_board(30, 30))
    assert view.touched_at
    assert view.frames[-1].state == view.frames[-1].before == playback.state == state
    app.key("home")
    assert (view.frames[-1].state.tick, view.frames[-1].before) == (0, None)
    assert app.screen.status.shown["Walker"] == "cell 0"


def test_it_is_given_the_whole_state_of_a_game_with_secrets(app, witnessed):
    app.play("vatikan")
    assert app.presenter.view.state == app.state != app.page.game.view(app.state, 0)


@pytest.mark.parametrize("kind", ["Fragile", "Clumsy"])
def test_one_that_raises_leaves_a_report(app, toy_games, install, kind):
    install("ticktape.kivy_views", crates=f"{__name__}:{kind}")
    app.strict = False
    app.play("crates")
    app.key("space")
    try:
        app.tap(*app.on_board(30, 30))
    except ValueError as error:
        app.ui.recover(error)  # As the running app's handler does.
    app.frames(2)
    assert app.says("The view has hit a bug")
    ((_, crash),) = notes_of(*(app.ui.library.folder / "reports").iterdir(), "crash")
    assert (crash["in"], "no room for treasure" in crash["traceback"]) == ("view", True)


def test_one_that_does_not_load_gives_way_to_the_plain_view(app, toy_games, install):
    install("ticktape.kivy_views", crates="no_such_module:View")
    app.play("crates")
    assert app.says("A plain view stands in")
    assert "@.#." in app.texts()

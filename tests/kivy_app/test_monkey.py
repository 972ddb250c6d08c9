"""Random taps, drags, keys, resizes and interruptions through the whole app."""

import os
import random

import attrs
import pytest
from kivy.core.window import Window

from tests.support.deep_pages import PAGES
from tests.support.logs import verdict_of
from ticktape.games import BUILT_IN
from ticktape.scores.http import HttpTransport
from ticktape.scores.transport import ServerError
from ticktape_kivy.widgets.focus import Control
from ticktape_ui.sharing import Sharing

DEPTH = int(os.environ.get("TICKTAPE_TEST_DEPTH", "1"))
STEPS, STEPS_ON_A_PAGE, STEPS_BEYOND = 250, 30, 4
KEYS = [
    *["left", "right", "up", "down", "enter", "space", "tab"] * 4,
    *["escape", "backspace", "delete", "home", "end", "pageup", "f1", "f2"],
    *"abcdehiknpqrsuvwxz12,./[]",
]
SIZES = [(1024, 768), (800, 1280), (1920, 1080), (640, 480)]


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random = app, random.Random(seed)
        self.fingers = []

    def step(self):
        weights = {
            self.press_a_control: 5,
            self.tap: 4,
            self.drag: 2,
            self.rest_a_finger: 1,
            self.key: 10,
            self.hold_a_key: 1,
            self.type: 0.5,
            self.wait: 2,
            self.resize: 0.3,
            self.interrupt: 0.3,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()

    def place(self):
        return self.random.uniform(0, Window.width - 1), self.random.uniform(0, Window.height - 1)

    def press_a_control(self):
        if controls := self.app.widgets(Control):
            control = self.random.choice(controls)
            self.app.finger(*control.to_window(*control.center)).lift()

    def tap(self):
        self.app.finger(*self.place()).lift()

    def drag(self):
        self.app.drag(self.place(), self.place())

    def rest_a_finger(self):
        if self.fingers and self.random.random() < 0.6:
            self.fingers.pop(0).move_to(*self.place(), steps=2).lift()
        else:
            self.fingers.append(self.app.finger(*self.place()))

    def key(self):
        self.app.key(self.random.choice(KEYS))

    def hold_a_key(self):
        self.app.key_down(self.random.choice(KEYS))

    def type(self):
        self.app.type(self.random.choice(["[b]x", "名前", "שלום", "/..", "a" * 300]))

    def wait(self):
        self.app.frames(4, each_s=self.random.choice([0.01, 0.25]))

    def resize(self):
        self.app.resize(*self.random.choice(SIZES))

    def interrupt(self):
        self.app.shell.input.suspend()
        self.app.shell.restore()


def offline(*_):
    raise ServerError("There is no network.")


@pytest.fixture(autouse=True)
def _contained(app, monkeypatch, tmp_path):
    """Nothing may leave the test: no request, no shared file, no other program."""
    monkeypatch.setattr(HttpTransport, "exchange", offline)
    monkeypatch.setattr("ticktape.rooms.web_socket._connect", offline)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    harmless = Sharing(copy=lambda text, told: told(True), hand_over=lambda file: None)
    app.ui.platform = attrs.evolve(app.ui.platform, sharing=harmless)
    app.frames(2)


@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("start", ["menu", "library", *BUILT_IN])
def test_no_exception_and_every_log_verifies(app, start, seed):
    monkey = Monkey(app, f"{start} {seed}")
    if start in BUILT_IN:
        app.play(start, seed)
    elif start == "library":
        app.press("Replays")
    for _ in range(STEPS):
        monkey.step()
    finish(app, monkey, logs_wanted=start in BUILT_IN)


@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("name", PAGES)
def test_nor_on_a_page_that_it_seldom_finds_by_itself(app, name, seed):
    monkey, steps_there = Monkey(app, f"{name} {seed}"), 0
    while steps_there < STEPS_ON_A_PAGE:
        app.ui.go_home()
        app.ui.open(page := PAGES[name](app.ui))
        app.frames(3)
        while app.page is page and steps_there < STEPS_ON_A_PAGE:
            monkey.step()
            steps_there += 1
        for _ in range(STEPS_BEYOND):
            monkey.step()
    finish(app, monkey, logs_wanted=False)


def finish(app, monkey, *, logs_wanted):
    for finger in monkey.fingers:
        finger.lift()
    app.draw()
    app.ui.go_home()
    logs = list(app.ui.library.folder.glob("*.jsonl*"))
    assert logs or not logs_wanted
    assert [verdict_of(log).failure for log in logs] == [None] * len(logs)

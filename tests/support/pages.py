"""The whole app with no front end: its pages, stepped on a clock of their own."""

import time

import attrs

from tests.support.boards import Listener
from ticktape.engine.registry import GAMES
from ticktape.play.background import AtOnce
from ticktape.play.launch import Launch
from ticktape.scores.http import HttpTransport
from ticktape_ui import Touch
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.parts import (
    Choice,
    Command,
    Drawing,
    Facts,
    Note,
    Placeholder,
    Rows,
    flattened,
)
from ticktape_ui.platform import Platform
from ticktape_ui.scene.touch import areas_in

FRAME_S = 1 / 30
BOARD = 1024, 712


class Pages:
    """An exception in the app or in a game fails the test, unless `strict` is switched off."""

    def __init__(self, home, **platform):
        self.strict, self.has_quit = True, False
        self.speaker = Listener()
        usual = {"background": AtOnce(), "transport": HttpTransport(), "speaker": self.speaker}
        self.app = App(
            Platform(toolkit="no toolkit", home=home, quit=self._quit, **usual | platform)
        )
        self.frames(4)

    @property
    def page(self):
        return self.app.page

    @property
    def state(self):
        return self.page.match.state

    def frames(self, count=1, each_s=FRAME_S):
        for _ in range(count):
            self.app.frame(each_s)
            if hasattr(self.page, "board") and self.app.platform.graphics:
                self.page.board.draw(*BOARD)
            crash = getattr(getattr(self.page, "match", None), "crash", None)
            for error in [*self.app.errors, *([crash.error] if crash else [])] * self.strict:
                raise error

    def run(self, seconds):
        self.frames(round(seconds / FRAME_S))

    def until(self, holds, within_s=30):
        """Run until `holds()`, leaving threads time to work. The limit is in wall time."""
        deadline = time.monotonic() + within_s
        while not holds():
            assert time.monotonic() < deadline, f"still waiting, with these texts: {self.texts()}"
            time.sleep(0.002)
            self.frames()

    def get_ready(self, game, seed=None, **settings):
        self.app.get_ready(Launch(GAMES.get(game), settings, seed))
        self.frames()

    def play(self, game, seed=1, **settings):
        self.get_ready(game, seed, **settings)
        self.press("Start")
        self.run(0.2)

    def parts(self, kind=object):
        layer = self.app.top_layer
        everything = flattened([*layer.actions(), *layer.body(), *layer.commands()])
        drawn = [area for one in everything if isinstance(one, Drawing) for area in one.buttons()]
        everything += [Command(area.label, area.action) for area in drawn]
        return [part for part in everything if isinstance(part, kind)]

    def part(self, label):
        found = [one for one in self.parts() if getattr(one, "label", None) == label]
        assert found, f"nothing is called {label!r} among {self.texts()}"
        return found[0]

    def rows(self):
        return [rows.row(index) for rows in self.parts(Rows) for index in range(rows.count)]

    def open_row(self, index):
        (rows,) = self.parts(Rows)
        rows.open(index)
        self.frames()

    def texts(self):
        said = [self.app.top_layer.title, self.app.toast.text if self.app.toast else ""]
        said += [one.text for one in self.parts(Note | Placeholder)]
        said += [word for facts in self.parts(Facts) for pair in facts.pairs for word in pair]
        return [*said, *(one.label for one in self.parts(Command))]

    def says(self, words):
        return any(words in text for text in self.texts())

    def press(self, label):
        while self.app.wary:
            self.frames()
        self.part(label).run()
        self.frames()

    def choose(self, label, title):
        choice = self.part(label)
        assert isinstance(choice, Choice)
        choice.change(next(one.value for one in choice.options if one.title == title))
        self.frames()

    def chosen(self, label):
        choice = self.part(label)
        return next(one.title for one in choice.options if one.value == choice.value)

    def key_down(self, name, **details):
        return self.app.key_down(attrs.evolve(KeyPress(name, name), **details))

    def key_up(self, name):
        self.app.key_up(KeyPress(name, name))

    def key(self, *names):
        for name in names:
            self.key_down(name)
            self.key_up(name)
            self.frames()

    def touch(self, phase, label):
        (area,) = (one for one in areas_in(self.page.board.scene.children) if one.label == label)
        self.page.touch(Touch(0, phase, *area.box.centre), *BOARD)

    def _quit(self):
        self.has_quit = True

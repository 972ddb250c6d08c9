"""The terminal front end under Textual's pilot, on a clock of its own, driven without `await`."""

import asyncio
import contextvars
import time

from textual import events
from textual.keys import _character_to_key

from tests.support.plugins import let_jobs_end
from ticktape.engine.registry import GAMES
from ticktape.play.inspection import event_text
from ticktape.play.launch import Launch
from ticktape.replay.log import Log
from ticktape_terminal.app import TerminalApp

FRAME_S = 0.1
KEY_GAP_S = 0.125


class Terminal:
    """Time passes only in `run`, and by `gap_s` before each key. Any exception fails the test.

    `opening` is a `Launch`, or a log and a position.
    """

    def __init__(self, opening=None, size=(80, 24)):
        self.now_s = 0.0
        self.strict = True
        self.app = TerminalApp(lambda ui: _open(ui, opening), clock=lambda: self.now_s)
        self.ui = self.app.ui
        self._runner = asyncio.Runner()
        self._context = contextvars.copy_context()
        self._session = self.app.run_test(size=size)
        self.pilot = self._await(self._session.__aenter__())
        self.settle()

    def close(self):
        if self._session:
            session, self._session = self._session, None
            try:
                self._await(session.__aexit__(None, None, None))
            finally:
                self.ui.close()
                let_jobs_end(self.ui.platform.background)
                self._runner.close()

    @property
    def page(self):
        return self.ui.page

    @property
    def state(self):
        return self.page.board.whole_state

    def lines(self):
        return self._inside(lambda: self.app.screen._compositor.render_strips())

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.lines())

    def says(self, words):
        return words in self.text

    def dialog_says(self, words):
        """Wherever the lines break, as they do in a long path."""
        inside = (line.partition("│")[2].rpartition("│")[0] for line in self.text.split("\n"))
        return words.replace(" ", "") in "".join(inside).replace(" ", "")

    def colours_of(self, char):
        styles = (part.style for strip in self.lines() for part in strip if char in part.text)
        return {style.color.triplet.hex for style in styles}

    def key(self, *names, gap_s=KEY_GAP_S):
        for name in names:
            self._frame(gap_s)
            character = {"space": " "}.get(name, name if len(name) == 1 else None)
            key = _character_to_key(name) if len(name) == 1 else name
            self.post(events.Key(key, character))

    def type(self, text):
        self.key(*("space" if char == " " else char for char in text))

    def post(self, event):
        self._inside(lambda: self.app.post_message(event))
        self.settle()

    def choose(self, words):
        """Go down a box's commands to that one, and take it."""
        self.until(lambda: not self.ui.wary)
        for _ in range(10):
            if self.says(f"‹{words}"):
                return self.key("enter")
            self.key("down")
        raise AssertionError(f"no {words!r} to choose on:\n{self.text}")

    def click_on(self, words):
        y, line = next(row for row in enumerate(self.text.split("\n")) if words in row[1])
        self.click(line.index(words), y)

    def click(self, x, y):
        self.until(lambda: not self.ui.wary)
        self._await(self.pilot.click(offset=(x, y)))
        self.settle()

    def resize(self, columns, rows):
        self._await(self.pilot.resize_terminal(columns, rows))
        self.settle()

    def run(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            self._frame(FRAME_S)
        self._inside(self.app.surface.redraw)
        self.settle()

    def until(self, holds, within_s=20):
        """Run until `holds()`, leaving threads time to work. The limit is in wall time."""
        deadline = time.monotonic() + within_s
        while not holds():
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            self.run(FRAME_S)

    def until_it_says(self, words):
        self.until(lambda: self.says(words))

    def settle(self):
        for _ in range(3):
            self._await(self.pilot.pause(0))
        if self.strict and self.ui.errors:
            raise self.ui.errors[0]

    def _frame(self, elapsed_s):
        self.now_s += elapsed_s
        self._inside(self.app.surface.frame)

    def _inside(self, call):
        async def inside():
            return call()

        return self._await(inside())

    def _await(self, coroutine):
        return self._runner.run(coroutine, context=self._context)


def _open(ui, opening):
    if isinstance(opening, Launch):
        ui.get_ready(opening)
    elif opening:
        ui.watch(*opening)


def launch(game, seed=1, **settings):
    return Launch(GAMES.get(game), settings, seed)


def saved(home, folder=""):
    """The replays in a folder of the library."""
    return sorted((home / "replays" / folder).glob("*.jsonl*"))


def inputs_of(path):
    """Each input of a file in words, with the tick at which it came."""
    log = Log.load(path)
    return [(log.ticks_at(at), event_text(log.event_at(at))) for at in log.inputs]

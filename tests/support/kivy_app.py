"""The whole app in an offscreen window, stepped frame by frame on a clock of its own.

Use the `app` fixture of tests/kivy_app/conftest.py, or in a script:

    app = App(home); app.play("pacman", seed=1); app.key("left"); app.run(2); app.screenshot(path)

For a picture at another size or density, set KCFG_GRAPHICS_WIDTH, KCFG_GRAPHICS_HEIGHT and
KIVY_METRICS_DENSITY before this is imported. `resize` lays out anew, but offscreen it clips.
"""

import time
from math import ceil

from tests.support.opengl import require_opengl

# isort: split
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Keyboard, Window
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder
from kivy.metrics import dp
from kivy.uix.label import Label
from PIL import Image

from tests.support.boards import nodes_in
from tests.support.plugins import let_jobs_end
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape_kivy.keyboard import POSITIONS
from ticktape_kivy.shell import Shell
from ticktape_kivy.widgets.focus import Control
from ticktape_ui import Text
from ticktape_ui.scene.touch import areas_in

FRAME_S = 1 / 30
LONG_FRAME_S = 0.1
"""For letting time pass. A longer one would keep the app wary."""
_SCANCODES = {name: code for code, name in POSITIONS.items()}


class Finger(MotionEvent):
    """One touch, in window pixels from the bottom left."""

    def __init__(self, app, x, y, device="finger"):
        super().__init__(device, id(self), (x, y), is_touch=True, type_id="touch")
        self._app = app
        self.profile, self.time_start = ["pos"], app._now
        self._send("begin")

    def depack(self, args):
        self.sx, self.sy = args[0] / (Window.width - 1), args[1] / (Window.height - 1)
        super().depack(args)

    def move_to(self, x, y, steps=4):
        start = self.sx * (Window.width - 1), self.sy * (Window.height - 1)
        for step in range(1, steps + 1):
            self.move([a + (b - a) * step / steps for a, b in zip(start, (x, y), strict=True)])
            self._send("update")
        return self

    def lift(self):
        self.update_time_end()
        self._send("end")

    def _send(self, phase):
        EventLoop.post_dispatch_input(phase, self)
        self.dispatch_done()
        self._app.frames(1)


class App:
    """An exception anywhere in the app fails the test, unless `strict` is switched off."""

    def __init__(self, home, size=None):
        require_opengl()
        EventLoop.ensure_window()
        self.strict = True
        self.has_quit = False
        self._now = max(Clock.time(), Clock.get_time())
        Clock.time = lambda: self._now
        self._first_size = tuple(Window.size)
        self.home = home
        self.shell = Shell(Window, home, lambda: setattr(self, "has_quit", True))
        self.ui = self.shell.app
        Window.add_widget(self.shell)
        if size:
            self.resize(*size)

    def close(self):
        self.shell.close()
        let_jobs_end(self.ui.platform.background)
        Window.remove_widget(self.shell)
        Window.release_all_keyboards()
        if tuple(Window.size) != self._first_size:
            self._set_size(self._first_size)

    @property
    def screen(self):
        return self.shell.screens[-1]

    @property
    def page(self):
        return self.ui.page

    @property
    def presenter(self):
        return self.page.board.presenter

    @property
    def state(self):
        return self.page.match.state

    def frames(self, count=1, each_s=FRAME_S):
        """Nothing is drawn, which is what takes time in software; `draw` and `picture` do that."""
        for _ in range(count):
            self._now += each_s
            Clock.tick()
            Builder.sync()
            Clock.tick_draw()
            Builder.sync()
            if self.strict and self.ui.errors:
                raise self.ui.errors[0]
            crash = getattr(getattr(self.page, "match", None), "crash", None)
            if self.strict and crash:
                raise crash.error

    def run(self, seconds):
        count = ceil(seconds / LONG_FRAME_S)
        self.frames(count, seconds / count)

    def until(self, holds, within_s=30):
        """Run until `holds()`, leaving threads time to work. The limit is in wall time."""
        deadline = time.monotonic() + within_s
        while not holds():
            assert time.monotonic() < deadline, f"still waiting, with these texts: {self.texts()}"
            if self.ui.platform.background._running:
                time.sleep(0.005)
            self.frames(1, LONG_FRAME_S)

    def get_ready(self, game, seed=1, **settings):
        self.ui.get_ready(Launch(GAMES.get(game), settings, seed))
        self.frames(3)

    def play(self, game, seed=1, **settings):
        """As `ticktape play` and Enter do."""
        self.get_ready(game, seed, **settings)
        self.page.start()
        self.frames()
        self.run(0.3)

    def key_down(self, name, modifiers=(), scancode=None):
        Window.dispatch("on_key_down", *self._codes(name, scancode), None, list(modifiers))

    def key_up(self, name, scancode=None):
        Window.dispatch("on_key_up", *self._codes(name, scancode))

    def key(self, *names, modifiers=()):
        for name in names:
            self.key_down(name, modifiers)
            self.key_up(name)
            self.frames(1)

    def tab_to(self, name):
        for _ in range(len(self.widgets(Control)) + 1):
            if getattr(self.shell.top_layer.focus.control, "name", None) == name:
                return
            self.key("tab")
        raise AssertionError(f"Tab does not reach {name!r}")

    def type(self, text):
        Window.dispatch("on_textinput", text)
        self.frames(1)

    def finger(self, x, y, device="finger"):
        return Finger(self, x, y, device)

    def tap(self, x, y):
        self.finger(x, y).lift()
        self.run(0.25)  # A scrolling list passes a tap on late.

    def drag(self, start, *stops):
        finger = self.finger(*start)
        for stop in stops:
            finger.move_to(*stop)
        finger.lift()

    def on_board(self, x, y):
        """A point of the scene, in window pixels."""
        board = self.screen.board
        return board.to_window(board.x + dp(x), board.y + board.height - dp(y))

    def scene(self):
        board = getattr(self.page, "board", None)
        hidden = board is None or self.ui.dialogs or getattr(self.page, "board_hidden", False)
        return () if hidden else board.scene.children

    def widgets(self, kind):
        return [w for w in self.shell.top_layer.walk(restrict=True) if isinstance(w, kind)]

    def texts(self):
        labels = [label.text for label in self.widgets(Label) if label.text]
        return labels + [text.words for text in nodes_in(self.scene(), Text)]

    def says(self, words):
        toast = [self.ui.toast.text] if self.ui.toast else []
        return any(words in text for text in [*self.texts(), *toast])

    def control(self, name):
        found = [one for one in self.widgets(Control) if one.name == name]
        assert found, f"no control {name!r} among {self.texts()}"
        return found[0]

    def place_of(self, name):
        """The middle of the board's area with that label, or else of the control."""
        for area in areas_in(self.scene()):
            if area.label == name and not any(one.name == name for one in self.widgets(Control)):
                return self.on_board(*area.box.centre)
        widget = self.control(name)
        return widget.to_window(*widget.center)

    def settle(self):
        """Wait as a person would, for what is new to come into place."""
        self.run(0.25)
        while self.ui.wary:
            self.run(LONG_FRAME_S)

    def tap_widget(self, widget):
        self.tap(*widget.to_window(*widget.center))

    def press(self, name):
        """Tap it, with a real touch."""
        self.settle()
        self.tap(*self.place_of(name))

    def resize(self, width, height):
        self._set_size((width, height))
        self.frames(3)

    def draw(self):
        Window.dispatch("on_draw")

    def picture(self):
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

        self.draw()
        self.draw()  # Textures that were filled late are right the second time.
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", tuple(Window.size), pixels)
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGB")

    def screenshot(self, path):
        self.picture().save(path)

    def _set_size(self, size):
        Window.size = size
        Window.dispatch("on_resize", *size)

    def _codes(self, name, scancode):
        code = Keyboard.keycodes["spacebar" if name == "space" else name]
        return code, _SCANCODES.get(name, 0) if scancode is None else scancode

"""The `ticktape` command in a real window under Xvfb, driven by xdotool.

    with RealWindow(home) as window:
        window.start("play", "pacman", "--record", log)
        window.key("Return"); window.click(100, 200); window.until(lambda: ...); window.stop()

Places are in window pixels from the top left. An `ObservedWindow` also tells what it shows, and
can run one command after another, which saves seconds for each.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from tests.support.programs import require
from ticktape.replay.files import write_atomically
from ticktape_ui import Box

_NOT_INHERITED = ("SDL_", "KCFG_", "KIVY_", "WAYLAND_")


class RealWindow:
    _poll_s = 0.2

    def __init__(self, home, size=(1024, 768), **environment):
        self.home, self.size = home, size
        self.process = None
        self._environment = environment

    def __enter__(self):
        require("xdotool")
        read, write = os.pipe()
        screen = "{}x{}x24".format(*self.size)
        self._server = subprocess.Popen(
            [require("Xvfb"), "-displayfd", str(write), "-noreset", "-screen", "0", screen],
            pass_fds=[write],
            stderr=subprocess.DEVNULL,
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            display = f":{pipe.readline().strip()}"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)} | {
            "DISPLAY": display,
            "TICKTAPE_HOME": str(self.home),
            "KCFG_GRAPHICS_WIDTH": str(self.size[0]),
            "KCFG_GRAPHICS_HEIGHT": str(self.size[1]),
            "KCFG_GRAPHICS_MAXFPS": "20",  # Frames are drawn in software, even while a test waits.
            "LP_NUM_THREADS": "0",
            **self._environment,
        }
        self._errors = tempfile.TemporaryFile("a+")
        return self

    def __exit__(self, *_):
        for process in filter(None, (self.process, self._server)):
            process.kill() if process is self.process else process.terminate()
            process.wait()
        self._errors.close()

    def start(self, *arguments, program=(sys.executable, "-m", "ticktape_cli")):
        """Returns once the first screen is drawn."""
        self._spawn(*program, *arguments)
        self.until(lambda: len(self.picture().reduce(8).getcolors(1 << 16)) > 30, within_s=90)
        self.xdotool("mousemove", self.size[0] // 2, 2, "sleep", 0.5)

    def stop(self):
        """Close the app as a window manager would, and return what it wrote to standard error."""
        self.process.terminate()
        self.process.wait(timeout=60)
        return self._take_errors()

    def until(self, holds, within_s=60):
        deadline = time.monotonic() + within_s
        while not (found := holds()):
            assert self.process.poll() is None, f"the app ended: {self._take_errors()}"
            assert time.monotonic() < deadline, "the app did not get there in time"
            time.sleep(self._poll_s)
        return found

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True)

    def key(self, *names):
        """By X11's names: Return, Escape, Left, space, a."""
        self.xdotool("key", "--delay", 60, *names)

    def click(self, x, y):
        self.xdotool("mousemove", round(x), round(y), "sleep", 0.05, "click", 1, "sleep", 0.15)

    def drag(self, start, *stops, steps=6):
        self.xdotool("mousemove", *map(round, start), "sleep", 0.05, "mousedown", 1, "sleep", 0.15)
        for stop in stops:
            for step in range(1, steps + 1):
                place = [
                    round(a + (b - a) * step / steps) for a, b in zip(start, stop, strict=True)
                ]
                self.xdotool("mousemove", *place, "sleep", 0.04)
            start = stop
        self.xdotool("sleep", 0.1, "mouseup", 1, "sleep", 0.15)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])

    def screenshot(self, path):
        self.picture().save(path)

    def _spawn(self, *command):
        self.process = subprocess.Popen(list(map(str, command)), env=self.env, stderr=self._errors)

    def _take_errors(self):
        self._errors.seek(0)
        written = self._errors.read()
        self._errors.truncate(0)
        return written


class ObservedWindow(RealWindow):
    _poll_s = 0.04
    _asked = 0

    def start(self, *arguments, drawn=False, **preferences):
        """In the app that is open, if one is. Unless it is `drawn`, few frames have pixels."""
        self._ask(arguments=list(map(str, arguments)), drawn=drawn, preferences=preferences)
        self.xdotool("mousemove", self.size[0] // 2, 2)
        self.look()

    def leave(self):
        """Close all pages and rest. Returns what the app has written to standard error."""
        self._ask(arguments=None)
        return self._take_errors()

    def look(self):
        """What is on screen once all input so far has had its effect, and has come to rest."""
        first = self._read()["frame"]
        return self.until(
            lambda: (now := self._read())["frame"] > first + 3 and now["settled"] and now
        )

    def says(self, words):
        return any(words in text for text in self.look()["texts"])

    def box_of(self, name):
        """Of a control or of an area of the board, once it stands still."""

        def still():
            box = self.look()["boxes"].get(name)
            return box == self.look()["boxes"].get(name) and box

        return Box(*self.until(still))

    def use_layout(self, name):
        subprocess.run([require("setxkbmap"), name], env=self.env, check=True)

    def _read(self):
        return json.loads((self.home / "on-screen.json").read_text())

    def _ask(self, **request):
        self._asked += 1
        data = json.dumps({"number": self._asked, **request}).encode()
        write_atomically(self.home / "request.json", data)
        if self.process is None or self.process.poll() is not None:
            self.env |= {"PYTHONPATH": str(Path(__file__).parents[2]), "KCFG_GRAPHICS_MAXFPS": "30"}
            self._spawn(sys.executable, "-m", "tests.support.observed_app")
        self.until((self.home / "on-screen.json").exists, within_s=90)
        self.until(lambda: self._read()["request"] == self._asked)

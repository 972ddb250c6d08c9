"""A real terminal: tmux, on a socket of its own."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import require
from ticktape_terminal.keyboard import REPEAT_GAP_S

TICKTAPE = f"{shlex.quote(sys.executable)} -m ticktape_cli"
UNSET = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "TMUX", "NO_COLOR")


class Tmux:
    def __init__(self, socket):
        self._command = [require("tmux"), "-u", "-S", str(socket), "-f", os.devnull]
        self._env = {name: value for name, value in os.environ.items() if name not in UNSET}
        self._env |= {"LC_ALL": "C.UTF-8", "SHELL": "/bin/sh", "COLORTERM": "truecolor"}
        self._env |= {"COLUMNS": "80", "LINES": "24"}  # As some shells export them.

    def run(self, *arguments, check=True):
        command = [*self._command, *arguments]
        return subprocess.run(command, env=self._env, capture_output=True, check=check).stdout

    def start(self, command):
        self.run("new-session", "-d", "-x", "80", "-y", "24", f"{command}; echo exit $?; sleep 60")

    def screen(self):
        return self.run("capture-pane", "-p").decode()

    def wait_for(self, words):
        deadline = time.monotonic() + 45
        while words not in (screen := self.screen()):
            assert time.monotonic() < deadline, f"no {words!r} on:\n{screen}"
            time.sleep(0.05)

    def press(self, key, then):
        time.sleep(2 * REPEAT_GAP_S)  # Any sooner, the same key again would be auto-repeat.
        self.run("send-keys", key)
        self.wait_for(then)


@contextmanager
def running_tmux():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        server = Tmux(Path(folder) / "socket")
        try:
            yield server
        finally:
            server.run("kill-server", check=False)

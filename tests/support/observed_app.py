"""The app behind an `ObservedWindow`: it reads commands from a file, and writes what it shows."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import ticktape_cli
import ticktape_kivy  # noqa: F401  (It configures Kivy.)

# isort: split
from kivy.app import App
from kivy.clock import Clock
from kivy.uix.label import Label

from tests.support.boards import nodes_in
from ticktape.play.preferences import Preferences, PreferenceStore
from ticktape_kivy import app as application
from ticktape_ui import Text
from ticktape_ui.scene.touch import areas_in

HOME = Path(os.environ["TICKTAPE_HOME"])
REPORT, REQUEST = HOME / "on-screen.json", HOME / "request.json"


def on_screen(shell):
    app, height = shell.app, shell.height
    widgets = list(shell.top_layer.walk(restrict=True))
    texts = [one.text for one in widgets if isinstance(one, Label)]
    boxes = {}
    if (board := getattr(shell.top_layer, "board", None)) and board.board:
        scene, top = board.board.scene.children, height - board.to_window(0, board.top)[1]
        texts += [text.words for text in nodes_in(scene, Text)]
        boxes = {area.label: area.box.moved(0, top) for area in areas_in(scene)}
    for one in widgets:
        if name := getattr(one, "name", ""):
            x, y = one.to_window(*one.pos)
            boxes[name] = x, height - y - one.height, *one.size
    playback = getattr(app.page, "playback", None)
    return {
        "request": request["number"],
        "frame": Clock.frames,
        "settled": not app.wary and shell.top_layer.opacity == 1,
        "texts": texts,
        "boxes": boxes,
        "playback": playback
        and {name: getattr(playback, name) for name in ("target", "speed", "playing", "skip_idle")},
    }


def run_command():
    sys.argv[1:] = request["arguments"]
    with suppress(SystemExit):
        ticktape_cli.main()


def follow_requests(shell):
    """Between commands it sleeps here, and takes no time from other tests."""
    app, parent = shell.app, os.getppid()
    application.run = lambda begin: begin(app)
    while os.getppid() == parent:
        if (latest := json.loads(REQUEST.read_text())) != request:
            request.clear()
            request.update(latest)
            app.suspend()
            app.go_home()
            app.toast = None
            if request["arguments"] is None:
                report(shell)
            else:
                app.save_preferences(Preferences(**request["preferences"]))
                run_command()
        if request["arguments"] is not None:
            return
        time.sleep(0.1)
    sys.exit()


def report(shell):
    REPORT.with_suffix(".draft").write_text(json.dumps(on_screen(shell)))
    REPORT.with_suffix(".draft").replace(REPORT)


def is_skipped(_):
    """Drawing, in software, is most of what a frame costs."""
    return Clock.frames % (3 if request.get("drawn") else 30) != 1


def each_frame(_):
    shell = App.get_running_app().shell
    if shell.screens:
        report(shell)
        follow_requests(shell)


def begin(_):
    App.get_running_app().window.bind(on_draw=is_skipped, on_flip=is_skipped)
    Clock.schedule_interval(each_frame, 0)


request = json.loads(REQUEST.read_text())
PreferenceStore(HOME).change(**request["preferences"])
Clock.schedule_once(begin)
run_command()

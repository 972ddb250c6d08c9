"""The `ticktape` command, which also writes what its window shows to a file. See `RealWindow`."""

import json
import os
from pathlib import Path

import ticktape_cli
import ticktape_kivy  # noqa: F401  (It configures Kivy.)

# isort: split
from kivy.app import App
from kivy.clock import Clock
from kivy.uix.label import Label

from tests.support.boards import nodes_in
from ticktape_ui import Text
from ticktape_ui.scene.touch import areas_in

REPORT = Path(os.environ["TICKTAPE_HOME"]) / "on-screen.json"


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
        "frame": Clock.frames,
        "settled": not app.wary and shell.top_layer.opacity == 1,
        "texts": texts,
        "boxes": boxes,
        "playback": playback
        and {name: getattr(playback, name) for name in ("target", "speed", "playing", "skip_idle")},
    }


def report(_):
    shell = App.get_running_app().shell
    if shell.screens:
        REPORT.parent.mkdir(parents=True, exist_ok=True)
        REPORT.with_suffix(".draft").write_text(json.dumps(on_screen(shell)))
        REPORT.with_suffix(".draft").replace(REPORT)


Clock.schedule_interval(report, 0.03)
ticktape_cli.main()

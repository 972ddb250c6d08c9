"""Starts a packaged app by its own entry point, and plays every game in it.

    python tour.py SCRIPT [ARGUMENT...]

It runs in the app's environment, so it imports nothing that the app does not bring. Its last line
of output is a report in JSON, which `touring.py` checks.
"""

import json
import runpy
import sys
import time
from pathlib import Path

import ticktape_kivy

# isort: split
from kivy.app import App
from kivy.clock import Clock

KEYS = {"left": (276, 80), "right": (275, 79), "up": (273, 82), "space": (32, 44)}

report = {"code": ticktape_kivy.__file__, "presenters": {}, "pages": []}


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        if time.monotonic() > deadline:
            raise SystemExit(f"stuck at line {holds.__code__.co_firstlineno}, after {report}")
        yield


def frames(count):
    yield from range(count)


def play(ui, window, game):
    from ticktape.play.launch import Launch

    ui.get_ready(Launch(game, seed=1))
    yield from frames(2)
    ui.page.start()
    page = ui.page
    yield from until(lambda: page.board.scene.children and not ui.wary)
    for code in KEYS.values():
        window.dispatch("on_key_down", *code, None, [])
        yield
        window.dispatch("on_key_up", *code)
    yield from until(lambda: page.match.state.tick > 2 or page.match.crash)
    crash = page.match.crash
    report["presenters"][game.name] = repr(crash.error) if crash else page.board.kind.__name__
    ui.go_home()


def tour():
    yield from until(lambda: App.get_running_app() and App.get_running_app().root.app.page.games)
    from ticktape_kivy.audio.mixer import MIXER
    from ticktape_kivy.drawing.fonts import font_with
    from ticktape_ui.sound import cues

    app = App.get_running_app()
    shell, ui = app.root, app.root.app
    menu = ui.page
    for game in menu.games:
        yield from play(ui, app.root_window, game)
    for command in menu.commands():
        command.run()
        yield from until(lambda: shell.top_layer.page is ui.page)
        report["pages"].append(ui.page.title)
        ui.go_home()
    yield from until(lambda: not MIXER.has_device or cues.EFFECTS[0] in MIXER._sounds)
    demos = (one for one in ui.library.listings() if one.path.parent.name == "demos")
    report["demos"] = sorted(one.facts.game for one in demos)
    report["sound"] = MIXER.has_device
    report["icon"] = Path(app.icon).exists()
    report["font"] = Path(font_with(frozenset("Ա"))).name
    report["errors"] = [repr(error) for error in ui.errors]
    app.stop()


def step(_, steps=tour()):  # noqa: B008
    try:
        next(steps, None)
    except Exception as error:  # The app would show it in a dialog, and wait.
        raise SystemExit(f"{error!r}, after {report}") from error


Clock.schedule_interval(step, 0)
sys.argv = sys.argv[1:]
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    print(json.dumps(report))

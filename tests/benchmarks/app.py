"""The app's start-up beside a bare Kivy app, and its library with 5,000 replays beside 50."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import report
from tests.support.logs import bot_game
from tests.support.real_window import RealWindow
from ticktape import installed_games

RUNS = 7
# Both programs leave as soon as the first frame is on screen.
LEAVE_AT_FIRST_FRAME = """
import os, kivy.base
idle = kivy.base.EventLoopBase.idle
def once(loop):
    idle(loop)
    os._exit(0)
kivy.base.EventLoopBase.idle = once
"""
BARE = f"""{LEAVE_AT_FIRST_FRAME}
from kivy.app import App
from kivy.uix.label import Label
App.build = lambda app: Label(text="Hello")
App().run()
"""
OURS = f"import ticktape_kivy{LEAVE_AT_FIRST_FRAME}import ticktape_cli; ticktape_cli.main()"


def start_up():
    programs = {
        "bare": [BARE],
        "the menu": [OURS],
        **{f"play {name}": [OURS, "play", name] for name in installed_games()},
    }
    times = {name: [] for name in programs}
    with (
        tempfile.TemporaryDirectory() as home,
        RealWindow(Path(home), KCFG_GRAPHICS_MAXFPS="60") as window,
    ):
        quiet = {"KIVY_HOME": home, "KIVY_NO_CONSOLELOG": "1", "KCFG_GRAPHICS_MULTISAMPLES": "0"}
        for _ in range(RUNS):
            for name, program in programs.items():
                began = time.perf_counter()
                subprocess.run([sys.executable, "-c", *program], env=window.env | quiet, check=True)
                times[name].append(time.perf_counter() - began)
    bare = median(times.pop("bare"))
    for name, taken in times.items():
        detail = f"{median(taken):.2f} s against {bare:.2f} s"
        report(f"first frame of {name} / bare Kivy", median(taken) / bare, at_most=3, detail=detail)


def library(count, name="pacman"):
    from tests.support.kivy_app import App
    from ticktape_ui.pages.library import LibraryPage

    def timed(work):
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    def open_library(rows):
        app.ui.open(LibraryPage(app.ui))
        app.until(lambda: len(app.page.shown) >= rows, within_s=600)

    game = gzip.compress(bot_game(installed_games()[name]))
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "replays").mkdir()
        for number in range(count):
            (home / "replays" / f"game {number}.jsonl.gz").write_bytes(game)
        app = App(home)
        figures = {"first rows, with every file new": timed(lambda: open_library(1))}
        all_rows = timed(lambda: app.until(lambda: app.page.scan.share == 1, within_s=600))
        figures["all rows, with every file new"] = all_rows + sum(figures.values())
        app.close()
        app = App(home)
        figures["opening it after a restart"] = timed(lambda: open_library(count))
        figures["a page down"] = median(timed(lambda: app.key("pagedown")) for _ in range(5))
        app.press("Search")
        typed = [timed(lambda letter=letter: app.type(letter)) for letter in "game1"]
        figures["a letter of a search"], figures["the slowest letter"] = median(typed), max(typed)
        app.close()
    return figures


if __name__ == "__main__":
    start_up()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    library(5)  # Imports and first-use costs stay out of the figures.
    few, many = library(50), library(5000)
    for what, taken in many.items():
        detail = f"{1000 * taken:.0f} ms against {1000 * few[what]:.0f} ms"
        report(f"library, 5,000 / 50: {what}", taken / few[what], detail=detail)

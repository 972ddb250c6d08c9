"""Runs tour.py in a packaged app, and checks its report and the logs that it leaves."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from ticktape import KeyDown, Replay

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

_NOT_INHERITED = "SDL_", "KCFG_", "KIVY_", "PYTHON", "TICKTAPE_", "COV"


def take_the_tour(python, script, folder, **environment):
    """`python` is a command, and `folder` is where the app's code must turn out to be."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
    headless = {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(
        [*python, Path(__file__).with_name("tour.py"), script],
        cwd=folder,
        env=inherited | headless | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    report = json.loads(done.stdout.splitlines()[-1])
    presenters = PROJECT["entry-points"]["ticktape.presenters"]
    assert Path(report.pop("code")).is_relative_to(folder)
    assert report == {
        "presenters": {game: place.split(":")[1] for game, place in presenters.items()},
        "demos": sorted(presenters),
        "pages": ["Join a room", "Replays", "Scores", "Options", "Help", "About"],
        "sound": True,
        "icon": True,
        "font": "DejaVuSans.ttf",
        "errors": [],
    }, report


def games_played_in(home):
    """The games of the logs in a data folder that have keys in them, and verify."""
    logs = sorted((home / "replays").glob("*.jsonl*"))
    subprocess.run([sys.executable, "-m", "ticktape_cli", "verify", *logs], check=True)
    replays = map(Replay.load, logs)
    return {r.game.name for r in replays if any(isinstance(e, KeyDown) for e in r.events())}

"""Installs plug-ins for one test, as real package metadata in a folder on `sys.path`."""

import sys
import time
from importlib.metadata import MetadataPathFinder

import pytest

from tests.support import toys
from ticktape.engine.registry import GAMES
from ticktape_cli.frontends import FRONTENDS
from ticktape_ui.presenters import PRESENTERS


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """`install(name="module:VARIABLE")`. A second call for a group takes the first one's place."""
    site = tmp_path_factory.mktemp("site")
    monkeypatch.syspath_prepend(site)

    def install(group="ticktape.games", **entry_points):
        info = site / f"{group.replace('.', '_')}-1.0.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {group}\nVersion: 1.0\n")
        lines = [f"[{group}]", *(f"{name} = {target}" for name, target in entry_points.items())]
        (info / "entry_points.txt").write_text("\n".join(lines))
        MetadataPathFinder().invalidate_caches()
        _forget()

    yield install
    _forget()


@pytest.fixture
def toy_games(install):
    install(**{name.lower(): f"{toys.__name__}:{name}" for name in toys.ALL})


def let_jobs_end(threads):
    """A job's last step could otherwise look for plug-ins while the next test installs its own."""
    deadline = time.monotonic() + 5
    while threads._running and time.monotonic() < deadline:
        time.sleep(0.002)


def _forget():
    loaded = filter(None, map(sys.modules.get, ("ticktape_kivy.view", "ticktape_terminal.views")))
    for registry in (GAMES, FRONTENDS, PRESENTERS, *(module.VIEWS for module in loaded)):
        vars(registry).pop("_entry_points", None)
        vars(registry)["_loaded"].clear()

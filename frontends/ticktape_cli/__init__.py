"""The `ticktape` command."""

import gc
from collections.abc import Callable
from functools import cache

# Mirrors the entry points in pyproject.toml, for packaged apps that have no metadata.
BUILT_IN = {
    "kivy": "ticktape_kivy.frontend:FRONTEND",
    "terminal": "ticktape_terminal.frontend:FRONTEND",
}


def main() -> None:
    _load()()


@cache
def _load() -> Callable[[], None]:
    gc.disable()  # What the imports make is no garbage, and looking through it would take long.
    from ticktape_cli.app import run

    gc.freeze()
    gc.enable()
    return run

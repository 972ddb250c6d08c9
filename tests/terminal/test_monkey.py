"""Any keys, clicks and sizes, on any page: nothing may raise."""

import os
import random
from pathlib import Path

import pytest

from tests.support.deep_pages import PAGES
from tests.support.terminal_app import launch
from ticktape.play.background import AtOnce
from ticktape.scores.transport import ServerError
from ticktape_terminal.shell import Shell
from ticktape_terminal.views import find_presenter
from ticktape_ui.app import App
from ticktape_ui.platform import Platform

STEPS = 150 * int(os.environ.get("TICKTAPE_TEST_DEPTH", "1"))
KEYS = [
    *["enter", "escape", "up", "down", "left", "right", "space"] * 3,
    *("tab", "shift+tab", "backspace", "delete", "home", "end", "pageup", "pagedown", "f1", "f2"),
    *"qwascdeghilnoprsuv12:?陳",
]
DEEP = ("map", "calendar", "review")  # A terminal has no editor.
SIZES = [(80, 24), (80, 24), (120, 40), (60, 18), (50, 14), (3, 2)]


class NoNetwork:
    def exchange(self, request):
        raise ServerError("There is no network here.")


@pytest.mark.parametrize("game", [None, "pacman", "set", "vatikan", "lemmings", *DEEP])
def test_a_monkey_breaks_nothing(game, ticktape_home, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    platform = Platform(
        toolkit="cells",
        home=ticktape_home,
        background=AtOnce(),
        transport=NoNetwork(),
        quit=None,
        graphics=False,
        find_presenter=find_presenter,
    )
    app, dice, size, pages = App(platform), random.Random(game or ""), SIZES[0], set()
    shell = Shell(app, lambda: app.now_s)
    if game in DEEP:
        app.open(PAGES[game](app))
    elif game:
        app.get_ready(launch(game))
    for _ in range(STEPS):
        shell.frame(0.15)
        size = dice.choice(SIZES) if dice.random() < (0.02 if size[0] >= 80 else 0.3) else size
        shell.draw(*size)
        assert not app.errors
        assert not any("hit a bug" in dialog.title for dialog in app.dialogs)
        pages.add(type(app.page))
        if dice.random() < 0.2:
            shell.click(dice.randrange(size[0]), dice.randrange(size[1]))
        else:
            name = dice.choice(KEYS)
            shell.key(name, name if len(name) == 1 else "")
    app.close()
    assert len(pages) > 1

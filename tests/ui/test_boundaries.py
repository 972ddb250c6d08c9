"""Plug-ins get what the built-in games get, and every keyboard can reach it."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import ticktape
import ticktape_ui
from tests.support.logs import verdict_of
from tests.support.pages import Pages
from ticktape.engine.registry import GAMES
from ticktape.games import BUILT_IN
from ticktape_ui.demo import demo_of
from ticktape_ui.presenters import own_presenter

BOARDS = Path(ticktape_ui.__file__).parent / "boards"
PUBLIC = {"ticktape": set(ticktape.__all__), "ticktape_ui": set(ticktape_ui.__all__)}
PRIVATE_MEMBERS = {"speaker", "match", "restart_wanted"}


def private_uses(source, game):
    own = f"ticktape.games.{game}", f"ticktape_ui.boards.{game}"
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("ticktape"))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("ticktape"):
            names = {alias.name for alias in node.names} - PUBLIC.get(node.module, set())
            yield from () if node.module.startswith(own) else (f"{node.module}.{n}" for n in names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("host"):
            yield from {node.attr} & PRIVATE_MEMBERS


@pytest.mark.parametrize("folder", sorted(BOARDS.glob("[a-z]*/")), ids=lambda path: path.name)
def test_a_built_in_presenter_uses_only_public_names(folder):
    sources = [file.read_text(encoding="utf-8") for file in folder.rglob("*.py")]
    assert sources
    assert [use for source in sources for use in private_uses(source, folder.name)] == []


@pytest.mark.parametrize(
    "line",
    [
        "from ticktape_ui.board import Board",
        "from ticktape_ui import board",
        "from ticktape.games.vatikan import GAME",
        "import ticktape.play",
        "self.host.match.state",
    ],
)
def test_a_private_name_would_be_found(line):
    assert list(private_uses(line, "pacman"))


def test_the_window_names_no_game():
    sources = (Path(ticktape_ui.__file__).parents[1] / "ticktape_kivy").rglob("*.py")
    text = "".join(file.read_text(encoding="utf-8") for file in sources).lower()
    assert [name for name in ("pacman", "pac-man", "vatikan", "lemming") if name in text] == []


def test_the_app_loads_no_toolkit_socket_or_numpy():
    program = "import sys, ticktape_ui.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"kivy", "textual", "ssl", "http", "concurrent", "numpy"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_demo_is_a_whole_game_that_verifies(name):
    verdict = verdict_of(own_presenter(GAMES.get(name)).demo.read_bytes())
    assert (verdict.failure, verdict.state.finished) == (None, True)


def is_on_every_layout(name):
    return name.isalnum()


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_action_has_a_key_that_needs_no_modifier_on_any_layout(name, tmp_path):
    game = GAMES.get(name)
    assert [key.action for key in game.keys if not is_on_every_layout(key.bindings[0])] == []
    pages = Pages(tmp_path)
    pages.app.watch(demo_of(game, own_presenter(game).demo))
    assert all(is_on_every_layout(command.keys[0]) for command in pages.page.shortcuts())
    pages.app.close()

import re
import subprocess
import sys

import pytest
from typer.main import get_command

from tests.support.cli import ticktape
from tests.support.toy_logs import text_of
from ticktape_cli.commands import build_app
from ticktape_cli.frontends import FRONTENDS

PLUGIN = """
from ticktape import Frontend

class Echo(Frontend):
    def menu(self):
        print("menu")
    def play(self, launch):
        print("play", launch.game.name, launch.settings, launch.seed)
    def watch(self, replay, at):
        print("watch", replay.game.rules, replay.length, at)

FRONTEND = Echo()
"""

WITHOUT_A_WINDOW = """
import sys
from tests.support.cli import ticktape
from ticktape import installed_games

for game in installed_games():
    for command in (
        f"simulate {game} --seed 1 --limit-s 1 --out a.jsonl",
        "verify a.jsonl", "show a.jsonl", "hint a.jsonl", "diff a.jsonl a.jsonl",
        "minimize a.jsonl --keep tick=1 --out b.jsonl",
    ):
        assert ticktape(*command.split()).status == 0, command
for command in ("games", "--help", "fuzz set --seconds 0", "serve --help"):
    assert ticktape(*command.split()).status == 0, command
print(*{"kivy", "ticktape_kivy", "textual", "fastapi", "hypothesis"} & sys.modules.keys())
"""


@pytest.fixture
def _no_screen(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a screen")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def _echo(install, tmp_path, monkeypatch):
    (tmp_path / "echo_frontend.py").write_text(PLUGIN)
    monkeypatch.syspath_prepend(tmp_path)
    install("ticktape.frontends", broken="no_such_module:FRONTEND", echo="echo_frontend:FRONTEND")
    install(crates="tests.support.toys_next:CRATES")


@pytest.mark.usefixtures("_echo")
@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("--frontend echo", "menu"),
        ("play crates --seed 3 --set width=5 --frontend echo", "play crates {'width': 5} 3"),
        ("--frontend echo watch -", "watch 1 9 None"),
        ("watch - --at 4 --rules latest --frontend ECHO", "watch 2 9 4"),
    ],
)
def test_a_front_end_from_outside_is_handed_the_work(command, call):
    done = ticktape(*command.split(), stdin=text_of(9).encode())
    assert (done.status, done.out) == (0, f"{call}\n")


@pytest.mark.usefixtures("_echo")
def test_play_says_where_it_keeps_a_file_that_it_is_to_record_to(tmp_path):
    command = ["play", "crates", "--frontend", "echo", "--record", str(tmp_path / "game.jsonl")]
    assert ticktape(*command).err == ""
    (tmp_path / "game.jsonl").write_text(text_of(9))
    assert f"kept as {tmp_path / 'game.old.jsonl'}" in ticktape(*command).err


@pytest.mark.usefixtures("_echo", "_no_screen")
def test_the_first_front_end_that_can_run_is_taken_and_a_broken_one_is_reported():
    assert ticktape().out == "menu\n"
    refused = ticktape("--frontend", "broken")
    assert refused.status == 2
    assert "the front end 'broken' failed to load" in refused.err


@pytest.mark.usefixtures("_no_screen")
def test_with_no_screen_it_says_so_and_names_the_commands_that_need_none():
    refused = ticktape("play", "pacman")
    assert refused.status == 2
    assert "no screen" in refused.err
    named = set(re.findall(r"[\w-]+", refused.err.splitlines()[-1]))
    unnamed = get_command(build_app()).commands.keys() - named
    for_the_operator = {"add-tile", "list-scores", "remove-score", "reset-name"}
    assert unnamed == {"play", "join", "watch", *for_the_operator}


def test_the_commands_that_need_no_window_import_no_front_end(tmp_path, pytestconfig):
    program = f"import sys; sys.path.append({str(pytestconfig.rootpath)!r})\n{WITHOUT_A_WINDOW}"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stderr, done.stdout) == ("", "\n")


@pytest.mark.usefixtures("_echo")
def test_a_game_that_is_started_by_name_alone_is_launched_as_with_options(monkeypatch):
    monkeypatch.setattr(FRONTENDS, "names", lambda: ["echo"])
    for command in ("play crates", "play CRATES", "play crates --frontend echo"):
        assert ticktape(*command.split()).out == "play crates {} None\n"
    assert ticktape().out == "menu\n"


def test_what_a_start_does_not_need_is_not_loaded():
    program = "import sys, ticktape_cli.app, ticktape_ui.app, ticktape_ui.boards.vatikan;"
    loaded = subprocess.check_output([sys.executable, "-c", program + "print(*sys.modules)"])
    assert not {b"typer", b"numpy", b"ticktape.rooms.client"} & set(loaded.split())

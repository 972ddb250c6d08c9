import doctest
import re
import subprocess
import sys

import attrs
import pytest
import typer

import ticktape
import ticktape_ui
from tests.support import cli
from tests.support.toy_logs import log_of
from tests.support.toys import RAISES
from ticktape import testing
from ticktape_cli.commands import build_app


def test_the_examples_of_the_api_page(page):
    results = doctest.testfile(str(page("api.md").path), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_every_public_name_exists_and_is_on_the_api_page(page):
    quoted = " ".join(re.findall(r"`[^`\n]+`", page("api.md").text))
    fields = [field.name for field in attrs.fields(ticktape.Game) if field.name != "with_levels"]
    for module in (ticktape, testing):
        assert all(getattr(module, name) for name in module.__all__)
    for name in (*ticktape.__all__, *testing.__all__, *fields):
        assert re.search(rf"\b{name}\b", quoted), name
    assert not hasattr(ticktape, "Library")


def test_every_name_for_presenters_is_on_their_page(page):
    quoted = " ".join(re.findall(r"`[^`\n]+`", page("presenters.md").text))
    members = [name for name in vars(ticktape_ui.Presenter) if not name.startswith("_")]
    for name in (*ticktape_ui.__all__, *members):
        assert re.search(rf"\b{name}\b", quoted), name


def test_importing_the_package_loads_only_the_engine():
    program = "import sys, ticktape; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("ticktape.")} == {"engine"}


def test_a_seek_past_an_exception_raises_that_exception():
    log = log_of("right", 20, "dig", 5, game=RAISES)
    replay = ticktape.Replay(log.header, log.entries)
    with pytest.raises(IndexError, match="tuple index"):
        replay.state_at(replay.length)
    assert replay.state_at(21).tick == 20


def test_a_recorded_match_is_in_the_library(ticktape_home):
    with ticktape.record(ticktape.Launch(ticktape.installed_games()["pacman"])) as match:
        match.press("left")
        match.advance(0.11)
    (file,) = ticktape_home.rglob("*.jsonl")
    assert list(ticktape.Replay.load(file).states())[-1] == match.state


def test_the_examples_of_the_commands_page(page):
    commands = page("commands.md")
    for _, text in commands.blocks("console"):
        commands.replay_console(text, lambda words: cli.ticktape(*words[1:]).out)
    for name in typer.main.get_command(build_app()).commands:
        assert f"| `ticktape {name}" in commands.text


def test_the_example_of_the_format_page(page):
    ((_, log),) = page("replay-format.md").blocks("jsonl")
    verdict = cli.ticktape("verify", "-", "--json", stdin=log.encode()).json
    assert (verdict["result"], verdict["events"]) == ("ok", 44)


def test_the_example_of_the_sharing_page(page):
    sharing = page("sharing.md")
    ((_, text),) = sharing.blocks("console")
    sharing.replay_console(text, lambda words: cli.ticktape(*words[1:]).out)

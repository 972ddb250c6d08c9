import doctest
import re
import sys
from pathlib import Path

import pytest

import ticktape
from tests.support import cli
from ticktape import rl
from ticktape.play import arena


@pytest.fixture
def bots_page(page, monkeypatch, tmp_path):
    bots = page("bots.md")
    Path("mine.py").write_text(bots.blocks("python")[0][1])
    monkeypatch.syspath_prepend(tmp_path)
    yield bots
    sys.modules.pop("mine", None)


def test_the_scripts_and_the_arena(bots_page, monkeypatch):
    results = doctest.testfile(str(bots_page.path), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
    monkeypatch.setattr(arena, "usable_cores", lambda: 1)
    ((_, text),) = bots_page.blocks("console")
    bots_page.replay_console(text, lambda words: cli.ticktape(*words[1:]).out)
    assert all(f"`{name}(" in bots_page.text for name in rl.__all__)


def test_the_learner_beats_random_play(bots_page, capsys):
    exec(bots_page.blocks("python")[1][1], {})
    _, at_random, learned = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert at_random <= 15
    assert learned >= 45
    assert ticktape.verify("learned.jsonl").ok

"""The installed command in tmux, on a socket of its own: real escape sequences, in real time."""

import shlex
import sys
import time
from pathlib import Path

import pytest

from tests.support.terminal_app import inputs_of, saved
from tests.support.tmux import TICKTAPE, running_tmux


@pytest.fixture
def tmux():
    with running_tmux() as server:
        yield server


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a screen")
def test_plain_ticktape_with_no_screen_plays_in_the_terminal(tmux, ticktape_home):
    tmux.start(TICKTAPE)
    tmux.wait_for("Three ghosts hunt you")
    tmux.press("Right", "The ghosts stay put")  # The seed is random, and a hunter might win.
    tmux.press("Enter", "New to Pac-Man?")
    tmux.press("Enter", "ready?")
    tmux.press("Enter", "Press a key to start")
    assert b"38;2;255;217;59" in tmux.run("capture-pane", "-p", "-e")
    tmux.press("Left", "Score 70")
    tmux.press("Escape", "Paused")
    tmux.press("C-c", "exit 0")
    (path,) = saved(ticktape_home)
    assert [text for _, text in inputs_of(path)] == [
        *("key_down left", "key_down raw:escape", "key_up left", "key_up raw:escape")
    ]


def test_a_dropped_connection_ends_the_program_and_keeps_the_game(tmux, ticktape_home):
    tmux.start(f"exec {TICKTAPE} play set --frontend terminal")
    tmux.wait_for("ready?")
    process = Path("/proc", tmux.run("display", "-p", "#{pane_pid}").decode().strip(), "exe")
    tmux.press("Enter", "Found 0")
    tmux.press("q", "Q✓")
    tmux.wait_for("0:02")
    tmux.run("kill-server")
    deadline = time.monotonic() + 30
    while process.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert "key_down slot_0" in [text for _, text in inputs_of(saved(ticktape_home)[0])]


def test_a_piped_replay_is_watched_by_the_terminals_own_keys(tmux, tmp_path):
    file = tmp_path / "typed.jsonl"
    file.write_text('{"ticktape":1,"game":"set","rules":1,"seed":1}\n{"event":"pick","slot":0}\n')
    tmux.start(f"cat {shlex.quote(str(file))} | {TICKTAPE} watch - --at 0 --frontend terminal")
    tmux.wait_for("#0")
    tmux.press("Right", "Q✓")
    tmux.run("resize-window", "-x", "60", "-y", "15")
    tmux.wait_for("needs a terminal of 50 × 24")
    tmux.press("C-c", "exit 0")

"""Standard output that fails, and what differs under Windows."""

import os
import shlex
import subprocess
import sys
from concurrent import futures
from pathlib import Path

import pytest

from tests.cli.test_sent_files import CLEAN
from tests.support.cli import ticktape
from ticktape_cli.quoting import command_line

FULL = Path("/dev/full")
COMMANDS = [
    ["--help"],
    ["--version"],
    ["games"],
    ["show", CLEAN],
    ["hint", CLEAN],
    ["diff", CLEAN, CLEAN, "--json"],
    ["verify", CLEAN, CLEAN],
    ["simulate", "set", "--out", "-"],
]


def run(args, stdout):
    command = [sys.executable, "-m", "ticktape_cli", *map(str, args)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)


@pytest.mark.skipif(not FULL.exists(), reason="there is no device that is always full")
@pytest.mark.parametrize("args", COMMANDS, ids=lambda args: args[0])
def test_a_full_disk_under_standard_output_is_one_line_and_status_2(args):
    with FULL.open("wb") as full:
        done = run(args, full)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "No space left" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another error for it")
def test_a_pipe_that_nobody_reads_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = run(["show", CLEAN], pipe)
    assert (done.returncode, done.stderr) == (2, "")


def test_verify_asks_for_no_more_workers_than_windows_allows(monkeypatch):
    asked = []

    def pool(workers, **_):
        asked.append(workers)
        return futures.ThreadPoolExecutor(1)

    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(128), raising=False)
    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    assert ticktape("verify", *[CLEAN] * 70).out.endswith("70 ok, 0 failed, 0 refused\n")
    assert asked == [61]


@pytest.mark.parametrize("platform", ["win32", "linux"])
@pytest.mark.parametrize(
    ("file", "written"),
    [
        ("logs/a-1.jsonl", "logs/a-1.jsonl"),
        ("Ann's game (2).jsonl", '"Ann\'s game (2).jsonl"'),
        ("C:\\logs\\a&b.jsonl", '"C:\\logs\\a&b.jsonl"'),
        ("a,b.jsonl", '"a,b.jsonl"'),
        ("-a.jsonl", "./-a.jsonl"),
        ("$(a).jsonl", "'$(a).jsonl'"),
    ],
)
def test_a_command_is_quoted_as_all_shells_read_it(monkeypatch, platform, file, written):
    monkeypatch.setattr(sys, "platform", platform)
    line = command_line("watch", file, "--at", "3")
    assert line == f"ticktape watch {written} --at 3"
    assert shlex.split(line)[2].removeprefix("./") == file


def test_json_that_a_shell_took_the_quotes_from_is_explained():
    assert "your shell" in ticktape("simulate", "set", "--set", "seats=[fast]", "--out", "-").err

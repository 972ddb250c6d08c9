import errno
import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.logs import bot_game, inputs_of, notes_of, verdict_of
from tests.support.toys import CRATES
from ticktape import DataError, KeyDown, KeyUp, Launch
from ticktape.play.library import Library
from ticktape.play.listing import Origin
from ticktape.play.recording import Recording, report_note, save_report
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline

pytestmark = pytest.mark.usefixtures("toy_games")

KILLED_MID_GAME = """
import os, signal, sys, pathlib, ticktape
launch = ticktape.Launch(ticktape.installed_games()["pacman"], {"mode": "still"}, 1, pathlib.Path(sys.argv[1]))
with ticktape.record(launch) as match:
    for _ in range(200):
        match.advance(1 / 60 + 1e-9)
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""  # noqa: E501

LIVE_UNTIL_KILLED = """
import sys, ticktape
with ticktape.record(ticktape.Launch(ticktape.installed_games()["pacman"])) as match:
    match.press("left")
    match.sync()
    print("playing", flush=True)
    sys.stdin.read()
"""

WITHOUT_LOCKS = """
import sys
sys.modules["fcntl"] = None
import ticktape
with ticktape.record(ticktape.Launch(ticktape.installed_games()["pacman"])) as match:
    match.press("left")
    assert match.warning is None
"""


@pytest.fixture
def library(ticktape_home):
    return Library(ticktape_home)


def start(library, also_to=None):
    return Recording.start(library, Launch(CRATES, {"time_limit_s": 5}, 1).header(), also_to)


def resume(library, path):
    return Recording.resume(library, Timeline(Log.load(path)), path)


def report_of(recording, library, words):
    match = recording.match
    return save_report(library, match.header, match.log_bytes() + report_note(words))


def run(recording, seconds):
    for _ in range(seconds * 8):
        recording.match.advance(0.125)


@pytest.mark.parametrize("name", ["game.jsonl", "game.jsonl.gz"])
def test_a_killed_process_loses_less_than_a_second(library, tmp_path, name):
    killed = subprocess.run([sys.executable, "-c", KILLED_MID_GAME, tmp_path / name], check=False)
    assert killed.returncode != 0
    for file in (tmp_path / name, *library.folder.glob("*.jsonl")):
        verdict = verdict_of(file)
        assert verdict.failure is None
        assert 140 < verdict.state.tick <= 200


def test_a_finished_game_is_gzipped_and_also_recorded_where_asked(library, tmp_path):
    recording = start(library, tmp_path / "new" / "copy.jsonl.gz")
    run(recording, 6)
    recording.close()
    assert [path.suffix for path in library.folder.iterdir()] == [".gz"]
    for file in (recording.path, tmp_path / "new" / "copy.jsonl.gz"):
        verdict = verdict_of(file)
        assert (verdict.state, verdict.warnings) == (recording.match.state, ())


def test_a_full_disk_warns_and_nothing_is_lost_once_there_is_room(library, monkeypatch):
    recording = start(library)
    room, write = [7], os.write

    def write_to_a_full_disk(file, data):
        if not room[0]:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(file, data[: room.pop()]) + (room.append(0) or 0)

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", write_to_a_full_disk)
        run(recording, 2)
    assert "No space left" in recording.match.warning
    assert recording.match.running
    run(recording, 1)
    recording.close()
    assert recording.match.warning is None
    assert verdict_of(recording.path).state == recording.match.state


def test_with_no_usable_folder_the_game_can_still_be_played_watched_and_reported(
    tmp_path, monkeypatch
):
    (tmp_path / "home").write_text("a file, where the folder should be")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    recording = start(Library(tmp_path / "home"))
    run(recording, 6)
    recording.close()
    assert "not being saved" in recording.match.warning
    assert recording.log().length == 50
    assert report_of(recording, Library(tmp_path / "home"), "help").parent == tmp_path


def test_continue_drops_a_cut_off_line_and_releases_held_keys(library):
    first = start(library)
    first.match.press("dig")
    run(first, 2)
    as_if_killed = first.path.read_bytes() + b'{"event":"key_d'
    first.close()
    first.path.write_bytes(as_if_killed)
    second = resume(library, first.path)
    assert (second.path, second.remark) == (first.path, None)
    assert inputs_of(second.match) == [KeyDown("dig"), KeyUp("dig")]
    run(second, 4)
    second.close()
    verdict = verdict_of(second.path)
    assert (verdict.failure, verdict.warnings, verdict.state.status) == (None, (), "won")
    assert list(library.folder.iterdir()) == [second.path]


@pytest.mark.parametrize("position", [0, 3, 6, 7, 12, 30])
def test_a_branch_names_its_parent_and_leaves_it_alone(library, tmp_path, position):
    parent = tmp_path / "parent.jsonl"
    parent.write_bytes(original := bot_game(CRATES, time_limit_s=5))
    timeline = Timeline(Log.load(parent))
    branch = Recording.branch(library, timeline, position)
    assert branch.match.state == timeline.state_at(position)
    branch.match.press("left")
    run(branch, 6)
    branch.close()
    verdict = verdict_of(branch.path)
    assert (verdict.failure, verdict.state) == (None, branch.match.state)
    assert verdict.header.meta["parent"] == {"file": "parent.jsonl", "at": position}
    assert parent.read_bytes() == original
    (listing,) = [one for one in library.listings() if one.origin is Origin.PLAYED]
    assert listing.tags == ["Branched"]


def test_a_report_has_the_words_and_versions_at_that_position(library):
    recording = start(library)
    run(recording, 2)
    report = report_of(recording, library, "The crate is stuck")
    ((at, details),) = notes_of(report, "report")
    assert (at, details["text"]) == (recording.match.position, "The crate is stuck")
    assert {"app", "python", "platform"} <= details.keys()
    assert verdict_of(report).state == recording.match.state


def test_continuing_a_live_game_branches_and_both_sides_keep_their_moves(library, ticktape_home):
    first = start(library)
    run(first, 1)
    second = resume(Library(ticktape_home), first.path)
    assert "open in another Ticktape" in second.remark
    for recording, key in ((first, "left"), (second, "right")):
        recording.match.press(key)
        run(recording, 5)
        recording.close()
    assert first.match.state != second.match.state
    assert {verdict_of(one.path).state: one.tags for one in library.listings()} == {
        first.match.state: [],
        second.match.state: ["Branched"],
    }


def test_a_continued_game_is_locked_too(library):
    first = start(library)
    first.close()
    second, third = resume(library, first.path), resume(library, first.path)
    assert (second.path == first.path, third.path == first.path) == (True, False)


@pytest.mark.parametrize("seconds", [1, 6], ids=["played on", "finished"])
def test_continuing_from_a_stale_reading_overwrites_nothing(library, seconds):
    first = start(library)
    run(first, 1)
    path, stale = first.path, Timeline(Log.load(first.path))
    run(first, seconds)
    first.close()
    second = Recording.resume(library, stale, path)
    assert "has changed" in second.remark
    assert "parent" in second.match.header.meta
    assert verdict_of(first.path).state == first.match.state


def test_a_gzipped_game_goes_on_under_its_own_title(library):
    first = start(library)
    run(first, 1)
    first.close()
    packed = library.folder / "Mine.jsonl.gz"
    packed.write_bytes(gzip.compress(first.path.read_bytes()))
    first.path.unlink()
    second = resume(library, packed)
    run(second, 1)
    second.close()
    assert list(library.folder.iterdir()) == [library.folder / "Mine.jsonl"]
    assert verdict_of(second.path).state == second.match.state


def test_a_game_is_locked_against_another_process_until_that_is_killed(library):
    command = [sys.executable, "-c", LIVE_UNTIL_KILLED]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline()
        [listing] = library.listings()
        with pytest.raises(DataError, match="being played"):
            library.rename(listing.path, "Mine")
        with pytest.raises(DataError, match="being played"):
            library.delete(listing.path)
        assert resume(library, listing.path).path != listing.path
        other.kill()
        other.wait()
    assert resume(library, listing.path).path == listing.path


def test_games_are_recorded_where_there_are_no_locks(library):
    subprocess.run([sys.executable, "-c", WITHOUT_LOCKS], check=True)
    assert [one.facts.game for one in library.listings()] == ["pacman"]


def test_games_that_pick_the_same_name_get_a_file_each(library, monkeypatch):
    monkeypatch.setattr(library, "new_path", lambda *_: library.folder / "Same.jsonl")
    first, second = start(library), start(library)
    first.close()
    assert [one.path.name for one in (first, second, start(library))] == [
        "Same.jsonl",
        "Same (2).jsonl",
        "Same (3).jsonl",
    ]


def test_a_game_that_cannot_be_replaced_by_its_gzip_is_not_listed_twice(library, monkeypatch):
    recording = start(library)
    recording.match.press("dig")
    run(recording, 6)
    unlink = Path.unlink

    def as_on_windows(path, missing_ok=False):
        if path.suffix == ".jsonl":
            raise PermissionError(13, "The file is open in another process")
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    recording.close()
    assert [one.path for one in library.listings()] == [recording.path]
    assert verdict_of(recording.path).state == recording.match.state


@pytest.mark.parametrize("suffix", [".jsonl", ".jsonl.gz", ".txt", ""])
def test_recording_to_a_file_keeps_each_earlier_one(library, tmp_path, suffix):
    target, states = tmp_path / f"game{suffix}", []
    for seconds in (1, 2, 3):
        recording = start(library, target)
        run(recording, seconds)
        recording.close()
        states.append(recording.match.state)
    files = [tmp_path / f"{stem}{suffix}" for stem in ("game.old", "game.old (2)", "game")]
    assert [verdict_of(file).state for file in files] == states
    assert recording.remark == f"The earlier {target} is kept as {files[1]}."


def test_a_file_that_another_game_is_recorded_to_is_left_to_it(library, tmp_path):
    first, second = (start(library, tmp_path / "game.jsonl") for _ in range(2))
    run(first, 1)
    run(second, 2)
    first.close()
    second.close()
    assert "game (2).jsonl" in second.remark
    assert verdict_of(tmp_path / "game.jsonl").state == first.match.state
    assert verdict_of(tmp_path / "game (2).jsonl").state == second.match.state


def test_an_empty_file_or_a_device_is_simply_written_to(library, tmp_path):
    (tmp_path / "empty").touch()
    for target in (tmp_path / "empty", Path(os.devnull)):
        recording = start(library, target)
        recording.close()
        assert (recording.remark, recording.match.warning) == (None, None)
    assert [verdict_of(file).failure for file in tmp_path.iterdir()] == [None]

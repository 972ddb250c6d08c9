import errno
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av
import pytest

from tests.support.disks import full_disk
from ticktape.replay.log import Log
from ticktape_desktop import cameras, programs, sharing
from ticktape_ui.reel import FilmError, Take
from ticktape_ui.sharing import File

GAME = Path(__file__).parents[2] / "replays/pacman/chase-won.jsonl.gz"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for Linux's programs")


def test_a_saved_file_replaces_none_and_leaves_no_part_of_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "user_downloads_path", lambda: tmp_path / "Downloads")
    paths = [sharing.save_to_downloads(File("a.jsonl.gz", data)) for data in (b"1", b"2")]
    with full_disk(), pytest.raises(OSError, match="No space"):
        sharing.save_to_downloads(File("a.jsonl.gz", b"3"))
    saved = {path.name: path.read_bytes() for path in paths[0].parent.iterdir()}
    assert saved == {"a.jsonl.gz": b"1", "a (2).jsonl.gz": b"2"}


def test_a_clip_is_the_take_and_tells_its_progress():
    log, shares = Log.load(GAME), []
    steps = cameras.clip(Take(log, log.position_at(60), log.position_at(90)))
    try:
        while True:
            shares.append(next(steps).share)
            time.sleep(0.01)
    except StopIteration as end:
        footage = end.value
    assert shares == sorted(shares)
    assert shares[0] < shares[-1]
    with av.open(io.BytesIO(footage.data)) as film:
        assert (footage.suffix, len(list(film.decode(video=0)))) in ((".mp4", 16), (".mp4", 17))


def test_cancelling_ends_the_process_and_removes_its_files(tmp_path, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[0]
    )
    log = Log.load(GAME)
    steps = cameras.clip(Take(log, 0, log.length))
    next(steps)
    steps.close()
    assert started[0].returncode
    assert list(tmp_path.iterdir()) == []


def test_the_exports_complaint_is_passed_on(monkeypatch):
    script = "import sys; sys.exit(f'error: {sys.argv[3][6:]}: cannot be written (No space)')"
    monkeypatch.setattr(cameras, "_ticktape", lambda: [sys.executable, "-c", script])
    with pytest.raises(FilmError, match=r"^it cannot be written \(No space\)$"):
        list(cameras.picture(Take(Log.load(GAME), 0, 0)))


def test_a_clip_without_the_video_extra_names_it(monkeypatch):
    monkeypatch.setattr(cameras, "find_spec", lambda name: None)
    with pytest.raises(FilmError, match="the video extra"):
        cameras.clip(Take(Log.load(GAME), 0, 10))


@linux_only
def test_the_clipboard_is_the_first_program_that_works(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not programs.copy_to_clipboard("Zoë")
    for name, script in {"wl-copy": "exit 1", "xsel": f"/bin/cat > '{tmp_path}/copied'"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
    assert programs.copy_to_clipboard("Zoë")
    assert (tmp_path / "copied").read_text(encoding="utf-8") == "Zoë"


@linux_only
def test_the_file_manager_is_given_the_folder_or_is_said_to_be_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "unused")
    with pytest.raises(OSError, match="no file manager") as failure:
        programs.show_in_folder(tmp_path / "a.zip")
    assert failure.value.errno == errno.ENOENT
    os.mkfifo(told := tmp_path / "told")
    (tmp_path / "xdg-open").write_text(f"#!/bin/sh\necho \"$1\" > '{told}'\n")
    (tmp_path / "xdg-open").chmod(0o700)
    programs.show_in_folder(tmp_path / "a.zip")
    assert told.read_text() == f"{tmp_path}\n"

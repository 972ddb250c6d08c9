import getpass
import json
import traceback
from contextlib import suppress
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.toy_logs import log_of, read, verdict_on
from tests.support.toys import CRATES, Shout
from ticktape import DataError, KeyDown, KeyUp, Tick
from ticktape.replay import files, reader, writer
from ticktape.replay.format import Check, End, Note
from ticktape.replay.privacy import anonymous
from ticktape.replay.writer import Writer

HEADER = log_of(time_limit_s=5).header

texts = st.text(st.characters(exclude_categories=()), max_size=22)
values = st.recursive(st.none() | st.floats() | st.integers() | texts, st.lists, max_leaves=3)
keys = st.sampled_from(["dig", "DIG", "raw:Q", "fly"])
events = st.builds(KeyDown, keys) | st.builds(KeyUp, keys) | st.builds(Shout, texts)
names = st.sampled_from(["event", "note", "check", "end", "ticktape", "text"])
notes = st.builds(Note, texts, st.dictionaries(names, values, max_size=2))


def written(*steps, header=HEADER):
    """A number is a wait. What the writer refuses does not happen."""
    log, state = Writer(header), header.start()
    for step in steps:
        with suppress(DataError):
            if isinstance(step, Note):
                log.note(step)
                continue
            for event in [Tick()] * step if isinstance(step, int) else [step]:
                after = CRATES.apply(state, CRATES.read_event(writer.event_to_json(event)))
                log.event(event, after)
                state = after
    log.check(state)
    log.write_ticks()
    return log


@given(st.lists(events | notes | st.integers(1, 40), max_size=12))
def test_whatever_is_written_is_read_and_verifies(steps):
    log = written(*steps)
    verdict = verdict_on(log.data)
    assert (verdict.failure, verdict.position) == (None, log.position)


@pytest.mark.parametrize("event", [KeyDown("fly"), Shout("x" * 21), Shout("\ud800")], ids=range(3))
def test_an_event_that_the_reader_would_refuse_is_not_written(event):
    log = Writer(HEADER)
    with pytest.raises(DataError):
        log.event(event, HEADER.start())
    assert read(log.data).length == log.position == 0


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2**53},
        {"meta": {"x": float("nan")}},
        {"meta": {"x": "x" * 2**20}},
        {"meta": {"x": json.loads("[" * 31 + "]" * 31)}},
    ],
    ids=["seed", "nan", "long", "deep"],
)
def test_a_header_that_the_reader_would_refuse_is_not_written(change):
    with pytest.raises(DataError):
        Writer(attrs.evolve(HEADER, **change))


def test_the_log_stops_growing_at_the_limit_of_events(monkeypatch):
    for module in (reader, writer):
        monkeypatch.setattr(module, "MAX_EVENTS", 25)
    log = written(20, KeyDown("dig"), 20, KeyDown("dig"))
    verdict = verdict_on(log.data)
    assert (log.full, verdict.position, verdict.failure) == (True, 25, None)


def test_the_log_stops_growing_before_the_limit_of_bytes(monkeypatch):
    monkeypatch.setattr(writer, "MAX_FILE_BYTES", (4 << 20) + 50_000)
    log = written(*[Note("essay", {"text": "x" * 10**5})] * 9, 3)
    assert log.full
    assert len(read(log.data).notes) == 3


def test_only_seconds_in_which_something_happened_get_a_check_and_the_result_comes_last():
    entries = read(written(22, KeyDown("left"), 99).data).entries
    assert [entry.at for entry in entries if isinstance(entry, Check)] == [10, 31, 51]
    assert entries[-1] == End(at=51, tick=50, status="lost", score=0)


@pytest.mark.parametrize("home", ["/home/kim", "/Users/kim", "C:\\Users\\kim"])
def test_no_note_holds_the_home_folder_or_the_login_name(monkeypatch, home):
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(getpass, "getuser", lambda: "kim")
    error = FileNotFoundError(2, "No such file", f"{home}/games/a.lay")
    details = {
        "traceback": f'  File "{home}/venv/game/rules.py", line 3, in reduce\n{error}',
        "deeper": {"paths": [f"{home}/a", "/media/kim/stick", "kim@laptop", "/tmp/cache-of-kim/x"]},
    }
    data = written(Note("crash", details)).data.decode()
    assert "kim" not in data
    assert 'File \\"game/rules.py\\", line 3' in data


def test_a_real_traceback_keeps_only_the_ends_of_its_paths():
    with pytest.raises(DataError) as raised:
        CRATES.bot("nobody")
    text = anonymous("".join(traceback.format_exception(raised.value)))
    assert 'File "engine/game.py"' in text.replace("\\", "/")
    assert str(Path(__file__).parents[2]) not in text


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.jsonl").write_text("old")
    monkeypatch.setattr(files.os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        writer.save(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")

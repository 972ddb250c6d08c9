import itertools
import json
import os
from pathlib import Path

import pytest

from tests.support.logs import bot_game
from tests.support.toys import CRATES
from ticktape import Game
from ticktape.play import facts, scanning
from ticktape.play.background import Job
from ticktape.play.library import Library

pytestmark = pytest.mark.usefixtures("toy_games")

HEADER = '{"ticktape":1,"game":"crates","rules":1,"seed":1}\n'
DIG = '{"event":"key_down","key":"dig"}\n'
HUGE = (
    '{"ticktape":1,"game":"lemmings","rules":1,"seed":1,"settings":{"flock":5000}}\n'
    '{"event":"tick","count":18000}\n'
)


@pytest.fixture
def library(ticktape_home):
    library = Library(ticktape_home)
    library.folder.mkdir()
    (library.folder / "recorded.jsonl").write_bytes(bot_game(CRATES, time_limit_s=9))
    (library.folder / "typed.jsonl").write_text(HEADER + DIG)
    return library


@pytest.fixture
def smallest_steps(monkeypatch):
    """Each step of a scan reads one line or folds one event."""
    monkeypatch.setattr(scanning, "STEP_S", 0)
    monkeypatch.setattr(scanning, "SHOW_EVERY_S", 0)


def by_title(listings):
    return {one.title: one for one in listings}


def spy_on(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


def run_until(job, holds):
    while not (job.so_far and holds(by_title(job.so_far.listings))):
        assert job.step()
    return by_title(job.so_far.listings)


def cancel(job):
    job.cancel()
    job.step()


@pytest.mark.usefixtures("smallest_steps")
def test_headers_come_first_and_a_huge_log_holds_up_no_other(library):
    (library.folder / "wordy.jsonl").write_text(HEADER + '{"note":"x"}\n' * 10_000)
    (library.folder / "huge.jsonl").write_text(HUGE)
    job = Job(library.scan())
    listed = run_until(job, lambda listed: all(one.facts.game for one in listed.values()))
    shown = {(one.result, one.length, one.can_continue) for one in listed.values()}
    assert (shown, job.so_far.share) == ({("Reading…", "", False)}, 0)
    assert listed["huge"].facts.mode_title == "Endless"
    listed = run_until(job, lambda _: job.so_far.share == 2 / 4)
    assert (listed["recorded"].facts.score, listed["typed"].can_continue) == (8, True)
    cancel(job)


def test_recorded_results_come_before_folds(library, monkeypatch):
    monkeypatch.setattr(scanning, "STEP_S", float("inf"))
    os.utime(library.folder / "recorded.jsonl", (0, 10**9))
    order = []
    for way in (scanning.from_records, scanning.from_playing):

        def noted(path, facts, way=way):
            order.append((path.stem, way.__name__))
            return way(path, facts)

        monkeypatch.setattr(scanning, way.__name__, noted)
    library.listings()
    assert order == [
        ("typed", "from_records"),
        ("recorded", "from_records"),
        ("typed", "from_playing"),
    ]


@pytest.mark.usefixtures("smallest_steps")
def test_a_cancelled_scan_keeps_its_results_for_the_next_app(library, ticktape_home):
    (library.folder / "typed.jsonl").write_text(HEADER + DIG * 1000)
    job = Job(library.scan())
    run_until(job, lambda listed: not listed["recorded"].facts.pending)
    cancel(job)
    first = by_title(next(filter(None, Library(ticktape_home).scan())).listings)
    assert (first["recorded"].result, first["typed"].result) == ("Won", "Reading…")


@pytest.mark.usefixtures("smallest_steps")
def test_a_cancelled_fold_goes_on_where_it_stopped(library, monkeypatch):
    (library.folder / "typed.jsonl").write_text(HEADER + DIG * 100)
    applied = spy_on(monkeypatch, Game, "apply")
    job = Job(library.scan())
    run_until(job, lambda _: len(applied) == 40)
    cancel(job)
    assert by_title(library.listings())["typed"].can_continue
    assert len(applied) == 100


@pytest.mark.usefixtures("smallest_steps")
def test_a_log_of_many_lines_is_read_in_many_steps_and_can_be_deleted_meanwhile(library):
    (library.folder / "typed.jsonl").write_text(HEADER + '{"note":"x"}\n' * 500)
    job = Job(library.scan())
    assert all(job.step() for _ in range(700))
    library.delete(library.folder / "typed.jsonl")
    while job.step():
        pass
    assert job.result().share == 1
    assert by_title(library.listings()).keys() == {"recorded"}


@pytest.mark.usefixtures("smallest_steps")
def test_two_scans_at_once_both_end_with_everything(library):
    jobs = [Job(library.scan()), Job(library.scan())]
    while sum(job.step() for job in jobs if not job.done):
        pass
    assert jobs[0].result() == jobs[1].result()
    assert sorted(one.facts.score for one in jobs[0].result().listings) == [1, 8]


def test_idle_ticks_are_leapt_in_a_game_that_must_be_played_through(library, monkeypatch):
    header = '{"ticktape":1,"game":"set","rules":2,"seed":1}\n'
    (library.folder / "idle.jsonl").write_text(header + '{"event":"tick","count":6000}\n')
    strides = spy_on(monkeypatch, Game, "stride")
    idle = by_title(library.listings())["idle"]
    ticks_per_s = strides[0][0].ticks_per_s
    assert (len(strides), idle.facts.seconds) == (1, 6000 // ticks_per_s)


def test_the_work_of_showing_a_scan_grows_no_faster_than_the_library(library, monkeypatch):
    def rows_shown_per_file(count):
        for number in range(count):
            (library.folder / f"{count} {number}.jsonl").write_text(HEADER + DIG)
        shown = sum(len(scan.listings) for scan in library.scan() if scan)
        return shown / count

    monkeypatch.setattr(scanning, "perf_counter", itertools.count(step=0.01).__next__)
    monkeypatch.setattr(scanning, "_FILES_PER_INTERVAL", 5)
    assert rows_shown_per_file(10) * 1.5 > rows_shown_per_file(100)


def test_only_changed_files_are_read_again(library, ticktape_home, monkeypatch):
    library.listings()
    read = spy_on(monkeypatch, facts, "Reader")
    (library.folder / "typed.jsonl").write_text(HEADER + DIG * 2)
    assert by_title(Library(ticktape_home).listings())["typed"].facts.score == 2
    assert {Path(source).name for _, source in read} == {"typed.jsonl"}


def test_a_file_that_could_not_be_opened_is_tried_again(library, monkeypatch):
    def refuse(path, modified):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(scanning, "from_header", refuse)
        damage = {one.facts.damage for one in library.listings()}
    assert damage == {"cannot be read (Permission denied)"}
    assert {one.result for one in library.listings()} == {"Won", "Unfinished"}


def test_a_folder_is_no_replay_and_any_file_time_can_be_shown(library):
    (library.folder / "folder.jsonl").mkdir()
    os.utime(library.folder / "typed.jsonl", (0, 0))
    listed = by_title(library.listings())
    assert listed.keys() == {"recorded", "typed"}
    assert listed["typed"].date.startswith("1970")


@pytest.mark.parametrize("junk", ["", "[]", "1", '{"made_by":1}', "\0\0", "[" * 9999], ids=len)
def test_a_damaged_cache_costs_nothing(library, ticktape_home, junk):
    before = library.listings()
    (ticktape_home / "cache" / "catalogue.json").write_text(junk)
    assert Library(ticktape_home).listings() == before


@pytest.mark.parametrize("wrong", ["lnst", 99, float("nan"), [], True])
def test_a_cache_with_any_one_value_wrong_is_rebuilt(library, ticktape_home, wrong):
    before = library.listings()
    cache = ticktape_home / "cache" / "catalogue.json"
    good = cache.read_text()
    key, fields = json.loads(good)["files"].popitem()
    for field in fields:
        stored = json.loads(good)
        stored["files"][key][field] = wrong
        cache.write_text(json.dumps(stored))
        assert Library(ticktape_home).listings() == before
        assert json.loads(cache.read_text())["files"][key] == fields

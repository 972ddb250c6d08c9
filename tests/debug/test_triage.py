import json
from pathlib import Path

import attrs
import pytest

from tests.support import toys
from tests.support.cli import ticktape
from tests.support.toy_logs import log_of, runs, text_of
from ticktape import Rng
from ticktape.debug.triage import Case, grouped
from ticktape.replay.log import Log
from ticktape.replay.verify import Verifier
from ticktape_cli import reports

WORDS = "<script>the crate is stuck</script>"


def line(**data):
    return json.dumps(data) + "\n"


@pytest.fixture(autouse=True)
def _pile(toy_games, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reports, "usable_cores", lambda: 1)
    old = {"package": "toys 0.9", "app": "1.0.0"}
    pile = {
        "a": text_of(40, "right", "dig", 7, "right", game="overlaps", meta=old),
        "b": text_of("dig", "right", 3, "right", 99, game="overlaps", meta=old),
        "c": text_of(9, "right", "left", "right", "right", game="overlaps"),
        "d": text_of("dig", "right", 60, "dig", game="raises"),
        "e": text_of("right", 25, "dig", game="raises"),
        "f": text_of(2, 3, "dig") + line(check=6, parts={"score": 2}) + line(event="tick"),
        "g": text_of(5) + line(note="report", text=WORDS),
        "h": text_of(5),
        "i": text_of(5, game="crate"),
    }
    Path("pile").mkdir()
    for name, text in pile.items():
        Path(f"pile/{name}.jsonl").write_text(text)


def stems(files):
    return "".join(Path(file).stem for file in files)


def test_each_cause_is_one_group_and_the_largest_comes_first():
    done = ticktape("triage", "pile", "--json")
    groups = done.json["groups"]
    assert done.status == 1
    assert [(one["count"], stems(one["files"]), stems([one["shortest"]])) for one in groups] == [
        (3, "abc", "b"),
        (2, "de", "e"),
        (1, "f", "f"),
    ]
    assert groups[0]["cause"] == "overlaps: the invariant one_item_per_cell fails"
    assert groups[0]["versions"] == {"toys 0.9, ticktape 1.0.0, rules 1": 2, "rules 1": 1}
    assert (stems(done.json["ok"]), stems(done.json["refused"])) == ("gh", "i")
    assert [(stems([note["file"]]), note["text"]) for note in done.json["notes"]] == [("g", WORDS)]
    assert "did you mean 'crates'?" in done.json["refusals"][0]["cause"]


@pytest.mark.parametrize(("names", "status"), [("gh", 0), ("gi", 2)])
def test_a_users_words_are_listed_though_the_log_passes(names, status):
    done = ticktape("triage", *(f"pile/{name}.jsonl" for name in names))
    assert (done.status, WORDS in done.out, "h.jsonl" in done.out) == (status, True, False)


def test_each_written_log_fails_by_its_cause_and_is_no_report_in_the_next_run():
    first, second = (ticktape("triage", "pile", "--out", "pile/out", "--json") for _ in "12")
    assert first == second
    groups = first.json["groups"]
    assert [Log.load(one["minimized"]).runs for one in groups] == [
        runs("right", "right"),
        runs("right", 20, "dig"),
        runs(5, "dig"),
    ]
    again = ticktape("triage", "pile/out", "--json").json["groups"]
    assert {one["cause"] for one in again} == {one["cause"] for one in groups}


def test_the_page_pictures_each_moment_and_takes_no_text_for_markup():
    ticktape("triage", "pile", "--out", "out")
    page = Path("out/index.html").read_text(encoding="utf-8")
    assert ".<mark>@</mark><mark>#</mark>." in page
    assert ".<mark>.</mark><mark>@</mark>." in page
    assert "TREASURES[99]" in page
    assert "&lt;script&gt;the crate is stuck" in page
    assert not any(sign in page for sign in ("<script", "src=", "href=", "url("))


def test_no_report_is_written_over():
    report = Path("pile/a.jsonl").rename("pile/overlaps-one_item_per_cell.jsonl")
    before = report.read_text()
    assert ticktape("triage", "pile", "--out", "pile").status == 1
    assert report.read_text() == before


def failure_of(log):
    verifier = Verifier(log.header)
    verifier.feed_all(enumerate(log.entries))
    return verifier.failure


def test_checks_that_share_a_differing_part_have_one_cause():
    failure = failure_of(Log.load("pile/f.jsonl"))
    parts = ("ball",), ("speed",), ("lives",), ("ball", "speed"), ("ball", "score")
    cases = (Case(str(n), "g", "", attrs.evolve(failure, parts=p)) for n, p in enumerate(parts))
    assert [(len(one.cases), one.cause.split()[-1]) for one in grouped(cases)] == [
        (4, "ball"),
        (1, "lives"),
    ]


def test_two_faults_that_end_in_one_library_line_are_two_causes():
    def reduce(state, event):
        if event.key == "left":
            return Rng(0).below(0)
        return Rng(0).below(-1)

    game = attrs.evolve(toys.CRATES, reduce=reduce)
    cases = [Case(key, "g", "", failure_of(log_of(key, game=game))) for key in ("left", "dig")]
    assert len(grouped(cases)) == 2

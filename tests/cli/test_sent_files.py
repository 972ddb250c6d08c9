"""Files as people send them, in every command."""

import json
from pathlib import Path

import pytest

from tests.support.cli import ticktape
from tests.support.toy_logs import text_of
from tests.support.zips import zipped
from ticktape.replay.log import Log, load_logs

SENT = Path(__file__).parents[1] / "data" / "sent"
CLEAN = SENT / "same" / "clean.jsonl"


@pytest.mark.parametrize("file", sorted(CLEAN.parent.iterdir()), ids=lambda file: file.name)
def test_each_form_gives_what_the_clean_file_gives(file):
    for command, *options in (
        ["show", "--json"],
        ["hint"],
        ["minimize", "--keep=score=20", "--out=-"],
    ):
        result = ticktape(command, file, *options)
        assert (result.status, result.out) == (0, ticktape(command, CLEAN, *options).out)
    assert ticktape("show", "-", stdin=file.read_bytes()).out == ticktape("show", CLEAN).out
    assert ticktape("diff", file, CLEAN).status == 0
    assert (
        ticktape("verify", file).out
        == f"{file}: ok: pacman, playing, score 50, 43 events, 0 checks\n"
    )
    ((log,), clean) = load_logs(file), Log.load(CLEAN)
    assert (log.header, log.runs) == (clean.header, clean.runs)


@pytest.mark.parametrize(
    ("name", "cause"), [("curly-quote-on-the-last-line", "curly"), ("wrapped", "program wrapped")]
)
def test_a_file_that_cannot_be_read_rightly_is_refused(name, cause):
    result = ticktape("verify", SENT / "refused" / f"{name}.txt")
    assert result.status == 2
    assert cause in result.err.partition(": line ")[2]


def test_verify_finds_the_logs_of_a_folder_and_of_a_zip_of_it(tmp_path):
    files = {file.name: file.read_bytes() for file in CLEAN.parent.iterdir()}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    (tmp_path / "pictures.zip").write_bytes(zipped({"a.png": "x"}))
    (tmp_path / "package.json").write_text('{"ticktape": "1.0"}')
    for path in CLEAN.parent, tmp_path / "all.zip", tmp_path:
        assert ticktape("verify", path).out.endswith("8 ok, 0 failed, 0 refused\n")


def test_a_failure_in_a_zip_names_a_log_that_other_commands_open(tmp_path, toy_games):
    bad = text_of("right", "right", game="overlaps")
    (archive := tmp_path / "r.zip").write_bytes(
        data := zipped({"a.jsonl": text_of(1), "b.jsonl": bad})
    )
    result = ticktape("verify", archive, "--json")
    failed = json.loads(result.out.splitlines()[1])
    assert (result.status, failed["file"]) == (1, f"{archive}/b.jsonl")
    assert ticktape("show", failed["file"], "--json").json["state"]["walker"] == 2
    assert ticktape("minimize", failed["file"], "--out", archive).status == 2
    assert archive.read_bytes() == data

import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.replay.test_limits import HEAD, MIB, with_peak_bytes
from tests.support.toy_logs import read, text_of
from tests.support.zips import zipped
from ticktape import ReplayError
from ticktape.replay import zips
from ticktape.replay.log import Log, load_logs

pytestmark = pytest.mark.usefixtures("toy_games")


@pytest.fixture
def found_in(tmp_path, monkeypatch):
    """The length of each log in a file of these bytes, or the cause of its refusal."""
    monkeypatch.chdir(tmp_path)

    def found_in(data):
        Path("r.zip").write_bytes(data)
        found = {
            item.source: item.length if isinstance(item, Log) else item.cause
            for item in load_logs(Path("r.zip"))
        }
        assert [path.name for path in tmp_path.iterdir()] == ["r.zip"]
        return found

    return found_in


def test_a_zip_stands_for_a_folder_of_the_logs_in_it(found_in):
    found = found_in(
        zipped(
            {
                "monday/": "",
                "monday/a.jsonl": text_of(1),
                "tuesday\\mail.eml": f"Hello,\n{text_of(2)}",
                "more.zip": zipped({"c.jsonl": text_of(3), "d.jsonl": text_of(4)}),
                "empty.jsonl": "",
                "readme.txt": "Here are my games.",
                "picture.png": b"\x89PNG\0\0\xff",
                "__MACOSX/monday/._a.jsonl": b"\0\5",
            }
        )
    )
    assert found == {
        "r.zip/empty.jsonl": "the file is empty",
        "r.zip/monday/a.jsonl": 1,
        "r.zip/more.zip/c.jsonl": 3,
        "r.zip/more.zip/d.jsonl": 4,
        "r.zip/tuesday/mail.eml": 2,
    }
    assert Log.load("r.zip/more.zip/d.jsonl").length == 4
    with pytest.raises(ReplayError, match=r"holds 5 logs: name one, such as r\.zip/empty\.jsonl"):
        Log.load("r.zip")
    with pytest.raises(ReplayError, match="no file of that name"):
        Log.load("r.zip/b.jsonl")


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_no_name_in_a_zip_hides_a_log_or_leads_out_of_it(found_in):
    names = ["a.jsonl", "a.jsonl", "../a.jsonl", "/b.jsonl", "$(c).jsonl"]
    found = found_in(zipped((name, text_of(n)) for n, name in enumerate(names, start=1)))
    assert found == {
        "r.zip/a.jsonl": 1,
        "r.zip/2/a.jsonl": 2,
        "r.zip/_/a.jsonl": 3,
        "r.zip/b.jsonl": 4,
        "r.zip/_(c).jsonl": 5,
    }


def with_a_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


ONE_LOG = {"a.jsonl": text_of(1)}
REFUSED = {
    "no Ticktape replay": zipped({"picture.png": "x"}),
    "password": with_a_password(zipped(ONE_LOG)),
    "another method": zipped(ONE_LOG, zipfile.ZIP_BZIP2),
    "damaged (File is not a zip": zipped(ONE_LOG)[:-30],
    "damaged (Bad CRC": zipped(ONE_LOG, zipfile.ZIP_STORED).replace(b'"seed": 7', b'"seed": 8'),
    "two deep": zipped({"a.zip": zipped({"b.zip": zipped(ONE_LOG)})}),
    "10 million": zipped({"a.jsonl": text_of(10**8)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_with_the_cause(found_in, cause):
    (found,) = found_in(REFUSED[cause]).values()
    assert cause in found


def test_a_zip_bomb_is_refused_in_bounded_memory(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "r.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.jsonl", "w") as member,
    ):
        member.write(HEAD)
        for _ in range(257):
            member.write((b" " * 65535 + b"\n") * 16)
    (refusal,), peak = with_peak_bytes(lambda: list(load_logs(tmp_path / "r.zip")))
    assert "256 MiB" in refusal.cause
    assert peak < 8 * MIB


@pytest.mark.parametrize("limit", ["MAX_ZIP_FILES", "_MAX_INDEX_BYTES"])
def test_a_zip_of_too_many_files_is_refused(found_in, monkeypatch, limit):
    monkeypatch.setattr(zips, limit, 100)
    assert "limit of" in found_in(zipped({f"{n}.jsonl": "" for n in range(101)}))["r.zip"]


def test_a_damaged_zip_is_read_or_refused_and_nothing_else(depth):
    data, dice, lengths = zipped({"in.zip": zipped(ONE_LOG)}, zipfile.ZIP_STORED), Random(0), set()
    for whole in [data, zipped(ONE_LOG)] * 1000 * depth:
        at = dice.randrange(len(whole))
        with suppress(ReplayError):
            lengths.add(read(whole[:at] + dice.randbytes(2) + whole[at + 2 :]).length)
    assert lengths == {1}

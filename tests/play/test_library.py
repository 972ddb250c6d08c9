import os
import time
import zipfile

import pytest

from tests.support.disks import full_disk
from tests.support.logs import bot_game, verdict_of
from tests.support.toys import CRATES
from ticktape import DataError, ReplayError
from ticktape.play.library import Library
from ticktape.play.selection import Search, select

pytestmark = pytest.mark.usefixtures("toy_games")

TYPED = '{"ticktape":1,"game":"crates","rules":1,"seed":1}\n{"event":"key_down","key":"dig"}\n'


@pytest.fixture
def library(ticktape_home):
    library = Library(ticktape_home)
    library.folder.mkdir()
    (library.folder / "long.jsonl").write_bytes(bot_game(CRATES, time_limit_s=9))
    (library.folder / "short.jsonl").write_bytes(bot_game(CRATES, time_limit_s=5))
    (library.folder / "typed.jsonl").write_text(TYPED)
    return library


def own(library):
    return {one.title: one for one in library.listings()}


def test_results_come_from_the_end_line_or_else_from_playing(library):
    listed = {name: (one.result, one.facts.score, one.length) for name, one in own(library).items()}
    assert listed == {
        "long": ("Won", 8, "0:09"),
        "short": ("Won", 4, "0:05"),
        "typed": ("Unfinished", 1, "0:00"),
    }
    assert [name for name, one in own(library).items() if one.can_continue] == ["typed"]


def test_a_damaged_file_is_listed_with_its_cause(library):
    (library.folder / "bad.jsonl").write_text(TYPED + '{"event":"tik"}\n')
    bad = own(library)["bad"]
    assert (bad.result, bad.can_continue) == ("Damaged", False)
    assert bad.facts.damage == "line 3: unknown event 'tik'; did you mean 'tick'?"


def test_filter_and_sort(library):
    def titles(words="", **query):
        found = Search().find(library.listings(), words)
        return [one.title for one in select(found, game="crates", **query)]

    assert titles(order="Best score") == titles(order="Longest") == ["long", "short", "typed"]
    assert titles(words="WON sho") == ["short"]
    assert titles(words="unfinished") == ["typed"]


def test_a_search_describes_a_replay_once_and_again_when_it_changes(library):
    described = []
    search, listings = Search(lambda one: described.append(one) or ""), library.listings()
    assert [len(search.find(listings, words)) for words in ("sho", "short won", "fav")] == [1, 1, 0]
    assert described == listings
    library.favourites.mark(library.folder / "long.jsonl", True)
    assert [one.title for one in search.find(library.listings(), "fav")] == ["long"]


@pytest.mark.parametrize("title", ["", "a/b", "..", "what?", "x" * 61, "short", "NUL", "com1.x"])
def test_a_bad_or_taken_name_is_refused_and_nothing_moves(library, title):
    with pytest.raises(DataError):
        library.rename(library.folder / "long.jsonl", title)
    assert own(library).keys() == {"long", "short", "typed"}


def test_rename_takes_any_script(library):
    library.rename(library.folder / "long.jsonl", " 最高 v1.2 ")
    assert own(library)["最高 v1.2"].facts.score == 8


def test_undoing_a_delete_overwrites_nothing(library):
    undo = library.delete(library.folder / "long.jsonl")
    library.rename(library.folder / "short.jsonl", "long")
    undo()
    assert {name: one.facts.score for name, one in own(library).items()} == {
        "long": 4,
        "long (2)": 8,
        "typed": 1,
    }


def test_the_trash_is_kept_for_thirty_days(library, ticktape_home, monkeypatch):
    library.delete(library.folder / "long.jsonl")
    library.delete(library.folder / "short.jsonl")
    assert len(list((ticktape_home / "trash").iterdir())) == 2
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    library.delete(library.folder / "typed.jsonl")
    assert len(list((ticktape_home / "trash").iterdir())) == 1


def test_import_reads_any_ordinary_form_and_refuses_the_rest(library, tmp_path):
    pasted = tmp_path / "pasted.txt"
    pasted.write_text(f"```json\n{TYPED}```\n", encoding="utf-16")
    assert verdict_of(library.import_file(pasted).paths[0]).state.score == 1
    assert own(library)["pasted.txt"].tags == ["Imported"]
    pasted.write_text("hello")
    with pytest.raises(ReplayError, match="not a Ticktape replay"):
        library.import_file(pasted)
    assert len(own(library)) == 4


def test_import_takes_what_it_can_from_a_zip(library, tmp_path):
    with zipfile.ZipFile(tmp_path / "reports.zip", "w") as archive:
        archive.writestr("one.jsonl", TYPED)
        archive.writestr("bad.jsonl", "hello")
        archive.writestr("more/one.jsonl", bot_game(CRATES, time_limit_s=5))
    imported = library.import_file(tmp_path / "reports.zip")
    assert [path.name for path in imported.paths] == ["one.jsonl.gz", "one (2).jsonl.gz"]
    assert sorted(verdict_of(path).state.score for path in imported.paths) == [1, 4]
    assert ["bad.jsonl" in str(error) for error in imported.refused] == [True]


def test_import_on_a_full_disk_says_so_and_leaves_nothing(library, tmp_path):
    (tmp_path / "sent.jsonl").write_text(TYPED)
    with full_disk(), pytest.raises(OSError, match="No space"):
        library.import_file(tmp_path / "sent.jsonl")
    assert list((library.folder / "imported").iterdir()) == []


def test_a_replay_of_the_library_is_not_imported_again(library):
    assert library.import_file(library.folder / "long.jsonl").paths == [own(library)["long"].path]
    assert len(own(library)) == 3


def test_a_disk_without_hard_links_overwrites_nothing_either(library, monkeypatch):
    monkeypatch.delattr(os, "link")
    undo = library.delete(library.folder / "long.jsonl")
    library.rename(library.folder / "short.jsonl", "long")
    assert verdict_of(undo()).state.score == 8
    assert own(library)["long"].facts.score == 4

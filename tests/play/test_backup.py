import gzip
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.disks import full_disk
from ticktape.engine import DataError
from ticktape.play import backup
from ticktape.play.background import AtOnce
from ticktape.play.library import Library

TICKS = b'{"event":"tick","count":5}\n'


def game(seed, name="set"):
    return b'{"ticktape":1,"game":"%s","rules":1,"seed":%d}\n' % (name.encode(), seed) + TICKS


FILES = {
    "100% “won”, $5!.jsonl.gz": gzip.compress(game(1)),
    "Zoë's unfinished one.jsonl": game(2),
    "imported/A copy.jsonl": game(2),
    "imported/The same copy.jsonl": game(2),
    "imported/Of a plug-in.jsonl": game(3, "chess"),
    "reports/Stuck.jsonl": game(4),
    "demos/SET demo.jsonl.gz": gzip.compress(game(5)),
    "Damaged.jsonl.gz": gzip.compress(game(6))[:30],
}


def library_of(home, files):
    library = Library(home)
    for name, data in files.items():
        (library.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (library.folder / name).write_bytes(data)
        os.utime(library.folder / name, (10**9, 10**9))
    return library


def files_in(library):
    paths = (path for path in library.folder.rglob("*") if path.is_file())
    return {path.relative_to(library.folder).as_posix(): path.read_bytes() for path in paths}


def restore(library, file):
    assert backup.is_backup(file)
    return AtOnce().run(backup.restore(library, file)).result()


@pytest.fixture
def saved(tmp_path):
    steps = backup.back_up(library_of(tmp_path / "old", FILES))
    (tmp_path / "saved.zip").write_bytes(AtOnce().run(steps).result())
    return tmp_path / "saved.zip"


def test_titles_kinds_dates_and_bytes_come_back_once(saved, tmp_path):
    library = Library(tmp_path / "new")
    first, second = restore(library, saved), restore(library, saved)
    assert files_in(library) == FILES
    assert {path.stat().st_mtime for path in first.paths} == {10**9}
    assert (second.paths, second.there_already) == ([], len(FILES))


def test_a_renamed_or_continued_game_is_known_and_a_namesake_is_not_overwritten(saved, tmp_path):
    here = {
        "Renamed.jsonl.gz": gzip.compress(game(1), 1),
        "Played on.jsonl.gz": gzip.compress(game(2) + TICKS),
        "reports/Stuck.jsonl": game(9),
    }
    library = library_of(tmp_path / "new", here)
    assert restore(library, saved).there_already == 2
    assert files_in(library).items() >= (here | {"reports/Stuck (2).jsonl": game(4)}).items()


def test_one_that_was_unpacked_and_zipped_again_is_still_known(saved, tmp_path):
    shutil.unpack_archive(saved, tmp_path / "loose" / "Downloads")
    again = Path(shutil.make_archive(tmp_path / "again", "zip", tmp_path / "loose"))
    library = Library(tmp_path / "new")
    assert len(restore(library, again).paths) == len(FILES)


def test_other_files_are_not_taken_for_one(tmp_path):
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("reports/first.jsonl", game(1))
    (tmp_path / "plain.jsonl").write_bytes(game(1))
    assert not any(backup.is_backup(tmp_path / n) for n in ("other.zip", "plain.jsonl", "no", ""))


def test_after_a_full_disk_a_second_try_brings_the_rest(saved, tmp_path):
    library = Library(tmp_path / "new")
    with full_disk(after=5), pytest.raises(OSError, match="No space"):
        restore(library, saved)
    assert restore(library, saved).there_already == 5
    assert files_in(library) == FILES


def test_no_zip_is_made_that_import_would_refuse(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "MAX_ZIP_FILES", 3)
    with pytest.raises(DataError, match="at most 3 replays"):
        next(backup.back_up(library_of(tmp_path, FILES)))


def test_own_levels_and_favourites_come_along_but_nothing_leaves_the_data_folder(tmp_path):
    old, new = library_of(tmp_path / "old", FILES), Library(tmp_path / "new")
    starred = "100% “won”, $5!.jsonl.gz"
    old.favourites.mark(old.folder / starred, True)
    for home, rows in (("old", "#P.#"), ("new", "#.P#")):
        (tmp_path / home / "levels/pacman").mkdir(parents=True)
        (tmp_path / home / "levels/pacman/Attic.lay").write_text(rows)
    (file := tmp_path / "all.zip").write_bytes(AtOnce().run(backup.back_up(old)).result())
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("Ticktape replays/levels/../escaped.lay", "#")
    assert [error.cause for error in restore(new, file).refused] == ["its name cannot be used"]
    assert new.favourites.among(new.folder.iterdir()) == {new.folder / starred}
    levels = {path.name: path.read_text() for path in (tmp_path / "new").rglob("*.lay")}
    assert levels == {"Attic.lay": "#.P#", "Attic (2).lay": "#P.#"}

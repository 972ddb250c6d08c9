import gzip

import pytest

from tests.support.disks import full_disk
from ticktape.play.library import Library
from ticktape.play.listing import Origin

DEMO = gzip.compress(b'{"ticktape":1,"game":"set","rules":1,"seed":1}\n')


def library_with(home, *titles):
    return Library(home, lambda: [(title, lambda: DEMO) for title in titles])


def demos_in(library):
    return sorted(one.title for one in library.listings() if one.origin is Origin.DEMO)


def test_each_demo_is_added_once_and_a_new_games_demo_joins_them(tmp_path):
    library = library_with(tmp_path, "SET demo", "A demo", "B demo")
    assert demos_in(library) == ["A demo", "B demo", "SET demo"]
    library.delete(library.folder / "demos" / "A demo.jsonl.gz")
    library.rename(library.folder / "demos" / "B demo.jsonl.gz", "Mine")
    later = library_with(tmp_path, "SET demo", "A demo", "B demo", "C/D demo")
    assert demos_in(later) == ["C_D demo", "Mine", "SET demo"]


@pytest.mark.parametrize("files_that_fit", range(5))
def test_a_full_disk_only_delays_them(tmp_path, files_that_fit):
    with full_disk(after=files_that_fit):
        library_with(tmp_path, "Pac-Man demo", "SET demo").listings()
    library = library_with(tmp_path, "Pac-Man demo", "SET demo")
    assert demos_in(library) == ["Pac-Man demo", "SET demo"]


def test_a_folder_of_the_first_release_gets_none_of_its_demos_again(tmp_path):
    (tmp_path / "replays" / "demos").mkdir(parents=True)
    (tmp_path / "replays" / "demos" / "SET demo.jsonl.gz").write_bytes(DEMO)
    titles = [f"{game} demo" for game in ("Pac-Man", "SET", "Vatikan", "Lemmings", "Snake")]
    assert demos_in(library_with(tmp_path, *titles)) == ["SET demo", "Snake demo"]


@pytest.mark.parametrize("junk", ["", "{}", "[1]"])
def test_a_damaged_list_doubles_none(tmp_path, junk):
    library = library_with(tmp_path, "SET demo", "A demo")
    library.listings()
    (tmp_path / "demos.json").write_text(junk)
    assert demos_in(library) == ["A demo", "SET demo"]


def test_a_demo_that_cannot_be_read_costs_no_other(tmp_path):
    library = Library(tmp_path, lambda: [("A demo", lambda: 1 / 0), ("B demo", lambda: DEMO)])
    assert demos_in(library) == ["B demo"]
    assert demos_in(library_with(tmp_path, "A demo", "B demo")) == ["A demo", "B demo"]

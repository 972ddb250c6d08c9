import os
import zipfile

import pytest

from tests.support.logs import bot_game
from tests.support.pages import Pages
from tests.support.toys import CRATES
from ticktape.play.listing import Scan
from ticktape.play.threads import Threads
from ticktape_ui.pages.viewer import ViewerPage

DEMOS = {"Pac-Man demo", "SET demo", "Vatikan demo", "Lemmings demo"}


@pytest.fixture
def library(pages):
    pages.press("Replays")
    return pages


def titles(pages):
    return {row.title for row in pages.rows()}


def test_each_presenters_demo_is_there_from_the_start(library):
    assert titles(library) == DEMOS


def test_a_game_that_was_never_named_goes_by_its_mode(pages):
    pages.play("set")
    pages.key("right")
    pages.app.go_home()
    pages.press("Replays")
    assert titles(pages) == DEMOS | {"SET · Puzzle"}
    pages.press("Delete")
    assert titles(pages) == DEMOS
    assert pages.says("Deleted SET · Puzzle")


def test_the_newest_game_is_selected_though_it_is_read_last(tmp_path, toy_games):
    pages = Pages(tmp_path, background=Threads())
    library = pages.app.library
    for demo in library.listings():
        os.utime(demo.path, (10**9, 10**9))
    demos = library.listings()
    pages.play("crates")
    pages.key("space")
    pages.app.go_home()
    everything = library.listings()

    def scan():
        while not getattr(pages.page, "shown", None):
            yield Scan(demos, 0.5)
        return Scan(everything, 1)

    library.scan = scan
    pages.press("Replays")
    pages.until(lambda: len(pages.page.shown) > len(demos))
    assert pages.page.chosen.facts.game == "crates"
    pages.app.close()


def test_a_double_click_on_delete_deletes_one_and_each_can_be_undone(library):
    library.press("Delete")
    library.part("Delete").run()
    library.frames()
    assert len(titles(library)) == 3
    library.press("Delete")
    assert len(titles(library)) == 2
    library.key("u", "u")
    library.frames()
    assert titles(library) == DEMOS


def test_a_zip_brings_in_each_log_and_names_those_that_are_refused(library, tmp_path):
    with zipfile.ZipFile(tmp_path / "reports.zip", "w") as archive:
        archive.writestr("one.jsonl", bot_game(CRATES, 1))
        archive.writestr("two.jsonl", bot_game(CRATES, 2))
        archive.writestr("bad.jsonl", '{"ticktape":1,"game":"chess","rules":1,"seed":1}\n')
    library.press("Import")
    library.part("Path").change(str(tmp_path / "reports.zip"))
    library.part("Path").submit()
    library.frames()
    assert library.says("bad.jsonl")
    library.press("OK")
    assert titles(library) == DEMOS | {"one", "two"}


def test_a_file_that_is_dropped_is_watched_but_interrupts_no_game(pages, tmp_path):
    (file := tmp_path / "sent.jsonl").write_bytes(bot_game(CRATES))
    pages.app.import_file(file)
    assert isinstance(pages.page, ViewerPage)
    pages.play("crates")
    pages.app.import_file(file)
    assert pages.page.match.running


def test_a_log_that_is_slow_to_fold_holds_up_neither_the_list_nor_leaving(tmp_path):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays" / "slow.jsonl").write_text(
        '{"ticktape":1,"game":"lemmings","rules":1,"seed":1,"settings":{"flock":5000}}\n'
        '{"event":"tick","count":18000}\n'
    )
    jobs = []

    class Watched(Threads):
        def run(self, steps):
            jobs.append(super().run(steps))
            return jobs[-1]

    pages = Pages(tmp_path, background=Watched())
    pages.press("Replays")
    while len(pages.page.shown) < 5:
        pages.frames()
    assert pages.says("reading")
    assert [row.value for row in pages.rows() if row.title == "slow"] == [""]
    pages.app.close()
    assert all(job.done or job.cancelled for job in jobs)

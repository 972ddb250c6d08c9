from pathlib import Path

import pytest

from tests.support.pages import Pages
from ticktape.replay.links import link_to
from ticktape.replay.log import Log
from ticktape_ui.pages.menu import MenuPage
from ticktape_web.browser.addresses import open_address

LOG = Log.load(Path(__file__).parents[2] / "replays/set/puzzle-won.jsonl")
LINK = "#" + link_to(LOG, at=7).partition("#")[2]


@pytest.fixture
def pages(tmp_path):
    return Pages(tmp_path, graphics=False)


def visit(pages, fragment):
    scores = []
    open_address(pages.app, fragment, scores.append)
    pages.frames(3)
    return scores


@pytest.mark.parametrize(
    "settings", ['{"mode":"still"}', "%7B%22mode%22%3A%20%22still%22%7D", '{"mode":+"still"}']
)
def test_play_opens_ready_with_its_seed_and_settings(pages, settings):
    visit(pages, f"#play=pacman&seed=7&settings={settings}")
    pages.press("Start")
    header = pages.page.match.header
    assert (header.game.name, header.seed, header.settings.mode) == ("pacman", 7, "still")


def test_a_replay_stands_at_its_moment_in_place_of_a_game(pages):
    pages.play("pacman")
    visit(pages, LINK)
    assert (pages.page.playback.position, len(pages.app.pages)) == (7, 2)


def test_a_score_is_handed_on(pages):
    assert visit(pages, "#score=a1b2") == ["a1b2"]


def test_no_address_changes_nothing(pages):
    pages.get_ready("set")
    visit(pages, "#")
    assert pages.page.title == "SET: ready?"


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (LINK[:200], "cut off"),
        ("#replay=", "cut off"),
        ("#repl", "cut off"),
        ("#score=", "cut off"),
        ("#play=pacmen", "pacman"),
        ("#play=set&seed=-1", "whole number"),
        (f"#play=set&seed={2**53}", "whole number"),
        ("#play=set&seed=" + "9" * 5000, "whole number"),
        ("#play=set&sed=1", "'sed'"),
        ('#play=pacman&settings={"mode":"sti', "cut off"),
        ("#play=pacman&settings=[]", "not JSON"),
        ("#play=pacman&settings=" + "[" * 100_000, "not JSON"),
        ('#play=pacman&settings={"gosts":1}', "ghosts"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_address_gives_its_cause_and_the_menu(pages, fragment, cause):
    pages.get_ready("set")
    assert visit(pages, fragment) == []
    assert isinstance(pages.page, MenuPage)
    assert pages.says("This link cannot be opened")
    assert pages.says(cause)

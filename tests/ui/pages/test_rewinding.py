"""Count-downs, rewinds, retries and lessons that wait: all the ways in which the clock stands."""

import pytest

from tests.support.logs import bot_game, notes_of, verdict_of
from tests.support.pages import Pages
from tests.support.toys import CRATES
from ticktape import Status
from ticktape.play.launch import Launch
from ticktape.play.listing import Origin
from ticktape.replay.log import Log
from ticktape_ui import Clip, Lesson, NextGame, Presenter, Step, Tone
from ticktape_ui.pages.game_page import Phase
from ticktape_ui.pages.lesson import LessonPage
from ticktape_ui.pages.resuming import resume_game

CALM, RICH = Clip([Tone(200, 1)], 1), Clip([Tone(400, 1)], 1)


class Mine(Presenter):
    """A step to the right is a disaster, and so is finding nothing."""

    shown_while_waiting = True
    lesson = Lesson(
        {"time_limit_s": 5},
        1,
        (Step("Walk", lambda s: s.walker), Step("Dig", lambda s: s.finds, waits=True)),
    )

    def draw(self, frame):
        return ()

    def is_disaster(self, earlier, state):
        return state.walker > earlier.walker or state.status is Status.LOST

    def music_for(self, state):
        return RICH if state.finds else CALM

    def tally(self, state):
        return [("Finds", len(state.finds))]

    def next_game(self, state):
        return NextGame("Wider", {"width": state.settings.width + 1}) if state.finds else None


@pytest.fixture
def mine(tmp_path, toy_games):
    return Pages(tmp_path / "home", find_presenter=lambda game: Mine)


def until_tick(pages, tick):
    while pages.state.tick < tick:
        pages.frames(1, 0.1)


def finish(pages):
    while pages.page.phase is not Phase.RESULT:
        pages.frames(1, 0.25)


def counted(pages):
    """The banners up to the next tick."""
    tick, banners = pages.state.tick, []
    while pages.state.tick == tick:
        banners.append(pages.page.board.banner)
        pages.frames(1, 0.1)
    return "".join(dict.fromkeys(banners))


def test_a_disaster_is_rewound_backward_into_a_marked_log_that_replaces_the_first(mine, tmp_path):
    mine.app.get_ready(Launch(CRATES, record=tmp_path / "copy.jsonl"))
    mine.press("Start")
    until_tick(mine, 10)
    mine.key("space")
    until_tick(mine, 80)
    assert not mine.page.offers()
    mine.key("space", "right")
    until_tick(mine, 100)
    assert [one.label for one in mine.page.offers()] == ["Rewind 5 s"]

    mine.key("backspace")
    shown = []
    while not mine.page.board.banner:
        shown.append(mine.page.board.state.tick)
        mine.frames(1, 0.1)
    assert shown == sorted(shown, reverse=True)
    assert shown[0] > 95
    assert len(set(shown)) > 15
    assert (mine.state.tick, mine.state.walker, mine.state.score) == (31, 0, 1)
    assert counted(mine) == "321"

    finish(mine)
    mine.frames()
    assert mine.page.result.comparison.text.startswith("Not counted")
    (path,) = mine.app.library.files(Origin.PLAYED)
    for file in (path, tmp_path / "copy.jsonl"):
        assert verdict_of(file).state == mine.state
        assert Log.load(file).header.meta["rewinds"] == 1


def test_the_offer_passes_and_a_lost_game_is_kept_beside_its_rewound_one(mine):
    mine.play("crates", time_limit_s=12)
    mine.key("right")
    until_tick(mine, 90)
    assert not mine.page.offers()
    finish(mine)
    for count in (1, 2):
        mine.press("Rewind 5 s")
        assert (mine.state.tick, mine.page.match.header.meta["rewinds"]) == (70, count)
        finish(mine)
    assert len(mine.app.library.files(Origin.PLAYED)) == 2


def test_a_race_offers_no_rewind(mine):
    mine.app.get_ready(Launch.against(Log.parse(bot_game(CRATES, time_limit_s=5))))
    mine.press("Start")
    finish(mine)
    assert mine.state.status is Status.LOST
    assert not mine.says("Rewind")


def test_play_again_retries_the_moment_also_after_continue(mine):
    mine.app.watch(Log.parse(bot_game(CRATES, time_limit_s=5)), 30)
    mine.frames(2)
    there = mine.page.playback.state
    mine.press("Play from here")
    assert counted(mine) == "321"
    mine.key("left", "escape")
    path = mine.page.recording.path
    mine.press("Leave for now")
    resume_game(mine.app, path)
    mine.frames(3)
    assert counted(mine) == "321"
    finish(mine)
    mine.press("Play again")
    assert mine.state == there
    assert counted(mine) == "321"


def test_a_hidden_board_stays_hidden_and_takes_no_keys_while_resume_counts_down(pages):
    pages.play("set")
    pages.key("escape")
    pages.press("Resume")
    pages.key("q")
    assert (pages.page.board_hidden, pages.state.selected) == (True, ())
    assert counted(pages) == "321"
    pages.key("q")
    assert (pages.page.board_hidden, pages.state.selected) == (False, (0,))


def test_a_presenter_gives_the_music_the_tally_and_the_next_game(mine):
    mine.play("crates", time_limit_s=5)
    assert mine.page.music is CALM
    mine.key("space")
    assert mine.page.music is RICH
    finish(mine)
    assert mine.page.tally == [("Finds", "1")]
    mine.press("Wider")
    assert mine.state.settings.width == 5


def test_a_lesson_waits_while_it_explains_and_tries_that_step_again(mine):
    mine.app.open(LessonPage(mine.app, CRATES))
    until_tick(mine, 8)
    mine.key("right")
    waiting = mine.state
    mine.run(2)
    assert (mine.state, mine.page.words) == (waiting, "Dig")
    mine.press("Go")
    mine.frames(30, 0.25)
    mine.press("Try again")
    mine.run(1)
    assert (mine.state.tick, mine.state.walker, mine.page.words) == (waiting.tick, 1, "Dig")
    mine.key("space")
    assert mine.says("Well done")


def test_asking_for_a_hint_marks_the_log(pages):
    pages.play("crates")
    assert not notes_of(pages.page.match.log_bytes(), "hint")
    pages.page.host.hint(lambda move: None)
    assert len(notes_of(pages.page.match.log_bytes(), "hint")) == 1


def test_a_daily_is_played_again_by_way_of_ready_with_the_same_days_deal(pages):
    pages.play("set", 20260101, mode="daily")
    table = pages.state.table
    pages.key("q", "f2")
    pages.press("New game")
    assert pages.says("SET: ready?")
    pages.press("Start")
    assert (pages.state.table, pages.page.match.header.meta["retry"]) == (table, True)

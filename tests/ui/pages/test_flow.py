"""The life of a game, which every front end shares."""

from pathlib import Path

import pytest

from tests.support import cli
from tests.support.logs import inputs_of, notes_of, verdict_of
from tests.support.pages import Pages
from ticktape import KeyDown, KeyUp
from ticktape_ui import Presenter
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.play import Phase


class Fragile(Presenter):
    def draw(self, frame):
        if frame.state.score:
            raise ValueError("no room for treasure")
        return ()


class Witness(Presenter):
    def draw(self, frame):
        self.seen = self.host.seat, frame.state
        return ()


def reports(pages):
    return sorted((pages.app.library.folder / "reports").iterdir())


def finish(pages):
    while pages.page.phase is not Phase.RESULT:
        pages.frames(1, 0.25)


def test_a_game_goes_through_its_phases_and_is_recorded(pages):
    pages.get_ready("crates", time_limit_s=5)
    pages.run(1)
    assert not list(pages.app.library.folder.glob("*.jsonl"))
    pages.press("Start")
    phases = []
    for keys in (["space"], ["escape"], ["p"]):
        pages.key(*keys)
        phases.append(pages.page.phase)
    assert phases == [Phase.RUNNING, Phase.PAUSED, Phase.RUNNING]
    finish(pages)
    assert pages.page.result.headline == "You won!"
    assert verdict_of(pages.page.recording.path).state == pages.state


def test_a_key_that_is_held_at_the_start_counts(pages):
    pages.get_ready("crates")
    pages.key_down("space")
    pages.key_down("enter")
    pages.press("Start")
    pages.key_up("space")
    assert inputs_of(pages.page.match) == [KeyDown("dig"), KeyUp("dig")]


def test_the_key_that_starts_a_game_is_not_played(pages):
    pages.get_ready("crates")
    pages.key_down("space")
    pages.press("Start")
    assert inputs_of(pages.page.match) == []


def test_a_key_that_is_held_through_a_pause_counts_again(pages):
    pages.play("crates")
    pages.key_down("left")
    pages.key("escape", "escape")
    keys = [one for one in inputs_of(pages.page.match) if one.key == "left"]
    assert keys == [KeyDown("left"), KeyUp("left"), KeyDown("left")]


def test_a_key_that_may_have_come_up_unseen_does_not(pages):
    pages.play("crates")
    pages.key_down("left")
    pages.app.suspend()
    pages.press("Resume")
    assert inputs_of(pages.page.match) == [KeyDown("left"), KeyUp("left")]


@pytest.mark.parametrize("interrupt", [lambda p: p.app.suspend(), lambda p: p.key("escape")])
def test_a_touch_that_a_pause_cuts_short_does_nothing(pages, interrupt):
    pages.play("crates")
    pages.touch("down", "Dig")
    interrupt(pages)
    pages.press("Resume")
    pages.touch("up", "Dig")
    assert pages.state.score == 0
    pages.touch("down", "Dig")
    pages.touch("up", "Dig")
    assert pages.state.score == 1


@pytest.mark.parametrize(
    "ask",
    [
        lambda pages: pages.key("f2", "f2"),
        lambda pages: (pages.page.host.restart(), pages.frames()),
        lambda pages: (pages.key("escape"), pages.press("New game")),
    ],
)
def test_a_game_under_way_is_left_only_after_a_question(pages, ask):
    pages.play("crates")
    first = pages.page
    ask(pages)
    assert pages.says("Start a new game?")
    assert pages.app.wary, "the second half of a double-click must not answer it"
    assert pages.part("Keep playing").look == "primary"
    pages.press("New game")
    assert pages.page.recording.path != first.recording.path


def test_declining_a_new_game_plays_on(pages):
    pages.play("crates")
    pages.key("f2")
    assert pages.page.phase is Phase.PAUSED
    pages.key("escape")
    assert pages.page.phase is Phase.RUNNING


def test_keys_meant_for_the_game_never_reach_the_result(pages):
    pages.play("crates", time_limit_s=5)
    finish(pages)
    assert pages.key_down("enter"), "Enter is swallowed at first"
    pages.run(5)
    assert pages.key_down("space")
    assert not pages.key_down("enter")


def test_a_game_that_was_left_is_offered_and_goes_on_in_its_file(pages):
    pages.play("crates")
    pages.key("space", "escape")
    path = pages.page.recording.path
    pages.press("Leave for now")
    pages.frames(5)
    pages.press("Continue Crates")
    assert (pages.page.recording.path, pages.state.score) == (path, 1)


def test_continue_in_a_second_app_branches_and_says_so(pages):
    pages.play("crates")
    pages.key("space", "escape")
    second = Pages(pages.app.platform.home)
    second.frames(2)
    second.press("Continue Crates")
    assert second.page.recording.path != pages.page.recording.path
    assert second.app.toast.text == second.page.recording.remark
    second.app.close()


def test_a_reducer_that_raises_is_the_games_fault(pages):
    pages.strict = False
    pages.play("raises")
    pages.key("right")
    pages.run(2)
    pages.key("space")
    (report,) = reports(pages)
    assert pages.says("The game has hit a bug")
    assert pages.says(str(report))
    assert verdict_of(report).failure.name == "IndexError"
    assert str(Path(__file__).parents[3]) not in report.read_text()
    pages.key("escape")
    assert isinstance(pages.page, MenuPage)


def test_a_presenter_that_raises_is_the_views_fault_in_play_and_in_the_viewer(pages, install):
    install("ticktape.presenters", crates=f"{__name__}:Fragile")
    pages.strict = False
    pages.play("crates")
    pages.page.hold_s = 1
    pages.key_down("space")
    pages.frames(2)
    assert pages.says("The view has hit a bug")
    ((_, crash),) = notes_of(*reports(pages), "crash")
    assert (crash["in"], crash["caused_by"]["key"]) == ("view", "dig")
    assert 'raise ValueError("no room for treasure")' in crash["traceback"]
    assert "the view raised ValueError" in cli.ticktape("verify", *reports(pages)).out

    pages.app.watch(pages.page.recording.log())
    pages.run(2)
    assert pages.says("The view has hit a bug")
    assert len(reports(pages)) == 2


def test_a_presenter_is_given_only_its_seats_view(tmp_path):
    pages = Pages(tmp_path, find_presenter=lambda game: Witness)
    pages.play("vatikan")
    game, whole = pages.page.game, pages.state
    seat, seen = pages.page.board.presenter.seen
    assert (seat, seen) == (0, game.view(whole, 0))
    assert seen.hands[1] != whole.hands[1]

    pages.app.watch(pages.page.recording.log(), 0)
    first, views = pages.page.playback.state, []
    for _ in range(3):
        pages.key("v")
        views.append(pages.page.board.presenter.seen)
    assert views == [(0, game.view(first, 0)), (1, game.view(first, 1)), (None, first)]
    pages.app.close()


def test_with_no_preview_a_moving_board_waits_for_a_key(tmp_path):
    pages = Pages(tmp_path, graphics=False)
    pages.play("pacman")
    pages.run(2)
    assert (pages.state.tick, pages.page.message().text) == (0, "Press a key to start.")
    pages.key("left")
    pages.run(1)
    assert pages.state.tick > 50
    pages.app.close()


def test_broken_plug_ins_are_reported_and_the_rest_works(tmp_path, install):
    install(crates="tests.support.toys:CRATES", lost="no_such_module:GAME")
    install("ticktape.presenters", crates="no_such_module:Presenter")
    pages = Pages(tmp_path, graphics=False)
    assert pages.says("the game 'lost' failed to load")
    pages.play("crates")
    assert pages.says("A plain view stands in")
    pages.key("space")
    assert pages.state.score == 1
    pages.app.close()


def test_a_disk_that_fails_warns_and_play_goes_on(tmp_path, toy_games):
    (tmp_path / "replays").write_text("not a folder")
    pages = Pages(tmp_path)
    pages.play("crates")
    assert pages.says("not being saved")
    pages.key("space")
    assert pages.state.score == 1
    pages.app.close()

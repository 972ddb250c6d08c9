import threading
from datetime import UTC, datetime, timedelta

import pytest

from tests.scores.impostor import http, impostor
from tests.server.boards import fill
from tests.server.games import game, score_of
from tests.server.servers import in_a_thread
from tests.support.pages import Pages
from ticktape.games.set_puzzle.events import Pick
from ticktape.play.launch import daily_seed
from ticktape.play.threads import Threads
from ticktape.replay.writer import save
from ticktape_ui.pages.options import OptionsPage
from ticktape_ui.pages.parts import Placeholder, Stepper
from ticktape_ui.pages.viewer import ViewerPage


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with in_a_thread(f"sqlite:///{tmp_path_factory.mktemp('server')}/scores") as served:
        yield served


@pytest.fixture
def server(shared_server, pages):
    shared_server.reset()
    pages.app.store.change(server=shared_server.url, player_name="Ann")
    return shared_server


def open_world(pages, title="SET"):
    pages.press("Scores")
    pages.choose("Game", title)
    pages.choose("Whose", "World")


def give_up(pages):
    pages.key("backspace")
    pages.run(1)
    pages.key("backspace")


def test_best_scores_come_first_and_open_their_replays(pages):
    slow, quick = game(seed=2, bot="fast"), game()
    save(pages.app.library.folder / "slow.jsonl", slow)
    save(pages.app.library.folder / "quick.jsonl", quick)
    pages.press("Scores")
    assert pages.says("No scores yet")
    pages.choose("Game", "SET")
    assert [row.value for row in pages.rows()] == [f"{score_of(one):,}" for one in (quick, slow)]
    assert f"{round((score_of(quick) + score_of(slow)) / 2):,}" in pages.texts()
    pages.open_row(1)
    assert pages.page.playback.log.header.seed == 2


def test_a_lost_game_is_a_new_best_only_if_it_beats_another(pages):
    def give_up_after(sets):
        pages.play("set", mode="full")
        for _ in range(sets):
            for card in pages.state.unfound[0]:
                pages.page.host.send(Pick(pages.state.table.index(card)))
        give_up(pages)
        pages.until(lambda: pages.page.result and pages.page.result.comparison.text)
        return pages.page.result.comparison.text

    assert give_up_after(1) == "First score"
    assert give_up_after(0).startswith("Best ")
    assert give_up_after(2) == "New best!"


def test_without_an_address_the_world_tab_leads_to_the_options(pages):
    open_world(pages)
    pages.press("Options")
    assert isinstance(pages.page, OptionsPage)


def test_a_board_is_paged_and_filtered_to_ones_own(pages, server):
    scores = [("ann" if place == 120 else "Bo", 1000 - place) for place in range(1, 131)]
    fill(server.engine, scores)
    open_world(pages)
    pages.until(pages.rows)
    assert pages.part("Ranks").text == "1–100 of 130"
    pages.part("Ranks").on.run()
    pages.until(pages.rows)
    assert (pages.part("Ranks").text, pages.rows()[0].rank) == ("101–130 of 130", 101)
    pages.choose("Players", "Mine")
    pages.until(pages.rows)
    assert [(row.rank, row.title) for row in pages.rows()] == [(120, "ann")]
    assert not pages.parts(Stepper)


def test_todays_replays_are_withheld_and_earlier_days_can_be_watched(pages, server):
    yesterday = daily_seed(datetime.now(UTC) - timedelta(1))
    server.post(game(mode="daily", seed=daily_seed()), "Now")
    server.post(game(mode="daily", seed=yesterday), "Then")
    open_world(pages)
    pages.choose("Mode", "Daily")
    pages.until(pages.rows)
    assert "replay tomorrow" in pages.rows()[0].detail
    pages.open_row(0)
    pages.until(lambda: pages.says("withheld until its day ends"))
    pages.part("Day").back.run()
    pages.until(pages.rows)
    assert [row.title for row in pages.rows()] == ["Then"]
    pages.open_row(0)
    pages.until(lambda: isinstance(pages.page, ViewerPage))
    assert pages.page.playback.log.header.seed == yesterday
    pages.app.back()
    pages.choose("Scores open to", "Race")
    pages.until(pages.rows)
    pages.open_row(0)
    pages.until(lambda: pages.says("Race against Then"))


def test_a_finished_game_reaches_the_board(pages, server):
    pages.play("set")
    give_up(pages)
    pages.until(lambda: pages.app.scores.sent)
    assert server.names() == ["Ann"]


def test_frames_go_on_while_a_server_hangs_and_nonsense_is_a_sentence(tmp_path):
    answer = threading.Event()
    pages = Pages(tmp_path, background=Threads())
    with impostor(lambda _: answer.wait(60) and http(200, b"<html>")) as server:
        pages.app.store.change(server=server.url)
        open_world(pages, "Pac-Man")
        pages.until(lambda: server.requests)
        pages.choose("Game", "SET")
        assert pages.says("Asking the server")
        answer.set()
        pages.until(lambda: pages.says("Try again"))
        assert "makes no sense" in pages.parts(Placeholder)[0].text
        assert not pages.app.dialogs
        pages.app.close()

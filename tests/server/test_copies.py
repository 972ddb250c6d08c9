"""Copies and removed scores, as players and the operator meet them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from typer.testing import CliRunner

from tests.server.boards import fill
from tests.server.games import game, shifted, solution
from ticktape.engine import DataError
from ticktape_cli.commands import build_app
from ticktape_server.judge import judge
from ticktape_server.limits import Limits


def operator(server, *arguments):
    url = server.engine.url.render_as_string(hide_password=False)
    return CliRunner().invoke(build_app(), [*arguments, "--db", url], catch_exceptions=False).stdout


def test_one_added_tick_earns_no_second_first_place(server):
    first, again = server.post(game(), "Ann"), server.post(shifted(game()), "Copier")
    assert (again.status_code, again.json()) == (200, first.json())
    assert (server.names(), server.board()["total"]) == (["Ann"], 1)


def test_copies_that_come_at_the_same_moment_are_one_entry(server):
    proofs = [judge(shifted(game(), n), {}, date.today(), Limits()) for n in range(1, 9)]
    with ThreadPoolExecutor(8) as crowd:
        added = list(crowd.map(lambda one: server.store.add(one, "A", datetime.now(UTC)), proofs))
    assert [is_new for _, is_new in added].count(True) == server.board()["total"] == 1


def test_two_solutions_of_one_day_with_one_score_are_both_ranked(server):
    server.post(solution([30] * 6), "Ann")
    server.post(solution([30] * 6, order=(5, 4, 3, 2, 1, 0)), "Bo")
    board = server.board(mode="daily", day="2026-03-14")["scores"]
    assert [(line["rank"], line["name"]) for line in board] == [(1, "Ann"), (1, "Bo")]


def test_the_operator_finds_a_score_and_takes_it_down_for_good(server):
    server.post(game(), "Cheat")
    fill(server.engine, [("Top", 5000), ("Bo", 700), ("Cy", 20), ("Di", 20)])
    score_id, rank, *_ = operator(server, "list-scores", "set", "--name", "cheat").split()
    assert rank == "2"
    assert operator(server, "remove-score", score_id).startswith("Removed Cheat's score of ")
    assert operator(server, "remove-score", score_id) == "That score was removed before.\n"

    for data in (game(), shifted(game())):
        again = server.post(data, "Another")
        assert (again.status_code, again.json()["code"]) == (422, "unranked")
    assert server.get(f"/v1/replays/{score_id}").status_code == 404
    expected = [(1, "Top"), (2, "Bo"), (3, "Cy"), (3, "Di")]
    for offset in range(5):
        board = server.board(offset=offset)
        assert [(line["rank"], line["name"]) for line in board["scores"]] == expected[offset:]
        assert board["total"] == 4
    assert server.post(game(bot="fast")).json()["rank"] == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("remove-score", "0" * 24), "there is no score"),
        (("remove-score", "\udcff"), "there is no score"),
        (("list-scores", "pacmen"), "pacman"),
        (("reset-name", "Nobody"), "nobody has claimed"),
    ],
)
def test_the_operator_is_told_what_is_not_there(server, arguments, words):
    with pytest.raises(DataError, match=words):
        operator(server, *arguments)

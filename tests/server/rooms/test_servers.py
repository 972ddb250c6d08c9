"""`ticktape serve` is killed, alone and as one of two."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg

from tests.server.databases import postgres_schema
from tests.server.rooms.real import DRAW, TWO_AT_SET, open_table
from tests.server.servers import as_a_command, in_a_thread, until
from tests.support.logs import verdict_of
from ticktape.rooms.protocol import Send

HALF_A_TURN = {"event": "move", "cards": [[-1, 0]], "to": [0, 0]}


def kill(server):
    """What it had written to its log."""
    server.process.kill()
    return server.process.communicate()[1]


def test_an_acknowledged_move_survives_kill_9(tmp_path):
    url = f"sqlite:///{tmp_path / 'rooms.sqlite3'}"
    with as_a_command("--db", url, "--rooms", "1") as server:
        table = open_table(server)
        assert server.http.post("/v1/rooms", json={"game": "vatikan"}).status_code == 503
        table.send(0, DRAW, key="drawn").raise_for_status()
        with table.socket(1) as bo:
            bo.say(Send("moved", 1, HALF_A_TURN))
            bo.until(lambda _: bo.acknowledged)
            log = kill(server)
    assert not any(token in log for token in table.tokens.values())
    with in_a_thread(url) as server, table.on(server).socket(1) as again:
        table.on(server).send(0, DRAW, key="drawn").raise_for_status()
        again.say(Send("moved", 1, HALF_A_TURN))
        again.until(lambda _: again.acknowledged)
        assert again.view == bo.view
        assert (len(again.view.table), len(again.view.undo)) == (1, 1)
        assert table.on(server).show(0)["state"]["notice"] is None


def claim_at_once(table, servers):
    def claim(seat):
        return table.on(servers[seat]).send(seat, {"event": "claim", "seat": seat}).json()["state"]

    with ThreadPoolExecutor(2) as both:
        return list(both.map(claim, (0, 1)))


def test_two_servers_share_rooms_and_one_goes_on_alone(cluster_url):
    with ExitStack() as stack:
        url = stack.enter_context(postgres_schema(cluster_url))
        first = stack.enter_context(as_a_command("--db", url))
        second = stack.enter_context(in_a_thread(url))
        for _ in range(3):
            table = open_table(first, "set", TWO_AT_SET)
            table.on(second).show()
            states = claim_at_once(table, [first, second])
            assert states[0]["claim"] == states[1]["claim"]
            assert {(state["notice"] or {}).get("code") for state in states} == {None, "claimed"}

        players = [{"name": "A"}, {"name": "B"}, {"name": "Ada", "kind": "computer"}]
        table = open_table(first, settings={"players": players}, names=["Ann"])
        there = table.on(second)
        assert there.join("Bo").json()["seat"] == 1
        ann, bo = stack.enter_context(table.socket(0)), stack.enter_context(there.socket(1))
        with there.socket():
            ann.until(lambda _: ann.lobby and ann.lobby.onlookers == 1)
        ann.say(Send("drawn", 1, DRAW))
        bo.until(lambda _: bo.view and bo.view.turn == 1)
        table.send(1, DRAW).raise_for_status()
        until(lambda: advisory_locks(url) == 1)
        first.process.kill()
        bo.until(lambda _: bo.view.past_turns[2])
        assert there.send(0, DRAW, key="drawn").json()["state"]["turn"] == 0
        for seat in (0, 1):
            there.send(seat, {"event": "give_up"}).raise_for_status()
        bo.until(lambda _: bo.view.finished)
        verdict = verdict_of(there.replay().content)
        assert (verdict.failure, verdict.state) == (None, bo.view)


def advisory_locks(url):
    with psycopg.connect(url) as connection:
        query = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
        return connection.execute(query).fetchone()[0]


def test_rooms_go_on_after_the_database_has_dropped_every_connection(cluster_url):
    with ExitStack() as stack:
        url = stack.enter_context(postgres_schema(cluster_url)) + "&application_name=dropped"
        first, second = (stack.enter_context(in_a_thread(url)) for _ in range(2))
        table = open_table(first)
        bo = stack.enter_context(table.on(second).socket(1))
        bo.until(lambda _: bo.view)
        with psycopg.connect(cluster_url) as connection:
            ours = "FROM pg_stat_activity WHERE application_name = 'dropped'"
            connection.execute(f"SELECT pg_terminate_backend(pid, 5000) {ours}")
        answers = [table.send(0, DRAW, key="once") for _ in range(2)]
        assert answers[0].status_code in (200, 503)
        assert answers[1].json()["state"]["turn"] == 1
        assert bo.until(lambda _: bo.view.turn == 1)

"""The five routes of rooms, on each kind of database."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.server.rooms.real import DRAW, TWO_AT_SET, TWO_PEOPLE, open_table
from tests.server.servers import Routes, until
from tests.support.logs import verdict_of
from ticktape.rooms import protocol
from ticktape_server.tables import ROOM_ROWS

GIVE_UP = {"event": "give_up"}


def hidden(hand):
    return set(hand) == {"??"}


def test_the_game_starts_when_every_seat_is_taken(server):
    table = open_table(server, names=["Ann"])
    assert (table.show(0)["status"], table.show(0)["state"]) == ("waiting", {})
    assert table.send(0, DRAW).status_code == 409
    assert table.replay().status_code == 403
    joined = table.join("ann")
    assert (joined.status_code, list(joined.json())) == (201, ["seat", "token"])
    assert table.join("Cy").status_code == 409
    shown = table.show(1)
    assert list(shown) == ["game", "at", "tick", "status", "score", "state", "room"]
    assert shown["status"] == "playing"
    assert [player["name"] for player in shown["state"]["players"]] == ["Ann", "ann 2"]


def test_each_gets_its_own_view(server):
    table = open_table(server)
    hands = {seat: table.show(seat)["state"]["hands"] for seat in (0, 1, None)}
    assert {seat: list(map(hidden, both)) for seat, both in hands.items()} == {
        0: [False, True],
        1: [True, False],
        None: [True, True],
    }
    table.tokens[1] = open_table(server).tokens[1]
    assert table.show(1)["state"]["hands"] == hands[None]
    assert table.send(1, DRAW).status_code == table.send(None, DRAW).status_code == 401


def test_the_token_names_the_sender_and_a_refusal_is_stored(server):
    table = open_table(server)
    refused = table.send(1, DRAW | {"from": 0})
    assert refused.status_code == 200
    assert refused.json()["state"]["notice"]["text"] == "It is not your turn."
    assert refused.json()["at"] - refused.json()["tick"] == 1
    assert (table.show(0)["state"]["notice"], table.show(0)["state"]["turn"]) == (None, 0)
    assert len(table.send(0, DRAW | {"from": 1}).json()["state"]["hands"][0]) == 14


def test_a_repeated_key_is_applied_once(server):
    table = open_table(server)
    for seat in (0, 1, 0, 1):
        shown = table.send(seat, DRAW, key="first").raise_for_status().json()
    assert list(map(len, shown["state"]["hands"])) == [14, 14]
    assert shown["at"] - shown["tick"] == 2


def test_the_replay_is_withheld_until_the_end_and_then_verifies(server):
    table = open_table(server, names=["Zoë", "Bo"])
    table.send(0, DRAW)
    assert table.replay().status_code == table.replay(round=2).status_code == 403
    last = table.send(1, GIVE_UP).json()
    assert (last["status"], last["state"]["winners"]) == ("over", [0])
    assert table.send(0, DRAW).json()["at"] == last["at"]
    replay = table.replay().raise_for_status().content
    verdict, lines = verdict_of(replay), list(map(json.loads, replay.splitlines()))
    assert verdict.failure is None
    assert [list(hand) for hand in verdict.state.hands] == last["state"]["hands"]
    assert [player["name"] for player in lines[0]["settings"]["players"]] == ["Zoë", "Bo"]
    assert [line for line in lines if "from" in line] == [DRAW | {"from": 0}, GIVE_UP | {"from": 1}]
    assert lines[-1]["end"]["at"] == last["at"]


def test_a_computer_moves_for_a_client_with_no_socket(server):
    table = open_table(server, settings={}, names=["Ann"])
    assert table.send(0, DRAW).json()["state"]["turn"] == 1
    with table.socket() as onlooker:
        onlooker.until(lambda line: line.view and line.view.turn == 0)
    assert table.show(0)["state"]["past_turns"][1]


def test_the_clock_runs(server):
    table = open_table(server, "set", TWO_AT_SET)
    until(lambda: table.show()["tick"] > 0, every_s=0.1)


def test_two_claims_at_once_give_one_winner(server):
    table = open_table(server, "set", TWO_AT_SET)
    with ThreadPoolExecutor(2) as both:
        sent = both.map(
            lambda seat: table.on(Routes(server.url)).send(seat, {"event": "claim", "seat": seat}),
            (0, 1),
        )
        states = [answer.json()["state"] for answer in sent]
    winner = table.show()["state"]["claim"]["seat"]
    assert [state["claim"]["seat"] for state in states] == [winner, winner]
    assert table.show(1 - winner)["state"]["notice"]["code"] == "claimed"


def test_no_token_is_stored(server):
    table = open_table(server)
    with server.engine.connect() as connection:
        stored = "".join(connection.scalars(sa.select(ROOM_ROWS.c.json)))
    assert "Ann" in stored
    assert all(len(token) > 40 and token not in stored for token in table.tokens.values())


def test_a_socket_carries_what_the_routes_do(server):
    table = open_table(server)
    table.code = f"{table.code[:3]}-{table.code[3:]}".lower()
    with table.socket(0) as ann, table.socket(1) as bo:
        bo.until(lambda line: line.view)
        ann.say(protocol.Send("k", 1, DRAW))
        assert ann.until(lambda line: line.acknowledged) == ["k"]
        bo.until(lambda line: line.view.turn == 1)
        table.send(1, DRAW)
        ann.until(lambda line: len(line.view.hands[1]) == 14)
        assert list(map(list, ann.view.hands)) == table.show(0)["state"]["hands"]


@pytest.mark.parametrize(("ahead", "older"), [(1, "the server"), (-1, "this app")])
def test_another_protocol_is_told_which_side_to_upgrade(server, ahead, older):
    hello = {"type": "hi", "protocol": protocol.PROTOCOL + ahead, "app": "9", "new": 1}
    with open_table(server).socket(hello=False) as line:
        line.socket.send(json.dumps(hello))
        closed = line.until(lambda line: line.closed)
    assert (closed.code, closed.retry_after_s) == ("upgrade", None)
    assert f"upgrade {older} " in closed.reason


def test_bad_input_is_refused_with_its_cause(server):
    position = {"position": {"hands": [["AS"], ["KH"]]}}
    deck = {"cards": ["0000", "1111", "2222"]}
    for body, cause in [
        ({"game": "vatikan", "settings": TWO_PEOPLE | position}, "'position' fixes the deal"),
        ({"game": "set", "settings": TWO_AT_SET | deck}, "'cards' fixes the deal"),
        ({"game": "vatikan", "seed": 1}, "unknown field 'seed'"),
        ({"game": "vatikan", "settings": {"seed": 1}}, "unknown setting 'seed'"),
        ({"game": "vatican"}, "did you mean 'vatikan'"),
        ({"game": "vatikan", "settings": []}, "expected an object"),
        ({"game": "vatikan", "turn_s": 1}, "turn_s: 1 is out of range"),
        ({"game": "set", "settings": TWO_AT_SET, "turn_s": 30}, "cannot have a turn timer"),
        ([], "expected an object"),
    ]:
        answer = server.http.post("/v1/rooms", json=body)
        assert (answer.status_code, cause in answer.json()["reason"]) == (422, True), answer.text
    for data in (b"", b"\xff{", b"[" * 5000):
        assert server.http.post("/v1/rooms", content=data).status_code == 422
    table = open_table(server, names=["Ann"])
    assert [table.join(name).status_code for name in (" ", "a\nb", "x" * 41, 7)] == [422] * 4
    table.join("Bo")
    for event in ({"event": "tick"}, {"event": "drow"}, {"event": "move"}, [DRAW], {}):
        assert table.send(0, event).status_code == 422
    assert table.send(0, DRAW, key="k" * 129).status_code == 422
    assert table.show()["at"] == 0
    assert server.get("/v1/rooms/222222").status_code == 404

"""Past each limit of rooms the answer is clear, and nobody else is held up."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.server.rooms.plugins import ENTRY_POINTS
from tests.server.rooms.real import DRAW, TWO_PEOPLE, open_table
from tests.server.rooms.virtual import Guest, Wire, virtual_world
from tests.server.servers import in_a_thread, until
from tests.support.logs import verdict_of
from ticktape.rooms.protocol import Phase, Ping, Rematch, Send, write_from_client
from ticktape.scores.protocol import RefusalError
from ticktape_server.limits import RoomLimits
from ticktape_server.rooms import hub


def sort(guest, times):
    for number in range(times):
        guest.play("sort", by=("rank", "suit")[number % 2])


def test_guessing_codes_is_slowed_and_a_right_guess_then_looks_wrong(world):
    ann, _ = world.table()
    codes = [world.connect("222222").closed.code for _ in range(21)]
    assert codes == ["not_found"] * 20 + ["too_often"]
    for token in (None, "made up"):
        right, wrong = (world.connect(code, token).closed for code in (ann.code, "222222"))
        assert right == wrong
        assert right.reason == "a client may try 20 wrong codes a minute"
    assert world.connect(ann.code, ann.token).view
    assert world.connect(ann.code, address="another").view
    world.run(3)
    assert world.connect(ann.code).view


def test_a_flood_closes_the_connection_and_nothing_overtakes(world):
    ann, bo = world.table()
    for number in range(800):
        ann.wire.send(
            write_from_client(Send(str(number), 1, {"event": "select", "place": [-1, 0]}))
        )
    world.run(3)
    assert (ann.closed.reason, ann.closed.retry_after_s) == ("the limit is 30 messages a second", 3)
    assert ann.acknowledged == list(map(str, range(len(ann.acknowledged))))
    assert 590 < len(ann.acknowledged) < 700
    sort(bo, 1)
    assert bo.acknowledged


def test_a_client_with_no_seat_has_a_rate_of_its_own():
    with virtual_world(requests_per_s=1) as world:
        ann, _ = world.table()
        last = [world.connect(ann.code) for _ in range(10)][-1]
        assert last.closed.reason == "a client may ask 1 times a second"
        assert world.connect(ann.code, ann.token).view


def test_a_silent_client_counts_as_away(world):
    ann, bo = world.table()
    mute = Guest(world, Wire(world.servers[0], ann.code))
    world.guests.append(mute)
    ann.pings = mute.pings = False
    world.run(19)
    assert not ann.closed
    world.run(2)
    assert ann.closed.reason == mute.closed.reason == "nothing arrived for 20 s"
    assert (bo.closed, bo.seats("away")) == (None, [True, False])


def test_a_client_that_does_not_read_is_dropped_and_holds_nobody_up():
    with virtual_world(unread_kib=4) as world:
        ann, bo = world.table()
        bo.wire.is_read.clear()
        for _ in range(20):
            ann.play("move", cards=[[-1, 0]], to=[0, 0])
            ann.play("undo")
        assert len(ann.acknowledged) == 40
        bo.wire.is_read.set()
        world.run(1)
        assert bo.closed.reason == "more than the limit of 4 KiB was waiting to be read"
        assert (len(bo.texts) < 10, ann.seats("away")) == (True, [False, True])


def test_connections_are_limited():
    with virtual_world(onlookers=1, sockets_per_seat=2, sockets_per_client=4, sockets=5) as world:
        ann, _ = world.table()
        assert world.connect(ann.code).view
        assert world.connect(ann.code).closed.reason == "a room has at most 1 onlookers"
        assert world.connect(ann.code, ann.token).view
        assert world.connect(ann.code).closed.reason == "a client may have 4 connections at once"
        ann.wire.swallows = True
        assert world.connect(ann.code, ann.token, address="second").view
        refused = world.connect(ann.code, address="third").closed
        assert refused.reason == "this server has its limit of 5 connections"


def test_the_oldest_of_a_seats_connections_gives_way():
    with virtual_world(sockets_per_seat=1) as world:
        ann, _ = world.table()
        assert world.connect(ann.code, ann.token).view
        assert ann.closed.reason == "this seat is open in more than 1 places"


def test_a_full_log_ends_the_game_and_keeps_its_replay():
    with virtual_world(log_kib=2) as world:
        ann, bo = world.table()
        sort(ann, 20)
        assert bo.lobby.phase is Phase.OVER
        assert "reached the limit of 2 KiB" in bo.lobby.trouble
        bo.say(Rematch(1))
        assert bo.refused[-1].reason.endswith("open a new room")
        assert verdict_of(world.replay(ann.code)).state.hands[0] == ann.view.hands[0]


def test_an_unused_room_leaves_the_memory_to_others():
    with virtual_world(live=1) as world:
        ann, bo = world.table()
        other = world.open()
        world.run(100)
        with pytest.raises(RefusalError, match="playing its limit of 1 rooms"):
            world.find(other)
        ann.drop()
        bo.drop()
        world.run(66)
        assert not world.servers[0].hub.rooms
        assert world.connect(ann.code, ann.token).view == ann.view


def test_a_client_may_open_only_so_many_rooms():
    with virtual_world(opened_per_hour=2) as world:
        assert world.open() != world.open()
        with pytest.raises(RefusalError, match="may open 2 rooms an hour") as refused:
            world.open()
        world.run(refused.value.retry_after_s)
        assert world.open()


def test_a_message_has_a_size(server):
    table, long = open_table(server), {"event": "key_down", "key": "raw:" + "x" * 17_000}
    answer = table.send(0, long)
    assert (answer.status_code, "limit of 16 KiB" in answer.text) == (413, True)
    with table.socket(0) as line:
        for nonsense in ("{", b"\xff", '{"type":"jump"}'):
            line.socket.send(nonsense)
        line.say(Ping())
        line.say(Send("k", 1, long))
        assert "limit of 16 KiB" in line.until(lambda _: line.closed).reason
    assert (len(line.refused), bool(line.pong), table.show()["at"]) == (3, True, 0)


def test_rooms_are_counted_and_idle_ones_deleted(database_url, monkeypatch):
    monkeypatch.setattr(hub, "_SWEEP_EVERY_S", 0.05)
    new_room = {"game": "vatikan", "settings": TWO_PEOPLE}
    with in_a_thread(database_url, rooms=RoomLimits(stored=2)) as server:
        server.now = datetime.now(UTC)
        idle, played = open_table(server, names=()), open_table(server)
        answer = server.http.post("/v1/rooms", json=new_room)
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "600")
        assert answer.json()["reason"] == "this server has its limit of 2 rooms"
        server.now += timedelta(hours=25)
        until(lambda: server.http.post("/v1/rooms", json=new_room).is_success, every_s=0.2)
        assert idle.join("Ann").status_code == 404
        assert played.send(0, DRAW).json()["state"]["turn"] == 1


def test_a_hanging_bot_delays_no_other_room(tmp_path, monkeypatch, install):
    install(**ENTRY_POINTS)
    monkeypatch.setenv("HANGING_BOTS", str(began := tmp_path / "began"))
    began.mkdir()
    with in_a_thread(
        f"sqlite:///{tmp_path / 'db'}", rooms=RoomLimits(think_s=600, silence_s=600)
    ) as server:
        stuck = open_table(server, "hanging", {"computers": [True, False]}, ["Ann"])
        until(lambda: any(began.iterdir()))
        with open_table(server, "duel", {"computers": [True, False]}, ["Bo"]).socket() as line:
            assert line.until(lambda _: line.view and line.view.shots) == (7,)
        assert stuck.show()["status"] == "playing"


def test_a_bot_that_takes_too_long_ends_its_game(tmp_path, monkeypatch, install):
    install(**ENTRY_POINTS)
    monkeypatch.setenv("HANGING_BOTS", str(tmp_path))
    with in_a_thread(
        f"sqlite:///{tmp_path / 'db'}", rooms=RoomLimits(think_s=0.2, silence_s=600)
    ) as server:
        table = open_table(server, "hanging", {"computers": [True, False]}, ["Ann"])
        with table.socket() as line:
            trouble = line.until(lambda _: line.lobby and line.lobby.trouble)
        assert trouble == "The game stopped because a computer took over 0.2 s."

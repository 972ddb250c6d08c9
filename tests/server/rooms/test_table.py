"""What players can do in a room, in virtual time."""

import json

import pytest

from tests.server.rooms.plugins import PEOPLE, SECRET
from tests.server.rooms.real import TWO_AT_SET
from tests.support.logs import verdict_of
from ticktape.rooms.protocol import GiveSeat, Leave, Phase, Rematch, Remove, Send, StandIn
from ticktape.rooms.room import GAME_FAILED
from ticktape_server.processes import WorkerLostError

THREE = {"players": [{"name": "A"}, {"name": "B"}, {"name": "C"}]}
FIRST_CARD_TO_THE_TABLE = {"cards": [[-1, 0]], "to": [0, 0]}


def header_of(replay):
    return json.loads(replay.splitlines()[0])


def last_refusal(guest):
    return guest.refused[-1].reason


def test_the_lobby_shows_who_is_there(world):
    ann, bo = world.table(settings=THREE)
    onlooker = world.connect(ann.code)
    assert ann.lobby == bo.lobby == onlooker.lobby
    assert (ann.lobby.phase, ann.lobby.onlookers, ann.view) == (Phase.WAITING, 1, None)
    assert ann.seats("name") == ["Ann", "Bo", ""]
    assert ann.seats("host") == [True, False, False]
    bo.drop()
    assert ann.seats("away") == [False, True, False]
    bo = world.connect(ann.code, bo.token)
    assert ann.seats("away") == [False, False, False]
    ann.say(Leave())
    assert (bo.seats("kind")[0], bo.seats("host")[1]) == ("empty", True)
    assert world.connect(ann.code, ann.token).closed.code == "bad_token"


def test_only_the_host_removes_a_player_or_gives_a_seat_away(world):
    ann, bo = world.table(settings=THREE)
    onlooker = world.connect(ann.code)
    for guest, wish, reason in [
        (bo, GiveSeat(2), "only the host can do that"),
        (bo, Remove(0), "only the host can do that"),
        (onlooker, Remove(0), "you have no seat in this room"),
        (ann, GiveSeat(1), "that seat is taken"),
        (ann, GiveSeat(3), "this room has no seat 3"),
        (ann, GiveSeat(2, "exprt"), "unknown bot 'exprt'; did you mean 'expert'?"),
    ]:
        guest.say(wish)
        assert last_refusal(guest) == reason
    ann.say(Remove(1))
    assert (bo.closed.code, bo.closed.retry_after_s) == ("bad_token", None)
    ann.say(GiveSeat(2, "easy"))
    ann.say(GiveSeat(1))
    assert [(player.name, player.level) for player in ann.view.players] == [
        ("Ann", None),
        ("Computer 2", "normal"),
        ("Computer 3", "easy"),
    ]
    ann.play("draw")
    world.run(1.5)
    assert onlooker.view.turn == 1
    world.run(2.5)
    assert onlooker.view.turn == 0


def test_others_see_cards_move_and_nothing_of_the_rest(world):
    ann, bo = world.table()
    card, heard = ann.view.hands[0][0], len(bo.texts)
    ann.play("select", place=[-1, 3])
    ann.play("done")
    assert (len(ann.acknowledged), len(bo.texts)) == (2, heard)
    ann.play("move", **FIRST_CARD_TO_THE_TABLE)
    assert bo.view.table == ((card,),)


def test_a_half_made_turn_outlasts_the_connection_and_the_server(world):
    ann, _ = world.table()
    move = Send("one", 1, {"event": "move", **FIRST_CARD_TO_THE_TABLE})
    ann.say(move)
    world.servers[0].kill()
    world.start_server()
    again = world.connect(ann.code, ann.token, unacknowledged=("one", "lost"))
    assert (again.view, again.acknowledged) == (ann.view, ["one"])
    again.say(move)
    assert (again.view, again.acknowledged) == (ann.view, ["one", "one"])
    again.play("undo")
    assert (again.view.table, len(again.view.hands[0])) == ((), 13)


def test_a_turn_that_runs_out_draws_a_card(world):
    ann, bo = world.table(turn_s=30)
    assert 29_000 < bo.timer.left_ms[0] <= 30_000
    assert bo.timer.left_ms[1] is None
    world.run(20)
    ann.play("move", **FIRST_CARD_TO_THE_TABLE)
    assert 9_000 < world.connect(ann.code).timer.left_ms[0] < 10_000
    world.run(9)
    assert bo.view.turn == 0
    world.run(1)
    assert (bo.view.turn, bo.view.table, len(ann.view.hands[0])) == (1, (), 14)
    assert bo.timer.left_ms == (None, 30_000)


def test_each_deal_of_a_match_begins_with_a_whole_turn(world):
    guests = world.table(settings=THREE | {"deals": 2}, names="ABC", turn_s=30)
    first_deal = guests[0].view.deal
    while guests[0].view.deal == first_deal:
        world.run(2)
        guests[guests[0].view.turn].play("draw")
        onlooker = world.connect(guests[0].code)
        assert max(filter(None, onlooker.timer.left_ms)) > 29_000
        onlooker.drop()


def test_a_computer_stands_in_and_hands_back(world):
    ann, bo = world.table()
    bo.say(StandIn(0))
    assert last_refusal(bo) == "Ann is here"
    ann.drop()
    bo.say(StandIn(0))
    assert (bo.seats("stand_in"), bo.seats("host")) == ([True, False], [False, True])
    world.run(2)
    assert bo.view.turn == 1
    bo.play("draw")
    ann = world.connect(ann.code, ann.token)
    world.run(10)
    assert (bo.view.turn, bo.seats("stand_in")) == (0, [False, False])
    ann.say(Leave())
    world.run(2)
    assert (bo.view.turn, bo.seats("stand_in")) == (1, [True, False])


def test_a_player_removed_during_a_game_leaves_no_hand_to_take(world):
    ann, bo = world.table()
    ann.say(Remove(1))
    assert bo.closed.code == "bad_token"
    with pytest.raises(Exception, match="every seat of this room is taken"):
        world.take_seat(ann.code, "Ann again")
    ann.play("draw")
    world.run(2)
    assert ann.view.turn == 0
    ann.play("give_up")
    assert ann.seats("kind") == ["person", "empty"]


def test_a_rematch_keeps_the_table_and_deals_afresh(world):
    ann, bo = world.table(settings=THREE)
    ann.say(GiveSeat(2, "easy"))
    first = ann.view
    ann.say(Rematch(1))
    ann.play("give_up")
    bo.play("give_up")
    assert (ann.lobby.phase, ann.view.hands[0], bo.view) == (Phase.OVER, first.hands[0], ann.view)
    bo.say(Rematch(1))
    assert (ann.lobby.phase, ann.seats("wants_rematch")) == (Phase.OVER, [False, True, False])
    ann.say(Rematch(1))
    assert (bo.lobby.phase, bo.lobby.round) == (Phase.PLAYING, 2)
    assert (ann.view.players, set(ann.view.hands[1])) == (first.players, {"??"})
    ann.say(Send("late", 1, {"event": "draw"}))
    assert (ann.refused[-1].key, ann.view.turn) == ("late", 0)
    with pytest.raises(Exception, match="withheld"):
        world.replay(ann.code)
    bo.play("give_up")
    ann.play("give_up")
    replays = [world.replay(ann.code, number) for number in (1, 2)]
    assert [verdict_of(replay).failure for replay in replays] == [None, None]
    assert verdict_of(replays[1]).state == ann.view
    assert header_of(replays[0])["seed"] != header_of(replays[1])["seed"]


def test_a_claim_runs_out_but_not_while_no_server_runs(world):
    ann, bo = world.table("set", TWO_AT_SET | {"claim_s": 5})
    assert ann.view.names == ("Ann", "Bo")
    heard = len(bo.texts)
    world.run(4)
    assert all("pong" in text for text in bo.texts[heard:])
    ann.play("claim", seat=0)
    world.servers[0].kill()
    world.run(100)
    world.start_server()
    bo = world.connect(bo.code, bo.token)
    world.run(4.7)
    assert bo.view.turn.seat == 0
    world.run(0.3)
    assert (bo.view.turn, bo.view.verdict.outcome) == (None, "late")
    assert bo.view.tick == pytest.approx(4 * 10 + 5 * 10, abs=2)


def test_one_server_thinks_for_a_bot_and_another_takes_over(world):
    second = world.start_server()
    (ann,) = world.table("set", TWO_AT_SET | {"seats": ["human", "fast"]}, ["Ann"])
    onlooker = world.connect(ann.code, server=1)
    world.run(60)
    found = len(onlooker.view.found)
    assert found > 1
    assert (ann.lobby.onlookers, onlooker.seats("away")[0], second.jobs) == (1, False, 0)
    world.servers[0].kill()
    world.run(60)
    assert len(onlooker.view.found) > found
    assert onlooker.seats("away")[0]


def test_a_bot_that_is_lost_in_thought_draws_a_card(world):
    async def lost(job, within_s):
        raise WorkerLostError(None)

    world.servers[0].run = lost
    (ann,) = world.table(settings={}, names=["Ann"])
    ann.play("draw")
    world.run(2)
    assert (ann.view.turn, len(ann.view.hands[1]), ann.lobby.trouble) == (0, 14, None)


def test_a_row_from_a_newer_server_says_to_upgrade_this_one(world):
    ann, _ = world.table()
    world.rows[ann.code].append('{"type":"peeked","card":"AS"}')
    closed = world.connect(ann.code, ann.token).closed
    assert closed.reason == "this room is from a newer version: upgrade the server"


@pytest.mark.usefixtures("plugins")
class TestPlugins:
    def test_a_game_that_says_nothing_of_rooms_plays_to_the_end(self, world):
        (ann,) = world.table("duel", PEOPLE, ["Ann"], turn_s=5)
        ann.say(GiveSeat(1))
        ann.play("shoot", cell=3)
        world.run(6)
        assert ann.view.shots == (3, 7)
        world.run(1.2)
        assert ann.view.shots == (3, 7, 7)
        world.run(5)
        ann.play("shoot", cell=4)
        world.run(200)
        replay = world.replay(ann.code)
        assert (verdict_of(replay).failure, verdict_of(replay).state) == (None, ann.view)
        assert ann.view.shots[:5] == (3, 7, 7, 7, 4)
        assert header_of(replay)["meta"]["players"] == ["Ann", "Computer 2"]

    def test_a_game_with_no_bot_has_no_stand_in(self, world):
        ann, bo = world.table("botless", PEOPLE)
        bo.say(Leave())
        for wish in (StandIn(1), Remove(1)):
            ann.say(wish)
        assert [one.reason for one in ann.refused] == ["Duel has no computer player"] * 2
        assert world.connect(bo.code, bo.token).welcome.seat == 1

    @pytest.mark.parametrize(
        ("game", "event"),
        [
            ("raising", {"event": "shoot", "cell": 5}),
            ("raising", {"event": "hum"}),
            ("blind", {"event": "shoot", "cell": 1}),
            ("confused", {"event": "shoot", "cell": 1}),
        ],
    )
    def test_a_game_that_raises_ends_and_leaks_nothing(self, world, caplog, game, event):
        (ann,) = world.table(game, {}, ["Ann"])
        (other,) = world.table("duel", {}, ["Bo"])
        ann.play(**event)
        world.run(3)
        assert (ann.lobby.phase, ann.lobby.trouble) == (Phase.OVER, GAME_FAILED)
        assert len(ann.acknowledged) == 1
        other.play("shoot", cell=5)
        assert other.view.shots == (5,)
        world.servers[0].kill()
        world.start_server()
        again = world.connect(ann.code, ann.token)
        shown = world.find(ann.code).shown_to(0)
        assert (again.lobby.trouble, shown["status"]) == (GAME_FAILED, "over")
        assert SECRET not in "".join([*ann.texts, *again.texts, json.dumps(shown)])
        assert SECRET in caplog.text
        assert (verdict_of(world.replay(ann.code)).failure is not None) == (game == "raising")

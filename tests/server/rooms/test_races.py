"""The server's part in a race. In a maze where nothing moves, only the clock ends a game."""

import time

import pytest

from tests.server.rooms.real import open_table
from tests.server.rooms.virtual import virtual_world
from tests.server.servers import in_a_thread
from tests.support.logs import verdict_of
from ticktape.engine import Status
from ticktape.play.racing import Finish
from ticktape.rooms.protocol import Batch, Fetch, GiveSeat, Leave, Phase, Rematch, Remove, Stop
from ticktape.scores.protocol import RefusalError
from ticktape_server.processes import WorkerLostError

CORRIDOR = {"mode": "still", "maze": ["#######", "#P....#", "#######"], "ghosts": 0}
CORRIDOR |= {"time_limit_s": 600, "fruit_after_s": 0}
RIGHT, UP = ({"event": "key_down", "key": key} for key in ("right", "up"))


def race(world, names=("Ann", "Bo"), wait_s=6):
    guests = world.table("pacman", CORRIDOR, names, racers=len(names))
    world.run(wait_s)
    return guests


def racers(guest, field):
    return [getattr(racer, field) for racer in guest.racenews.racers]


def test_all_get_one_seed_and_one_start_and_batches_are_stored_and_relayed_once(world):
    ann, bo = race(world, wait_s=0)
    assert ann.racenews.seed == bo.racenews.seed
    assert 3000 <= ann.racenews.starts_in_ms <= 4000
    assert bo.racenews.starts_in_ms == pytest.approx(ann.racenews.starts_in_ms, abs=20)
    world.run(6)
    for batch in (Batch(1, 0, (RIGHT, 9)), Batch(1, 0, (UP, 9)), Batch(1, 11, (1,))):
        ann.say(batch)
    assert (bo.relay.seat, bo.relay.at, bo.relay.steps) == (0, 0, (RIGHT, 9))
    ann.say(Batch(1, 10, (5,)))
    assert world.servers[0].jobs == 0

    world.servers[0].kill()
    world.start_server()
    onlooker = world.connect(ann.code)
    assert (onlooker.racenews.seed, onlooker.racenews.starts_in_ms) == (ann.racenews.seed, 0)
    assert racers(onlooker, "length") == [15, 0]
    onlooker.say(Fetch(1, 0, 0))
    assert onlooker.relay.steps == (RIGHT, 9, 5)
    onlooker.say(Batch(1, 0, (1,)))
    assert onlooker.refused[0].code == "bad_token"


def test_the_result_is_the_servers_own_rerun(world):
    ann, bo, cy = race(world, ("Ann", "Bo", "Cy"))
    world.start_server()
    cy = world.connect(cy.code, cy.token, server=1)
    ann.say(Batch(1, 0, (30, RIGHT, 120, UP), ends=True))
    bo.say(Batch(1, 0, (RIGHT, 120), ends=True))
    assert racers(cy, "place") == [None] * 3
    with pytest.raises(RefusalError, match="withheld"):
        world.replay(ann.code)
    cy.say(Batch(1, 0, (100,), ends=True))
    assert racers(ann, "place") == racers(cy, "place") == [2, 1, 3]
    slow, quick, idle = (verdict.finish for verdict in racers(ann, "verdict"))
    assert (slow.status, slow.score, slow.tick - 30) == (Status.WON, quick.score, quick.tick)
    assert idle == Finish(Status.PLAYING, 0, 100)
    assert ann.lobby.phase is Phase.OVER

    for seat, name, finish in ((None, "Bo", quick), (0, "Ann", slow), (2, "Cy", idle)):
        verdict = verdict_of(world.wait(world.find(ann.code).replay(1, seat)))
        assert (verdict.failure, Finish.of(verdict.state)) == (None, finish)
        assert verdict.header.meta["players"] == [name]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ((60 * 6,), "ahead of the clock"),
        ((0,), "out of range"),
        ((True,), "expected"),
        (({"event": "tick"},), "as their count"),
        (({"event": "key_down", "key": "jump"},), "jump"),
    ],
)
def test_a_bad_batch_is_refused_and_changes_nothing(world, steps, words):
    ann, bo = race(world)
    ann.say(Batch(1, 0, steps))
    assert words in ann.refused[0].reason
    ann.say(Batch(1, 0, (60,)))
    assert (bo.relay.at, bo.relay.steps) == (0, (60,))


def test_only_what_can_be_raced_is(world):
    with pytest.raises(RefusalError, match="only a game for one person"):
        world.open(racers=2)
    with pytest.raises(RefusalError, match="cannot have a turn timer"):
        world.open("pacman", {}, racers=2, turn_s=30)
    ann = world.join(world.open("pacman", {}, racers=2), "Ann")
    ann.say(GiveSeat(1))
    ann.play("key_down", key="up")
    assert [one.code for one in ann.refused] == ["forbidden", "bad_request"]


def test_one_who_leaves_or_idles_does_not_hold_up_the_result_or_the_rematch(world):
    ann, bo, cy, di = race(world, ("Ann", "Bo", "Cy", "Di"))
    world.run(200)
    assert racers(bo, "stopped") == [None] * 4
    ann.drop()
    di.say(Leave())
    world.run(100)
    bo.say(Batch(1, 0, (UP, 60)))
    cy.say(Batch(1, 0, (60,)))
    world.run(25)
    assert racers(bo, "stopped") == [Stop.IDLE, None, Stop.IDLE, Stop.LEFT]
    bo.say(Batch(1, 61, (RIGHT, 120), ends=True))
    assert racers(bo, "place") == [2, 1, 2, 2]

    first_seed = bo.racenews.seed
    bo.say(Rematch(1))
    cy.say(Rematch(1))
    cy.say(Remove(1))
    assert cy.refused[0].code == "forbidden"
    cy.say(Remove(0))
    assert (bo.racenews.round, racers(bo, "name")) == (2, ["Bo", "Cy"])
    assert bo.racenews.seed != first_seed


def test_a_race_ends_at_the_limit_of_time_and_of_the_log():
    with virtual_world(race_minutes=1, log_kib=2) as world:
        ann, bo = race(world)
        ann.say(Batch(1, 0, (UP,) * 100))
        ann.say(Batch(1, 100, (1,)))
        assert racers(bo, "stopped") == [Stop.LOG_FULL, None]
        world.run(60)
        assert racers(bo, "stopped") == [Stop.LOG_FULL, Stop.OUT_OF_TIME]
        assert bo.lobby.phase is Phase.OVER


def test_a_log_that_outlasts_its_worker_comes_last(world, monkeypatch):
    async def lose(job, within_s):
        raise WorkerLostError(None)

    ann, bo = race(world)
    ann.say(Batch(1, 0, (1,), ends=True))
    world.run(1)
    monkeypatch.setattr(world.servers[0], "run", lose)
    bo.say(Batch(1, 0, (RIGHT, 120), ends=True))
    world.run(1)
    assert (racers(ann, "place"), racers(ann, "verdict")[1].finish) == ([1, 2], None)


def test_a_real_server_reruns_a_race_in_its_workers(tmp_path):
    with in_a_thread(f"sqlite:///{tmp_path / 'rooms.db'}") as server:
        race_on(open_table(server, "pacman", CORRIDOR, racers=2))


def race_on(table):
    with table.socket(0) as ann, table.socket(1) as bo:
        ann.racenews = None
        ann.until(lambda _: ann.racenews)
        time.sleep(max(0, ann.racenews.starts_in_ms / 1000 - 1))  # The server's clock is real.
        bo.say(Batch(1, 0, (RIGHT, 55), ends=True))
        ann.until(lambda _: ann.racenews and ann.racenews.racers[1].verdict)
        ann.say(Leave())
        bo.until(lambda _: bo.lobby and bo.lobby.phase is Phase.OVER)
    shown = table.show()
    assert (shown["status"], [one["place"] for one in shown["racers"]]) == ("over", [2, 1])
    verdict = verdict_of(table.replay(seat=1).content)
    assert (verdict.failure, verdict.state.status) == (None, Status.WON)

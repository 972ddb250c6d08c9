"""Real clients and servers play whole games while all that can go wrong does, by a seed.

Messages are delayed, repeated and lost with their connection; commits fail, before or after they
have happened; notifications are lost; clients and servers are killed.
"""

import json
import os
from random import Random

import attrs
import pytest

from tests.server.rooms.plugins import PEOPLE
from tests.server.rooms.virtual import Wire, virtual_world
from tests.support.logs import verdict_of
from ticktape.debug.generate import any_input
from ticktape.engine.game import event_to_json
from ticktape.play.background import AtOnce
from ticktape.play.computers import move_of
from ticktape.rooms.client import RoomClient
from ticktape.rooms.invitations import Invitation
from ticktape.rooms.protocol import StandIn
from ticktape.rooms.room import Room
from ticktape.rooms.rows import read_first_row, read_row
from ticktape.rooms.views import view_for
from ticktape_server.rooms import pacer

DEPTH = int(os.environ.get("TICKTAPE_TEST_DEPTH", "1"))
FRAME_S = 0.25
LONGEST_S = 3600
ADA = {"name": "Ada", "kind": "computer"}
ROOMS = {
    "vatikan": ({"players": [{"name": "A"}, {"name": "B"}, ADA]}, 20, "normal"),
    "set": ({"mode": "full", "players": 3, "seats": ["human", "human", "fast"]}, None, "perfect"),
    "duel": (PEOPLE, 10, "gunner"),
}


class Device:
    def __init__(self, world, code, token, bot):
        self.world, self.code, self.token, self.bot = world, code, token, bot
        self.sent, self.acknowledged, self.wire = [], set(), None
        self.restart()

    def restart(self):
        if self.wire:
            self.wire.swallows = True
        self.client = RoomClient(Invitation(self.code), self.token, self.open, AtOnce())

    def open(self, url):
        self.wire = Wire(self.world.dice.choice(self.world.servers), self.code)
        return self.wire

    def poll(self):
        for message in map(json.loads, self.wire.inbox if self.wire else ()):
            self.acknowledged.update(message.get("acknowledged", ()))
        self.client.poll(FRAME_S)
        assert not self.client.ended

    def play(self, dice):
        match, game = self.client.match, self.client.game
        if not (match and match.running and self.token) or dice.random() > 0.3:
            return
        if dice.random() < 0.5:
            events = [any_input(game, dice.randint)]
        elif game.seats(match.state)[match.seat].active and not match.unacknowledged:
            events = move_of(game, game.bot(self.bot), match.state, match.seat)
        else:
            events = []
        for event in events:
            if "give_up" not in str(event_to_json(event)):
                match.send(event)
        self.sent += [key for key in match.unacknowledged if key not in self.sent[-64:]]
        if dice.random() < 0.1:
            self.client.ask(StandIn(1 - match.seat))


class Simulation:
    def __init__(self, world, name):
        settings, turn_s, bot = ROOMS[name]
        self.world, self.code = world, world.open(name, settings, turn_s=turn_s)
        tokens = [world.take_seat(self.code, player) for player in ("Ann", "Bo")]
        self.devices = [Device(world, self.code, token, bot) for token in (*tokens, None)]
        self.mishaps = set()
        self.folded = Room.opened(read_first_row(world.rows[self.code][0]))
        world.start_server()

    def storm(self, seconds):
        world = self.world
        world.delay_s, world.database_s, world.failure_rate, world.repeat_rate = (
            0.6,
            0.05,
            0.01,
            0.1,
        )
        for _ in range(int(seconds / FRAME_S)):
            self.frame()
            for device in self.devices:
                device.play(world.dice)
            if world.dice.random() < 0.05:
                self.mishap(world.dice.choice(self.devices))

    def mishap(self, device):
        world = self.world
        self.mishaps.add(what := world.dice.choice(["cut", "silence", "client", "server"]))
        if what == "server":
            world.dice.choice(world.servers).kill()
            world.start_server()
        elif what == "client":
            device.restart()
        elif device.wire and what == "cut":
            device.wire.cut()
        elif device.wire:
            device.wire.swallows = True

    def calm(self):
        """Within a minute, each client must show just what the log gives its seat."""
        world = self.world
        world.delay_s, world.database_s, world.failure_rate = 0, 0.002, 0
        for _ in range(int(60 / FRAME_S)):
            self.frame()
            if all(map(self.is_level, self.devices)):
                return
        pytest.fail("a client is not on the server's state")

    def frame(self):
        self.world.run(FRAME_S)
        for device in self.devices:
            device.poll()

    def room(self):
        for text in self.world.rows[self.code][self.folded.length :]:
            self.folded = self.folded.after(read_row(text, self.folded.game))
        return self.folded

    def is_level(self, device):
        room, match = self.room(), device.client.match
        if match is None or match.unacknowledged:
            return False
        view = view_for(room.game, room.play.state, match.seat)
        return match.state == (view if view.finished else attrs.evolve(view, tick=match.state.tick))


def simulate(name, seed, monkeypatch):
    monkeypatch.setattr(pacer, "new_seed", lambda: Random(seed).getrandbits(53))
    with virtual_world(seed) as world:
        simulation = Simulation(world, name)
        while simulation.room().running:
            assert world.loop.time() < LONGEST_S
            simulation.storm(60)
            simulation.calm()
        simulation.calm()
        return simulation, world.replay(simulation.code)


@pytest.mark.usefixtures("plugins")
@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("name", ROOMS)
def test_every_client_ends_on_the_servers_state_and_the_log_verifies(name, seed, monkeypatch):
    simulation, replay = simulate(name, seed, monkeypatch)
    verdict = verdict_of(replay)
    assert (verdict.failure, verdict.state.finished) == (None, True)
    assert [device.client.match.state for device in simulation.devices] == [verdict.state] * 3
    stored = [json.loads(text).get("key") for text in simulation.world.rows[simulation.code]]
    for device in simulation.devices[:2]:
        own = [key for key in stored if key in device.sent]
        assert device.acknowledged <= set(own)
        assert len(own) == len(set(own)) > 3
        for run in {key.rpartition("-")[0] for key in own}:
            numbers = [int(key.rpartition("-")[2]) for key in own if key.startswith(run)]
            assert numbers == sorted(numbers)
    assert len(simulation.mishaps) > 1


@pytest.mark.usefixtures("plugins")
def test_a_seed_gives_the_same_run(monkeypatch):
    assert simulate("duel", 5, monkeypatch)[1] == simulate("duel", 5, monkeypatch)[1]

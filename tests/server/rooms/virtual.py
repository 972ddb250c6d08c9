"""Real hubs in virtual time, with a database, a network and workers that live in memory.

Nothing here waits or has a thread, so a seed always gives the same run.
"""

import asyncio
import selectors
from collections import deque
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from tests.server.rooms.real import TWO_PEOPLE, Heard
from ticktape.rooms import protocol
from ticktape.scores.protocol import Code, RefusalError
from ticktape_server.limits import Limits, RoomLimits
from ticktape_server.rooms.conversation import Conversation
from ticktape_server.rooms.hub import Hub, hash_of, new_token
from ticktape_server.rooms.news import News
from ticktape_server.rooms.pacer import Services

ADDRESS = "client"


class _Clock(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "nothing will ever happen"
        self.now += timeout
        return []


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.clock = _Clock()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now


class Store:
    """One server's `RoomStore`. A commit may fail before or after it has happened."""

    def __init__(self, world, name):
        self.world, self.server, self.alive = world, name, True

    def listen(self, hear):
        self.hear = hear

    async def add(self, code, first_row, now_s, most):
        return self.world.rows.setdefault(code, [first_row]) == [first_row]

    async def rows(self, code, start=0):
        await self._travel()
        texts = self.world.rows.get(code, [])[start:]
        await self._travel()
        return texts

    async def mark_used(self, codes, now_s):
        return len(codes)

    async def delete_unused(self, since_s):
        pass

    async def append(self, code, number, text, *, notify):
        await self._travel()
        if is_next := len(self.world.rows[code]) == number:
            self.world.rows[code].append(text)
            if notify:
                self.announce(News(self.server, code, number + 1))
        await self._travel()
        return is_next

    def announce(self, news):
        world = self.world
        for other in world.servers if self.alive else ():
            if other.store is not self and world.dice.random() >= world.failure_rate:
                world.loop.call_later(world.database_s, other.store.hear, news)

    remind = announce

    async def lock(self, code):
        await self._travel()
        if code not in self.world.locks or not self.world.locks[code].alive:
            self.world.locks[code] = self
        return self.world.locks[code] is self

    async def unlock(self, code):
        if self.world.locks.get(code) is self:
            del self.world.locks[code]

    async def _travel(self):
        await asyncio.sleep(self.world.dice.uniform(0, self.world.database_s))
        if not self.alive or self.world.dice.random() < self.world.failure_rate:
            raise RefusalError(Code.UNAVAILABLE, "the database is not answering", 1)


class Server:
    def __init__(self, world, name):
        self.world, self.store, self.wires, self.jobs = world, Store(world, name), [], 0
        self.hub = world.wait(self._hub())

    async def _hub(self):
        return Hub(Services(self.store, self, self.world.limits, self.world.today))

    async def run(self, job, within_s):
        self.jobs += 1
        await asyncio.sleep(0.01)
        return job()

    def kill(self):
        self.store.alive = False
        self.world.servers.remove(self)
        for wire in self.wires:
            wire.cut()
            wire.task.cancel()
        self.world.wait(self.hub.close())


class Wire:
    """A WebSocket: `far` is the server's end, and the wire itself is a client's `Socket`.

    Like TCP it keeps the order. What is on its way when it is cut is lost.
    """

    def __init__(self, server, code, address=ADDRESS):
        self.world, self.trouble, self.far = server.world, "", _FarEnd(self)
        self.swallows, self.is_read = False, asyncio.Event()
        self.is_read.set()
        self.inbox, self._lanes = [], {"up": deque(), "down": deque()}
        talk = Conversation(server.hub, self.far, address).run(code)
        self.task = self.world.loop.create_task(talk)
        server.wires.append(self)

    def send(self, text):
        self.carry("up", self.far.inbox.put_nowait, text)
        if '"type":"send"' in text and self.world.dice.random() < self.world.repeat_rate:
            self.carry("up", self.far.inbox.put_nowait, text)

    def receive(self):
        texts, self.inbox[:] = list(self.inbox), []
        return texts

    def close(self):
        self.carry("up", self.far.inbox.put_nowait, None)

    def cut(self, _=None):
        self.trouble, self.swallows = "The wire is cut.", True
        self.far.inbox.put_nowait(None)

    def carry(self, lane, deliver, text):
        self._lanes[lane].append((deliver, text))
        self.world.loop.call_later(self.world.dice.uniform(0, self.world.delay_s), self._land, lane)

    def _land(self, lane):
        deliver, text = self._lanes[lane].popleft()
        if not self.swallows:
            deliver(text)


class _FarEnd:
    def __init__(self, wire):
        self.wire, self.inbox = wire, asyncio.Queue()

    async def receive(self):
        if (text := await self.inbox.get()) is None:
            raise ConnectionError
        return text

    async def send(self, text):
        await self.wire.is_read.wait()
        self.wire.carry("down", self.wire.inbox.append, text)

    async def close(self):
        self.wire.carry("down", self.wire.cut, None)


class Guest(Heard):
    """A client that does only what a test tells it to, and pings."""

    def __init__(self, world, wire):
        super().__init__()
        self.world, self.wire, self.pings = world, wire, True
        self._keys = (f"{id(self)}-{number}" for number in count())

    def say(self, message):
        self.wire.send(protocol.write_from_client(message))
        self.world.run(0.1)

    def play(self, event, **fields):
        self.say(protocol.Send(next(self._keys), self.lobby.round, {"event": event, **fields}))

    def drop(self):
        self.wire.cut()
        self.world.run(0.1)

    def seats(self, field):
        return [getattr(place, field) for place in self.lobby.seats]


class World:
    def __init__(self, seed=0, **limits):
        self.loop, self.dice, self.limits = (
            _Loop(),
            Random(seed),
            Limits(rooms=RoomLimits(**limits)),
        )
        self.rows, self.locks, self.servers, self.guests, self.faults = {}, {}, [], [], []
        self.database_s, self.delay_s, self.failure_rate, self.repeat_rate = 0.002, 0, 0, 0
        self.loop.set_exception_handler(lambda _, context: self.faults.append(context))
        self._names, self._pinged_at = map(str, count()), 0
        self.start_server()

    def today(self):
        return datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=self.loop.time())

    def start_server(self):
        self.servers.append(Server(self, next(self._names)))
        return self.servers[-1]

    def wait(self, work):
        return self.loop.run_until_complete(work)

    def run(self, seconds):
        while seconds > 0:
            self.wait(asyncio.sleep(min(seconds, 1)))
            seconds -= 1
            is_due = self.loop.time() - self._pinged_at >= protocol.PING_EVERY_S
            self._pinged_at = self.loop.time() if is_due else self._pinged_at
            for guest in self.guests:
                if is_due and guest.pings:
                    guest.wire.send(protocol.write_from_client(protocol.Ping()))
                for text in guest.wire.receive():
                    guest.hear(text)

    def open(self, game="vatikan", settings=TWO_PEOPLE, **more):
        wish = protocol.NewRoom(game, settings, **more)
        return self.wait(self.servers[0].hub.open(wish, ADDRESS))

    def find(self, code, token=None, address=ADDRESS):
        return self.wait(self.servers[0].hub.find(code, address, hash_of(token)))

    def take_seat(self, code, name):
        token = new_token()
        self.wait(self.find(code).take_seat(name, hash_of(token)))
        return token

    def connect(self, code, token=None, server=0, address=ADDRESS, unacknowledged=()):
        guest = Guest(self, Wire(self.servers[server], code, address))
        guest.code, guest.token = code, token
        self.guests.append(guest)
        guest.say(protocol.Hello(token, unacknowledged))
        return guest

    def join(self, code, name, server=0):
        return self.connect(code, self.take_seat(code, name), server)

    def table(self, game="vatikan", settings=TWO_PEOPLE, names=("Ann", "Bo"), **more):
        code = self.open(game, settings, **more)
        return [self.join(code, name) for name in names]

    def replay(self, code, number=None):
        return self.wait(self.find(code).replay(number))

    def close(self):
        for server in list(self.servers):
            server.kill()
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.wait(asyncio.wait(tasks))
        self.loop.close()


@contextmanager
def virtual_world(seed=0, **limits):
    world = World(seed, **limits)
    try:
        yield world
    finally:
        world.close()
    assert not world.faults

"""200 rooms of Vatikan, each making a move a second: the delay to the other seat, and memory.

python -m tests.benchmarks.rooms [sqlite] [postgresql] [SECONDS]

The server and a bare relay take turns, so that noise hits both. Linux only, for the memory.
"""

import asyncio
import itertools
import json
import random
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import uvloop
from websockets.asyncio.client import connect

from tests.benchmarks.measure import report
from tests.benchmarks.server import database_urls
from tests.server.rooms.real import TWO_PEOPLE
from tests.server.servers import as_a_command
from ticktape.rooms import protocol, views
from ticktape_server.garbage import with_short_pauses
from ticktape_server.listening import allow_open_files

ROOMS = 200
WARM_UP_ROOMS = 10
SECONDS, SLICE_S = 32, 4
TURN = (
    {"event": "move", "cards": [[-1, 0]], "to": [0, 0]},
    {"event": "move", "cards": [[-1, 3]], "to": [0, 1]},
    {"event": "undo"},
    {"event": "draw"},
)
"""The other seat sees each of these."""


class RelayedRoom:
    """Each seat reads what it is sent as that comes."""

    def __init__(self, sockets):
        self.sockets, self.moves = sockets, 0
        self.arrivals = [asyncio.Queue() for _ in sockets]
        self.tasks = [asyncio.create_task(self.keep_reading(seat)) for seat in range(2)]

    async def move(self):
        """Seconds until the other seat has it."""
        seat, event = self.moves // len(TURN) % 2, TURN[self.moves % len(TURN)]
        text = protocol.write_from_client(protocol.Send(f"move-{self.moves}", 1, event))
        self.moves += 1
        began = time.perf_counter()
        await self.sockets[seat].send(text)
        took_s = await self.arrival(1 - seat) - began
        await self.acknowledgement(seat)
        return took_s

    async def keep_reading(self, seat):
        try:
            while True:
                if self.shows(seat, await self.sockets[seat].recv()):
                    self.arrivals[seat].put_nowait(time.perf_counter())
        except Exception as error:
            self.arrivals[seat].put_nowait(error)

    def shows(self, seat, text):
        return json.loads(text)

    async def arrival(self, seat):
        if isinstance(when := await self.arrivals[seat].get(), Exception):
            raise when
        return when

    async def acknowledgement(self, seat):
        pass


class ServedRoom(RelayedRoom):
    def __init__(self, sockets):
        super().__init__(sockets)
        self.views, self.codec = [None, None], None

    def shows(self, seat, text):
        """Up to the state that a presenter is given."""
        match message := protocol.read_from_server(text):
            case protocol.Welcome():
                self.codec = views.codec_for(message)
            case protocol.View():
                view = self.codec.read(message.whole or message.patch, self.views[seat])
                assert view.notice is None
                self.views[seat] = view
                return True
            case protocol.Refused() | protocol.Closed():
                raise AssertionError(message)
        return False

    acknowledgement = RelayedRoom.arrival

    async def keep_pinging(self):
        await asyncio.sleep(random.uniform(0, protocol.PING_EVERY_S))
        while True:
            for socket in self.sockets:
                await socket.send(protocol.write_from_client(protocol.Ping()))
            await asyncio.sleep(protocol.PING_EVERY_S)


def socket_to(url):
    return connect(url, proxy=None, compression=None, ping_interval=None, max_queue=None)


async def served_room(server):
    new_room = {"game": "vatikan", "settings": TWO_PEOPLE}
    code = server.http.post("/v1/rooms", json=new_room).raise_for_status().json()["code"]
    seats = [server.http.post(f"/v1/rooms/{code}/seats", json={"name": name}) for name in "AB"]
    url = server.url.replace("http", "ws") + protocol.socket_path(code)
    room = ServedRoom([await socket_to(url) for _ in seats])
    for seat, answer in enumerate(seats):
        hello = protocol.Hello(answer.raise_for_status().json()["token"])
        await room.sockets[seat].send(protocol.write_from_client(hello))
        await room.arrival(seat)
    room.tasks.append(asyncio.create_task(room.keep_pinging()))
    for _ in TURN:
        await room.move()
    return room


async def relayed_room(url):
    room = RelayedRoom([await socket_to(url) for _ in range(2)])
    await room.move()
    return room


async def delays_in(rooms, seed):
    """Each room moves at a random moment of each second."""
    began, dice = time.monotonic(), random.Random(seed)

    async def play(room, moments):
        delays = []
        for moment in moments:
            await asyncio.sleep(began + moment - time.monotonic())
            delays.append(await room.move())
        return delays

    plays = [play(room, [0.1 + s + dice.random() for s in range(SLICE_S)]) for room in rooms]
    return list(itertools.chain(*await asyncio.gather(*plays)))


async def delays_by_turns(served, relayed, seconds):
    ours, peers = [], []
    for seed in range(max(1, seconds // SLICE_S)):
        ours += await delays_in(served, seed)
        peers += await delays_in(relayed, seed)
    return ours, peers


def resident_kib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0])


async def more_rooms(server, count):
    """Those rooms, and the memory that each takes."""
    before = resident_kib(server.process)
    rooms = [await served_room(server) for _ in range(count)]
    return rooms, (resident_kib(server.process) - before) / count


async def measure(label, server, relay_url, seconds):
    warm, _ = await more_rooms(server, WARM_UP_ROOMS)
    first, first_kib = await more_rooms(server, ROOMS // 2)
    later, later_kib = await more_rooms(server, ROOMS // 2)
    served = first + later
    relayed = [await relayed_room(f"{relay_url}/{number}") for number in range(ROOMS)]
    # The pauses of this process are neither server's.
    ours, peers = await with_short_pauses(delays_by_turns(served, relayed, seconds))
    (median, p99), (peers_median, peers_p99) = (
        (1e3 * statistics.median(delays), 1e3 * statistics.quantiles(delays, n=100)[98])
        for delays in (ours, peers)
    )
    detail = f"{p99:.1f} ms and {peers_p99:.1f} ms; medians {median:.1f} and {peers_median:.1f}"
    report(f"{label}: 99th percentile, over the relay's", p99 / peers_p99, at_most=3, detail=detail)
    detail = f"{later_kib:.0f} KiB and {first_kib:.0f} KiB"
    what = f"{label}: memory of a room, the second {ROOMS // 2} over the first"
    report(what, later_kib / first_kib, at_most=1.1, detail=detail)
    for room in (*warm, *served, *relayed):
        for task in room.tasks:
            task.cancel()


@contextmanager
def bare_relay(url):
    command = [sys.executable, "-m", "tests.benchmarks.bare_relay", url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f"ws://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.kill()


def main(arguments):
    seconds = next(map(int, filter(str.isdigit, arguments)), SECONDS)
    allow_open_files(20 * ROOMS)
    for kind in [word for word in arguments if not word.isdigit()] or ["sqlite", "postgresql"]:
        with ExitStack() as stack:
            ours, peers = database_urls(kind, stack)
            server = stack.enter_context(as_a_command("--db", ours))
            uvloop.run(measure(kind, server, stack.enter_context(bare_relay(peers)), seconds))


if __name__ == "__main__":
    main(sys.argv[1:])

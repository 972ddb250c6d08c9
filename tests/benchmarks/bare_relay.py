"""The peer of `rooms`: it commits each message as one row, and passes it to the other seat.

It runs on the same event loop as the server, and collects garbage in the same way.

python -m tests.benchmarks.bare_relay DATABASE_URL
"""

import sqlite3
import sys
from collections import defaultdict
from contextlib import suppress

import psycopg
import uvloop
from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

from ticktape_server.garbage import with_short_pauses


def inserter(url):
    """As durable as the room server: on disk before it returns."""
    if url.startswith("sqlite"):
        database, marks = sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None), "?"
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
    else:
        database, marks = psycopg.connect(url, autocommit=True), "%s"
    database.execute("CREATE TABLE messages (room TEXT, body TEXT)")
    return lambda *row: database.execute(f"INSERT INTO messages VALUES ({marks}, {marks})", row)


async def main(url):
    insert, rooms = inserter(url), defaultdict(set)

    async def relay(socket):
        room = socket.request.path
        rooms[room].add(socket)
        with suppress(ConnectionClosed):
            async for message in socket:
                insert(room, message)
                broadcast(rooms[room] - {socket}, message)

    async with serve(relay, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(with_short_pauses(main(sys.argv[1])))

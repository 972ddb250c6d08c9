"""Real servers on loopback: in a thread, with a clock to set, or as `ticktape serve`."""

import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx

from ticktape_server.app import create_app
from ticktape_server.database import open_database, writing
from ticktape_server.limits import Limits, RoomLimits
from ticktape_server.listening import listen, server_for, url_of
from ticktape_server.store import Store
from ticktape_server.tables import METADATA

TICKTAPE = (sys.executable, "-m", "ticktape_cli")


def until(holds, within_s=60, every_s=0.01):
    deadline = time.monotonic() + within_s
    while not holds():
        assert time.monotonic() < deadline, "still waiting"
        time.sleep(every_s)


class Routes:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False)

    def post(self, data, name="Ann", **options):
        return self.http.post("/v1/scores", params={"name": name}, content=data, **options)

    def get(self, path, **query):
        return self.http.get(path, params=query)

    def board(self, game="set", **query):
        return self.get(f"/v1/scores/{game}", **query).raise_for_status().json()

    def names(self, game="set", **query):
        return [line["name"] for line in self.board(game, **query)["scores"]]


class ThreadServer(Routes):
    def __init__(self, url, engine):
        super().__init__(url)
        self.engine, self.store = engine, Store(engine)
        self.now = None

    def reset(self):
        self.now = None
        with writing(self.engine) as connection:
            for table in reversed(METADATA.sorted_tables):
                connection.execute(table.delete())


@contextmanager
def in_a_thread(database_url, *, port=0, trusted_proxies=None, site=None, **limits):
    engine = open_database(database_url)
    limits.setdefault("rooms", RoomLimits(silence_s=600))  # Tests' sockets send no pings.
    limits = Limits(
        **{"workers": 1, "posts_per_minute": 100_000, "name_posts_per_minute": 100_000, **limits}
    )
    with listen("127.0.0.1", port) as listener:
        served = ThreadServer(url_of(listener), engine)
        app = create_app(served.store, limits, lambda: served.now or datetime.now(UTC), site=site)
        server = server_for(app, trusted_proxies)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            until(lambda: server.started)
            yield served
        finally:
            served.http.close()
            server.should_exit = True
            thread.join()
            engine.dispose()


@contextmanager
def as_a_command(*options):
    command = [*TICKTAPE, "serve", "--port", "0", "--workers", "1", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            greeting = process.stderr.readline()
            assert "http://" in greeting, greeting + process.stderr.read()
            served = Routes(re.search(r"http://\S+", greeting)[0])
            served.process = process
            with served.http:
                yield served
        finally:
            process.terminate()

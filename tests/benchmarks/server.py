"""The score server on loopback: verified posts a second, and reads of a small and a large board.

python -m tests.benchmarks.server [sqlite] [postgresql]
"""

import gzip
import itertools
import random
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import date

from tests.benchmarks.measure import report
from tests.server.boards import fill
from tests.server.databases import postgres_cluster, postgres_schema
from tests.server.games import game
from tests.server.servers import Routes, as_a_command
from ticktape_server.boards import Leaderboard
from ticktape_server.database import open_database
from ticktape_server.judge import judge
from ticktape_server.limits import Limits

SMALL, LARGE = 1_000, 100_000
SCORES_OF_A_PLAYER = 20
READS = 200
WORKERS = 2
POSTED = {"set": (300, None), "pacman": (20, None), "lemmings": (8, "idle")}
"""How many games, and whose. A bot's run of lemmings lasts many minutes; an idle one is brief."""
BOARD = Leaderboard("pacman", "chase", 1)


@contextmanager
def server_with(url, count):
    dice, engine = random.Random(count), open_database(url)
    players = count // SCORES_OF_A_PLAYER
    scores = [(f"Player {n % players}", 10 * int(dice.gauss(200, 60))) for n in range(count)]
    fill(engine, scores, BOARD)
    engine.dispose()
    options = ("--db", url, "--workers", str(WORKERS), "--posts-per-minute", "1000000")
    with as_a_command(*options) as server:
        server.count = count
        for seed in range(2 * WORKERS):  # Until the workers are up.
            server.post(game(seed=10**6 + seed)).raise_for_status()
        yield server


def measure_posts(label, server, replays):
    for name, files in replays.items():
        began = time.perf_counter()
        with ThreadPoolExecutor(2 * WORKERS) as clients:
            statuses = {answer.status_code for answer in clients.map(server.post, files)}
        a_second = len(files) / (time.perf_counter() - began)
        assert statuses == {201}, statuses
        began = time.process_time()
        proofs = [judge(data, {}, date.today(), Limits()) for data in files]
        alone_s = (time.process_time() - began) / len(files)
        length_s = statistics.mean(proof.seconds for proof in proofs)
        detail = f"{length_s:.0f} s games; {a_second * alone_s:.2f} x one process re-running them"
        report(f"{label}: verified posts a second, {name}", a_second, detail=detail)


@contextmanager
def posts_going_to(servers, files):
    """A game that is there already is re-run in full as well, so the load never ends."""
    done, answers = threading.Event(), []

    def keep_posting(url):
        client = Routes(url)
        for data in itertools.takewhile(lambda _: not done.is_set(), itertools.cycle(files)):
            answers.append(client.post(data))

    with ThreadPoolExecutor() as posters:
        running = [posters.submit(keep_posting, server.url) for server in servers]
        try:
            yield
        finally:
            done.set()
    for poster in running:
        poster.result()
    refused = {answer.text for answer in answers if not answer.is_success}
    assert not refused, refused
    assert any(answer.status_code == 201 for answer in answers)


def measure_reads(label, small, large):
    reads = {
        "first page": lambda count: {},
        "a page anywhere": lambda count: {"offset": random.randrange(1, count - 25)},
        "one player": lambda count: {
            "name": f"Player {random.randrange(count // SCORES_OF_A_PLAYER)}"
        },
    }
    for what, query_for in reads.items():
        times = {small: [], large: []}
        for _, server in itertools.product(range(READS), times):  # By turns, so noise hits both.
            query = query_for(server.count)
            began = time.perf_counter()
            lines = server.board(BOARD.game, rules=BOARD.rules, **query)["scores"]
            times[server].append(time.perf_counter() - began)
            assert len(lines) >= SCORES_OF_A_PLAYER
        few_s, many_s = map(statistics.median, times.values())
        detail = f"median {few_s * 1e3:.1f} ms and {many_s * 1e3:.1f} ms"
        report(f"{label}: 100,000 / 1,000 scores, {what}", many_s / few_s, at_most=2, detail=detail)


def database_urls(kind, stack):
    if kind == "sqlite":
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        return [f"sqlite:///{folder}/{count}" for count in (SMALL, LARGE)]
    cluster = stack.enter_context(postgres_cluster())
    return [stack.enter_context(postgres_schema(cluster)) for _ in (SMALL, LARGE)]


def main(kinds):
    replays = {
        name: [gzip.compress(game(name, seed, bot)) for seed in range(count)]
        for name, (count, bot) in POSTED.items()
    }
    load = [game(BOARD.game, seed) for seed in range(1000, 1005)]
    for kind in kinds:
        with ExitStack() as stack:
            sizes = zip(database_urls(kind, stack), (SMALL, LARGE), strict=True)
            small, large = (stack.enter_context(server_with(url, count)) for url, count in sizes)
            with posts_going_to([small, large], load):
                measure_reads(kind, small, large)
            measure_posts(kind, large, replays)


if __name__ == "__main__":
    main(sys.argv[1:] or ["sqlite", "postgresql"])

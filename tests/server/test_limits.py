import asyncio
import gzip
import multiprocessing
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.server.games import bare, file_of, game
from tests.server.servers import in_a_thread
from ticktape.scores.protocol import RefusalError
from ticktape_server.admission import Admission
from ticktape_server.limits import Limits


def costly():
    """Small to send, and long to run: a million ticks of looking at the cards."""
    return file_of([bare(game())[0], {"event": "tick", "count": 999_999}])


def test_a_costly_replay_is_stopped_while_the_boards_keep_answering():
    with in_a_thread(None, processor_s=0.5, game_hours=99) as server, ThreadPoolExecutor() as side:
        posted, reads = side.submit(server.post, costly()), 0
        while not posted.done():
            reads += server.names() == []
            time.sleep(0.05)
        assert reads > 2
        assert posted.result().status_code == 422
        assert "0.5 s of processor time" in posted.result().json()["reason"]
        assert server.post(game()).status_code == 201


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_replay_that_needs_too_much_memory_is_refused():
    check = file_of([{"check": 0, "parts": {f"{key:x}": "ab" for key in range(60_000)}}])
    greedy = gzip.compress(file_of(bare(game())[:1])) + gzip.compress(check, 1) * 60
    with in_a_thread(None, memory_mib=256, unpacked_mib=99, body_mib=99) as server:
        answer = server.post(greedy)
        assert answer.status_code == 422
        assert "256 MiB of memory" in answer.json()["reason"]
        assert server.post(game()).status_code == 201


def test_the_server_outlives_a_worker_a_slow_upload_and_its_database(monkeypatch):
    def trickle():
        yield b"{"
        time.sleep(0.6)

    def down(*_):
        raise sa.exc.OperationalError("", (), OSError("gone"))

    others = set(multiprocessing.active_children())
    with in_a_thread(None, upload_s=0.3) as server:
        [worker] = set(multiprocessing.active_children()) - others
        worker.kill()
        worker.join()
        assert server.post(trickle()).status_code == 408
        with monkeypatch.context() as patch:
            patch.setattr(server.engine, "connect", down)
            assert (server.get("/healthz").status_code, server.post(game()).status_code) == (
                503,
            ) * 2
        assert (server.get("/healthz").status_code, server.post(game()).status_code) == (200, 201)


@pytest.mark.parametrize(
    ("proxies", "status"), [(None, 429), ("127.0.0.1", 422), ("127.0.0.0/8", 422)]
)
def test_the_rate_limit_believes_only_a_trusted_proxy(proxies, status):
    with in_a_thread(None, trusted_proxies=proxies, posts_per_minute=2) as server:
        answers = [server.post(b"", "") for _ in range(3)]
        assert [answer.status_code for answer in answers] == [422, 422, 429]
        assert "2 times a minute" in answers[-1].json()["reason"]
        assert 0 < int(answers[-1].headers["Retry-After"]) <= 30
        assert server.post(b"", "", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == status
        assert server.names() == []


def admits(admission, address):
    try:
        with admission.post_from(address):
            return True
    except RefusalError:
        return False


def test_each_client_earns_its_posts_back():
    now = 0
    admission = Admission(Limits(posts_per_minute=2), lambda: now)
    one_home = ["2001:db8::1", "2001:db8::2", "2001:db8::3"]
    assert [admits(admission, address) for address in one_home] == [True, True, False]
    assert all(admits(admission, f"::ffff:192.0.2.{number}") for number in range(5))
    now = 30
    assert [admits(admission, address) for address in one_home] == [True, False, False]
    now = 9999
    assert [admits(admission, address) for address in one_home] == [True, True, False]


def test_posts_under_way_are_bounded():
    admission = Admission(Limits(open_posts_per_client=1, open_posts=2))
    with admission.post_from("a"):
        assert (admits(admission, "a"), admits(admission, "b")) == (False, True)
        with admission.post_from("b"):
            assert not admits(admission, "c")
    assert admits(admission, "a")


def turns_taken(clients, job_s, **limits):
    admission, order = Admission(Limits(workers=1, **limits)), []

    async def post(client):
        try:
            with admission.post_from(client) as account:
                async with admission.turn(account):
                    await asyncio.sleep(job_s)
                    order.append(client)
        except RefusalError:
            order.append("-")

    async def all_at_once():
        await asyncio.gather(*map(post, clients))

    asyncio.run(all_at_once())
    return "".join(order)


def test_a_client_with_many_posts_does_not_keep_another_waiting():
    assert turns_taken("aaaab", 0) == "abaaa"


def test_a_post_waits_for_a_worker_only_so_long():
    assert turns_taken("ab", 0.1, wait_s=0.01) == "-a"

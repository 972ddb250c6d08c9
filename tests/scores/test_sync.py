import gzip
import json
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest

from tests.scores.impostor import http, impostor
from tests.server import servers
from tests.server.databases import free_port
from tests.server.games import bare, file_of, game, played, score_of, tile, with_header
from tests.server.servers import in_a_thread
from tests.support.disks import full_disk
from ticktape.engine.registry import GAMES
from ticktape.play.background import AtOnce, Job
from ticktape.play.launch import Launch
from ticktape.play.preferences import PreferenceStore
from ticktape.play.threads import Threads
from ticktape.replay.timeline import Timeline
from ticktape.scores import sync
from ticktape.scores.http import HttpTransport
from ticktape.scores.protocol import BoardQuery
from ticktape.scores.sync import ScoreSync
from ticktape.scores.transport import Answer, ServerError

LEMMINGS = GAMES.get("lemmings")
RECEIPT = http(201, {"id": "a", "score": 9, "rank": 2})


class Device:
    def __init__(self, home, background=None, transport=None, **options):
        self.home, self.store, self.now_s = home, PreferenceStore(home), 0
        self.store.change(**options)
        self.transport = transport or HttpTransport()
        self.sync = ScoreSync(home, self.store, background or Threads(), self.transport)

    def until(self, holds):
        """Draw frames, on a clock that runs fast."""

        def frame():
            self.now_s += 10
            self.sync.poll(self.now_s)
            return holds()

        servers.until(frame)

    def finish(self, data):
        path = self.home / "game.jsonl"
        path.write_bytes(data)
        self.sync.submit(path)
        path.unlink()

    def queued(self):
        return sorted(self.home.glob("scores/queue/*.gz"))

    def close(self):
        self.sync.close()


class Scripted:
    """A transport with no network, whose answer takes a step to come, as a browser's does."""

    def __init__(self, tiles=()):
        self.requests, self.failure = [], None
        self.body = {"tiles": list(tiles), "id": "a", "score": 9, "rank": 2}

    def exchange(self, request):
        self.requests.append(request)
        yield
        return self.failure or Answer(200, {}, json.dumps(self.body).encode())


class NeverStarted:
    def run(self, steps):
        return Job(steps)


@pytest.fixture
def device(tmp_path):
    with ExitStack() as stack:
        yield lambda name="one", **options: stack.enter_context(
            closing(Device(tmp_path / name, **options))
        )


def result_of(job):
    servers.until(lambda: job.done)
    return job.result()


def answering(post, tiles=()):
    return impostor(lambda line: post() if "POST" in line else http(200, {"tiles": list(tiles)}))


def posts_to(server):
    return [body for request, body in server.requests if request.startswith("POST")]


def test_a_score_from_one_data_folder_is_watched_from_another(device):
    """The run is on the server's tiles, and the second device never fetches those."""
    with in_a_thread(None) as server:
        server.store.add_level(LEMMINGS, tile("extra"))
        desktop = device("desktop", server=server.url, player_name="Zoë")
        desktop.until(lambda: desktop.sync.levels(LEMMINGS))
        run = played(desktop.sync.extended(Launch(LEMMINGS, seed=1)), "idle")
        desktop.finish(run)
        desktop.until(lambda: "number 1 in the world" in desktop.sync.status)

        tablet = device("tablet", server=server.url.removeprefix("http://")).sync
        [placing] = result_of(tablet.board(BoardQuery("lemmings", name="zoë"))).scores
        log = result_of(tablet.replay(placing.id))
        assert not tablet.levels(LEMMINGS)
    timeline = Timeline(log)
    timeline.index()
    end = timeline.state_at(timeline.length)
    assert (end.finished, end.score, placing.score) == (True, score_of(run), score_of(run))
    assert log.header.settings.tiles[-1].name == "extra"
    assert desktop.queued() == []


def test_scores_wait_on_disk_and_are_sent_once_the_server_is_up(device):
    port = free_port()
    offline = device(server=f"127.0.0.1:{port}", player_name="Ann")
    offline.finish(game())
    offline.finish(game(seed=2))
    offline.until(
        lambda: offline.sync.status == "The server cannot be reached. 2 scores are waiting."
    )
    offline.close()

    restarted = device()
    with in_a_thread(None, port=port) as server:
        restarted.until(lambda: restarted.sync.sent == 2)
        assert (server.names(), restarted.queued()) == (["Ann", "Ann"], [])


def test_nothing_is_sent_without_an_address_and_a_name(device):
    one = device()
    one.finish(with_header(game(), meta={"platform": "secret"}) + b'{"note":"secret"}\n')
    one.until(one.queued)
    with pytest.raises(ServerError):
        result_of(one.sync.board(BoardQuery("set")))
    with answering(lambda: RECEIPT) as server:
        one.store.change(server=server.url)
        one.until(lambda: "player name" in one.sync.status)
        assert posts_to(server) == []
        one.store.change(player_name="Ann")
        one.until(lambda: one.sync.sent)
        [body] = posts_to(server)
    assert b"secret" not in gzip.decompress(body)


def test_only_rankable_games_are_queued_and_without_a_server_only_the_best(device, monkeypatch):
    monkeypatch.setattr(sync, "KEPT_WITHOUT_A_SERVER", 1)
    one = device()
    unfinished, by_a_bot = file_of(bare(game())[:-1]), with_header(game(), meta={"bot": "x"})
    for data in (b"junk", unfinished, by_a_bot, game(mode="full", claim_s=9)):
        one.finish(data)
    one.close()
    assert one.queued() == []
    one = device(background=AtOnce())
    for bot in ("fast", None, "medium"):
        one.finish(game(bot=bot))
    one.close()
    assert [score_of(gzip.decompress(path.read_bytes())) for path in one.queued()] == [
        score_of(game())
    ]


@pytest.mark.parametrize(
    "trouble",
    [
        b"",
        http(200, b"<html>Please log in</html>"),
        http(422, b"a proxy's own refusal"),
        http(503, {"code": "unavailable", "reason": "later"}),
        http(429, {"code": "too_often", "reason": "later"}),
    ],
)
def test_a_score_is_kept_through_trouble(device, trouble):
    answers = [trouble]
    with answering(lambda: answers[-1]) as server:
        one = device(server=server.url, player_name="Ann")
        one.finish(game())
        one.until(lambda: "1 score is waiting" in one.sync.status and posts_to(server))
        answers.append(RECEIPT)
        one.until(lambda: one.sync.status == "Your 9 is number 2 in the world.")
    assert (one.sync.sent, one.queued()) == (1, [])


@pytest.mark.parametrize(("code", "left"), [("unranked", 0), ("unreadable", 1)])
def test_a_refused_score_does_not_hold_up_the_rest(device, code, left):
    one = device(player_name="Ann")
    one.finish(game())
    one.finish(game(seed=2))
    one.until(lambda: len(one.queued()) == 2)
    answers = [RECEIPT, http(422, {"code": code, "reason": "because"})]
    with answering(answers.pop) as server:
        one.store.change(server=server.url)
        one.until(lambda: one.sync.sent)
    assert one.sync.status == "The server did not take a score: because."
    assert (one.sync.sent, len(one.queued())) == (1, left)


def test_nor_does_one_that_the_server_always_fails_on(device):
    def fails_on_the_first():
        return http(500) if posts_to(server)[-1] == posts_to(server)[0] else RECEIPT

    with answering(fails_on_the_first) as server:
        one = device(server=server.url, player_name="Ann")
        one.finish(game())
        one.finish(game(bot="fast"))
        one.until(lambda: one.sync.sent)
    assert len(one.queued()) == 1


def test_nothing_waits_for_a_server_that_hangs(device):
    released = threading.Event()
    with impostor(lambda _: released.wait(60) and b"") as server:
        one = device(server=server.url, player_name="Ann")
        one.until(lambda: server.requests)
        one.finish(game())
        board = one.sync.board(BoardQuery("set"))
        one.sync.extended(Launch(LEMMINGS))
        one.close()
        assert (board.done, len(one.queued())) == (False, 1)
        released.set()


def test_levels_are_checked_cached_and_belong_to_their_server(device):
    with answering(None, [tile("good"), tile("bad") | {"heights": []}]) as server:
        one = device(server=server.url)
        one.until(lambda: "levels for Lemmings cannot be used" in one.sync.status)
        one.close()
    offline = device()
    assert offline.sync.levels(LEMMINGS) == [tile("good")]
    offline.store.change(server="")
    assert (offline.sync.levels(LEMMINGS), offline.sync.pools(LEMMINGS)) == ((), [[tile("good")]])


def with_tiles(device, *tiles, server="one.test"):
    one = device(server=server, background=AtOnce(), transport=Scripted(tiles))
    one.sync.poll(0)
    return one


@pytest.mark.parametrize(
    "damage",
    [
        "{",
        "[]",
        '{"KEY": 1}',
        '{"KEY": [1]}',
        '{"KEY": [{"name": "x"}]}',
        json.dumps({"KEY": [tile("good") | {"heights": float("nan")}]}),
        json.dumps({"KEY": [tile("good"), tile("good")]}),
        json.dumps({"KEY": [tile("goad")]}),
    ],
    ids=range(8),
)
def test_a_damaged_cache_starts_games_and_is_rebuilt(device, damage):
    [file] = with_tiles(device, tile("good")).home.glob("scores/levels/*.json")
    good = file.read_text()
    file.write_text(damage.replace("KEY", good.split('"')[1]))
    assert device().sync.extended(Launch(LEMMINGS)).header().start().tick == 0
    assert with_tiles(device, tile("good")).sync.levels(LEMMINGS) == [tile("good")]
    assert file.read_text() == good


def test_two_apps_keep_the_levels_of_each_others_servers(device):
    first = with_tiles(device)
    with_tiles(device, tile("b"), server="two.test")
    first.transport.body["tiles"] = [tile("a")]
    first.sync.poll(sync.LEVELS_FRESH_S)
    assert device().sync.pools(LEMMINGS) == [[tile("b")], [tile("a")]]


def test_an_app_without_a_server_drops_no_score_that_another_app_will_send(device, monkeypatch):
    monkeypatch.setattr(sync, "KEPT_WITHOUT_A_SERVER", 1)
    without = device(background=AtOnce())
    device(server="one.test", background=AtOnce()).finish(game(bot="fast"))
    without.finish(game())
    assert len(without.queued()) == 2


def test_quitting_queues_a_score_whose_job_has_not_run(device):
    one = device(background=NeverStarted())
    one.finish(game())
    assert one.queued() == []
    one.close()
    one.finish(game(seed=2))
    assert len(one.queued()) == 2


def test_a_score_that_met_a_full_disk_is_queued_when_there_is_room(device):
    one = device(background=AtOnce())
    with full_disk():
        one.finish(game())
        one.sync.poll(0)
    assert one.sync.status == "The score could not be queued: No space left on device."
    one.close()
    assert len(one.queued()) == 1


def test_visits_follow_the_clock_that_is_polled(device):
    transport = Scripted()
    one = device(server="one.test", player_name="Ann", background=AtOnce(), transport=transport)

    def visits(seconds):
        """The seconds at which a request was made."""
        times = []
        for now_s in seconds:
            transport.requests.clear()
            one.sync.poll(now_s)
            times += [now_s] * len(transport.requests)
        return times

    transport.failure = Answer(500, {}, b"")
    assert visits(range(1000)) == [0, 5, 15, 35, 75, 155, 315, 615, 915]
    transport.failure = None
    assert visits(range(1000, 5000)) == [1215, 4815]
    transport.failure = Answer(429, {"retry-after": "7"}, b'{"code":"too_often","reason":"no"}')
    one.finish(game())
    assert visits(range(5000, 5010)) == [5000, 5007]
    transport.failure = None
    assert (visits(range(5010, 6000)), one.sync.sent) == ([5014], 1)


def test_urllib3_and_ssl_wait_until_they_are_needed():
    program = "import sys, ticktape.scores.sync, ticktape.scores.http; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"urllib3", "ssl", "http.client"}.isdisjoint(loaded)

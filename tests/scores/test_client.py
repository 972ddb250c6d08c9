import threading
import time

import pytest

from tests.scores.impostor import http, impostor
from ticktape.engine import DataError
from ticktape.play.background import AtOnce, Job
from ticktape.scores.client import Client
from ticktape.scores.http import HttpTransport
from ticktape.scores.http_call import proxy_for
from ticktape.scores.names import tidy_name
from ticktape.scores.protocol import BoardQuery, Code, Receipt, RefusalError
from ticktape.scores.transport import MAX_ANSWER_BYTES, ServerError, tidy_address

CALLS = (
    lambda client: client.post("Ann", b"replay"),
    lambda client: client.board(BoardQuery("set")),
    lambda client: client.replay("1"),
    lambda client: client.levels("lemmings"),
)
NONSENSE = {
    "nothing": b"",
    "no HTTP": b"SSH-2.0-\xff\r\n",
    "a hotel's page": http(200, b"<html>Please log in</html>"),
    "a proxy's page": http(502, b"<html>Bad gateway</html>"),
    "another API": http(422, {"detail": "no"}),
    "an odd refusal": http(422, {"code": ["unranked"], "reason": 1}),
    "a list": http(200, []),
    "wrong types": http(200, {"id": 1, "score": "9", "rank": 1, "scores": [1], "tiles": "x"}),
    "deep": http(200, b"[" * 100_000),
    "cut short": http(200, {"id": "1", "score": 9, "rank": 1, "tiles": []})[:-1],
    "huge": http(200, b" " * (MAX_ANSWER_BYTES + 1)),
    "a redirect": http(307, b"", "Location: /elsewhere"),
}


def client_of(url, **patience):
    return Client(url, HttpTransport(), **patience)


def finish(steps):
    return AtOnce().run(steps).result()


@pytest.fixture
def proxy(monkeypatch):
    """It answers by itself, so the names that it is asked for are never looked up."""
    with impostor(lambda line: http(403 if "CONNECT" in line else 200, {"tiles": []})) as proxy:
        for scheme in ("http", "https"):
            monkeypatch.setenv(f"{scheme}_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "nearby.test")
        yield proxy


@pytest.mark.parametrize("answer", NONSENSE.values(), ids=NONSENSE)
def test_nonsense_is_one_kind_of_error(answer):
    with impostor(lambda _: answer) as server:
        for call in CALLS:
            with pytest.raises(ServerError):
                finish(call(client_of(server.url)))
        assert len(server.requests) == len(CALLS)


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_trickle_does_not_outlast_the_patience(start):
    def trickle(_):
        yield start
        while True:
            time.sleep(0.01)
            yield b"x"

    with impostor(trickle) as server, pytest.raises(ServerError, match="slow"):
        finish(client_of(server.url, patience_s=0.1).levels("lemmings"))


def test_https_to_a_plain_server_is_an_error_too():
    with impostor(lambda _: http(400)) as server, pytest.raises(ServerError):
        finish(client_of(server.url.replace("http", "https"), patience_s=0.3).levels("lemmings"))


def test_cancelling_hangs_up():
    hung_up = threading.Event()

    def trickle(_):
        try:
            yield b"HTTP/1.1 200 OK\r\nX: "
            while True:
                time.sleep(0.01)
                yield b"x"
        finally:
            hung_up.set()

    with impostor(trickle) as server:
        job = Job(client_of(server.url, patience_s=600).levels("lemmings"))
        while not server.requests:
            assert job.step()
        job.cancel()
        job.step()
        assert hung_up.wait(60)


def test_the_systems_proxy_is_used(proxy):
    assert finish(client_of("http://scores.test").levels("lemmings")) == []
    with pytest.raises(ServerError, match="proxy"):
        finish(client_of("https://scores.test").levels("lemmings"))
    assert [line.split()[:2] for line, _ in proxy.requests] == [
        ["GET", "http://scores.test/v1/tiles?game=lemmings"],
        ["CONNECT", "scores.test:443"],
    ]


def test_but_not_for_this_machine_or_the_systems_exceptions(proxy):
    with impostor(lambda _: http(200, {"tiles": [{}]})) as server:
        assert finish(client_of(server.url).levels("lemmings")) == [{}]
    assert proxy.requests == []
    assert (proxy_for("http://nearby.test/"), proxy_for("http://far.test/")) == ("", proxy.url)


def test_a_proxy_of_another_kind_is_named_as_the_cause(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.url.replace("http", "socks5"))
    with pytest.raises(ServerError, match="proxy is not an HTTP"):
        finish(client_of("http://scores.test").levels("lemmings"))


def test_a_newer_server_may_say_more():
    with impostor(lambda _: http(201, {"id": "a", "score": 9, "rank": 2, "new": 1})) as server:
        receipt = finish(client_of(f"{server.url}/games/").post("A&B é", b"data"))
        assert receipt == Receipt("a", 9, 2)
        assert server.requests == [
            ("POST /games/v1/scores?name=A%26B+%C3%A9 HTTP/1.1\r\n", b"data")
        ]


def test_a_refusal_is_passed_on_short_and_harmless():
    answer = http(429, {"code": "too_often", "reason": "\x1b[2J" + "x" * 999}, "Retry-After: 7")
    with impostor(lambda _: answer) as server, pytest.raises(RefusalError) as caught:
        finish(client_of(server.url).post("Ann", b""))
    assert (caught.value.code, caught.value.retry_after_s) == (Code.TOO_OFTEN, 7)
    assert caught.value.reason == "\\x1b[2J" + "x" * 193


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Scores.Example.org/ ", "https://scores.example.org"),
        ("example.org:443", "https://example.org:443"),
        ("example.org:8000", "http://example.org:8000"),
        ("localhost:8000", "http://localhost:8000"),
        ("192.0.2.1", "http://192.0.2.1"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("HTTP://example.org/my games/?game=set", "http://example.org/my%20games"),
        ("bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    assert tidy_address(typed) == tidy_address(url) == url


@pytest.mark.parametrize(
    "typed", ["", "my server", "http://", "a..b", "a:port", "[::1", "file:///x", "ftp://a", "a:b@c"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(DataError, match="address"):
        tidy_address(typed)


def test_a_name_is_tidied():
    assert tidy_name("  Zoe\u0308\u3000 B ") == "Zoë B"


@pytest.mark.parametrize("name", ["", "\u200b", "\u3164", "\u0301", "a\nb", "\u202eabc", "x" * 41])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(DataError, match="a name"):
        tidy_name(name)

import socket
import threading
import time
from contextlib import contextmanager

import pytest
from websockets.sync.server import serve

from ticktape.rooms import web_socket
from ticktape.rooms.desktop import open_web_socket
from ticktape.rooms.sockets import BROKE, UNREACHABLE


@contextmanager
def serving(handle, **options):
    with serve(handle, "127.0.0.1", 0, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}"


def until(holds):
    deadline = time.monotonic() + 30
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def test_what_is_sent_before_it_opens_is_answered_and_a_last_message_is_kept():
    with serving(lambda peer: peer.send(peer.recv().upper())) as url:
        line = open_web_socket(url)
        line.send("grüß dich")
        assert until(lambda: line.trouble) == BROKE
        assert line.receive() == ["GRÜSS DICH"]


def test_closing_lets_out_what_was_sent():
    heard = []
    with serving(heard.extend) as url:
        line = open_web_socket(url)
        line.send("goodbye")
        line.close()
        assert until(lambda: heard) == ["goodbye"]


def test_a_server_that_is_down_cannot_be_reached():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = open_web_socket(f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert until(lambda: line.trouble) == UNREACHABLE


def test_a_redirect_is_not_told_the_token():
    def redirect(peer, request):
        answer = peer.respond(307, "")
        answer.headers["Location"] = elsewhere.replace("http", "ws")
        return answer

    heard = []
    with serving(heard.extend) as elsewhere, serving(print, process_request=redirect) as url:
        line = open_web_socket(url)
        line.send("token")
        assert "refuses WebSockets" in until(lambda: line.trouble)
    assert heard == []


@pytest.mark.parametrize("host", ["rooms.test", "127.0.0.1"])
def test_the_systems_proxy_is_used_except_for_this_machine(host, monkeypatch):
    def connect(url, proxy, **_):
        asked.append((url, proxy))
        raise OSError

    asked = []
    monkeypatch.setattr(web_socket, "connect", connect)
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "")
    open_web_socket(f"http://{host}/room")
    proxy = "http://127.0.0.1:3128" if host == "rooms.test" else None
    assert until(lambda: asked) == [(f"ws://{host}/room", proxy)]

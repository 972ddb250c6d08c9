import logging
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

from websockets.sync.server import serve

from ticktape.rooms.desktop import open_web_socket
from ticktape.rooms.sockets import BROKE
from ticktape.scores.transport import UNREACHABLE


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


def test_closing_lets_out_what_was_sent_and_none_of_it_is_logged(caplog):
    heard = []
    caplog.set_level(logging.DEBUG)
    with serving(heard.extend) as url:
        line = open_web_socket(url)
        line.send("goodbye")
        line.close()
        assert until(lambda: heard) == ["goodbye"]
    assert {one.name for one in caplog.records if "goodbye" in one.message} == {"websockets.server"}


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


def test_the_systems_proxy_is_used_except_for_this_machine(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy, serving(lambda peer: None) as near:
        monkeypatch.setenv("http_proxy", f"http://ann:secret@127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        direct = open_web_socket(near)
        assert until(lambda: direct.trouble) == BROKE

        line = open_web_socket("http://rooms.test:8000/room")
        proxy.settimeout(30)
        with proxy.accept()[0] as asking:
            request = asking.recv(4096)
            asking.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
        assert request.startswith(b"CONNECT rooms.test:8000 ")
        assert b"Proxy-Authorization: Basic YW5uOnNlY3JldA==" in request
        assert "through the system's proxy" in until(lambda: line.trouble)


def test_an_app_that_is_in_no_room_imports_neither_websockets_nor_segno():
    program = "import sys, ticktape_ui.app, ticktape.rooms.desktop; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"websockets", "segno", "ticktape_ui.app"} & {*loaded} == {"ticktape_ui.app"}

"""The browser app's files, and the way to them."""

import re
from types import SimpleNamespace

import pytest
import segno

from tests.server.servers import in_a_thread
from ticktape_server import addresses

SITE = {"index.html": b"<h1>", "app-1/boot.js": b"start()" * 99, "app-1/packages.bin": b"\x1f\x8b"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with in_a_thread(f"sqlite:///{tmp_path_factory.mktemp('db') / 'db'}", site=SITE) as server:
        yield server


def test_only_the_index_is_asked_for_again(served):
    index = served.http.get("/app", follow_redirects=True)
    assert (index.url.path, index.content) == ("/app/", b"<h1>")
    assert index.headers["Cache-Control"] == "no-cache"

    script = served.get("/app/app-1/boot.js")
    assert script.content == SITE["app-1/boot.js"]
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]
    assert "Content-Encoding" not in served.get("/app/app-1/packages.bin").headers
    assert served.get("/app/app-2/boot.js").status_code == 404


def test_an_app_on_another_host_may_post_and_read_scores(served):
    origin = {"Origin": "https://games.example.org"}
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    assert served.http.options("/v1/scores", headers=origin | asks).status_code == 200
    for answer in (
        served.post(b"nonsense", headers=origin),
        served.http.get("/v1/tiles", headers=origin),
    ):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize(
    ("bound", "own", "url"),
    [
        ("0.0.0.0", "192.168.1.7", "http://192.168.1.7:80"),
        ("::", "fd00::7", "http://[fd00::7]:80"),
        ("10.0.0.2", None, "http://10.0.0.2:80"),
        ("0.0.0.0", None, None),
        ("127.0.0.1", "192.168.1.7", None),
    ],
)
def test_the_address_for_a_tablet(monkeypatch, bound, own, url):
    monkeypatch.setattr(addresses, "_own_address", lambda family: own)
    listener = SimpleNamespace(getsockname=lambda: (bound, 80), family=None)
    assert addresses.url_for_others(listener) == url


def test_the_qr_code_has_every_module_in_any_terminal():
    url = "http://192.168.1.7:8000/app/"
    wanted = [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=2)]
    lines = re.sub(r"\x1b\[[\d;]+m", "", addresses.qr_code(url)).split("\n")
    halves = [[sign in dark for sign in line] for line in lines for dark in ("▀█", "▄█")]
    assert halves[:-1] == wanted
    plain = addresses.qr_code(url, "ascii").split("\n")
    assert [[code == "40" for code in re.findall(r"(\d+)m  ", row)] for row in plain] == wanted

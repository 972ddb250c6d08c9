"""The commands, as an operator runs them."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.server.games import game, tile
from tests.server.servers import TICKTAPE, as_a_command
from ticktape.engine import DataError
from ticktape_cli import serving
from ticktape_server.database import open_database
from ticktape_server.store import Store


def test_it_starts_on_loopback_with_no_set_up(ticktape_home):
    with as_a_command() as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert server.get("/healthz").status_code == 200
    assert (ticktape_home / "server" / "scores.sqlite3").exists()


def test_two_servers_share_a_database_and_a_score_survives_a_kill(database_url):
    data = game()
    with ExitStack() as stack, ThreadPoolExecutor(8) as crowd:
        starting = [as_a_command("--db", database_url) for _ in range(2)]
        doomed, survivor = crowd.map(stack.enter_context, starting)
        answers = crowd.map(lambda server: server.post(data).status_code, [doomed, survivor] * 4)
        assert sorted(answers) == [200] * 7 + [201]

        receipt = doomed.post(game(bot="fast"), "Last").json()
        doomed.process.kill()
        assert survivor.names() == ["Ann", "Last"]
        survivor.process.kill()
        for server in (doomed, survivor):
            # Workers share the pipe, so it ends only when none of them is left behind.
            assert server.process.communicate(timeout=30)[1] == ""
    engine = open_database(database_url)
    assert Store(engine).replay(receipt["id"])
    engine.dispose()


def test_a_port_that_is_taken_is_an_error_with_its_cause():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(DataError, match="listen"):
        serving.serve(port=taken.getsockname()[1])


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "ticktape_server.app", raising=False)
    monkeypatch.setitem(sys.modules, "fastapi", None)
    with pytest.raises(DataError, match=r'pip install -e "\.\[server\]"'):
        serving.serve(port=0)


def test_the_operator_adds_a_tile_that_is_fit(tmp_path):
    file = tmp_path / "tile.json"
    file.write_text(json.dumps(tile("extra"), indent=2), encoding="utf-16")
    added = subprocess.run([*TICKTAPE, "add-tile", file], capture_output=True, text=True)
    assert (added.returncode, added.stdout) == (0, "Added 'extra' to Lemmings. Shared tiles: 1.\n")

    file.write_text(json.dumps(tile("steep") | {"difficulty": 99}))
    with pytest.raises(DataError, match=r"tile\.json: difficulty: 99 is out of range"):
        serving.add_tile(str(file))
    file.write_text("// by Ann\n" + json.dumps(tile("mine")))
    with pytest.raises(DataError, match="no comment"):
        serving.add_tile(str(file))
    assert Store(open_database(None)).levels() == {"lemmings": [tile("extra")]}

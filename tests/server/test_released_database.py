"""A database that the first release wrote: a tile, two scores of SET, and a run on that tile."""

import shutil
from pathlib import Path

from tests.server.games import tile
from tests.server.servers import in_a_thread
from tests.support.logs import verdict_of
from ticktape.engine.registry import GAMES

RELEASED = Path(__file__).parents[1] / "data/released/scores.sqlite3"


def test_it_opens_whole_and_takes_more(tmp_path):
    with in_a_thread(f"sqlite:///{shutil.copy(RELEASED, tmp_path)}") as server:
        lines = server.board("set", rules=1)["scores"] + server.board("lemmings", rules=1)["scores"]
        assert [(one["name"], one["score"], one["rank"], one["seconds"]) for one in lines] == [
            ("Zoë", 792, 1, 8),
            ("Ann", 756, 2, 46),
            ("Bo", 0, 1, 10),
        ]
        assert server.names("set", rules=1, name="zoË") == ["Zoë"]
        for line in lines:
            replay = server.get(f"/v1/replays/{line['id']}").content
            verdict = verdict_of(replay)
            assert (verdict.failure, verdict.state.score) == (None, line["score"])
            again = server.post(replay, "Someone else")
            assert (again.status_code, again.json()["id"]) == (200, line["id"])
        server.store.add_level(GAMES.get("lemmings"), tile("later"))
        assert server.get("/v1/tiles").json()["tiles"] == [tile("extra"), tile("later")]

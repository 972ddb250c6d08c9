"""A database that the first release wrote: a tile, two scores of SET, and a run on that tile."""

import gzip
import shutil
from datetime import date
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from tests.server.games import shifted, tile
from tests.server.servers import in_a_thread
from tests.support.logs import verdict_of
from ticktape.engine.registry import GAMES
from ticktape.scores.protocol import BoardQuery
from ticktape_server import database
from ticktape_server.boards import Leaderboard
from ticktape_server.store import Store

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


def test_a_plug_ins_scores_under_later_rules_are_ranked_by_time_too(database_url):
    later = "UPDATE scores SET board = 'set/puzzle/2/', score = 5 WHERE board LIKE 'set%'"
    copy_released_rows(database_url, later)
    engine, board = database.open_database(database_url), Leaderboard("set", "puzzle", 2)
    page = Store(engine).page(board, BoardQuery("set"), date.today())
    engine.dispose()
    assert [(one.seconds, one.rank) for one in page.scores] == [(8, 1), (46, 2)]


def copy_released_rows(url, *changes):
    """Into either kind of database, with the tables of the first release."""
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    released = sa.create_engine(f"sqlite:///file:{RELEASED}?immutable=1&uri=true")
    config, tables = Config(), sa.MetaData()
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    with engine.begin() as target, released.connect() as source:
        config.attributes["connection"] = target
        command.upgrade(config, "1")
        tables.reflect(source, only=["scores", "replays", "tallies", "levels"])
        for table in tables.sorted_tables:
            target.execute(table.insert(), source.execute(table.select()).mappings().all())
        damage = tables.tables["replays"].update().values(data=b"damaged")
        run = source.scalar(sa.text("SELECT id FROM scores WHERE name = 'Bo'"))
        target.execute(damage.where(tables.tables["replays"].c.id == run))
        for change in changes:
            target.execute(sa.text(change))
    engine.dispose()
    released.dispose()


def test_copies_of_its_scores_are_known_even_of_one_that_was_taken_down(database_url):
    copy_released_rows(database_url)
    with in_a_thread(database_url) as server:
        kept, removed = (line["id"] for line in server.board("set", rules=1)["scores"])
        replays = {one: gzip.decompress(server.store.replay(one)[0]) for one in (kept, removed)}
        assert server.store.remove(removed) == ("Ann", 756)
        assert server.store.remove(removed) is None
        again = server.post(shifted(replays[kept]), "Copier")
        assert (again.status_code, again.json()) == (200, {"id": kept, "score": 792, "rank": 1})
        for data in (shifted(replays[removed]), replays[removed]):
            assert "taken this game down" in server.post(data).json()["reason"]
        assert (server.names("set", rules=1), server.names("lemmings", rules=1)) == (
            ["Zoë"],
            ["Bo"],
        )

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.server.boards import PUZZLE, fill, made_up
from tests.server.databases import free_port
from tests.server.games import tile
from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.scores.protocol import BoardQuery, RefusalError
from ticktape_server.boards import Leaderboard
from ticktape_server.database import open_database, writing
from ticktape_server.store import Store
from ticktape_server.tables import METADATA


@pytest.fixture
def engine(database_url):
    opened = open_database(database_url)
    yield opened
    opened.dispose()


def page_of(store, **query):
    return store.page(PUZZLE, BoardQuery("set", **query), date.today())


def test_pages_and_ranks_agree_with_sorting_and_counting(engine):
    dice = random.Random(1)
    edges = [sign * (16**power + off) for power in range(9) for off in (-1, 0) for sign in (1, -1)]
    scores = [*edges, *[7] * 20, *(dice.randint(-300, 300) for _ in range(100))]
    dice.shuffle(scores)
    entries = [(f"P{index}", score) for index, score in enumerate(scores)]
    fill(engine, entries)
    fill(engine, [("Elsewhere", 100)], Leaderboard("set", "full", 1))
    expected = [
        (name, score, 1 + sum(other > score for other in scores))
        for name, score in sorted(entries, key=lambda entry: -entry[1])
    ]
    for offset in range(len(scores) + 2):
        page = page_of(Store(engine), offset=offset, limit=3)
        assert [(one.name, one.score, one.rank) for one in page.scores] == expected[offset:][:3]
        assert page.total == len(scores)


@pytest.mark.parametrize("rules", [1, 2])
def test_equal_scores_go_by_time_except_under_rules_1(engine, rules):
    store, board, dice = Store(engine), Leaderboard("set", "puzzle", rules), random.Random(2)
    times = [1, 15, 16, 255, 256, 65_535, 65_536, 41_000, 41_000, 9_000_000]
    entries = [(f"P{score} {at}", score, ms) for score in (-3, 2760) for at, ms in enumerate(times)]
    dice.shuffle(entries)
    fill(engine, entries, board)
    receipt, _ = store.add(made_up("late", 2760, board, b"", 20), "Late", datetime.now(UTC))
    assert receipt.rank == (4 if rules == 2 else 1)
    store.remove("late")
    merits = {name: (-score, ms * (rules > 1)) for name, score, ms in entries}
    expected = [
        (name, 1 + sum(other < merits[name] for other in merits.values()))
        for name in sorted(merits, key=merits.get)
    ]
    for offset in range(0, len(entries), 3):
        page = store.page(board, BoardQuery("set", offset=offset, limit=3), date.today())
        assert [(one.name, one.rank) for one in page.scores] == expected[offset:][:3]


def test_a_name_has_one_try_of_a_day_except_under_rules_1(engine):
    store, now = Store(engine), datetime.now(UTC)
    old, new = (Leaderboard("set", "daily", rules, now.date()) for rules in (1, 2))
    for number, (board, name) in enumerate([(old, "Ann"), (old, "Ann"), (new, "Ann"), (new, "Bo")]):
        assert store.add(made_up(f"{number}", 5, board), name, now)[1]
    assert not store.add(made_up("2", 5, new), "Ann", now)[1], "a repeated post is no second try"
    with pytest.raises(RefusalError, match="only the first try"):
        store.add(made_up("better", 9, new), "ann", now)


def test_writers_that_race_each_count_once(engine):
    store = Store(engine)

    def add(number):
        game = number // 4
        proof = made_up(f"{game}", game)
        return store.add(proof, f"P{number}", datetime.now(UTC))[1]

    with ThreadPoolExecutor(8) as writers:
        assert sum(writers.map(add, range(80))) == 20
    page = page_of(store)
    assert (page.total, [one.rank for one in page.scores]) == (20, list(range(1, 21)))


def test_a_write_that_fails_half_way_leaves_nothing(engine):
    proof = made_up("1", 1, replay=None)
    with pytest.raises(sa.exc.IntegrityError):
        Store(engine).add(proof, "Ann", datetime.now(UTC))
    assert page_of(Store(engine)).scores == ()


@pytest.mark.filterwarnings("ignore:.*expression-based index", "ignore:.*approximate signature")
def test_the_migrations_give_the_tables_that_the_code_uses(engine):
    with engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), METADATA)
    assert differences == []


def test_a_database_from_a_newer_version_is_left_alone(engine, database_url):
    with writing(engine) as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(DataError, match="newer Ticktape"):
        open_database(database_url)


def test_a_database_that_cannot_be_used_is_named_without_its_password(tmp_path):
    (tmp_path / "notes.txt").write_text("This is no database. " * 20)
    causes = {
        f"postgres://ann:sesame@127.0.0.1:{free_port()}/scores?password=sesame": "cannot be used",
        f"sqlite:///{tmp_path}/notes.txt": "not a database",
        f"sqlite:///{tmp_path}/notes.txt/scores": "cannot be used",
        "mysql://ann:sesame@127.0.0.1/scores": "--db takes",
        "sqlite://": "--db takes",
        "sesame": "--db takes",
    }
    for url, cause in causes.items():
        with pytest.raises(DataError, match=cause) as caught:
            open_database(url)
        assert "sesame" not in str(caught.value)


def test_levels_are_checked_and_keep_their_order(engine):
    store, lemmings = Store(engine), GAMES.get("lemmings")
    assert [store.add_level(lemmings, tile(name)) for name in "ba"] == [1, 2]
    moat = ["5" * len(tile("c")["heights"][0])] * 13
    moat[4:9] = ["0" * len(moat[0])] * 5
    for level, cause in [
        (tile("a"), "has it already"),
        (tile("meadow"), "two tiles are named"),
        (tile("c") | {"next": ["nowhere"]}, "nowhere"),
        (tile("c") | {"heights": moat, "water": 4, "objects": []}, "bar every way"),
        ([tile("c")], "JSON object"),
    ]:
        with pytest.raises(DataError, match=cause):
            store.add_level(lemmings, level)
    assert store.levels() == {"lemmings": [tile("b"), tile("a")]}

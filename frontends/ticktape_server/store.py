"""All that the server keeps. Any number of threads and servers may use it at once."""

import json
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from ticktape.engine import AnyGame, DataError, JsonObject
from ticktape.engine.schema import quoted
from ticktape.scores.levels import check_levels
from ticktape.scores.names import name_key
from ticktape.scores.protocol import BoardQuery, Code, Page, Placing, Receipt, RefusalError
from ticktape.scores.ranking import FIRST_TRY_ONLY
from ticktape_server import copies, tallies
from ticktape_server.boards import Leaderboard, is_withheld
from ticktape_server.claims import Claims, check_poster
from ticktape_server.database import insert_into, reading_in_order, wait_for_others, writing
from ticktape_server.judge import Proof
from ticktape_server.tables import BEST_FIRST, LEVELS, REPLAYS, SCORES
from ticktape_server.traces import Trace

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)
_HIGHEST = 2**62

_OF_BOARD = SCORES.c.board == sa.bindparam("board")
_OF_ENTRANT = SCORES.c.entrant == sa.bindparam("entrant")


def _page_where(*conditions: sa.ColumnElement[bool]) -> Any:
    """Rows are skipped in the index alone, and only those that are shown get read and ranked."""
    ids = (
        sa.select(SCORES.c.score, SCORES.c.tie_ms, SCORES.c.posted_us, SCORES.c.id)
        .where(*conditions)
        .order_by(*BEST_FIRST)
    )
    chosen = ids.limit(sa.bindparam("limit")).offset(sa.bindparam("offset")).subquery()
    rows = sa.select(SCORES, tallies.rank_column()).join(chosen, chosen.c.id == SCORES.c.id)
    return rows.order_by(chosen.c.score.desc(), chosen.c.tie_ms, chosen.c.posted_us, chosen.c.id)


_PAGE = _page_where(_OF_BOARD, SCORES.c.score <= sa.bindparam("highest"))
_PAGE_OF_NAME = _page_where(_OF_ENTRANT)
_COUNT_OF_NAME = sa.select(sa.func.count()).where(_OF_ENTRANT)
_RECEIPT = sa.select(SCORES.c.id, SCORES.c.score, tallies.rank_column()).where(
    SCORES.c.id == sa.bindparam("id")
)
_REPLAY = (
    sa.select(REPLAYS.c.data, SCORES.c.day).join(SCORES).where(SCORES.c.id == sa.bindparam("id"))
)
_LEVELS = sa.select(LEVELS.c.game, LEVELS.c.json).order_by(LEVELS.c.game, LEVELS.c.position)


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.claims = Claims(engine)

    def ping(self) -> None:
        with self.engine.connect() as connection:
            connection.execute(sa.select(SCORES.c.id).limit(1)).all()

    def add(
        self, proof: Proof, name: str, now: datetime, key: str | None = None
    ) -> tuple[Receipt, bool]:
        """Also says whether the game is new. One that is not keeps the name that it had.

        Raises RefusalError if the name is claimed without this key, if the game was taken down,
        or if it is the name's second try of a day.
        """
        with writing(self.engine) as connection:
            claimed = check_poster(connection, name, key)
            original = copies.original_of(connection, proof.trace)
            if original is None:
                row = row_of(proof, name, now) | {"claimed": claimed}
                if proof.board.day and proof.board.is_strict:
                    _refuse_a_second_try(connection, _entrant(proof.board, name))
                connection.execute(SCORES.insert(), row)
                connection.execute(REPLAYS.insert(), {"id": proof.id, "data": proof.replay})
                copies.add(connection, proof.id, proof.trace)
                tallies.count(connection, proof.board.key, [(proof.score, row["tie_ms"])])
            placed = connection.execute(_RECEIPT, {"id": original or proof.id}).one()
        return Receipt(*placed), original is None

    def remove(self, score_id: str) -> tuple[str, int] | None:
        """Returns its name and score, or None if it was removed before. Raises DataError."""
        with writing(self.engine) as connection:
            if not copies.mark_removed(connection, score_id):
                raise DataError(f"there is no score {quoted(score_id)}")
            connection.execute(REPLAYS.delete().where(REPLAYS.c.id == score_id))
            delete = SCORES.delete().where(SCORES.c.id == score_id).returning(SCORES)
            if (row := connection.execute(delete).first()) is None:
                return None
            tallies.count(connection, row.board, [(row.score, row.tie_ms)], -1)
        return row.name, row.score

    def untraced(self, deal: str) -> list[str]:
        with self.engine.connect() as connection:
            return copies.untraced(connection, deal)

    def replay_to_trace(self, score_id: str) -> bytes | None:
        with self.engine.connect() as connection:
            return copies.replay_to_trace(connection, score_id)

    def keep_trace(self, score_id: str, trace: Trace) -> None:
        with writing(self.engine) as connection:
            copies.complete(connection, score_id, trace)

    def page(self, board: Leaderboard, query: BoardQuery, today: date) -> Page:
        with reading_in_order(self.engine) as connection:
            read = _rows_of_name if query.name else _rows
            rows, total = read(connection, board, query)
        return Page(
            game=board.game,
            mode=board.mode,
            rules=board.rules,
            day=board.day.isoformat() if board.day else None,
            total=total,
            offset=query.offset,
            scores=tuple(_placing(row, today) for row in rows),
        )

    def replay(self, score_id: str) -> tuple[bytes, date | None] | None:
        """The gzipped file, and its day if it is a daily game."""
        with self.engine.connect() as connection:
            row = connection.execute(_REPLAY, {"id": score_id}).first()
        return (row.data, row.day) if row else None

    def levels(self) -> dict[str, list[JsonObject]]:
        """By game, in the order they were added."""
        by_game = defaultdict(list)
        with self.engine.connect() as connection:
            for game, text in connection.execute(_LEVELS):
                by_game[game].append(json.loads(text))
        return dict(by_game)

    def add_level(self, game: AnyGame, level: JsonObject) -> int:
        """Returns how many the game has then. Raises DataError if it refuses this one."""
        while True:
            levels = self.levels().get(game.name, [])
            if level in levels:
                raise DataError("the server has it already")
            check_levels(game, [*levels, level])
            row = {"game": game.name, "position": len(levels), "json": json.dumps(level)}
            with writing(self.engine) as connection:
                insert = insert_into(connection, LEVELS).on_conflict_do_nothing()
                if connection.execute(insert.returning(LEVELS.c.position), row).all():
                    return len(levels) + 1
            # Someone else took that position meanwhile, so check again with their level.


def row_of(proof: Proof, name: str, now: datetime) -> dict[str, Any]:
    return {
        "id": proof.id,
        "board": proof.board.key,
        "day": proof.board.day,
        "name": name,
        "entrant": _entrant(proof.board, name),
        "score": proof.score,
        "seconds": proof.seconds,
        "tie_ms": max(proof.length_ms, 1) if proof.board.is_strict else 0,
        "status": proof.status,
        "posted_us": (now - _EPOCH) // _MICROSECOND,
    }


def _refuse_a_second_try(connection: sa.Connection, entrant: str) -> None:
    wait_for_others(connection, entrant)
    if connection.execute(_COUNT_OF_NAME, {"entrant": entrant}).scalar_one():
        raise RefusalError(Code.UNRANKED, FIRST_TRY_ONLY)


def _entrant(board: Leaderboard, name: str) -> str:
    return f"{board.key} {name_key(name)}"


def _rows(
    connection: sa.Connection, board: Leaderboard, query: BoardQuery
) -> tuple[list[Any], int]:
    total = tallies.total(connection, board.key)
    start = tallies.score_at(connection, board.key, query.offset) if query.offset else (_HIGHEST, 0)
    if start is None:
        return [], total
    highest, ties = start
    wanted = {"board": board.key, "highest": highest, "offset": ties, "limit": query.limit}
    return list(connection.execute(_PAGE, wanted)), total


def _rows_of_name(
    connection: sa.Connection, board: Leaderboard, query: BoardQuery
) -> tuple[list[Any], int]:
    whose = {"entrant": _entrant(board, query.name or "")}
    rows = connection.execute(_PAGE_OF_NAME, whose | {"offset": query.offset, "limit": query.limit})
    return list(rows), connection.execute(_COUNT_OF_NAME, whose).scalar_one()


def _placing(row: Any, today: date) -> Placing:
    posted = _EPOCH + row.posted_us * _MICROSECOND
    return Placing(
        id=row.id,
        name=row.name,
        score=row.score,
        rank=row.rank,
        seconds=row.seconds,
        status=row.status,
        posted=posted.isoformat(timespec="seconds"),
        late=row.day is not None and posted.date() > row.day,
        withheld=is_withheld(row.day, today),
        claimed=row.claimed,
    )

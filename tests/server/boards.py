"""Fills a board without playing its games."""

import hashlib
from datetime import UTC, datetime, timedelta

from ticktape.engine.registry import GAMES
from ticktape_server import tallies
from ticktape_server.boards import Leaderboard
from ticktape_server.database import writing
from ticktape_server.judge import Proof
from ticktape_server.store import row_of
from ticktape_server.tables import SCORES
from ticktape_server.traces import ID_LENGTH, Timing, Trace

PUZZLE = Leaderboard("set", "puzzle", GAMES.get("set").rules)
NEXT_PUZZLE = Leaderboard("set", "puzzle", PUZZLE.rules + 1)
_LONG_AGO = datetime(2025, 3, 1, tzinfo=UTC)


def made_up(score_id, score, board=PUZZLE, replay=b"", length_ms=61_000):
    """The proof of a game that is like no other."""
    timing = Timing([610], [score], [])
    trace = Trace(deal=board.key, course=score_id, timing=timing, ticks_per_s=10, is_long=False)
    return Proof(
        id=score_id,
        board=board,
        score=score,
        length_ms=length_ms,
        status="won",
        replay=replay,
        trace=trace,
    )


def fill(engine, names_and_scores, board=PUZZLE):
    """They count as posted in the order given. A third item is a game's length in ms."""
    rows = []
    for index, (name, score, *length_ms) in enumerate(names_and_scores):
        key = hashlib.sha256(f"{board.key} {index}".encode()).hexdigest()[:ID_LENGTH]
        proof = made_up(key, score, board, b"", *length_ms)
        rows.append(row_of(proof, name, _LONG_AGO + timedelta(seconds=index)))
    with writing(engine) as connection:
        connection.execute(SCORES.insert(), rows)
        tallies.count(connection, board.key, [(row["score"], row["tie_ms"]) for row in rows])

"""A state as JSON: in full for people, and digested part by part for a file's checks."""

import json
import zlib
from functools import lru_cache

import attrs

from ticktape.engine import AnyGame, GameState, JsonObject
from ticktape.engine.quick_json import JsonText, QuickSummary
from ticktape.replay.format import Check, End

_canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode


def describe(game: AnyGame, state: GameState, at: int) -> JsonObject:
    """What `show --json` prints."""
    notice = state.notice and {
        "code": state.notice.code,
        "args": list(state.notice.args),
        "text": game.explain(state.notice),
    }
    return {
        "game": game.name,
        "at": at,
        "tick": state.tick,
        "status": state.status.value,
        "score": state.score,
        "state": json.loads(json.dumps({**game.summary(state), "notice": notice})),
    }


def check_of(game: AnyGame, state: GameState, at: int) -> Check:
    notice = state.notice and [state.notice.code, *state.notice.args]
    summary = game.summary.for_checks if isinstance(game.summary, QuickSummary) else game.summary
    facts = {**summary(state), "notice": notice}
    plain: dict[str, str | int] = {
        "tick": state.tick,
        "status": state.status.value,
        "score": state.score,
    }
    return Check(at, plain | {name: _digest(facts[name]) for name in facts if name not in plain})


def differing_parts(stored: Check | End, found: Check | End) -> tuple[str, ...]:
    """Only what was stored counts: a summary may have gained keys since."""
    expected, actual = _parts_of(stored), _parts_of(found)
    if expected == actual:
        return ()
    return tuple(part for part in expected if actual.get(part) != expected[part])


def _parts_of(record: Check | End) -> JsonObject:
    return {**record.parts, "at": record.at} if isinstance(record, Check) else attrs.asdict(record)


def end_of(state: GameState, at: int) -> End:
    return End(at, state.tick, state.status, state.score)


def _digest(fact: object) -> str:
    """24 bits: a check finds where a replay went astray. Only re-running it proves anything."""
    if fact is None or type(fact) is int:
        checksum = zlib.crc32(b"null" if fact is None else b"%d" % fact)
    elif type(fact) is list and not fact:
        checksum = zlib.crc32(b"[]")
    elif type(fact) is tuple and {*map(type, fact)} == {str}:
        checksum = _checksum_of_rows(fact)
    elif type(fact) is JsonText:
        checksum = 0
        for piece in fact.pieces:
            checksum = zlib.crc32(piece, checksum)
    else:
        checksum = _checksum(fact)
    return f"{checksum & 0xFFFFFF:06x}"


def _checksum(fact: object) -> int:
    return zlib.crc32(_canonical(fact).encode())


_checksum_of_rows = lru_cache(maxsize=4)(_checksum)  # A board's rows seldom change.

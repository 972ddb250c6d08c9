"""A state as JSON: in full for people, and digested part by part for a file's checks."""

import json
import zlib
from functools import lru_cache

from ticktape.engine import AnyGame, GameState, JsonObject
from ticktape.engine.quick_json import QuickJsonList
from ticktape.replay.format import Check, End

_canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode
_rows_text = lru_cache(maxsize=4)(_canonical)  # A board's rows seldom change.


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
    facts = {**game.summary(state), "notice": notice}
    plain: dict[str, str | int] = {
        "tick": state.tick,
        "status": state.status.value,
        "score": state.score,
    }
    return Check(at, plain | {name: _digest(facts[name]) for name in facts if name not in plain})


def end_of(state: GameState, at: int) -> End:
    return End(at, state.tick, state.status, state.score)


def _digest(fact: object) -> str:
    """24 bits: a check finds where a replay went astray. Only re-running it proves anything."""
    if fact is None or type(fact) is int:
        text = "null" if fact is None else str(fact)
    elif type(fact) is list and not fact:
        text = "[]"
    elif type(fact) is tuple and {*map(type, fact)} == {str}:
        text = _rows_text(fact)
    else:
        text = fact.encode() if isinstance(fact, QuickJsonList) else _canonical(fact)
    return f"{zlib.crc32(text.encode()) & 0xFFFFFF:06x}"

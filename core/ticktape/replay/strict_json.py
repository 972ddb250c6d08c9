"""JSON from strangers: no repeated keys, no NaN, no deep nesting."""

import json
import math
import re
from collections import Counter
from typing import Any

from ticktape.engine import DataError
from ticktape.engine.schema import quoted
from ticktape.replay.format import MAX_NESTING

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_HALF_A_TOKEN = re.compile(r"t|tru?|f|fal?|fals|n|nul?|-|\.|[eE][-+]?|\\?u[0-9a-fA-F]{0,4}|")


class NotJsonError(DataError):
    """Text that breaks the syntax of JSON."""


class UnfinishedJsonError(NotJsonError):
    """Text that is the start of a JSON object, as a crash leaves it."""


def parse_json(text: str, first_line: int = 1) -> Any:
    """Parse `text`, which begins on `first_line` of its file, or raise DataError with the cause."""
    if not text.isascii() and _SURROGATE.search(text):
        raise DataError("the text is neither UTF-8 nor UTF-16")
    if text.count("{") + text.count("[") > MAX_NESTING:
        _refuse_deep_nesting(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, " if "\n" in text else ""
        cause = f"not JSON: {error.msg.removesuffix(' at').lower()} at {where}column {error.colno}"
        stops_early = error.msg.startswith("Unterminated") or _HALF_A_TOKEN.fullmatch(
            text, error.pos
        )
        if "“" in text or "”" in text:
            cause += ' (use straight quotes, ", in place of curly ones)'
        if text.startswith("{") and stops_early:
            raise UnfinishedJsonError(cause) from None
        raise NotJsonError(cause) from None
    except DataError:
        raise
    except ValueError:
        raise DataError("a number has too many digits") from None


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for bracket in _BRACKET.finditer(_STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_NESTING:
            raise DataError(f"the nesting is deeper than the limit of {MAX_NESTING} levels")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise DataError(f"the key {quoted(twice)} is given twice")
    return members


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise DataError(f"{quoted(text)} is not a finite number")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite)

"""What a server and its clients say to each other."""

from enum import StrEnum
from typing import Annotated, TypeAlias

import attrs

from ticktape.engine import Between

LONGEST_PAGE = 100

_Count: TypeAlias = Annotated[int, Between(0, 2**53)]
_Score: TypeAlias = Annotated[int, Between(-(2**53), 2**53)]
_Text: TypeAlias = Annotated[str, Between(0, 100)]


class Code(StrEnum):
    """The kind of a refusal. Its `reason` is for people."""

    BAD_REQUEST = "bad_request"
    BAD_NAME = "bad_name"
    UNREADABLE = "unreadable"
    MISMATCH = "mismatch"
    UNRANKED = "unranked"
    TOO_EARLY = "too_early"
    TOO_LARGE = "too_large"
    TOO_COSTLY = "too_costly"
    TOO_SLOW = "too_slow"
    TOO_OFTEN = "too_often"
    WITHHELD = "withheld"
    NOT_FOUND = "not_found"
    UNAVAILABLE = "unavailable"
    BAD_TOKEN = "bad_token"
    FORBIDDEN = "forbidden"
    FULL = "full"
    NOT_NOW = "not_now"
    UPGRADE = "upgrade"


class RefusalError(Exception):
    """A server's no."""

    def __init__(self, code: Code, reason: str, retry_after_s: int | None = None) -> None:
        super().__init__(code, reason, retry_after_s)
        self.code, self.reason, self.retry_after_s = code, reason, retry_after_s

    def __str__(self) -> str:
        return self.reason


@attrs.frozen
class BoardQuery:
    """What is left out is the game's first mode, its newest rules, today, and everyone."""

    game: str
    mode: str | None = None
    rules: int | None = None
    day: str | None = None
    name: str | None = None
    offset: int = 0
    limit: int = 25


@attrs.frozen
class Receipt:
    id: _Text
    score: _Score
    rank: _Count


@attrs.frozen(kw_only=True)
class Claim:
    """Whose a name is. It is `yours` if the device that asks may post under it, and not all may."""

    claimed: bool
    yours: bool


@attrs.frozen
class LinkCode:
    code: _Text
    expires_in_s: _Count


@attrs.frozen(kw_only=True)
class Placing:
    """A line of a board. Equal scores share a rank. A `late` one came after its day had ended."""

    id: _Text
    name: _Text
    score: _Score
    rank: _Count
    seconds: _Count
    status: _Text
    posted: _Text
    late: bool = False
    withheld: bool = False
    claimed: bool = False
    """Whether it came from a device that had the name."""


@attrs.frozen(kw_only=True)
class Page:
    """Part of a board. `total` counts all the scores that match, on every page."""

    game: _Text
    mode: _Text
    rules: _Count
    day: _Text | None
    total: _Count
    offset: _Count
    scores: Annotated[tuple[Placing, ...], Between(0, LONGEST_PAGE)]

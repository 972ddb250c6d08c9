"""The rows of a room's log, which is its only truth. No client ever gets one."""

import json
from typing import Any, TypeAlias

import attrs

from ticktape.engine import AnyGame
from ticktape.engine.copying import evolve
from ticktape.engine.game import event_to_json
from ticktape.rooms.protocol import Kinds, Stop, Verdict


@attrs.frozen
class Opened:
    """The first row."""

    game: str
    rules: int
    settings: Any
    turn_s: int | None = None
    racers: int | None = None


@attrs.frozen
class Seated:
    """A person, known by the hash of a token, or else a computer."""

    seat: int
    name: str
    token_hash: str | None = None
    bot: str | None = None


@attrs.frozen
class Vacated:
    seat: int


@attrs.frozen
class StoodIn:
    seat: int


@attrs.frozen
class HandedBack:
    seat: int


@attrs.frozen
class AskedForRematch:
    seat: int


@attrs.frozen
class Started:
    seed: int = attrs.field(repr=False)
    date: str


@attrs.frozen
class Ticked:
    """The game's clock ran on to `tick`."""

    tick: int


@attrs.frozen
class Moved:
    """The clock ran on to `tick`, and then came these events of the seat."""

    seat: int
    tick: int
    events: tuple[Any, ...]
    by_person: bool = False
    key: str | None = None


@attrs.frozen
class RanOutOfTime:
    """A computer finishes the seat's turn."""

    seat: int


@attrs.frozen
class Ran:
    """A batch of a racer's log. With `ends`, it is the last."""

    seat: int
    steps: tuple[Any, ...]
    ends: bool = False


@attrs.frozen
class Stopped:
    seat: int
    why: Stop


@attrs.frozen
class Judged:
    seat: int
    verdict: Verdict


@attrs.frozen
class BrokeOff:
    reason: str


Row: TypeAlias = (
    Seated
    | Vacated
    | StoodIn
    | HandedBack
    | AskedForRematch
    | Started
    | Ticked
    | Moved
    | RanOutOfTime
    | Ran
    | Stopped
    | Judged
    | BrokeOff
)

_KINDS = Kinds(Opened | Row)


def write_row(row: Opened | Row) -> str:
    if isinstance(row, Moved):
        row = evolve(row, events=tuple(map(event_to_json, row.events)))
    return _KINDS.write(row)


def read_first_row(text: str) -> Opened:
    """Raises DataError."""
    row: Opened = _KINDS.build(json.loads(text))
    return row


def read_row(text: str, game: AnyGame) -> Row:
    """Raises DataError."""
    row: Row = _KINDS.build(json.loads(text))
    if isinstance(row, Moved):
        return evolve(row, events=tuple(map(game.read_event, row.events)))
    return row

"""The lines of a replay file as values, and the format's limits."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias

import attrs

from ticktape.engine import (
    AnyGame,
    Between,
    Event,
    GameState,
    JsonObject,
    Status,
    Tick,
    sender_of,
    to_json,
)
from ticktape.engine.game import event_to_json

FIRST_FORMAT = 1
FORMAT_WITH_SENDERS = 2
FORMAT_VERSION = 2
"""The newest that can be read. A file is written in the oldest format that can hold it."""
MAX_SEED = 2**53 - 1
MAX_EVENTS = 10_000_000
MAX_FILE_BYTES = 256 << 20
MAX_LINE_BYTES = 1 << 20
MAX_NESTING = 32

Position: TypeAlias = Annotated[int, Between(0, MAX_EVENTS)]


class ReplayError(Exception):
    """A file that is refused, with the line (where there is one) and the cause."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{self.source}: {self.line_and_cause}"

    @property
    def line_and_cause(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


@attrs.frozen
class Header:
    """All that a game starts from. `game` is the game under this file's rules number."""

    game: AnyGame
    seed: int
    settings: Any
    meta: Mapping[str, Any] = attrs.field(factory=dict)

    def start(self) -> GameState:
        state: GameState = self.game.start(self.settings, self.seed)
        return state

    def to_json(self, version: int = FIRST_FORMAT) -> JsonObject:
        return {
            "ticktape": version,
            "game": self.game.name,
            "rules": self.game.rules,
            "seed": self.seed,
            "settings": to_json(self.settings),
            "meta": dict(self.meta),
        }


@attrs.frozen
class Run:
    """An event line. Only ticks have a `count` above one. Runs from two seats are not equal."""

    event: Event = attrs.field(eq=lambda event: (event, sender_of(event)))
    count: int = 1

    def to_json(self) -> JsonObject:
        return event_to_json(self.event) | ({"count": self.count} if self.count > 1 else {})


@attrs.frozen
class Note:
    kind: str
    details: Mapping[str, Any] = attrs.field(factory=dict)

    def to_json(self) -> JsonObject:
        return {"note": self.kind, **self.details}


@attrs.frozen
class Check:
    """What each part of the state was at position `at`, when the game was recorded."""

    at: int
    parts: Mapping[str, str | int]

    def to_json(self) -> JsonObject:
        return {"check": self.at, "parts": dict(self.parts)}


@attrs.frozen
class End:
    at: Position
    tick: Position
    status: Status
    score: int

    def to_json(self) -> JsonObject:
        return {"end": to_json(self)}


@attrs.frozen
class Expect:
    """The values that dotted paths into `show --json` must have where this line stands."""

    values: Mapping[str, Any]

    def to_json(self) -> JsonObject:
        return {"expect": dict(self.values)}


Entry: TypeAlias = Run | Note | Check | End | Expect


def format_for(entry: Entry) -> int:
    """The oldest format that has such a line."""
    has_sender = isinstance(entry, Run) and sender_of(entry.event) is not None
    return FORMAT_WITH_SENDERS if has_sender or isinstance(entry, Expect) else FIRST_FORMAT


def merged(runs: Iterable[Run]) -> list[Run]:
    """The same events, with each stretch of ticks as one run."""
    joined: list[Run] = []
    for run in runs:
        if joined and isinstance(run.event, Tick) and joined[-1].event == run.event:
            joined[-1] = Run(run.event, joined[-1].count + run.count)
        elif run.count:
            joined.append(run)
    return joined


def clock_text(ticks: int, ticks_per_s: int) -> str:
    """Game time as 1:05, or 1:01:05."""
    minutes, seconds = divmod(ticks // ticks_per_s, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

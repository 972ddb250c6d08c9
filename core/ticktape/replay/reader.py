"""Reads a replay as a stream: its header, then one entry for each line."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import IO, Annotated, Any

import attrs

from ticktape.engine import AnyGame, Between, DataError, JsonObject, Tick, from_json, to_json
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import fields_of, quoted, unknown
from ticktape.replay.format import (
    FORMAT_VERSION,
    MAX_EVENTS,
    MAX_SEED,
    Check,
    End,
    Entry,
    Expect,
    Header,
    Note,
    Position,
    ReplayError,
    Run,
)
from ticktape.replay.lines import Lines
from ticktape.replay.link_text import count_links, find_link
from ticktape.replay.objects import WRAPPED_HINT, LinkInsteadError, Objects
from ticktape.replay.sources import Sources, source_of
from ticktape.replay.strict_json import NotJsonError, parse_json

_LINE_KEYS = ("event", "note", "check", "end", "expect")
_REMEMBERED_LINES = 2048
_REMEMBERED_LENGTH = 80
_MAX_WARNINGS = 20


class Reader:
    """An open replay. Iterating gives `(line number, entry)`, and may raise ReplayError.

    With `latest_rules`, the log is read under today's rules, without its checks and result.
    `game` stands in for the installed game of its name, and need not be installed itself.
    """

    def __init__(
        self,
        stream: IO[bytes],
        source: str,
        *,
        latest_rules: bool = False,
        game: AnyGame | None = None,
    ) -> None:
        self.source = source
        self.warnings: list[str] = []
        self._latest_rules = latest_rules
        self.opens_at: int | None = None
        """The position that it was linked at, if it came as a link to a moment."""
        try:
            number, text = self._begin(stream)
        except LinkInsteadError as found:
            number, text = self._begin_link(found.prose)
        self.header_text = text
        """As it was written, without the defaults of this version."""
        try:
            self.header = _read_header(parse_json(text, number), latest_rules, game)
        except DataError as error:
            raise self._refusal(number, text, error) from None

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        position, ended = 0, False
        for number, entry in self._entries():
            if ended and not isinstance(entry, Note | Expect):
                cause = "only notes may follow the `end` line, and expectations"
                raise ReplayError(self.source, number, cause)
            if isinstance(entry, Run):
                position += entry.count
                if position > MAX_EVENTS:
                    cause = "the log is longer than the limit of 10 million events"
                    raise ReplayError(self.source, number, cause)
            elif self._latest_rules and isinstance(entry, Check | End):
                continue
            ended = ended or isinstance(entry, End)
            yield number, entry

    def _begin(self, stream: IO[bytes]) -> tuple[int, str]:
        self._lines = Lines(stream, self.source)
        self._body = iter(Objects(self._lines, self.source, self._warn))
        return next(self._body, (1, "{}"))

    def _begin_link(self, prose: str) -> tuple[int, str]:
        linked = find_link(prose, self.source)
        self.opens_at = linked.at
        if count_links(prose) > 1:
            self.warnings.append("it holds several links; only the first is read")
        return self._begin(io.BytesIO(linked.packed))

    def _entries(self) -> Iterator[tuple[int, Entry]]:
        # Most lines of a log are the same few ticks and keys, over and over.
        remembered: dict[str, Entry] = {}
        for number, text in self._body:
            entry = remembered.get(text)
            if entry is None:
                try:
                    entry = self._read_entry(number, parse_json(text, number))
                except DataError as error:
                    raise self._refusal(number, text, error) from None
                if isinstance(entry, Run) and len(text) <= _REMEMBERED_LENGTH:
                    if len(remembered) == _REMEMBERED_LINES:
                        remembered.clear()
                    remembered[text] = entry
            yield number, entry
        if self._lines.cut_short:
            self.warnings.append("the gzip data is cut off; all before the cut is played")

    def _refusal(self, number: int, text: str, error: DataError) -> ReplayError:
        hint = WRAPPED_HINT if "\n" in text and isinstance(error, NotJsonError) else ""
        return ReplayError(self.source, number, f"{error}{hint}")

    def _read_entry(self, number: int, data: JsonObject) -> Entry:
        if "note" in data:
            if isinstance(data.get("event"), str):
                self._warn(number, "a line with `note` is a note, so its `event` is not played")
            return Note(str(data.pop("note")), data)
        if "event" in data:
            return _read_run(self.header.game, data)
        if "check" in data:
            return _read_check(data)
        if "end" in data:
            return from_json(data, _EndLine).end
        if "expect" in data:
            return _read_expect(data)
        if "ticktape" in data:
            raise DataError("a second header: a file holds one game")
        if not data:
            raise DataError("the line needs one of the keys event, note, check, end and expect")
        nearest = (name for name in data if get_close_matches(name[:20].lower(), _LINE_KEYS))
        raise DataError(unknown("field", next(nearest, next(iter(data))), _LINE_KEYS))

    def _warn(self, number: int, warning: str) -> None:
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(f"line {number}: {warning}")


@contextmanager
def open_replay(
    path: str | Path, *, latest_rules: bool = False, game: AnyGame | None = None
) -> Iterator[Reader]:
    """Open a file, a log in a zip, a link, or standard input for "-"."""
    with Sources() as sources, sources.open(str(path)) as stream:
        yield Reader(stream, source_of(str(path)), latest_rules=latest_rules, game=game)


@attrs.frozen
class _Identity:
    ticktape: Annotated[int, Between(1, FORMAT_VERSION)]
    game: str
    rules: int
    seed: Annotated[int, Between(0, MAX_SEED)]


@attrs.frozen
class _CheckLine:
    check: Position


@attrs.frozen
class _EndLine:
    end: End


def _read_header(data: JsonObject, latest_rules: bool, stand_in: AnyGame | None) -> Header:
    if "ticktape" not in data:
        raise DataError('not a Ticktape replay: the first line is no header with "ticktape":1')
    if type(data["ticktape"]) is int and data["ticktape"] > FORMAT_VERSION:
        raise DataError(
            f"format {quoted(data['ticktape'])} is newer than this version's {FORMAT_VERSION}: "
            "upgrade Ticktape to open it"
        )
    known = (*fields_of(_Identity), "settings", "meta")
    if stranger := [name for name in data if name not in known]:
        raise DataError(unknown("field", stranger[0], known))
    written, meta = _take_object(data, "settings"), _take_object(data, "meta")
    identity = from_json(data, _Identity)
    name = identity.game.lower()
    latest = stand_in if stand_in and stand_in.name == name else GAMES.get(identity.game)
    game = latest.under_rules(identity.rules)
    settings = game.read_settings(written)
    if latest_rules and game is not latest:
        kept = fields_of(latest.settings)
        carried = {name: value for name, value in to_json(settings).items() if name in kept}
        game, settings = latest, latest.read_settings(carried)
    return Header(game, identity.seed, settings, meta)


def _take_object(data: JsonObject, name: str) -> JsonObject:
    value = data.pop(name, {})
    if not isinstance(value, dict):
        raise DataError(f"expected an object, not {quoted(value)}", (name,))
    return value


def _read_run(game: AnyGame, data: JsonObject) -> Run:
    if str(data["event"]).lower() != "tick":
        return Run(game.read_event(data))
    count: Any = data.pop("count", 1)
    if data.keys() != {"event"}:
        raise DataError(unknown("field", next(name for name in data if name != "event"), ["count"]))
    if type(count) is not int:
        raise DataError(f"expected a whole number, not {quoted(count)}", ("count",))
    if not 1 <= count <= MAX_EVENTS:
        cause = (
            f"{quoted(count)} is out of range: it must be from 1 to the limit of 10 million events"
        )
        raise DataError(cause, ("count",))
    return Run(Tick(), count)


def _read_expect(data: JsonObject) -> Expect:
    values = _take_object(data, "expect")
    if data:
        raise DataError(f"{quoted(next(iter(data)))} belongs inside the object of `expect`")
    return Expect(values)


def _read_check(data: JsonObject) -> Check:
    parts = _take_object(data, "parts")
    for name, value in parts.items():
        if type(value) not in (str, int):
            raise DataError(
                f"expected text or a whole number, not {quoted(value)}", ("parts", name)
            )
    if len(data) == 1 and type(at := data["check"]) is int and 0 <= at <= MAX_EVENTS:
        return Check(at, parts)  # The usual line is spared the codec, which is slow.
    return Check(from_json(data, _CheckLine).check, parts)

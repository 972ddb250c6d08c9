"""Turns a game, as it is played, into the bytes of a file that the reader accepts."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ticktape.engine import TICK, DataError, Event, GameState, JsonObject, Tick
from ticktape.engine.game import event_to_json
from ticktape.replay.checks import check_of, end_of
from ticktape.replay.files import write_atomically
from ticktape.replay.format import (
    FIRST_FORMAT,
    FORMAT_WITH_SENDERS,
    MAX_EVENTS,
    MAX_FILE_BYTES,
    MAX_LINE_BYTES,
    MAX_SEED,
    End,
    Entry,
    Header,
    Note,
    Run,
    format_for,
)
from ticktape.replay.privacy import anonymous
from ticktape.replay.strict_json import parse_json

_ROOM_TO_FINISH_BYTES = 4 * MAX_LINE_BYTES
_NOTE_TEXT_LENGTH = 20_000
_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def encode_line(data: JsonObject) -> bytes:
    """Raises DataError for a line that the reader would refuse."""
    line = _compact(data).encode(errors="backslashreplace")
    if len(line) > MAX_LINE_BYTES:
        raise DataError("it would take a line longer than the limit of 1 MiB")
    if "meta" in data or "note" in data or "expect" in data:  # Only these lines are free in form.
        parse_json(line.decode())
    return line + b"\n"


def encode(header: Header, entries: Iterable[Entry], *, goes_on: bool = False) -> bytes:
    """A file with just these entries, and no checks added.

    If play `goes_on` in it, its header allows for the senders that are yet to be written.
    """
    if not 0 <= header.seed <= MAX_SEED:
        raise DataError(
            f"{header.seed} is out of range: it must be from 0 to {MAX_SEED}", ("seed",)
        )
    body = bytearray()
    version = FORMAT_WITH_SENDERS if goes_on and header.game.has_seats else FIRST_FORMAT
    for entry in entries:
        body += encode_line(entry.to_json())
        version = max(version, format_for(entry))
    return encode_line(header.to_json(version)) + body


def save(path: Path, data: bytes) -> None:
    """Write a whole file, gzipped if its name says so."""
    write_atomically(path, gzip.compress(data, mtime=0) if is_gzip_name(path) else data)


def is_gzip_name(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


class Writer:
    """A log that grows in `data`. Ticks are merged, and checks and the result are added.

    `earlier` are the entries of a game that this one goes on from. At a limit of the format the
    log stops growing, and `full` is set.
    """

    def __init__(self, header: Header, earlier: Iterable[Entry] = ()) -> None:
        self._game = header.game
        self.position = 0
        self.full = self._ended = False
        self.data = bytearray(encode(header, map(self._counted, earlier), goes_on=True))
        self._unwritten_ticks = 0
        self._unchecked_input = False
        self._checked_parts: dict[str, str | int] = {}

    def event(self, event: Event, after: GameState | None) -> None:
        """Log an event with the state that it gave, or with None if the reducer raised.

        Raises DataError for an event that a file cannot hold. One after the end is left out.
        """
        if self._ended or not self._has_room():
            return
        if isinstance(event, Tick):
            self._unwritten_ticks += 1
        else:
            self._add(Run(self._game.read_event(event_to_json(event))))
            self._unchecked_input = True
        self.position += 1
        if after is None:
            return
        if after.finished:
            self._add(check_of(self._game, after, self.position))
            self._add(end_of(after, self.position))
            self._ended = True
        elif isinstance(event, Tick) and after.tick % self._game.ticks_per_s == 0:
            self.check(after)

    def note(self, note: Note) -> None:
        if self._has_room():
            self.write_ticks()
            self.data += encode_note(note)

    def check(self, state: GameState) -> None:
        """Add a check, if anything but the clock has moved since the last one."""
        if self.full or self._ended:
            return
        check = check_of(self._game, state, self.position)
        parts = {name: value for name, value in check.parts.items() if name != "tick"}
        if self._unchecked_input or parts != self._checked_parts:
            self._add(check)
            self._unchecked_input, self._checked_parts = False, parts

    def write_ticks(self) -> None:
        if self._unwritten_ticks:
            self.data += encode_line(Run(TICK, self._unwritten_ticks).to_json())
            self._unwritten_ticks = 0

    def _counted(self, entry: Entry) -> Entry:
        self.position += entry.count if isinstance(entry, Run) else 0
        self._ended |= isinstance(entry, End)
        return entry

    def _add(self, entry: Entry) -> None:
        self.write_ticks()
        self.data += encode_line(entry.to_json())

    def _has_room(self) -> bool:
        self.full = (
            self.position >= MAX_EVENTS or len(self.data) > MAX_FILE_BYTES - _ROOM_TO_FINISH_BYTES
        )
        return not self.full


def encode_note(note: Note) -> bytes:
    """A note's line, with its texts cut to a sane length and rid of the user's paths."""
    return encode_line(_cleaned(note.to_json()))


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _cleaned(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(part) for part in value]
    return anonymous(value)[:_NOTE_TEXT_LENGTH] if isinstance(value, str) else value

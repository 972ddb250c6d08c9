"""Links that hold a replay themselves, so that sharing one needs no server."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from ticktape.engine import TICK, Tick
from ticktape.replay.format import (
    FIRST_FORMAT,
    Check,
    Entry,
    Note,
    ReplayError,
    Run,
    format_for,
)
from ticktape.replay.link_text import GZIP_WINDOW_BITS, LINK_SOURCE, Linked, find_link
from ticktape.replay.log import Log
from ticktape.replay.writer import encode_line

MAX_LINK_LENGTH = 32_000
"""The longest that a command line takes on Windows."""

_MOST_CHECKS = 2
_MOST_RUNS = 200_000
_KEPT_NOTES = ("report", "crash", "hint")


class LinkTooLongError(ReplayError):
    def __init__(self, source: str, line: None = None, cause: str = "") -> None:
        advice = f"the game is too long for a link of {MAX_LINK_LENGTH:,} characters: send the file"
        super().__init__(source, line, cause or advice)


def link_to(log: Log, *, site: str = "", at: int | None = None) -> str:
    """A link that opens `log` in the browser app at `site`. Raises LinkTooLongError.

    It has every event, the result, the last check and one halfway, and a bug report's notes.
    """
    link = Linked(_packed(log), at).link(site)
    if len(link) > MAX_LINK_LENGTH:
        raise LinkTooLongError(log.source)
    return link


def read_link(text: str) -> tuple[Log, int | None]:
    """The log of the first link in `text`, and its position if it has one. Raises ReplayError."""
    linked = find_link(text)
    log = Log.parse(linked.packed, LINK_SOURCE)
    return log, None if linked.at is None else min(linked.at, log.length)


def _packed(log: Log) -> bytes:
    """Gives up as soon as it is too long, so that a long game holds up no screen."""
    if len(log.inputs) > _MOST_RUNS:
        raise LinkTooLongError(log.source)
    header = log.header.to_json(max(map(format_for, log.entries), default=FIRST_FORMAT))
    packer, packed = zlib.compressobj(9, wbits=GZIP_WINDOW_BITS), bytearray()
    for line in chain([header], (entry.to_json() for entry in _ticks_joined(_thinned(log)))):
        packed += packer.compress(encode_line(line))
        if len(packed) > MAX_LINK_LENGTH:
            raise LinkTooLongError(log.source)
    return bytes(packed + packer.flush())


def _thinned(log: Log) -> Iterator[Entry]:
    count = sum(isinstance(record, Check) for _, record in log.records())
    kept = {count * share // _MOST_CHECKS for share in range(1, _MOST_CHECKS + 1)}
    number = 0
    for entry in log.entries:
        if isinstance(entry, Check):
            number += 1
            if number in kept:
                yield entry
        elif not isinstance(entry, Note) or entry.kind in _KEPT_NOTES:
            yield entry


def _ticks_joined(entries: Iterable[Entry]) -> Iterator[Entry]:
    ticks = 0
    for entry in entries:
        if isinstance(entry, Run) and isinstance(entry.event, Tick):
            ticks += entry.count
            continue
        if ticks:
            yield Run(TICK, ticks)
        ticks = 0
        yield entry
    if ticks:
        yield Run(TICK, ticks)

"""Three ways to learn a replay's facts from its file, from the cheapest to the costliest.

Each raises OSError, ReplayError or whatever the game raises. The long ones yield after each line
or event, and do not keep the file open meanwhile: Windows could neither rename nor delete it.
"""

import io
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import repeat
from pathlib import Path
from typing import TypeAlias

import attrs

from ticktape.engine import Event, Status, Tick
from ticktape.play.listing import Facts, settings_key
from ticktape.replay.format import MAX_FILE_BYTES, Check, End, Header, Run
from ticktape.replay.reader import Reader

Reading: TypeAlias = Generator[None, None, Facts]


def from_header(path: Path, modified: float) -> Facts:
    """All but the result."""
    with path.open("rb") as file:
        return _facts_in(Reader(file, str(path)).header, modified)


def from_records(path: Path, modified: float) -> Reading:
    """With the result that the recorder wrote. A typed log has none, and stays pending."""
    reader = _reader_of(path)
    record: Check | End | None = None
    ticks = 0
    for _, entry in reader:
        if isinstance(entry, Check | End):
            record = entry
        elif isinstance(entry, Run) and isinstance(entry.event, Tick):
            ticks += entry.count
        yield
    if isinstance(record, End):
        return _with_result(reader.header, modified, record.status, record.score, record.tick)
    if isinstance(record, Check) and isinstance(score := record.parts.get("score"), int):
        return _with_result(reader.header, modified, Status.PLAYING, score, ticks)
    return _facts_in(reader.header, modified)


def from_playing(path: Path, modified: float) -> Reading:
    """With the result of folding the events, up to any that makes the game raise."""
    reader = _reader_of(path)
    game, state = reader.header.game, reader.header.start()
    for event in _events_of(reader):
        if state.finished:
            break
        try:
            state = state if event is None else game.apply(state, event)
        except Exception:
            break
        yield
    return _with_result(reader.header, modified, state.status, state.score, state.tick)


def _reader_of(path: Path) -> Reader:
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, MAX_FILE_BYTES) + 1)
    return Reader(io.BytesIO(data), str(path))


def _events_of(reader: Reader) -> Iterator[Event | None]:
    """None stands for each other line, as there may be millions of them."""
    for _, entry in reader:
        yield from repeat(entry.event, entry.count) if isinstance(entry, Run) else [None]


def _facts_in(header: Header, modified: float) -> Facts:
    game = header.game
    mode = game.mode_of(header.settings)
    return Facts(
        date=_date_in(header.meta.get("date")) or modified,
        pending=True,
        game=game.name,
        game_title=game.title,
        mode=mode.name if mode else "",
        mode_title=mode.title if mode else "",
        rules=game.rules,
        seed=header.seed,
        settings_key=settings_key(header.settings),
        branched="parent" in header.meta,
        by_bot="bot" in header.meta,
    )


def _with_result(header: Header, modified: float, status: Status, score: int, ticks: int) -> Facts:
    return attrs.evolve(
        _facts_in(header, modified),
        pending=False,
        status=status.value,
        score=int(score),
        seconds=ticks // header.game.ticks_per_s,
    )


def _date_in(written: object) -> float | None:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        date = datetime.fromisoformat(str(written))
        if 1971 < date.year < 3000:
            return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return None

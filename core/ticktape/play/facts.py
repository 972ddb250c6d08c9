"""Three ways to learn a replay's facts from its file, from the cheapest to the costliest.

Each raises OSError, ReplayError or whatever the game raises. The long ones go on from the header's
facts, and yield after each line or event. They do not keep the file open meanwhile: Windows could
neither rename nor delete it.
"""

import io
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import attrs

from ticktape.engine import Status, Tick
from ticktape.engine.events import is_raw_key
from ticktape.engine.registry import GAMES
from ticktape.play.listing import Facts, settings_key
from ticktape.play.players import Player, own_score, players_of, signed_by
from ticktape.play.variants import changes_key, variant_of
from ticktape.replay.format import MAX_FILE_BYTES, Check, End, Entry, Header, Note, Run
from ticktape.replay.reader import Reader

Reading: TypeAlias = Generator[None, None, Facts]

_TELLING_NOTES = {"hint", "crash", "report"}


def from_header(path: Path, modified: float) -> Facts:
    """All but the result."""
    with path.open("rb") as file:
        return facts_in(Reader(file, str(path)).header, modified)


def from_records(path: Path, facts: Facts) -> Reading:
    """With the result that the recorder wrote.

    It stays pending for a typed log, which has none, and where only the state can tell each
    seat's result or a hint.
    """
    game = GAMES.get(facts.game).under_rules(facts.rules)
    if game.has_seats or game.records.hinted:
        return facts
    file = _File(path, facts)
    record: Check | End | None = None
    ticks = 0
    for entry in file.entries():
        if isinstance(entry, Check | End):
            record = entry
        elif isinstance(entry, Run) and isinstance(entry.event, Tick):
            ticks += entry.count
        yield
    if isinstance(record, End):
        player = Player("", None, record.score, record.status is Status.WON)
        return file.with_result(record.status, record.tick, (player,))
    if isinstance(record, Check) and isinstance(score := record.parts.get("score"), int):
        return file.with_result(Status.PLAYING, ticks, (Player("", None, score),))
    return facts


def from_playing(path: Path, facts: Facts) -> Reading:
    """With the result of folding the events, up to any that makes the game raise."""
    file = _File(path, facts)
    game, state = file.header.game, file.header.start()
    for entry in file.entries():
        event, left = (entry.event, entry.count) if isinstance(entry, Run) else (None, 0)
        try:
            while event is not None and left and not state.finished:
                if isinstance(event, Tick):
                    state, taken = game.stride(state, left)
                else:
                    state, taken = game.apply(state, event), 1
                    file.hinted |= bool(game.records.hinted and game.records.hinted(state))
                if left := left - taken:
                    yield
        except Exception:
            file.eventful = True
            break
        if state.finished:
            break
        yield
    return file.with_result(state.status, state.tick, players_of(game, state))


def from_opening(path: Path) -> Facts:
    """The header's facts, and whether it is `empty`. It reads no further than the first move."""
    with path.open("rb") as file:
        reader = Reader(file, str(path))
        facts = facts_in(reader.header)
        return attrs.evolve(facts, empty=not (facts.daily or any(_tells(one) for _, one in reader)))


def facts_in(header: Header, modified: float = 0) -> Facts:
    game = header.game
    mode = game.mode_of(header.settings)
    return Facts(
        date=_date_in(header.meta.get("date")) or modified,
        pending=True,
        game=game.name,
        game_title=game.title,
        mode=mode.name if mode else "",
        mode_title=mode.title if mode else "",
        daily=bool(mode and mode.daily),
        rules=game.rules,
        seed=header.seed,
        settings_key=settings_key(header.settings),
        variant=variant_of(game, header.settings),
        changes=changes_key(game, header.settings),
        branched="parent" in header.meta,
        rewound="rewinds" in header.meta,
        by_bot="bot" in header.meta,
        raced="raced" in header.meta,
        retry="retry" in header.meta,
    )


class _File:
    """A replay, and what its lines have shown so far."""

    def __init__(self, path: Path, facts: Facts) -> None:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MAX_FILE_BYTES) + 1)
        self._reader = Reader(io.BytesIO(data), str(path))
        self.header, self.facts = self._reader.header, facts
        self.hinted = self.eventful = False

    def entries(self) -> Iterator[Entry]:
        for _, entry in self._reader:
            self.eventful = self.eventful or _tells(entry)
            if type(entry) is Note and entry.kind == "hint":
                self.hinted = True
            yield entry

    def with_result(self, status: Status, ticks: int, players: tuple[Player, ...]) -> Facts:
        return attrs.evolve(
            self.facts,
            pending=False,
            status=status.value,
            score=own_score(players),
            length_ms=1000 * ticks // self.header.game.ticks_per_s,
            players=signed_by(self.header, players),
            hinted=self.hinted,
            empty=not (self.eventful or self.facts.daily),
        )


def _tells(entry: Entry) -> bool:
    """Whether the line shows that something happened: a move, a point, or a fault."""
    match entry:
        case Run(event):
            return not (isinstance(event, Tick) or is_raw_key(event))
        case Note(kind):
            return kind in _TELLING_NOTES
        case Check(_, parts):
            return bool(parts.get("score"))
    return False


def _date_in(written: object) -> float | None:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        date = datetime.fromisoformat(str(written))
        if 1971 < date.year < 3000:
            return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return None

"""Matches that are recorded to the library: new, continued and branched ones."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

import attrs

from ticktape.engine import GameState, to_json
from ticktape.engine.registry import GAMES
from ticktape.play.background import AtOnce, Background
from ticktape.play.launch import Launch, new_meta, versions
from ticktape.play.library import Library
from ticktape.play.listing import Origin
from ticktape.play.locks import InUseError, not_in_use
from ticktape.play.match import Match
from ticktape.play.record_target import keep_old
from ticktape.play.recorder import Recorder
from ticktape.replay.files import write_atomically, write_new
from ticktape.replay.format import Header, Note, ReplayError
from ticktape.replay.log import Log
from ticktape.replay.seek_cache import SeekCache
from ticktape.replay.timeline import Timeline
from ticktape.replay.writer import encode, encode_note, is_gzip_name

_AT_ONCE = AtOnce()


class _ChangedError(Exception):
    """A file no longer holds the log that was read from it."""


class Recording:
    """A match, and its file in the library, which is locked until `close`."""

    def __init__(self, library: Library, match: Match) -> None:
        self.match = match
        self.remark: str | None = None
        """A sentence for the player to see once, when the game starts."""
        self.origin: tuple[Timeline, int] | None = None
        """The moment that it was branched at, if it was."""
        self._library = library
        self._packed: Path | None = None

    @classmethod
    def start(
        cls,
        library: Library,
        header: Header,
        also_to: Path | None = None,
        *,
        background: Background = _AT_ONCE,
        cache: SeekCache | None = None,
    ) -> Self:
        recorders, state = [Recorder(library.new_path(header.game))], header.start()
        keyframes = cache.keyframes(header, state) if cache else None
        begin = partial(Match, header, background=background, state=state, keyframes=keyframes)
        if also_to is None:
            return cls(library, begin(recorders))
        old, copy = keep_old(also_to), Recorder(also_to)
        recording = cls(library, begin([*recorders, copy]))
        if copy.path != also_to:
            recording.remark = f"{also_to} is taken, so this game is recorded to {copy.path}."
        elif old:
            recording.remark = f"The earlier {also_to} is kept as {old}."
        return recording

    @classmethod
    def resume(
        cls, library: Library, timeline: Timeline, path: Path, *, background: Background = _AT_ONCE
    ) -> Self:
        """Go on in the same file, or else in a branch if another app has played on in it."""
        timeline.index()
        state = timeline.state_at(timeline.length)
        header, entries = timeline.log.header, timeline.log.entries
        recorder, remark = None, None
        try:
            if not (timeline.breakdown or state.finished):
                recorder = _take_over(library, path, encode(header, entries, goes_on=True))
        except InUseError:
            remark = "This game is open in another Ticktape, so you play on in a branch."
        except (_ChangedError, FileNotFoundError):
            remark = "This game's file has changed meanwhile, so you play on in a branch."
        except OSError:
            recorder = Recorder(library.new_path(header.game))
        if recorder is None:
            branch = cls.branch(library, timeline, timeline.length, background=background)
            branch.remark = remark
            return branch
        match = Match(
            header,
            [recorder],
            earlier=entries,
            state=state,
            background=background,
            keyframes=timeline.stored,
        )
        recording = cls(library, match)
        match header.meta:
            case {"parent": {"at": int(at)}} if "rewinds" not in header.meta:
                recording.origin = timeline, min(max(at, 0), timeline.length)
        return recording

    @classmethod
    def branch(
        cls,
        library: Library,
        timeline: Timeline,
        position: int,
        *,
        background: Background = _AT_ONCE,
    ) -> Self:
        """Play on from `position` in a new file, which names its parent."""
        log = timeline.log
        parent = {"file": Path(log.source).name, "at": position}
        header = attrs.evolve(log.header, meta=new_meta(log.header.game) | {"parent": parent})
        recorders = [Recorder(library.new_path(header.game))]
        earlier, state = log.entries_until(position), timeline.state_at(position)
        match = Match(header, recorders, earlier=earlier, state=state, background=background)
        recording = cls(library, match)
        recording.origin = timeline, position
        return recording

    def retried(self) -> Self:
        """Another branch from its `origin`."""
        assert self.origin is not None
        return self.branch(self._library, *self.origin, background=self.match.background)

    def rewound(self, position: int, state: GameState) -> Self:
        """Go on from an earlier `state`, in a marked file. It replaces this one, unless that is a
        finished game which counts."""
        self.close()
        old, log = self.match, self.log()
        meta = dict(old.header.meta)
        if self.origin is None:  # A branch stays a branch.
            rewinds = count + 1 if isinstance(count := meta.get("rewinds"), int) else 1
            meta |= {"parent": {"file": self.path.name, "at": position}, "rewinds": rewinds}
        recorders = [Recorder(self._library.new_path(old.game))]
        for copy in (recorder.path for recorder in old.recorders[1:] if recorder.path.is_file()):
            with suppress(OSError):
                copy.unlink()
            recorders.append(Recorder(copy))
        header, earlier = attrs.evolve(old.header, meta=meta), log.entries_until(position)
        match = Match(header, recorders, earlier=earlier, state=state, background=old.background)
        if not match.warning and ("parent" in old.header.meta or not old.state.finished):
            with suppress(OSError):
                self.path.unlink()
        recording = type(self)(self._library, match)
        recording.origin = self.origin
        return recording

    @property
    def path(self) -> Path:
        return self._packed or self.match.recorders[0].path

    def close(self) -> None:
        """Stop recording. A finished game is gzipped, if the disk allows."""
        if self.match.closed:
            return
        self.match.close()
        if self.match.state.finished:
            with suppress(OSError):
                self._packed = self._library.pack(self.path, self.match.log_bytes())

    def log(self) -> Log:
        return Log.parse(self.match.log_bytes(), self.path.name)

    def again(self) -> Launch:
        header = self.match.header
        return Launch(GAMES.get(header.game.name), to_json(header.settings))


def report_note(words: str) -> bytes:
    return encode_note(Note("report", {"text": words, **versions()}))


def save_report(library: Library, header: Header, data: bytes) -> Path:
    """Into the library, or else the temporary folder. Raises OSError if neither takes it."""
    path = library.new_path(header.game, Origin.REPORT)
    try:
        return write_new(path, data)
    except OSError:
        return write_new(Path(tempfile.gettempdir(), path.name), data)


def _take_over(library: Library, path: Path, data: bytes) -> Recorder:
    """Write the file anew as `data`, which has no cut-off last line, and lock it."""
    with not_in_use(path):
        if not _holds(path, data):
            raise _ChangedError
        if is_gzip_name(path):
            path = library.unpack(path, data)
        else:
            write_atomically(path, data)
    return Recorder.appending(path, len(data))


def _holds(path: Path, data: bytes) -> bool:
    found = path.read_bytes()
    if found == data:
        return True
    try:
        log = Log.parse(found)
    except ReplayError:
        return False
    return encode(log.header, log.entries, goes_on=True) == data

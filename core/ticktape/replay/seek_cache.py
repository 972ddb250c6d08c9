"""Keyframes and marks on disk, so that a log is indexed only once. Any file here may be deleted.

A file is named after a log's header and the game's code, and grows by one record for each keyframe.
A record holds a digest of the inputs before it, so it serves every log that begins with those, and
no other. Its checksum goes on from that of the record before.
"""

import hashlib
import json
import struct
import time
import zlib
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from ticktape.engine import Event, GameState, Tick, sender_of
from ticktape.replay.code_key import code_key, packages_of
from ticktape.replay.files import make_folder
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape.replay.state_codec import Decoder, Encoder

USUAL_BYTES = 128 << 20

_FILES_THAT_FIT = _WRITTEN_AT_ONCE = 2
_WORTH_STORING_S = 0.1
_LEAST_SPACING_S = 0.002
_BYTES_FOR_A_SECOND = 400_000
"""Of folding. So the larger the states of a game, the further apart its keyframes."""
_SIZES_COMPARED = 8
"""The least is the usual one, so that a few states with a new level in them leave no gap."""
_MOST_STATE_BYTES = 32 << 20
_FRAME = struct.Struct("<III")  # The checksum, and the lengths of the facts and of the state.


class Moment(NamedTuple):
    position: int
    label: str

    @classmethod
    def of(cls, position: int, state: GameState, label: str | None) -> Self | None:
        """The end of a game is one, whatever the game says."""
        return (
            cls(position, label or state.status.capitalize()) if label or state.finished else None
        )


class SeekCache:
    def __init__(self, folder: Path, most_bytes: int = USUAL_BYTES) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self.most_file_bytes = most_bytes // _FILES_THAT_FIT

    def keyframes(self, header: Header, start: GameState) -> "Keyframes | None":
        try:
            return Keyframes(self, header, start)
        except Exception:  # The game's code cannot be read, so a change could not be told.
            return None

    def path_for(self, header: Header) -> Path:
        text = json.dumps([header.to_json(1), code_key(header.game)], sort_keys=True)
        return self._folder / hashlib.sha256(text.encode()).hexdigest()[:32]

    def make_room(self, path: Path) -> None:
        """For that file to reach its limit. Those that have been unused longest go first."""
        make_folder(self._folder)
        others = [(file.stat(), file) for file in self._folder.iterdir() if file != path]
        room = self._most_bytes - self.most_file_bytes
        for facts, file in sorted(others, key=lambda other: -other[0].st_mtime):
            room -= facts.st_size
            if room < 0:
                file.unlink(missing_ok=True)


class Keyframes:
    """Those of one log. No fault of the disk or of the file gets out: it only stops helping."""

    def __init__(self, cache: SeekCache, header: Header, start: GameState) -> None:
        self.moments: list[Moment] = []
        """Up to `position`, as they were read."""
        self._cache, self._header, self._start = cache, header, start
        self._positions = [0]
        self._packed: dict[int, memoryview] = {}
        self._decoder = Decoder(start, lru_cache(6)(self._unpacked), packages_of(header.game))
        self._encoder: Encoder | None = Encoder(start, 0)
        self._inputs = hashlib.blake2b(digest_size=8)
        self._new_moments: list[Moment] = []
        self._waiting: list[tuple[int, str, list[Moment], GameState]] = []
        self._path, self._has_room = cache.path_for(header), False
        self._size = self._found_size = self._checksum = self._taken_at = 0
        self._sizes = deque([0], _SIZES_COMPARED)
        self._spacing_s, self._since_keyframe_s, self._saved_s = _LEAST_SPACING_S, 0.0, 0.0

    @property
    def position(self) -> int:
        """Of the last one that was read."""
        return self._positions[-1]

    def read(self, log: Log) -> GameState | None:
        """Take up what is stored for this log, and give the state at `position`."""
        try:
            self._found_size = self._path.stat().st_size
            size = min(self._found_size, self._cache.most_file_bytes)
            with self._path.open("rb") as file:
                self._take_records(file.read(size), log)
            self._path.touch()
            if self.position:
                last = self._state_at(self.position)
                self._encoder, self._saved_s = Encoder(last, self.position), _WORTH_STORING_S
                return last
        except FileNotFoundError:
            pass
        except Exception:
            self._drop()
        return None

    def between(self, after: int, last: int) -> tuple[int, GameState] | None:
        """The latest keyframe in that stretch, with its position."""
        position = self._positions[bisect_right(self._positions, last) - 1]
        try:
            return (position, self._state_at(position)) if position > after else None
        except Exception:
            self._drop()
            return None

    def hear(self, position: int, event: Event, moment: Moment | None) -> None:
        """Of every event but a tick that is no moment."""
        if type(event) is not Tick:
            self._inputs.update(f"{position}{_spelt(event)}".encode())
        if moment:
            self._new_moments.append(moment)

    def offer(self, position: int, state: GameState, folded_s: float, is_last: bool) -> None:
        """`folded_s` is how long it took to get here from the state that was offered before."""
        self._since_keyframe_s += folded_s
        is_due = self._since_keyframe_s >= self._spacing_s or is_last
        if self._encoder is None or not is_due:
            return
        if position > max(self._taken_at, self.position):
            self._waiting.append((position, self._inputs.hexdigest(), self._new_moments, state))
            self._saved_s += self._since_keyframe_s
            self._taken_at, self._new_moments, self._since_keyframe_s = position, [], 0.0
        # A few at a time, and not the newest, which may have just come out of a slow event.
        count = len(self._waiting) if is_last else min(len(self._waiting) - 1, _WRITTEN_AT_ONCE)
        if count > 0 and self._saved_s >= _WORTH_STORING_S:
            try:
                self._write(self._encoder, count)
            except Exception:
                self._encoder = None

    def follow(self, position: int, event: Event, before: GameState) -> GameState:
        """For a game that is being recorded: apply the event that leads to `position`."""
        game, began = self._header.game, time.perf_counter()
        after: GameState = game.apply(before, event)
        folded_s = time.perf_counter() - began
        try:
            label = game.moment(before, after)
            if label or type(event) is not Tick or after.finished:
                self.hear(position, event, Moment.of(position, after, label))
        except Exception:
            self._encoder = None
        self.offer(position, after, folded_s, after.finished)
        return after

    def _take_records(self, data: bytes, log: Log) -> None:
        events = [run.event for run in log.runs if type(run.event) is not Tick]
        spelt = {known: _spelt(event) for known, event in {id(one): one for one in events}.items()}
        lines = [f"{at}{spelt[id(event)]}" for at, event in zip(log.inputs, events, strict=True)]
        end = 0
        for size, checksum, facts, packed in _records_in(data):
            position, digest, moments = json.loads(facts)
            inputs = self._inputs.copy()
            first, end = end, bisect_right(log.inputs, position)
            inputs.update("".join(lines[first:end]).encode())
            if not self.position < position <= log.length or digest != inputs.hexdigest():
                return
            self._inputs, self._size, self._checksum = inputs, size, checksum
            self.moments += [Moment(int(at), str(label)) for at, label in moments]
            self._positions.append(position)
            self._packed[position] = packed

    def _write(self, encoder: Encoder, count: int) -> None:
        data, most = bytearray(), self._cache.most_file_bytes
        for _ in range(count):
            position, *rest, state = self._waiting.pop(0)
            text = json.dumps(encoder.encode(state, position), separators=(",", ":"))
            head, packed = json.dumps([position, *rest]).encode(), zlib.compress(text.encode(), 1)
            self._checksum = zlib.crc32(head + packed, self._checksum)
            data += _FRAME.pack(self._checksum, len(head), len(packed)) + head + packed
            self._sizes.append(len(packed))
        if (room := most - self._size - len(data)) <= 0:
            raise OSError("the file is full")
        # As the file fills up, the keyframes move apart, so that it reaches the log's end.
        self._spacing_s = (
            max(_LEAST_SPACING_S, min(self._sizes) / _BYTES_FOR_A_SECOND) * most / room
        )
        if not self._has_room:
            self._cache.make_room(self._path)
            self._has_room = True
        with self._path.open("ab") as file:
            if file.tell() != self._found_size:
                raise OSError("someone else is writing it")
            file.truncate(self._size)
            file.write(data)
        self._size = self._found_size = self._size + len(data)

    def _state_at(self, position: int) -> GameState:
        state = self._decoder.decode(position)
        if not isinstance(state, GameState):
            raise TypeError("it is no state")
        return state

    def _unpacked(self, position: int) -> Any:
        return json.loads(
            zlib.decompressobj().decompress(self._packed[position], _MOST_STATE_BYTES)
        )

    def _drop(self) -> None:
        self._positions, self.moments, self._encoder = [0], [], None
        with suppress(OSError):
            self._path.unlink()


def _spelt(event: Event) -> str:
    return f"{event!a}{sender_of(event)};"


def _records_in(data: bytes) -> Iterator[tuple[int, int, str, memoryview]]:
    """Until one is damaged: where each ends, its checksum, its facts and its state."""
    at, checksum, view = 0, 0, memoryview(data)
    while at + _FRAME.size <= len(data):
        stated, facts_length, state_length = _FRAME.unpack_from(data, at)
        at += _FRAME.size + facts_length + state_length
        body = view[at - facts_length - state_length : at]
        if (checksum := zlib.crc32(body, checksum)) != stated:
            return
        yield at, checksum, str(body[:facts_length], "ascii"), body[facts_length:]

"""Scores that wait to be sent: one file each, so that a crash loses none and mixes up none."""

import hashlib
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

import attrs

from ticktape.replay.files import is_replay_name, remove
from ticktape.replay.format import End, Note
from ticktape.replay.log import Log
from ticktape.replay.writer import encode, save
from ticktape.scores.ranking import Levels, mode_in, why_unranked


class Outbox:
    """Methods that change files raise OSError.

    Apps may share it: a file is named by its content, and a server takes a repeat as the same game.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, log: Log, levels: Levels) -> None:
        """Queue a game if it is rankable. Its notes and `meta` never leave the device."""
        end = log.last_record
        if not isinstance(end, End) or why_unranked(log.header, levels):
            return
        entries = (entry for entry in log.entries if not isinstance(entry, Note))
        data = encode(attrs.evolve(log.header, meta={}), entries)
        board = quote(f"{log.header.game.name}-{mode_in(log.header).name}", safe="")
        digest = hashlib.sha256(data).hexdigest()[:16]
        path = self._folder / f"{board} {end.score} {digest}.jsonl.gz"
        if not path.exists():
            save(path, data)

    def waiting(self) -> list[Path]:
        """Best first."""
        try:
            paths = [path for path in self._folder.iterdir() if is_replay_name(path)]
        except OSError:
            return []
        return sorted(paths, key=lambda path: (-_score_of(path), path.name))

    def remove(self, path: Path) -> None:
        remove(path)

    def keep_best(self, count: int) -> None:
        """Leave only that many of each mode."""
        by_board: defaultdict[str, list[Path]] = defaultdict(list)
        for path in self.waiting():
            by_board[path.name.split()[0]].append(path)
        for paths in by_board.values():
            for path in paths[count:]:
                self.remove(path)


def _score_of(path: Path) -> int:
    try:
        return int(path.name.split()[1])
    except (IndexError, ValueError):
        return 0

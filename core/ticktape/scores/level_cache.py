"""The shared levels that this device has fetched, for each game and server."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from ticktape.engine import AnyGame
from ticktape.play.locks import updating
from ticktape.replay.files import retrying, write_atomically
from ticktape.replay.strict_json import parse_json
from ticktape.scores.levels import usable_part
from ticktape.scores.ranking import Levels


class LevelCache:
    """It hands out only levels that it has checked. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checked: dict[str, dict[str, Levels]] = {}

    def has_files(self) -> bool:
        return self._folder.is_dir()

    def of_server(self, game: AnyGame, address: str) -> Levels:
        return self._by_server(game).get(_key_of(address), ())

    def of_all_servers(self, game: AnyGame) -> list[Levels]:
        return list(self._by_server(game).copy().values())

    def keep(self, game: AnyGame, address: str, levels: Levels) -> None:
        """Take checked levels. If the disk fails, they still serve until the app is closed."""
        key = _key_of(address)
        self._by_server(game)[key] = levels
        if json.dumps(self._stored(game).get(key, [])) == json.dumps(levels):
            return
        with suppress(OSError), updating(self._file(game)):
            # Read again: another app may have added the levels of another server.
            by_server = self._stored(game) | {key: levels}
            write_atomically(self._file(game), json.dumps(by_server).encode())

    def _by_server(self, game: AnyGame) -> dict[str, Levels]:
        if game.name not in self._checked:
            usable = {key: usable_part(game, pool) for key, pool in self._stored(game).items()}
            self._checked.setdefault(game.name, usable)
        return self._checked[game.name]

    def _stored(self, game: AnyGame) -> dict[str, Levels]:
        with suppress(OSError, ValueError, AttributeError):
            stored = parse_json(retrying(self._file(game).read_bytes).decode())
            return {key: levels for key, levels in stored.items() if isinstance(levels, list)}
        return {}

    def _file(self, game: AnyGame) -> Path:
        return self._folder / f"{quote(game.name, safe='')}.json"


def _key_of(address: str) -> str:
    return hashlib.sha256(address.encode()).hexdigest()[:16]

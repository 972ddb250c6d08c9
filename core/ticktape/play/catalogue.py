"""The facts of each replay, remembered so that a file is read only when it changes."""

import hashlib
import json
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path

import attrs

from ticktape.engine.registry import GAMES
from ticktape.play.facts import Reading
from ticktape.play.listing import Facts
from ticktape.replay.files import write_atomically
from ticktape.version import VERSION


class Catalogue:
    """Facts by a key that changes with the file. Its cache may be thrown away at any time.

    Several scans may use it at once: each change is a single operation on a dict.
    """

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._known: dict[str, Facts] = {}
        self._stored: dict[str, Facts] | None = None
        self._interrupted: dict[tuple[str, object], Reading] = {}

    def get(self, key: str) -> Facts | None:
        return self._known.get(key)

    def learn(self, key: str, facts: Facts) -> None:
        if facts.pending:
            self._known.setdefault(key, facts)
        else:
            self._known[key] = facts

    def put_aside(self, key: str, way: object, reading: Reading) -> None:
        """Keep a reading that was cancelled, for a later scan to go on with."""
        self._interrupted[key, way] = reading

    def take_up(self, key: str, way: object) -> Reading | None:
        return self._interrupted.pop((key, way), None)

    def open_for(self, keys: Set[str]) -> None:
        """Load the cache if that has not been done, and forget the files that have gone."""
        if self._stored is None:
            stored = self._load()
            self._known.update(stored)
            self._stored = stored
        for key in self._known.copy().keys() - keys:
            self._known.pop(key, None)
        for key, way in self._interrupted.copy():
            if key not in keys:
                self.take_up(key, way)

    def store(self) -> None:
        known = {key: facts for key, facts in self._known.copy().items() if not facts.pending}
        if known == self._stored:
            return
        files = {key: attrs.asdict(facts, recurse=False) for key, facts in known.items()}
        content = {"made_by": _made_by(), "files": files}
        with suppress(OSError):
            text = json.dumps(content | {"digest": _digest_of(content)})
            write_atomically(self._cache, text.encode())
            self._stored = known

    def _load(self) -> dict[str, Facts]:
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self._cache.read_bytes())
            if stored.pop("digest") == _digest_of(stored):
                known = {key: Facts(**facts) for key, facts in stored["files"].items()}
                same_app = stored["made_by"] == _made_by()
                return {key: facts for key, facts in known.items() if same_app or not facts.damage}
        return {}


def _digest_of(content: Mapping[str, object]) -> str:
    """It shows any changed value, also one that looks right, and any change of the fields."""
    text = json.dumps([list(attrs.fields_dict(Facts)), content])
    return hashlib.sha256(text.encode()).hexdigest()


def _made_by() -> list[str]:
    """An upgrade or a new plug-in may open a file that was refused before."""
    return [VERSION, *GAMES.names()]

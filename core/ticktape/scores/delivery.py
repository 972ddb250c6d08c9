"""One visit to a score server: send the scores that wait, and fetch its levels."""

import logging
from collections import Counter
from pathlib import Path

import attrs

from ticktape.engine import DataError
from ticktape.replay.files import retrying
from ticktape.scores.client import Client
from ticktape.scores.device_keys import DeviceKeys
from ticktape.scores.level_cache import LevelCache
from ticktape.scores.levels import games_with_levels, usable_part
from ticktape.scores.names import tidy_name
from ticktape.scores.outbox import Outbox
from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.transport import ServerError, Transport, Waiting

_FOR_GOOD = (Code.MISMATCH, Code.UNRANKED, Code.TOO_LARGE, Code.TOO_COSTLY)
_FOR_NOW = (Code.UNREADABLE, Code.TOO_EARLY)
"""A server that is upgraded, or a day older, may take these."""

_log = logging.getLogger(__name__)


@attrs.frozen
class Failure:
    retry_after_s: int | None = None
    """The wait that the server asked for."""


class Delivery:
    """Visits to one server under one name, as the user typed them. Run one visit at a time."""

    def __init__(
        self,
        server: str,
        name: str,
        transport: Transport,
        outbox: Outbox,
        cache: LevelCache,
        keys: DeviceKeys,
    ) -> None:
        self.server, self.name = server, name
        self.sent = 0
        self.trouble = self.news = ""
        self._transport, self._outbox, self._cache = transport, outbox, cache
        self._keys = keys
        self._passed_over: set[Path] = set()
        self._attempts: Counter[Path] = Counter()

    def visit(self, *, fetch_levels: bool) -> Waiting[Failure | None]:
        try:
            client = Client(self.server, self._transport)
            yield from self._send_all(client)
            if fetch_levels:
                yield from self._fetch_levels(client)
        except RefusalError as refusal:
            self._report(f"the server says: {refusal}")
            return Failure(refusal.retry_after_s)
        except (ServerError, DataError) as error:
            self._report(str(error))
            return Failure()
        except Exception as error:  # A full disk, or a faulty plug-in.
            _log.debug("scores were not sent", exc_info=True)
            self._report(f"scores cannot be sent: {error}")
            return Failure()
        self.trouble = ""
        return None

    def _report(self, trouble: str) -> None:
        self.trouble = self._with_count(trouble)

    def _with_count(self, trouble: str) -> str:
        count = len(self._outbox.waiting())
        waiting = {0: "", 1: " 1 score is waiting."}.get(count, f" {count} scores are waiting.")
        return sentence(trouble) + waiting

    def _send_all(self, client: Client) -> Waiting[None]:
        """Those tried least go first, so that one which upsets the server holds up no other."""
        paths = [path for path in self._outbox.waiting() if path not in self._passed_over]
        if not paths or not (name := self._usable_name()):
            return
        placed = refused = ""
        key = self._keys.find(client.address)
        for path in sorted(paths, key=self._attempts.__getitem__):
            self._attempts[path] += 1
            try:
                receipt = yield from client.post(name, retrying(path.read_bytes), key)
            except FileNotFoundError:  # Another copy of the app has sent it.
                continue
            except RefusalError as refusal:
                if refusal.code is Code.BAD_NAME:  # They all wait for another name, or for a link.
                    self.news = self._with_count(refusal.reason)
                    return
                self._set_aside(path, refusal)
                refused = f"The server did not take a score: {refusal}."
            else:
                self._outbox.remove(path)
                self.sent += 1
                placed = (
                    placed or f"Your {receipt.score:,} is number {receipt.rank:,} in the world."
                )
            self.trouble, self.news = "", refused or placed

    def _usable_name(self) -> str | None:
        if not self.name.strip():
            self.news = "Set a player name in Options to send your scores."
            return None
        try:
            return tidy_name(self.name)
        except DataError as error:
            self.news = sentence(str(error))
            return None

    def _set_aside(self, path: Path, refusal: RefusalError) -> None:
        if refusal.code in _FOR_GOOD:
            self._outbox.remove(path)
        elif refusal.code in _FOR_NOW:
            self._passed_over.add(path)
        else:
            raise refusal

    def _fetch_levels(self, client: Client) -> Waiting[None]:
        for game in games_with_levels():
            try:
                offered = yield from client.levels(game.name)
            except RefusalError as refusal:
                if refusal.code is Code.NOT_FOUND:  # The server lacks this game.
                    continue
                raise
            usable, kept = usable_part(game, offered), self._cache.of_server(game, client.address)
            if len(usable) == len(offered) or len(usable) >= len(kept):
                self._cache.keep(game, client.address, usable)
            if len(usable) < len(offered):
                self.news = f"Some of the server's levels for {game.title} cannot be used."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".") + "."

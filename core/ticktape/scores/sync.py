"""A front end's link to the score server. Nothing here waits for the network."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from ticktape.engine import AnyGame, DataError
from ticktape.play.background import Background, Job, in_one_step
from ticktape.play.launch import Launch
from ticktape.play.preferences import PreferenceStore
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log
from ticktape.scores.client import Client
from ticktape.scores.delivery import Delivery, Failure, sentence
from ticktape.scores.device_keys import DeviceKeys
from ticktape.scores.level_cache import LevelCache
from ticktape.scores.levels import games_with_levels, with_shared_levels
from ticktape.scores.outbox import Outbox
from ticktape.scores.own_name import OwnName
from ticktape.scores.protocol import BoardQuery, Page
from ticktape.scores.ranking import Levels
from ticktape.scores.transport import ServerError, Transport, Waiting, tidy_address

T = TypeVar("T")

FIRST_RETRY_S = 5.0
LAST_RETRY_S = 300.0
LEVELS_FRESH_S = 3600.0
KEPT_WITHOUT_A_SERVER = 25
"""Scores of each mode that wait for the day when an address is set."""


class ScoreSync:
    """Queues finished games, and decides when to visit the server. Call `poll` each frame."""

    def __init__(
        self, home: Path, store: PreferenceStore, background: Background, transport: Transport
    ) -> None:
        self._store, self._background, self._transport = store, background, transport
        self._outbox = Outbox(home / "scores" / "queue")
        self._cache = LevelCache(home / "scores" / "levels")
        self._keys = DeviceKeys(home / "scores" / "keys")
        self._closed = False
        self._queueing: dict[Job[None], bytes] = {}
        self._unqueued: list[bytes] = []
        """Games that the disk refused. They are tried again with the next one, and at the end."""
        self._disk_trouble = ""
        self._delivery = self._new_delivery()
        self._sent_earlier = 0
        self._visit: Job[Failure | None] | None = None
        self._visit_fetches_levels = False
        self._visit_due_s = self._levels_due_s = -math.inf
        self._retry_s = FIRST_RETRY_S
        self._checking_levels: Job[None] | None = None

    @property
    def status(self) -> str:
        """A quiet line for the user, or nothing."""
        return self._disk_trouble or self._delivery.trouble or self._delivery.news

    @property
    def sent(self) -> int:
        """How many scores the server has taken. A board on screen is stale when this grows."""
        return self._sent_earlier + self._delivery.sent

    @property
    def address(self) -> str:
        """The server's URL, or nothing if none is set or what is set is no address."""
        try:
            return tidy_address(self._store.current.server)
        except DataError:
            return ""

    def submit(self, path: Path) -> None:
        """Queue a finished game if it is rankable. The file may be moved once this returns."""
        self._delivery.news = self._disk_trouble = ""
        with suppress(OSError):
            self._unqueued.append(path.read_bytes())
        if self._closed:
            self.close()
            return
        while self._unqueued:
            data = self._unqueued.pop()
            self._queueing[self._background.run(in_one_step(partial(self._queue, data)))] = data

    def levels(self, game: AnyGame) -> Levels:
        return self._cache.of_server(game, self.address) if self.address else ()

    def pools(self, game: AnyGame) -> list[Levels]:
        """The levels of every server ever used, so that a best score outlives a change of one."""
        return self._cache.of_all_servers(game)

    def extended(self, launch: Launch) -> Launch:
        return launch if launch.rival else with_shared_levels(launch, self.levels(launch.game))

    def board(self, query: BoardQuery) -> Job[Page]:
        """The job's `error` is a ServerError, whose message is for the user."""
        return self._fetch(lambda client: client.board(query))

    def replay(self, score_id: str, server: str = "") -> Job[Log]:
        """From the user's server if no other is named. The job's `error` is as for `board`."""
        return self._fetch(lambda client: client.replay(score_id), server)

    def own_name(self) -> OwnName:
        """Call `wake` once this device has the name, since scores may be waiting for that."""
        options = self._store.current
        return OwnName(options.server, options.player_name, self._transport, self._keys)

    def wake(self) -> None:
        """Start afresh at the next `poll`, which a change of address or name also brings about."""
        if self._visit:
            self._visit.cancel()
        self._sent_earlier = self.sent
        self._delivery, self._visit = self._new_delivery(), None
        self._visit_due_s = self._levels_due_s = -math.inf
        self._retry_s = FIRST_RETRY_S

    def poll(self, now_s: float) -> None:
        """`now_s` may be by any clock that does not run backward."""
        if self._closed:
            return
        options = self._store.current
        if (options.server, options.player_name) != (self._delivery.server, self._delivery.name):
            self.wake()
        if self._checking_levels is None:
            self._checking_levels = self._background.run(in_one_step(self._check_cached_levels))
        self._collect_queued()
        if self._visit is None and now_s >= self._visit_due_s and options.server.strip():
            self._visit_due_s = math.inf
            self._visit_fetches_levels = now_s >= self._levels_due_s
            steps = self._delivery.visit(fetch_levels=self._visit_fetches_levels)
            self._visit = self._background.run(steps)
        if self._visit and self._visit.done:
            self._plan_next_visit(self._visit.result(), now_s)
            self._visit = None

    def close(self) -> None:
        """Waits for the disk, never for the server."""
        self._closed = True
        if self._visit:
            self._visit.cancel()
        for job, data in self._queueing.items():
            job.cancel()
            if job.error or not job.done:
                self._unqueued.append(data)
        self._queueing.clear()
        while self._unqueued:
            with suppress(Exception):  # A full disk or a faulty plug-in must not prevent quitting.
                self._queue(self._unqueued.pop())

    def _new_delivery(self) -> Delivery:
        server, name = self._store.current.server, self._store.current.player_name
        return Delivery(server, name, self._transport, self._outbox, self._cache, self._keys)

    def _queue(self, data: bytes) -> None:
        try:
            log = Log.parse(data)
        except ReplayError:
            return
        self._outbox.add(log, self.levels(log.header.game))
        # Another app on this data folder may have been given an address.
        if not (self._store.current.server.strip() or self._store.on_disk().server.strip()):
            self._outbox.keep_best(KEPT_WITHOUT_A_SERVER)

    def _collect_queued(self) -> None:
        for job in [job for job in self._queueing if job.done]:
            data = self._queueing.pop(job)
            if job.error is None:
                self._visit_due_s = -math.inf
            else:
                cause = job.error.strerror if isinstance(job.error, OSError) else job.error
                self._disk_trouble = f"The score could not be queued: {cause}."
                self._unqueued.append(data)

    def _plan_next_visit(self, failure: Failure | None, now_s: float) -> None:
        if failure:
            wait_s = min(max(failure.retry_after_s or self._retry_s, 1), LAST_RETRY_S)
            due_s, self._retry_s = now_s + wait_s, min(2 * self._retry_s, LAST_RETRY_S)
        else:
            if self._visit_fetches_levels:
                self._levels_due_s = now_s + LEVELS_FRESH_S
            due_s, self._retry_s = self._levels_due_s, FIRST_RETRY_S
        self._visit_due_s = min(self._visit_due_s, due_s)

    def _check_cached_levels(self) -> None:
        """That is slow the first time, so it is done before a frame needs them."""
        if self._cache.has_files():
            for game in games_with_levels():
                self.pools(game)

    def _fetch(self, ask: Callable[[Client], Waiting[T]], server: str = "") -> Job[T]:
        server = server or self._store.current.server

        def steps() -> Waiting[T]:
            try:
                return (yield from ask(Client(server, self._transport)))
            except Exception as error:
                raise ServerError(sentence(str(error))) from error

        return self._background.run(steps())

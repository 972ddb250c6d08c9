"""A race as one device knows it: the logs that the server has, and its own that it must send."""

from collections.abc import Callable

from ticktape.engine import DataError
from ticktape.play.ghosts import Ghost
from ticktape.play.text import printable
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape.rooms.protocol import Batch, Fetch, FromClient, RaceNews, Racer, Relay
from ticktape.rooms.race_steps import batch_of, length_of, runs_of

_BATCH_EVERY_S, _FETCH_EVERY_S = 0.2, 0.1
_PATIENCE_S = 2


class _Asking:
    """One message at a time: the next goes once this has had its effect, or seems to be lost."""

    def __init__(self, every_s: float) -> None:
        self._every_s, self.since_s = every_s, every_s
        self.about: object = None

    def is_due(self, about: object) -> bool:
        if self.since_s < (_PATIENCE_S if about == self.about else self._every_s):
            return False
        self.about, self.since_s = about, 0.0
        return True


class RemoteRace:
    """`seat` is None for one who only watches."""

    def __init__(self, header: Header, news: RaceNews, seat: int | None) -> None:
        self.header, self.round, self.seat = header, news.round, seat
        self.logs = {racer.seat: Log(header, ()) for racer in news.racers}
        self.ghosts = {
            racer.seat: Ghost(printable(racer.name), self.logs[racer.seat], live=True)
            for racer in news.racers
        }
        self.own: Log | None = None
        """The game that is played on this device. It is sent as it grows."""
        self.own_has_ended = False
        self.is_played_elsewhere = False
        self.racers: dict[int, Racer] = {}
        self.starts_in_s = news.starts_in_ms / 1000
        self._lengths = dict.fromkeys(self.logs, 0)
        self._sending, self._fetching = _Asking(_BATCH_EVERY_S), _Asking(_FETCH_EVERY_S)
        self.take_news(news)

    @property
    def is_over(self) -> bool:
        return all(racer.place for racer in self.racers.values())

    def has_whole_log(self, seat: int) -> bool:
        return self.logs[seat].length >= self._lengths[seat]

    def take_news(self, news: RaceNews) -> None:
        """Raises DataError."""
        if {racer.seat for racer in news.racers} != self.logs.keys():
            raise DataError("the server's messages make no sense")
        self.racers = {racer.seat: racer for racer in news.racers}
        self._lengths = {racer.seat: racer.length for racer in news.racers}
        self._sending.about = self._fetching.about = None  # This may be a new socket.

    def take(self, relay: Relay) -> None:
        """Raises DataError."""
        if (log := self.logs.get(relay.seat)) is None:
            raise DataError("the server's messages make no sense")
        runs = runs_of(self.header.game, relay.steps)
        end = relay.at + length_of(relay.steps)
        self._lengths[relay.seat] = max(self._lengths[relay.seat], end)
        if relay.at != log.length:
            return
        for run in runs:
            log.add(run)
        if relay.seat == self.seat and self.own and not is_start_of(log, self.own, relay.at):
            self.is_played_elsewhere = True

    def poll(self, elapsed_s: float, send: Callable[[FromClient], None]) -> None:
        self._sending.since_s += elapsed_s
        self._fetching.since_s += elapsed_s
        short = [seat for seat in self.logs if not self.has_whole_log(seat)]
        if short:
            seat = self.seat if self.seat in short else short[0]
            if self._fetching.is_due((seat, self.logs[seat].length)):
                send(Fetch(self.round, seat, self.logs[seat].length))
        if self.seat is not None and self.seat not in short:
            self._send_own(self.seat, send)

    def _send_own(self, seat: int, send: Callable[[FromClient], None]) -> None:
        if self.own is None or self.is_played_elsewhere or self.racers[seat].stopped:
            return
        at = self.logs[seat].length
        if (at < self.own.length or self.own_has_ended) and self._sending.is_due(at):
            steps, reached = batch_of(self.own, at)
            send(Batch(self.round, at, steps, self.own_has_ended and reached == self.own.length))


def is_start_of(log: Log, longer: Log, since: int = 0) -> bool:
    """Whether `longer` has the same events from position `since`, as far as `log` goes."""
    pairs = zip(log.events(since), longer.events(since), strict=False)
    return log.length <= longer.length and all(one == other for one, other in pairs)

"""Who is at a room without a socket on this server: at other servers, or asking over HTTP."""

from ticktape_server.rooms.news import News

ANNOUNCE_EVERY_S = 5
_BELIEVED_S = 3 * ANNOUNCE_EVERY_S


class Presence:
    def __init__(self) -> None:
        self._servers: dict[str, tuple[News, float]] = {}
        self._asked_at: dict[int, float] = {}

    @property
    def servers(self) -> int:
        return len(self._servers)

    @property
    def asking(self) -> set[int]:
        return set(self._asked_at)

    @property
    def seats_elsewhere(self) -> set[int]:
        return {seat for news, _ in self._servers.values() for seat in news.seats or ()}

    @property
    def onlookers_elsewhere(self) -> int:
        return sum(news.onlookers for news, _ in self._servers.values())

    def hear(self, news: News, now: float) -> bool:
        """Whether that server is new here, and so knows nothing of this one."""
        is_new = news.server not in self._servers
        self._servers[news.server] = news, now
        return is_new

    def asked(self, seat: int, now: float) -> None:
        self._asked_at[seat] = now

    def left(self, seat: int) -> None:
        self._asked_at.pop(seat, None)

    def forget_the_silent(self, now: float) -> None:
        since = now - _BELIEVED_S
        self._servers = {name: last for name, last in self._servers.items() if last[1] > since}
        self._asked_at = {seat: at for seat, at in self._asked_at.items() if at > since}

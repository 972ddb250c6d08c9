"""A seat in a room, or an onlooker's place: all that the server has said, kept up to date."""

from ticktape.engine import AnyGame, DataError, sent_by
from ticktape.engine.game import event_to_json
from ticktape.play.background import Background
from ticktape.play.text import printable
from ticktape.replay.format import Header
from ticktape.rooms import protocol
from ticktape.rooms.connection import Connection
from ticktape.rooms.invitations import Invitation
from ticktape.rooms.protocol import Closed, FromClient, FromServer, Lobby, Phase, View, Welcome
from ticktape.rooms.remote_match import RemoteMatch
from ticktape.rooms.remote_race import RemoteRace
from ticktape.rooms.sockets import OpenSocket
from ticktape.rooms.views import ViewCodec, codec_for
from ticktape.scores.protocol import Code

_EVENTS_PER_S, _EVENTS_AT_ONCE = 25, 64
"""Less than a server allows, so that a held key does not cost the connection."""
_BLIP_S = 3
"""Moves are kept through a break this short. Later ones would meet a table that has moved on."""


class RoomClient:
    """Its owner calls `poll` each frame, and reads the attributes."""

    def __init__(
        self, room: Invitation, token: str | None, open_socket: OpenSocket, background: Background
    ) -> None:
        self.room, self._token, self._background = room, token, background
        self.welcome: Welcome | None = None
        self.lobby: Lobby | None = None
        self.match: RemoteMatch | None = None
        self.race: RemoteRace | None = None
        self.round = 0
        """That of `match` or `race`."""
        self.ended: Closed | None = None
        """Why there is no way back in."""
        self.was_answered = False
        self.refusals: list[str] = []
        """For the owner to take, and to tell of."""
        self.left_s: list[float | None] = []
        """Of each seat's turn."""
        url = room.server + protocol.socket_path(room.code)
        self._connection = Connection(url, open_socket, self._hello)
        self._codec: ViewCodec | None = None
        self._sent: set[str] | None = None
        """The events on their way. None until a new socket's first view says what is stored."""
        self._allowance, self._down_s = float(_EVENTS_AT_ONCE), 0.0

    @property
    def trouble(self) -> str:
        """Why the server is out of reach for now, if it is."""
        return printable(self._connection.trouble)

    @property
    def game(self) -> AnyGame | None:
        return self._codec.game if self._codec else None

    @property
    def seat(self) -> int | None:
        return self.welcome.seat if self.welcome else None

    def poll(self, elapsed_s: float) -> None:
        if self.ended:
            return
        self._pass_time(elapsed_s)
        try:
            for message in self._connection.poll(elapsed_s):
                self.was_answered = True
                self._take(message)
        except DataError as error:
            self._end(Closed(Code.UPGRADE, str(error)))
        self._down_s = self._down_s + elapsed_s if self.trouble else 0
        if self.match:
            self.match.cut_off = self._down_s > _BLIP_S
        self.send_moves()
        if self.race:
            self.race.poll(elapsed_s, self.ask)

    def ask(self, message: FromClient) -> None:
        self._connection.send(message)

    def send_moves(self) -> None:
        if self.match is None or self._sent is None:
            return
        self._sent &= self.match.unacknowledged.keys()
        for key, event in self.match.unacknowledged.items():
            if key not in self._sent and self._allowance >= 1:
                self._sent.add(key)
                self._allowance -= 1
                self.ask(protocol.Send(key, self.round, event_to_json(sent_by(None, event))))

    def close(self) -> None:
        self.send_moves()
        self._connection.close()

    def _hello(self) -> protocol.Hello:
        self._sent = None
        return protocol.Hello(self._token, tuple(self.match.unacknowledged if self.match else ()))

    def _pass_time(self, elapsed_s: float) -> None:
        if self.race:
            self.race.starts_in_s = max(0.0, self.race.starts_in_s - elapsed_s)
        self._allowance = min(self._allowance + elapsed_s * _EVENTS_PER_S, _EVENTS_AT_ONCE)
        self.left_s = [left and max(0.0, left - elapsed_s) for left in self.left_s]
        if self.match:
            self.match.pass_time(elapsed_s)

    def _take(self, message: FromServer) -> None:
        match message:
            case Welcome():
                self._codec, self.welcome = codec_for(message), message
            case Lobby():
                self.lobby = message
            case View():
                self._take_view(message)
            case protocol.RaceNews():
                self._take_race(message)
            case protocol.Relay() if self.race and message.round == self.round:
                self.race.take(message)
            case protocol.Timer(left_ms):
                self.left_s = [None if left is None else left / 1000 for left in left_ms]
            case protocol.Refused(_, reason, None):
                self.refusals.append(printable(reason))
            case protocol.Refused(_, reason, str(key)) if self.match:
                self.match.withdraw(key)
                self.refusals += [printable(reason)] * self.match.running
            case Closed(retry_after_s=None):
                self._end(message)
        if self.match and self.lobby and self.lobby.round == self.round:
            self.match.stopped = self.lobby.phase is Phase.OVER and bool(self.lobby.trouble)

    def _take_view(self, view: View) -> None:
        codec, match = self._codec, self.match if view.round == self.round else None
        if codec is None or self.lobby is None:
            raise DataError("the server's messages make no sense")
        if view.whole is not None:
            state = codec.read(view.whole)
        elif match is not None:
            last = match.confirmed
            state = last if view.patch is None else codec.read(view.patch, last)
        else:
            self.match = None  # The game has no view that is safe for onlookers.
            return
        if match is None:
            settings = codec.game.read_settings(self.lobby.settings)
            match = RemoteMatch(codec.game, settings, self.seat, state, self._background)
        self.match, self.round = match, view.round
        match.take(state, view.at, view.acknowledged)
        self._sent = self._sent or set()

    def _take_race(self, news: protocol.RaceNews) -> None:
        game, lobby = self.game, self.lobby
        if game is None or lobby is None:
            raise DataError("the server's messages make no sense")
        if self.race and news.round == self.round:
            self.race.take_news(news)
            return
        header = Header(game, news.seed, game.read_settings(lobby.settings))
        seated = [(seat, place.name) for seat, place in enumerate(lobby.seats) if seat == self.seat]
        # One who has just sat down did not race, whoever did from that seat.
        has_raced = any((racer.seat, racer.name) in seated for racer in news.racers)
        self.race = RemoteRace(header, news, self.seat if has_raced else None)
        self.round = news.round

    def _end(self, closed: Closed) -> None:
        self.ended = Closed(closed.code, printable(closed.reason))
        self._connection.close()

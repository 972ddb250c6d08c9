"""This app's stay in one room: its ticket, what it asks of the server, and the replays it keeps."""

from collections.abc import Sequence
from functools import partial

from ticktape.play.background import Job
from ticktape.replay.log import Log
from ticktape.replay.writer import encode
from ticktape.rooms.client import RoomClient
from ticktape.rooms.http_client import RoomRoutes
from ticktape.rooms.invitations import Invitation
from ticktape.rooms.protocol import FromClient, Leave, Phase, Place, Rematch
from ticktape.rooms.race_results import replay_of_racer
from ticktape.rooms.remote_race import RemoteRace
from ticktape.rooms.tickets import Ticket, Tickets
from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.transport import Waiting
from ticktape_ui.pages.handing_over import sentence, site_of
from ticktape_ui.pages.parts import Command
from ticktape_ui.pages.session import Session

_FETCH_AGAIN_S = 5
_SEAT_IS_GONE = (Code.NOT_FOUND, Code.BAD_TOKEN)


def client_for(session: Session, room: Invitation, token: str | None = None) -> RoomClient:
    platform = session.platform
    assert platform.open_socket is not None
    return RoomClient(room, token, platform.open_socket, platform.background)


class Visit:
    """With no ticket, an onlooker's. `replay` is that of the last round, once it is fetched."""

    def __init__(self, session: Session, room: Invitation, ticket: Ticket | None) -> None:
        self._session, self.room, self.has_ticket = session, room, ticket is not None
        self.link = room.link(site_of(session))
        self.client = client_for(session, room, ticket.token if ticket else None)
        self.replay: Log | None = None
        self.replay_status = ""
        self._tickets = Tickets(session.platform.home)
        self._fetch: Job[tuple[Log, str]] | None = None
        self._fetch_at_s, self._fetched_round = 0.0, 0
        try:
            if ticket:
                self._tickets.hold(ticket)
        except OSError as error:
            session.warn(f"Your seat is lost if this app ends: {sentence(error)}")

    @property
    def places(self) -> Sequence[Place]:
        return self.client.lobby.seats if self.client.lobby else ()

    @property
    def place(self) -> Place | None:
        seat = self.client.seat
        return self.places[seat] if seat is not None and seat < len(self.places) else None

    @property
    def phase(self) -> Phase | None:
        return self.client.lobby.phase if self.client.lobby else None

    def poll(self, elapsed_s: float) -> None:
        client = self.client
        client.poll(elapsed_s)
        while client.refusals:
            self._session.say(sentence(client.refusals.pop()))
        if client.ended and client.ended.code in _SEAT_IS_GONE:
            self._tickets.let_go(for_good=True)
        if client.race:
            self._keep_replays(client.race)
        else:
            self._keep_replay()

    def ask(self, message: FromClient) -> None:
        if self.client.ended:
            self._session.say(sentence(self.client.ended.reason))
        elif self.client.trouble:
            self._session.say("That must wait until the connection is back.")
        else:
            self.client.ask(message)

    def rematch(self) -> Command | None:
        """None for an onlooker."""
        lobby, place = self.client.lobby, self.place
        if not (lobby and place):
            return None
        can_ask = lobby.phase is Phase.OVER and not place.wants_rematch
        ask = partial(self.ask, Rematch(lobby.round)) if can_ask else None
        return Command("Rematch", ask, "again", ("f2",), "primary")

    def give_up_seat(self) -> None:
        """During a game, but not a race, the seat stays this player's, and so does its ticket."""
        if self.place:
            self.client.send_moves()
            self.client.ask(Leave())
        self._tickets.let_go(for_good=self.phase is not Phase.PLAYING or bool(self.client.race))

    def close(self) -> None:
        self.client.close()
        self._tickets.let_go()

    def _keep_replays(self, race: RemoteRace) -> None:
        """All the logs are here already. `replay` becomes the winner's."""
        if self._fetch and self._fetch.done:
            fetch, self._fetch = self._fetch, None
            self.replay, self.replay_status = fetch.result()
        if not race.is_over:
            self.replay, self.replay_status = None, ""
        elif race.round != self._fetched_round and all(map(race.has_whole_log, race.logs)):
            self._fetched_round = race.round
            self._fetch = self._session.platform.background.run(self._keeping(race))

    def _keeping(self, race: RemoteRace) -> Waiting[tuple[Log, str]]:
        logs = {
            racer: replay_of_racer(race.header, racer, race.logs[racer.seat].runs)
            for racer in race.racers.values()
        }
        winner = next(log for racer, log in logs.items() if racer.place == 1)
        for racer, log in logs.items():
            yield None
            title = f"{race.header.game.title} by {racer.name} in room {self.room.code}"
            try:
                if racer.seat != race.seat or race.is_played_elsewhere:
                    log.source = str(self._session.library.keep(log, f"{title}, race {race.round}"))
            except OSError as error:
                return winner, f"The replays could not be saved. {sentence(error)}"
        return winner, "The replays are in your library."

    def _keep_replay(self) -> None:
        lobby, now_s = self.client.lobby, self._session.now_s
        if self._fetch and self._fetch.done:
            fetch, self._fetch = self._fetch, None
            if isinstance(fetch.error, RefusalError) and fetch.error.code is Code.NOT_FOUND:
                self.replay_status = sentence(fetch.error)
            elif fetch.error:
                self.replay_status = f"The replay has not come yet. {sentence(fetch.error)}"
                self._fetch_at_s, self._fetched_round = now_s + _FETCH_AGAIN_S, 0
            elif lobby and lobby.round == self._fetched_round:
                self.replay, self.replay_status = fetch.result()
                if self.client.match:
                    self.client.match.replay = encode(self.replay.header, self.replay.entries)
        if lobby is None or lobby.round == self._fetched_round:
            return
        if lobby.phase is not Phase.OVER:
            self.replay, self.replay_status = None, ""
        elif self._fetch is None and now_s >= self._fetch_at_s:
            self._fetched_round = lobby.round
            self._fetch = self._session.platform.background.run(self._fetching(lobby.round))

    def _fetching(self, number: int) -> Waiting[tuple[Log, str]]:
        """It saves the replay too, even if the room has been left by then."""
        routes = RoomRoutes(self.room.server, self._session.platform.transport)
        log = yield from routes.replay_of(self.room.code, number)
        title = f"{log.header.game.title} in room {self.room.code}, game {number}"
        try:
            log.source = str(self._session.library.keep(log, title))
        except OSError as error:
            return log, f"The replay could not be saved. {sentence(error)}"
        return log, "The replay is in your library."

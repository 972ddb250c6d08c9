"""What making a room and joining one have in common: a name, a server, and the way to a seat."""

from collections.abc import Generator, Sequence
from functools import partial
from typing import TypeVar

from ticktape.engine import DataError
from ticktape.rooms.http_client import RoomRoutes
from ticktape.rooms.invitations import Invitation
from ticktape.rooms.tickets import Tickets, Usual
from ticktape.scores.names import LONGEST_NAME, tidy_name
from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.transport import ServerError, Waiting, tidy_address
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.parts import Command, Entry, Note, Part
from ticktape_ui.pages.rooms.lobby import enter_room
from ticktape_ui.pages.rooms.visit import client_for
from ticktape_ui.pages.session import Session, SessionPage

T = TypeVar("T")

_NO_SERVER = (
    "A room needs a server, and none is set. Any computer on your network can be one. Install "
    "Ticktape there with its server extra, run this command, and type the address that it shows."
)
_HOW_TO_GET_A_SERVER = (
    Note(_NO_SERVER),
    Note("ticktape serve --host 0.0.0.0 --app", "accent", "code"),
)
_NO_WEB_SOCKETS = (
    "The server answers, but no WebSocket gets through to it. A proxy may be in the way."
)


class EntrancePage(SessionPage):
    """Its steps are taken one in each frame, and a failure becomes the `complaint`."""

    def __init__(self, session: Session, title: str, server: str = "") -> None:
        super().__init__(session, title)
        self.tickets = Tickets(session.platform.home)
        usual = self.tickets.usual()
        self.name = usual.name or session.preferences.player_name
        self.server = server or session.scores.address or usual.server
        self.complaint = ""
        self._had_server = bool(self.server)
        self._steps: Waiting[None] | None = None

    def submit(self) -> None:
        raise NotImplementedError

    def frame(self, elapsed_s: float) -> None:
        try:
            if self._steps:
                next(self._steps)
        except StopIteration:
            self._steps = None
        except (DataError, ServerError, RefusalError) as error:
            self._steps, self.complaint = None, sentence(error)

    def leave(self) -> None:
        self._steps = None

    def begin(self, steps: Waiting[None]) -> None:
        if self._steps is None:
            self._steps, self.complaint = steps, ""

    def command(self, label: str, icon: str) -> Command:
        return Command(label, self.submit, icon, look="primary")

    def entry(self, label: str, attribute: str, hint: str = "", longest: int = 200) -> Entry:
        change = partial(setattr, self, attribute)
        return Entry(label, getattr(self, attribute), change, hint, False, longest, self.submit)

    def name_entry(self) -> Entry:
        return self.entry("Your name", "name", longest=LONGEST_NAME)

    def server_parts(self) -> Sequence[Part]:
        how = () if self._had_server else _HOW_TO_GET_A_SERVER
        return self.entry("Server", "server", "192.168.1.20:8000"), *how

    def status(self) -> Note:
        return Note("Asking the server…", "muted") if self._steps else Note(self.complaint, "bad")

    def typed_name(self) -> str:
        if not self.name.strip():
            raise DataError("type the name that the others will see")
        return tidy_name(self.name)

    def typed_server(self) -> str:
        if not self.server.strip():
            raise DataError("type the address of the room's server")
        return tidy_address(self.server).removesuffix("/app")  # The browser app's will do too.

    def routes(self, server: str) -> RoomRoutes:
        return RoomRoutes(server, self.session.platform.transport)

    def wait_for(self, steps: Waiting[T]) -> Generator[None, None, T]:
        job = self.session.platform.background.run(steps)
        try:
            while not job.done:
                yield
        finally:
            job.cancel()
        return job.result()

    def go_in(self, room: Invitation, name: str | None) -> Waiting[None]:
        """With no name, to watch."""
        yield from self._try_socket(room)
        ticket = None
        if name is not None:
            ticket = yield from self.wait_for(self.routes(room.server).take_seat(room.code, name))
        self.tickets.remember(Usual(name or self.name, room.server))
        enter_room(self.session, room, ticket)

    def _try_socket(self, room: Invitation) -> Waiting[None]:
        """As an onlooker, so that no game starts with a player whose app cannot play it."""
        client, polled_s = client_for(self.session, room), self.session.now_s
        try:
            while not (client.welcome or client.ended or client.trouble):
                yield
                client.poll(self.session.now_s - polled_s)
                polled_s = self.session.now_s
        finally:
            client.close()
        if client.ended and client.ended.code != Code.FULL:  # That is of onlookers.
            raise ServerError(client.ended.reason)
        if not (client.welcome or client.ended):
            yield from self.wait_for(self.routes(room.server).look_for(room.code))
            raise ServerError(client.trouble if client.was_answered else _NO_WEB_SOCKETS)
        if client.game:  # Its code may be slow to load, and the last seat taken starts the clock.
            self.session.presenter_of(client.game)

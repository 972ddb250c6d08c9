"""Joining a room by its code or link, to play or to watch."""

from collections.abc import Sequence
from contextlib import suppress

from ticktape.engine import DataError
from ticktape.rooms.invitations import Invitation, read_invitation
from ticktape.rooms.tickets import Tickets
from ticktape.scores.protocol import Code, RefusalError
from ticktape.scores.transport import Waiting
from ticktape_ui.pages.parts import Command, Note, Part, Section
from ticktape_ui.pages.rooms.entrance import EntrancePage
from ticktape_ui.pages.rooms.lobby import enter_room
from ticktape_ui.pages.session import Session

_LONGEST_LINK = 1000


def join_room(session: Session, room: Invitation, name: str = "", *, at_once: bool = False) -> None:
    """Back to the player's seat, if they have one. `at_once` asks nothing that is known."""
    session.go_home()
    ticket = Tickets(session.platform.home).find(room)
    if ticket:
        enter_room(session, ticket.room, ticket)
        return
    session.open(page := JoinPage(session, room))
    page.name = name or page.name
    if at_once and page.name and page.server:
        page.submit()


class JoinPage(EntrancePage):
    def __init__(self, session: Session, room: Invitation | None = None) -> None:
        title = f"Join room {room.code}" if room else "Join a room"
        super().__init__(session, title, room.server if room else "")
        self._invited = room is not None
        self.opens_for_typing = not self._invited
        self.code = "" if room is None else room.link() if room.server else room.code

    def body(self) -> Sequence[Part]:
        code = self.entry("Code or link", "code", longest=_LONGEST_LINK)
        linked = self._linked_server()
        server = [Note(f"On {linked}", "muted", "small")] if linked else self.server_parts()
        fields = *[code] * (not self._invited), self.name_entry(), *server
        return [Section("", (*fields, self.status()), boxed=True)]

    def commands(self) -> Sequence[Command]:
        watch = Command("Watch", lambda: self.begin(self._watching()), "replays")
        return watch, self.command("Join", "play")

    def submit(self) -> None:
        self.begin(self._joining())

    def _linked_server(self) -> str:
        with suppress(DataError):
            return read_invitation(self.code).server
        return ""

    def _room(self) -> Invitation:
        room = read_invitation(self.code)
        self.server = room.server or self.server
        return Invitation(room.code, self.typed_server())

    def _watching(self) -> Waiting[None]:
        yield from self.go_in(self._room(), None)

    def _joining(self) -> Waiting[None]:
        room = self._room()
        if ticket := self.tickets.find(room):
            enter_room(self.session, room, ticket)
            return
        try:
            yield from self.go_in(room, self.typed_name())
        except RefusalError as refusal:
            if refusal.code in (Code.FULL, Code.NOT_NOW):
                raise DataError(f"{refusal.reason.rstrip('.')}. You can still watch") from None
            raise

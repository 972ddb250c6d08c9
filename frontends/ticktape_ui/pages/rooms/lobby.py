"""The page that stays open for as long as a visit lasts. Each round's page is opened over it."""

from ticktape.rooms.invitations import Invitation
from ticktape.rooms.protocol import Phase
from ticktape.rooms.tickets import Ticket
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.page import Page
from ticktape_ui.pages.rooms.race_start import page_for_race
from ticktape_ui.pages.rooms.round import RoundPage
from ticktape_ui.pages.rooms.table import TablePage
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session


def enter_room(session: Session, room: Invitation, ticket: Ticket | None) -> None:
    session.go_home()
    session.open(LobbyPage(session, Visit(session, room, ticket)))


class LobbyPage(TablePage):
    def __init__(self, session: Session, visit: Visit) -> None:
        super().__init__(session, visit)
        self._shown_round = 0
        if visit.has_ticket:
            self.address = visit.link.partition("#")[2]

    def keep_up(self, elapsed_s: float) -> None:
        session, client = self.session, self.visit.client
        self.visit.poll(elapsed_s)
        if client.ended and self.visit.replay is None:  # A result or a replay is not snatched away.
            session.go_home()
            session.tell(self.title, sentence(client.ended.reason))
        elif client.round != self._shown_round and (page := self._page_for_round()):
            self._shown_round = client.round
            while session.page is not self:
                session.back()
            session.open(page)
        elif session.page is self and self._shown_round:
            session.go_home()  # The system's Back has left the game.

    def back(self) -> None:
        def leave() -> None:
            self.visit.give_up_seat()
            self.session.go_home()

        if self.visit.place is None or self.visit.client.trouble:
            self.session.go_home()
        elif self.visit.phase is Phase.WAITING:
            answers = Answer("Leave", leave), Answer("Stay")
            self.session.ask(Dialog("Leave the room?", "Your seat will be free.", answers))
        else:
            leave()

    def close(self) -> None:
        self.visit.close()

    def _page_for_round(self) -> Page | None:
        if race := self.visit.client.race:
            return page_for_race(self.session, self.visit, race)
        match = self.visit.client.match
        return RoundPage(self.session, self.visit, match) if match else None

"""Who is in a room, how others get in, and what can be done about a seat."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlsplit

import attrs

from ticktape.replay.format import clock_text
from ticktape.rooms.protocol import GiveSeat, Phase, Place, Remove, StandIn
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.handing_over import copy
from ticktape_ui.pages.parts import Command, Line, Note, Part, QrCode, Section
from ticktape_ui.pages.rooms import wording
from ticktape_ui.pages.rooms.visit import Visit
from ticktape_ui.pages.session import Session, SessionPage

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_ONLY_HERE = "This link works only on this machine. Friends need the server's network address."


def stand_ins(visit: Visit) -> dict[int, Command]:
    """By the seats of those who are away. After a game, a stand-in lets the rematch begin."""
    welcome = visit.client.welcome
    if not (visit.place and visit.phase is not Phase.WAITING and welcome and welcome.bots):
        return {}
    return {
        seat: Command(f"Stand-in for {place.name}", partial(visit.ask, StandIn(seat)))
        for seat, place in enumerate(visit.places)
        if place.away and not place.stand_in
    }


class TablePage(SessionPage):
    def __init__(self, session: Session, visit: Visit) -> None:
        super().__init__(session, f"Room {visit.room.code}")
        self.visit = visit

    def body(self) -> Sequence[Part]:
        players = Section("Players", self._players(), boxed=True)
        return [Line((players, Section("Invite", self._invite(), boxed=True)), wraps=True)]

    def actions(self) -> Sequence[Part]:
        rematch = self.visit.rematch()
        return [rematch] if rematch and self.visit.phase is Phase.OVER else []

    def _players(self) -> list[Part]:
        client = self.visit.client
        if not (client.lobby and client.game and client.welcome):
            return [wording.progress(self.visit) if client.trouble else Note("Connecting…")]
        mode = client.game.mode_of(client.game.read_settings(client.lobby.settings))
        facts = [client.game.title, mode.title if mode else ""]
        facts += ["Race"] * client.welcome.is_for_races
        if turn_s := client.welcome.turn_s:
            facts.append(f"{clock_text(turn_s, 1)} a turn")
        facts += [f"{client.lobby.onlookers} watching"] * bool(client.lobby.onlookers)
        about = Note(" · ".join(dict.fromkeys(filter(None, facts))), "muted", "small")
        seats = (self._seat(*one) for one in enumerate(self.visit.places))
        trouble = [Note(client.lobby.trouble, "bad")] if client.lobby.trouble else []
        return [about, *seats, *trouble, wording.progress(self.visit)]

    def _seat(self, seat: int, place: Place) -> Line:
        visit, welcome = self.visit, self.visit.client.welcome
        parts: list[Part] = [wording.place_note(place, is_own=seat == visit.client.seat)]
        if stand_in := stand_ins(visit).get(seat):
            parts.append(Command("Stand-in", stand_in.run))
        is_in_the_way = place.away and welcome and welcome.is_for_races
        may_change = visit.place and (visit.place.host or is_in_the_way)
        if not (may_change and welcome) or place is visit.place:
            return Line(parts)
        if place.kind == "empty" and welcome.bots:
            parts.append(Command("Add a computer", partial(self._give, seat, welcome.bots)))
        elif place.kind == "person" or (place.bot and visit.phase is not Phase.PLAYING):
            remove = partial(self._remove, seat, place)
            parts.append(Command(f"Remove {place.name}", remove, "close", icon_only=True))
        return Line(parts)

    def _invite(self) -> list[Part]:
        session, visit, sharing = self.session, self.visit, self.session.platform.sharing
        code = visit.room.code
        ways: list[Command] = []
        if sharing.copy:
            ways.append(Command("Copy the link", partial(copy, session, visit.link, "The link")))
        if sharing.send_link:
            ways.append(Command("Send the link", partial(sharing.send_link, visit.link)))
        parts: list[Part] = [Note(f"{code[:3]} {code[3:]}", "accent", "title", centred=True)]
        if session.platform.graphics:
            parts.append(QrCode(visit.link))
        else:  # It would fill the screen.
            ways.append(Command("Show the QR code", self._show_qr_code))
        # Or the focus would start on a button that removes a player.
        ways[:1] = [attrs.evolve(first, look="primary") for first in ways[:1]]
        parts.append(Note(visit.link, "muted", "small", centred=True))
        if urlsplit(visit.room.server).hostname in _THIS_MACHINE:
            parts.append(Note(_ONLY_HERE, "accent", "small", centred=True))
        return [*parts, *ways] if session.platform.graphics else [*parts, Line(ways)]

    def _show_qr_code(self) -> None:
        self.session.ask(Dialog(self.title, parts=[QrCode(self.visit.link)]))

    def _give(self, seat: int, bots: Sequence[str]) -> None:
        game = self.visit.client.game
        weakest_first = [bot.name for bot in reversed(game.bots if game else ())]
        asks = {bot.capitalize(): GiveSeat(seat, bot) for bot in weakest_first if bot in bots}
        answers = [Answer(title, partial(self.visit.ask, ask)) for title, ask in asks.items()]
        if len(answers) == 1:
            answers[0].action()
        else:
            self.session.ask(Dialog("Which computer?", answers=[*answers, Answer("Cancel")]))

    def _remove(self, seat: int, place: Place) -> None:
        def remove() -> None:
            if self.visit.places[seat].name == place.name:  # Another may have sat down since.
                self.visit.ask(Remove(seat))

        if place.kind == "computer":
            remove()
            return
        text = "A computer plays their seat to the end." * (self.visit.phase is Phase.PLAYING)
        text *= self.visit.client.race is None
        answers = Answer("Remove", remove), Answer("Keep")
        self.session.ask(Dialog(f"Remove {place.name}?", text, answers))

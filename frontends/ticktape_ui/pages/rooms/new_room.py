"""Making a room for the game and the settings that were chosen on Ready."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ticktape.engine import DataError, Seat
from ticktape.play.launch import Launch
from ticktape.play.racing import require_raceable
from ticktape.rooms.opening import has_turn_timer, seats_of
from ticktape.rooms.protocol import RACERS, NewRoom
from ticktape.scores.transport import Waiting
from ticktape_ui.offers import Seating
from ticktape_ui.pages.parts import Choice, Command, Note, Part, Section, options_of
from ticktape_ui.pages.rooms.entrance import EntrancePage
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.setup.form import offers_for, without_none

_TURN_TIMES = options_of({None: "Off", 30: "30 s", 60: "1 min", 120: "2 min", 300: "5 min"})
_WAYS = options_of({False: "At one table", True: "As a race"})
_RACERS = options_of({count: str(count) for count in range(RACERS.low, RACERS.high + 1)})


def _can_be_raced(launch: Launch) -> bool:
    try:
        require_raceable(launch.game, launch.game.read_settings(launch.settings))
    except DataError:
        return False
    return True


class NewRoomPage(EntrancePage):
    def __init__(self, session: Session, launch: Launch) -> None:
        super().__init__(session, f"{launch.game.title} with friends")
        self._game = launch.game
        self._settings, self._seating = self._for_several(dict(launch.settings))
        self._count = max(2, len(self._seating.seats)) if self._seating else 0
        self._turn_s: int | None = None
        self._alone = dict(launch.settings) if _can_be_raced(launch) else None
        self._is_race = self._alone is not None and self._seating is None
        self._racers = RACERS.low

    def body(self) -> Sequence[Part]:
        parts: list[Part] = [self.name_entry()]
        if self._alone is not None and self._seating:
            parts.append(Choice("Play", _WAYS, self._is_race, partial(setattr, self, "_is_race")))
        if self._is_race:
            parts.append(Choice("Racers", _RACERS, self._racers, partial(setattr, self, "_racers")))
        elif self._seating:
            bounds, choose = self._seating.count, partial(setattr, self, "_count")
            counts = {count: str(count) for count in range(max(2, bounds.low), bounds.high + 1)}
            parts.append(Choice("Seats", options_of(counts), self._count, choose))
        if has_turn_timer(self._game) and not self._is_race:
            choose = partial(setattr, self, "_turn_s")
            parts.append(Choice("Turn timer", _TURN_TIMES, self._turn_s, choose))
        mode = self._game.mode_of(self._game.read_settings(self._wish().settings))
        about = f"{mode.title}. " if mode and mode.title != self._game.title else ""
        about += "All play the same game, and see the others as ghosts. " * self._is_race
        about += "The game starts when every seat is taken."
        parts = [Note(about, "muted", "small"), *parts, *self.server_parts(), self.status()]
        return [Section("", parts, boxed=True)]

    def commands(self) -> Sequence[Command]:
        return [self.command("Make the room", "play")]

    def submit(self) -> None:
        self.begin(self._making())

    def _making(self) -> Waiting[None]:
        name, routes = self.typed_name(), self.routes(self.typed_server())
        wish = self._wish()
        seats = seats_of(self._game, self._game.read_settings(wish.settings))
        if not self._is_race and sum(not seat.bot for seat in seats) < 2:
            raise DataError("these settings leave no seat for a friend. Go back, and add a person")
        room = yield from self.wait_for(routes.make_room(wish))
        yield from self.go_in(room, name)

    def _wish(self) -> NewRoom:
        if self._is_race:
            return NewRoom(self._game.name, self._alone, racers=self._racers)
        return NewRoom(self._game.name, self._with_seats(), self._turn_s)

    def _for_several(self, chosen: dict[str, Any]) -> tuple[dict[str, Any], Seating | None]:
        """If the chosen mode is for one player, the first mode that is not."""
        game, kind = self._game, self.session.presenter_of(self._game)
        for settings in (chosen, *({game.mode_setting: mode.name} for mode in game.modes)):
            with suppress(DataError):
                for offer in offers_for(game, kind, game.read_settings(settings)):
                    if isinstance(offer, Seating) and offer.count.high > 1:
                        return settings, offer
        return chosen, None

    def _with_seats(self) -> dict[str, Any]:
        """Computers that were chosen on Ready stay, if a second person was chosen there too."""
        if self._seating is None:
            return self._settings
        chosen = dict(enumerate(self._seating.seats[: self._count]))
        computers = {at: seat for at, seat in chosen.items() if seat.bot}
        if len(chosen) - len(computers) < 2:
            computers = {}
        seats = [computers.get(at, Seat(f"Player {at + 1}")) for at in range(self._count)]
        return without_none({**self._settings, **self._seating.write(seats)})

"""A room as the fold of its rows: who sits where, and the game being played."""

from typing import Any

import attrs

from ticktape.engine import AnyGame, GameState, Seat
from ticktape.engine.copying import evolve
from ticktape.engine.registry import GAMES
from ticktape.replay.format import Header
from ticktape.rooms import rows
from ticktape.rooms.opening import bots_on_offer, seats_of
from ticktape.rooms.protocol import Phase
from ticktape.rooms.race import Race

GAME_FAILED = "The game stopped because of a fault in its code."
"""An exception's own words could name a hidden card."""


@attrs.frozen(kw_only=True)
class Occupant:
    """One who was removed during a game has neither token nor bot, until that game ends."""

    name: str
    token_hash: str | None = None
    bot: str | None = None
    since_row: int = 0
    stand_in: bool = False
    wants_rematch: bool = False


@attrs.frozen
class Play:
    """One game. A computer finishes the turns of the seats that are `out_of_time`."""

    header: Header
    state: GameState
    at: int = 0
    out_of_time: frozenset[int] = frozenset()

    def after(self, row: rows.Ticked | rows.Moved) -> "Play":
        game, state, at, late = self.header.game, self.state, self.at, self.out_of_time
        ticked_at = at + row.tick - state.tick
        while at < ticked_at and not state.finished:
            state, ticks = game.stride(state, ticked_at - at)
            at += ticks
        for event in row.events if isinstance(row, rows.Moved) else ():
            if not state.finished:
                state, at = game.apply(state, event), at + 1
        if late:
            back = row.seat if isinstance(row, rows.Moved) and row.by_person else None
            seats = game.seats(state)
            late = frozenset(seat for seat in late if seats[seat].active and seat != back)
        return Play(self.header, state, at, late)


@attrs.frozen(kw_only=True)
class Room:
    game: AnyGame
    settings: Any
    turn_s: int | None
    seats: tuple[Occupant | None, ...]
    length: int = 1
    """The count of rows, and so the number of the next."""
    round: int = 0
    play: Play | None = None
    is_for_races: bool = False
    race: Race | None = None
    trouble: str | None = None
    error: Exception | None = attrs.field(default=None, eq=False)
    """What the game raised, for the server's own log."""

    @classmethod
    def opened(cls, row: rows.Opened) -> "Room":
        """Raises DataError."""
        game = GAMES.get(row.game).under_rules(row.rules)
        settings = game.read_settings(row.settings)
        if row.racers:
            empty = (None,) * row.racers
            return cls(game=game, settings=settings, turn_s=None, seats=empty, is_for_races=True)
        seats = tuple(
            Occupant(name=seat.name, bot=seat.bot) if seat.bot else None
            for seat in seats_of(game, settings)
        )
        return cls(game=game, settings=settings, turn_s=row.turn_s, seats=seats)

    @property
    def phase(self) -> Phase:
        if not self.round:
            return Phase.WAITING
        if self.race:
            return Phase.OVER if self.race.is_over else Phase.PLAYING
        is_over = self.trouble or self.play is None or self.play.state.finished
        return Phase.OVER if is_over else Phase.PLAYING

    @property
    def running(self) -> Play | None:
        return self.play if self.phase is Phase.PLAYING else None

    @property
    def people(self) -> dict[int, Occupant]:
        return {seat: one for seat, one in enumerate(self.seats) if one and one.token_hash}

    @property
    def host(self) -> int | None:
        """Whoever has been here longest, of those who play for themselves."""
        people = self.people
        return min(people, key=lambda n: (people[n].stand_in, people[n].since_row), default=None)

    @property
    def can_start(self) -> bool:
        """A race is run again by those who are left, if there are two."""
        is_short = len(self.people) < 2 if self.race else None in self.seats
        if self.phase is Phase.PLAYING or is_short:
            return False
        wishes = [one.wants_rematch for one in self.people.values() if not one.stand_in]
        return self.phase is Phase.WAITING or (bool(wishes) and all(wishes))

    def seat_of(self, token_hash: str | None) -> int | None:
        seats = (
            seat for seat, one in enumerate(self.seats) if one and one.token_hash == token_hash
        )
        return next(seats, None) if token_hash else None

    def movers(self) -> dict[int, str | None]:
        """The seats that may move now, each with the bot that plays it, or None for a person."""
        if (play := self.running) is None:
            return {}
        movers: dict[int, str | None] = {}
        pairs = zip(self.game.seats(play.state), self.seats, strict=False)
        for number, (seat, one) in enumerate(pairs):
            if seat.active and one:
                is_stood_in = one.stand_in or number in play.out_of_time
                stand_in = bots_on_offer(self.game)[0] if is_stood_in else None
                movers[number] = seat.bot or one.bot or stand_in
        return movers

    def after(self, row: rows.Row) -> "Room":
        """A game that raises is over, on every server alike."""
        try:
            changes = self._changes(row)
        except Exception as error:
            changes = {"trouble": GAME_FAILED, "error": error}
        if isinstance(row, rows.Started):
            changes = self._next_round() | changes
        room = evolve(self, length=self.length + 1, **changes)
        if room.phase is Phase.OVER:
            kept = (one if one and (one.token_hash or one.bot) else None for one in room.seats)
            return evolve(room, seats=tuple(kept))
        return room

    def _changes(self, row: rows.Row) -> dict[str, Any]:
        if self.is_for_races:
            return self._race_changes(row)
        play = self.running
        match row:
            case rows.Moved(seat, by_person=True) if play and self._is_stood_in(seat):
                return {"play": play.after(row), **self._changing(seat, stand_in=False)}
            case rows.Moved() | rows.Ticked() if play:
                return {"play": play.after(row)}
            case rows.RanOutOfTime(seat) if play:
                return {"play": evolve(play, out_of_time=play.out_of_time | {seat})}
            case rows.Vacated(seat) if play:
                return self._changing(seat, token_hash=None, stand_in=True)
            case rows.Started():
                return {"play": self._started(row)}
            case rows.BrokeOff(reason):
                return {"trouble": reason}
        return self._seat_changes(row)

    def _race_changes(self, row: rows.Row) -> dict[str, Any]:
        if isinstance(row, rows.Started):
            header = Header(self.game, row.seed, self.settings, {"date": row.date})
            names = {seat: one.name for seat, one in self.people.items()}
            return {"race": Race.between(header, names)}
        if self.race is None or self.race.is_over:
            return self._seat_changes(row)
        if isinstance(row, rows.Vacated):  # Nobody else may sit down in a racer's lane.
            return {"race": self.race.after(row), **self._changing(row.seat, token_hash=None)}
        return {"race": self.race.after(row), **self._seat_changes(row)}

    def _seat_changes(self, row: rows.Row) -> dict[str, Any]:
        match row:
            case rows.Seated(seat, name, token_hash, bot):
                one = Occupant(name=name, token_hash=token_hash, bot=bot, since_row=self.length)
                return self._seating(seat, evolve(one, wants_rematch=bool(self.round)))
            case rows.Vacated(seat):
                return self._seating(seat, None)
            case rows.StoodIn(seat) | rows.HandedBack(seat):
                return self._changing(seat, stand_in=isinstance(row, rows.StoodIn))
            case rows.AskedForRematch(seat):
                return self._changing(seat, wants_rematch=True)
        return {}

    def _next_round(self) -> dict[str, Any]:
        seats = tuple(one and evolve(one, wants_rematch=False) for one in self.seats)
        return {
            "round": self.round + 1,
            "seats": seats,
            "play": None,
            "trouble": None,
            "error": None,
        }

    def _started(self, row: rows.Started) -> Play:
        seats = [Seat(one.name, one.bot) for one in self.seats if one]
        fill = self.game.seating.fill
        settings = fill(self.settings, seats) if fill else self.settings
        meta = {"date": row.date, "players": [seat.name for seat in seats]}
        header = Header(self.game, row.seed, settings, meta)
        return Play(header, header.start())

    def _is_stood_in(self, seat: int) -> bool:
        return bool((one := self.seats[seat]) and one.stand_in)

    def _changing(self, seat: int, **changes: Any) -> dict[str, Any]:
        one = self.seats[seat]
        return self._seating(seat, one and evolve(one, **changes))

    def _seating(self, seat: int, one: Occupant | None) -> dict[str, Any]:
        return {"seats": (*self.seats[:seat], one, *self.seats[seat + 1 :])}

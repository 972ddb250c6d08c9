"""Which seat an input speaks for, where a game's people share one device."""

from collections.abc import Iterable

from ticktape.engine import AnyGame, Event, GameState, KeyDown, KeyUp, sender_of


class People:
    """The seats that no computer fills. `earlier` are the events of the game so far."""

    def __init__(self, game: AnyGame, state: GameState, earlier: Iterable[Event] = ()) -> None:
        self._game = game
        self._key_seats = {key.action: key.seat for key in game.keys}
        self._latest: int | None = None
        self.held: dict[str, int | None] = {}
        """The keys that are down, and the seat that pressed each."""
        people = self._numbers(state)
        for event in earlier:
            if (sender := sender_of(event)) is not None and sender not in people:
                continue
            if isinstance(event, KeyUp):
                self.held.pop(event.key, None)
                continue
            self._latest = sender
            if isinstance(event, KeyDown):
                self.held[event.key] = sender

    def at_the_device(self, state: GameState) -> int | None:
        """The person who is to move, or else the one who last was. None if there is no person."""
        seats = self._game.seats(state)
        people = [number for number, seat in enumerate(seats) if seat.bot is None]
        choices = [number for number in people if seats[number].active] or people
        if self._latest not in choices:
            self._latest = choices[0] if choices else None
        return self._latest

    def speaker(self, state: GameState, event: Event) -> int | None:
        """The event's sender, or the seat it or its key names, or the person at the device."""
        key_seat = self._key_seats.get(event.key) if isinstance(event, KeyDown | KeyUp) else None
        people = self._numbers(state)
        choices = sender_of(event), key_seat, self._game.speaks_for(event)
        named = (seat for seat in choices if seat in people)
        return next(named, self.at_the_device(state))

    def moved(self, seat: int | None) -> None:
        self._latest = seat

    def _numbers(self, state: GameState) -> list[int]:
        return [number for number, seat in enumerate(self._game.seats(state)) if seat.bot is None]

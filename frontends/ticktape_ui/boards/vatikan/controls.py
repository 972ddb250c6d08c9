"""Who is at the screen, and what their keys and buttons send."""

from functools import partial

from ticktape import Event, sent_by
from ticktape.games.vatikan.deals import people
from ticktape.games.vatikan.events import Draw, Look, Reveal
from ticktape.games.vatikan.keys import REVEALING
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Host, Role
from ticktape_ui.boards.vatikan.coach import Coach


class Controls:
    def __init__(self, host: Host) -> None:
        self.host, self.live = host, host.role is Role.PLAY
        self.by_keys = True
        """Whether to show the cursor and name the keys. A drawn table begins without them."""
        self.stale = False
        """Set by each input, as even one that changes no state may change the picture."""
        self.gives_hints: bool = getattr(host.settings, "hints", True)  # Rules 1 always do.
        self.coach = Coach(host, self.send, partial(setattr, self, "stale", True))
        self._ended_in: VatikanState | None = None

    def people(self, state: VatikanState) -> tuple[int, ...]:
        """Those whose win is a win for this screen."""
        if self.live and not self.host.shared_device and self.host.seat is not None:
            return (self.host.seat,)
        return tuple(seat for seat, player in enumerate(state.players) if not player.level)

    def is_passed_on(self, state: VatikanState) -> bool:
        """Whether the device is between two people, so that no hand may show."""
        seat = self.host.seat
        return self.host.shared_device and seat is not None and state.is_covered(seat)

    def seat(self, state: VatikanState) -> int | None:
        """The seat that can act at this screen now, in its turn or out of it."""
        seat = self.host.seat
        if not self.live or seat is None or state.finished or state.gave_up[seat]:
            return None
        return None if self.is_passed_on(state) else seat

    def send(self, event: Event) -> None:
        """It names its seat, so that a second tap cannot move for the next person."""
        self.host.send(sent_by(self.host.seat, event))
        self.stale = True

    def drawing(self, state: VatikanState) -> Event:
        """Someone who must pass the device on first gets a look at the card."""
        passes_it_on = self.host.shared_device and len(people(state.players, state.remaining)) > 1
        can_look = state.stock and not state.must_draw and Look in self.host.game.events
        return Look() if passes_it_on and can_look else Draw()

    def takes_key(self, action: str, state: VatikanState) -> bool:
        self.by_keys = self.stale = True
        seat = self.host.seat
        if state is self._ended_in:
            return True
        if seat is None or (state.pointers[seat].giving_up and not self.is_passed_on(state)):
            return False
        if state.between_deals or self.is_passed_on(state):
            if action in REVEALING and seat == state.turn:
                self.send(Draw() if state.between_deals else Reveal())
            return action != "give_up" or self.is_passed_on(state)
        if action == "hint":
            self.ask_for_hint(state)
        elif action in ("draw", "done") and self.host.shared_device:
            self._ended_in = (
                state  # Until the next is shown, a key would speak for the next person.
            )
            if action == "draw" and seat == state.turn and self.drawing(state) == Look():
                self.send(Look())
                return True
        return False

    def follow_replay(self, before: VatikanState, state: VatikanState) -> None:
        """A cursor that moves by itself was moved by keys."""
        old, new = before.pointers[state.turn], state.pointers[state.turn]
        if old.cursor != new.cursor:
            self.by_keys = (state.table, new.selected) == (before.table, old.selected)

    def ask_for_hint(self, state: VatikanState) -> None:
        if self.gives_hints and self.seat(state) == state.turn and not state.must_draw:
            self.coach.ask(state)

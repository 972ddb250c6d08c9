"""Who is at the screen, what their keys and buttons send, and the hint."""

from collections.abc import Sequence
from functools import partial

from ticktape import Event, sent_by
from ticktape.games.vatikan.events import Arrange, Done, Draw, Play, Reset, Reveal
from ticktape.games.vatikan.keys import REVEALING
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Host, Role
from ticktape_ui.boards.vatikan.sounds import HINT


class Controls:
    def __init__(self, host: Host) -> None:
        self.host, self.live = host, host.role is Role.PLAY
        self.by_keys = True
        """Whether to show the cursor and name the keys. A drawn table begins without them."""
        self.stale = False
        """Set by each input, as even one that changes no state may change the picture."""
        self._asked_in: Turn | None = None
        self._hint: tuple[Turn, Event] | None = None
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
        if isinstance(event, Draw | Done):
            self._asked_in = None
        self.host.send(sent_by(self.host.seat, event))
        self.stale = True

    def takes_key(self, action: str, state: VatikanState) -> bool:
        self.by_keys = self.stale = True
        if self.is_passed_on(state) or state is self._ended_in:
            if action in REVEALING and self.host.seat == state.turn and state is not self._ended_in:
                self.send(Reveal())
            return True
        if action in ("draw", "done"):
            self._asked_in = None
            # Until the next state is shown, a key would speak for the next person.
            self._ended_in = state if self.host.shared_device else None
        elif action == "hint" and not state.pointers[state.turn].giving_up:
            self.ask_for_hint(state)
        return False

    def follow_replay(self, before: VatikanState, state: VatikanState) -> None:
        """A cursor that moves by itself was moved by keys."""
        old, new = before.pointers[state.turn], state.pointers[state.turn]
        if old.cursor != new.cursor:
            self.by_keys = (state.table, new.selected) == (before.table, old.selected)

    def ask_for_hint(self, state: VatikanState) -> None:
        if self.seat(state) == state.turn:
            self._asked_in = state.this_turn
            self.host.hint(partial(self._take_hint, self._asked_in))

    def advised(self, state: VatikanState) -> Event | None:
        """The hint, for as long as the table lies as it said."""
        if self._hint is None or state.pointers[state.turn].selected:
            return None
        turn, move = self._hint
        table = move.table if isinstance(move, Play) else turn.table
        return move if (turn, table) == (state.this_turn, state.table) else None

    def _take_hint(self, asked_in: Turn, events: Sequence[Event]) -> None:
        if self._asked_in is asked_in and events:
            self._hint = asked_in, events[0]
            self.host.sound(HINT)
            self.send(Arrange(events[0].table) if isinstance(events[0], Play) else Reset())

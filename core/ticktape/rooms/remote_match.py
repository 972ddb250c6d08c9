"""One round in a room, as a seat has it: the server's last view, and its own moves on top."""

import json
import secrets
from collections.abc import Iterable
from itertools import count
from typing import Any

import attrs

from ticktape.engine import AnyGame, Event, GameState, KeyDown, KeyUp, Tick, sent_by, to_json
from ticktape.engine.events import is_raw_key
from ticktape.engine.game import event_to_json
from ticktape.engine.state import without_generator
from ticktape.play.background import Background, Job
from ticktape.play.computers import Move, advising
from ticktape.replay.format import FORMAT_WITH_SENDERS, Header
from ticktape.rooms.protocol import MOST_UNACKNOWLEDGED

_JITTER_S = 0.5


class RemoteMatch:
    """A `Playable`. Its `RoomClient` hands it views and time, and sends the `unacknowledged`."""

    whole = False

    def __init__(
        self,
        game: AnyGame,
        settings: Any,
        seat: int | None,
        view: GameState,
        background: Background,
    ) -> None:
        self.game, self.header = game, Header(game, 0, settings)
        self.seat, self._background = seat, background
        self.state = self.previous = self.confirmed = view
        self.position = 0
        self.paused = self.stopped = self.cut_off = False
        self.unacknowledged: dict[str, Event] = {}
        self.faults: list[Exception] = []
        self.replay: bytes | None = None
        """The whole log, once the game is over and it has been fetched."""
        self._keys = (f"{name}-{n}" for name in [secrets.token_urlsafe(9)] for n in count())
        self._stored: list[Event] = []
        self._held: set[str] = set()
        self._foreseen = True
        self._unspent_s = 0.0

    @property
    def running(self) -> bool:
        return not (self.stopped or self.state.finished)

    @property
    def blend(self) -> float:
        return max(0.0, self._unspent_s) * self.game.ticks_per_s if self._ticking else 1.0

    def take(self, view: GameState, at: int, acknowledged: Iterable[str] = ()) -> None:
        """The server's word. A `view` that is `confirmed` already says nothing of the time."""
        self._stored += filter(None, (self.unacknowledged.pop(key, None) for key in acknowledged))
        tick = self.state.tick if view is self.confirmed else self._tick_for(view)
        self.confirmed, self.position = view, at
        self._show_again(tick)

    def withdraw(self, key: str) -> None:
        """The server has not stored this event, and will not."""
        self.unacknowledged.pop(key, None)
        self._show_again(self.state.tick)

    def pass_time(self, elapsed_s: float) -> None:
        """A server sends no view for a tick alone, so ticks are counted here."""
        if self._ticking:
            self._unspent_s += elapsed_s
            if (ticks := int(self._unspent_s * self.game.ticks_per_s)) > 0:
                self._unspent_s -= ticks / self.game.ticks_per_s
                self.previous, self.position = self.state, self.position + ticks
                self.state = attrs.evolve(self.state, tick=self.state.tick + ticks)

    def advance(self, elapsed_s: float) -> None:
        """A room's time does not wait for a page."""

    def send(self, event: Event) -> None:
        """Raises DataError for an event that a file could not hold."""
        if not self.running or self.seat is None or isinstance(event, Tick) or is_raw_key(event):
            return
        event = self.game.read_event(event_to_json(sent_by(self.seat, event)))
        is_late = self.cut_off and not isinstance(event, KeyUp)
        if not is_late and len(self.unacknowledged) < MOST_UNACKNOWLEDGED:
            self.unacknowledged[next(self._keys)] = event
            self.state = self._with(self.state, event)

    def press(self, action: str) -> None:
        if action not in self._held:
            self._held.add(action)
            self.send(KeyDown(action))

    def release(self, action: str) -> None:
        if action in self._held:
            self._held.remove(action)
            self.send(KeyUp(action))

    def release_all(self) -> None:
        for action in sorted(self._held):
            self.release(action)

    def note(self, kind: str, **details: Any) -> None:
        """Touches and sizes are no one else's business."""

    def hint(self) -> Job[Move]:
        return self._background.run(advising(self.game, self.state, self.seat))

    def fail(self, error: Exception, *, in_view: bool = False) -> None:
        """The others play on, so a fault here stops nothing."""
        self.faults.append(error)

    def log_bytes(self) -> bytes:
        """Until the end, a header with no seed and the moves that this app has had stored."""
        if self.replay is not None:
            return self.replay
        header = {"ticktape": FORMAT_WITH_SENDERS, "game": self.game.name, "rules": self.game.rules}
        header["settings"] = to_json(self.header.settings)
        lines = header, *map(event_to_json, self._stored)
        return "".join(json.dumps(line) + "\n" for line in lines).encode()

    def close(self) -> None:
        self.release_all()

    @property
    def _ticking(self) -> bool:
        return self.game.clocked and self.running and not self.cut_off

    def _tick_for(self, view: GameState) -> int:
        """A view that is a little late holds the clock, which must not be seen to run backward."""
        late_s = (self.state.tick - view.tick) / self.game.ticks_per_s
        if view.finished or not 0 <= late_s <= _JITTER_S:
            self._unspent_s = 0
            return view.tick
        self._unspent_s = min(self._unspent_s, -late_s) if late_s else self._unspent_s
        return self.state.tick

    def _show_again(self, tick: int) -> None:
        """What has not changed stays the same object, so that it is not announced twice."""
        state, self._foreseen = attrs.evolve(self.confirmed, tick=tick), True
        for event in self.unacknowledged.values():
            state = self._with(state, event)
        if state.notice is not None and state.notice == self.state.notice:
            state = attrs.evolve(state, notice=self.state.notice)
        if state != self.state:
            self.previous = self.previous if tick == self.state.tick else self.state
            self.state = state

    def _with(self, before: GameState, event: Event) -> GameState:
        """After a step that only the server can work out, later ones wait for it too."""
        if not self._foreseen:
            return before
        try:
            after = self.game.apply(before, event)
            shown = before if after.finished else _foreseen(self.game, before, after)
        except Exception:  # A reducer need not be able to take a view.
            after, shown = None, before
        self._foreseen = shown is after
        return shown


def _foreseen(game: AnyGame, before: GameState, after: GameState) -> GameState:
    """Unless a game says more, a step is known if the only secret is a generator that lay still."""
    if game.foresee is not None:
        shown: GameState = game.foresee(before, after)
        return shown
    is_known = game.view is without_generator and without_generator(after, 0) == after
    return after if is_known else before

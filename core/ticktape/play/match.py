"""A game being played: wall time becomes ticks, inputs become events, and all of it is logged."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import attrs

from ticktape.engine import TICK, Event, GameState, KeyDown, KeyUp, Tick, sent_by
from ticktape.engine.events import is_raw_key
from ticktape.engine.game import event_to_json
from ticktape.play.background import AtOnce, Background, Job
from ticktape.play.computers import Computers, Move, advising
from ticktape.play.launch import versions
from ticktape.play.people import People
from ticktape.play.recorder import Recorder
from ticktape.replay.format import Entry, Header, Note, Run
from ticktape.replay.seek_cache import Keyframes
from ticktape.replay.writer import Writer

MAX_CATCH_UP_S = 0.25
SYNC_EVERY_S = 0.5
IDLE_AFTER_S = 3
_SLOWNESS = {"slow": 2, "normal": 1, "fast": 0.3}


@attrs.frozen
class Crash:
    """An exception that stopped the game, and the last event before it."""

    error: Exception
    event: Event | None = None
    in_view: bool = False

    def note(self) -> Note:
        details = {
            "in": "view" if self.in_view else "game",
            "error": f"{type(self.error).__name__}: {self.error}",
            "caused_by": self.event and event_to_json(self.event),
            "traceback": "".join(traceback.format_exception(self.error, limit=-40)),
        }
        return Note("crash", details | versions())


class Match:
    """The front end calls `advance` each frame, sends inputs, and reads `state`.

    Bots think in `background`.
    To go on from part of a log, pass its entries as `earlier`, and the `state` that they give.
    """

    whole = True

    def __init__(
        self,
        header: Header,
        recorders: Sequence[Recorder] = (),
        *,
        background: Background = AtOnce(),  # noqa: B008
        earlier: Iterable[Entry] = (),
        state: GameState | None = None,
        keyframes: Keyframes | None = None,
    ) -> None:
        self.header, self.game = header, header.game
        self.state = header.start() if state is None else state
        self.previous = self.state
        """The state one tick ago. A view draws `blend` of the way from it to `state`."""
        self.paused = False
        self.closed = False
        self.crash: Crash | None = None
        self.recorders = recorders
        self.on_event: Callable[[Event], object] = lambda event: None
        """It hears of each event that is logged."""
        inputs: list[Event] = []
        self._writer = Writer(header, _gathering(inputs, earlier))
        self._people = People(self.game, self.state, inputs)
        self.background, self._keyframes = background, keyframes
        self._computers = Computers(self.game, background=background)
        self._has_seats = self.game.has_seats
        self._unspent_s = self._unsynced_s = 0.0
        self._last_input_tick = self.state.tick
        self._last_event: Event | None = None
        self.release_all()
        self.sync()

    @property
    def running(self) -> bool:
        return not (self.paused or self.closed or self.crash or self.state.finished)

    @property
    def seat(self) -> int | None:
        """The person's seat that the device speaks for now, or None if only computers play."""
        return self._people.at_the_device(self.state) if self._has_seats else 0

    @property
    def blend(self) -> float:
        return 1.0 if self.state.finished else self._unspent_s * self.game.ticks_per_s

    @property
    def position(self) -> int:
        return self._writer.position

    @property
    def warning(self) -> str | None:
        if self._writer.full:
            return "This game has reached the longest that a replay can be: the rest is not saved."
        return next((recorder.trouble for recorder in self.recorders if recorder.trouble), None)

    def advance(self, elapsed_s: float) -> None:
        """Spend wall time. After a stall, the game slows down rather than leap ahead."""
        if not self.running:
            return
        tick_s = 1 / self.game.ticks_per_s
        self._unspent_s += min(max(elapsed_s, 0.0), MAX_CATCH_UP_S)
        while self._unspent_s >= tick_s:
            self._unspent_s -= tick_s
            try:
                self._tick()
            except Exception as error:
                self.fail(error)
        self._unsynced_s += elapsed_s
        if self._unsynced_s >= SYNC_EVERY_S:
            self.sync()

    def send(self, event: Event) -> None:
        """Apply and log a person's input. Raises DataError for one that a file could not hold."""
        if not self.running:
            return
        before, seat = self.state, self._people.speaker(self.state, event)
        is_named = len(self.game.seats(before)) > 1 and not isinstance(event, Tick)
        event = self._as_read(sent_by(seat if is_named else None, event))
        if seat is None and not (is_raw_key(event) or isinstance(event, Tick)):
            return
        if not (isinstance(event, KeyUp) or self.game.refusal(before, event)):
            self._people.moved(seat)
        self._input(event)
        try:
            self._computers.heed(before, event, self.state)
        except Exception as error:
            self.fail(error)

    def press(self, action: str) -> None:
        """A key went down. One that is held already is auto-repeat, and no press."""
        if self.running and action not in self._people.held:
            self._people.held[action] = self._people.speaker(self.state, KeyDown(action))
            self.send(KeyDown(action))

    def release(self, action: str) -> None:
        if action in self._people.held:
            self.send(sent_by(self._people.held.pop(action), KeyUp(action)))

    def release_all(self) -> None:
        for action in list(self._people.held):
            self.release(action)

    def note(self, kind: str, **details: Any) -> None:
        if self.running:
            self._writer.note(Note(kind, details))

    def hint(self) -> Job[Move]:
        """The best bot's move for `seat`. It has no events if that seat may not move."""
        self.note("hint")
        return self.background.run(advising(self.game, self.state, self.seat))

    def set_pace(self, pace: str) -> None:
        """Of the computers. Where the clock counts, their delay is their strength, and stays."""
        self._computers.slowness = 1 if self.game.clocked else _SLOWNESS[pace]

    def pause(self) -> None:
        self.release_all()
        self.note("pause")
        self.paused = True
        self.sync()

    def resume(self) -> None:
        self.paused = False

    def fail(self, error: Exception, *, in_view: bool = False) -> None:
        """Stop the game because of an exception, and note it in the log."""
        if self.crash is None:
            self.crash = Crash(error, self._last_event, in_view)
            self._writer.note(self.crash.note())
            self.sync()

    def sync(self) -> None:
        self._unsynced_s = 0.0
        if not self.closed:
            self._writer.write_ticks()
            for recorder in self.recorders:
                recorder.sync(self._writer.data)

    def log_bytes(self) -> bytes:
        """The whole file so far, whatever became of the disk."""
        self._writer.write_ticks()
        return bytes(self._writer.data)

    def close(self) -> None:
        if self.closed:
            return
        self.release_all()
        if not (self.crash or self.state.finished):
            try:
                self._writer.check(self.state)
            except Exception as error:
                self.fail(error)
        if self._keyframes and not self.crash:
            self._keyframes.offer(self.position, self.state, 0, True)
        self.closed = True
        self._computers.stop_thinking()
        for recorder in self.recorders:
            recorder.close(self.log_bytes())

    def _tick(self) -> None:
        if not self.running:
            return
        if self._has_seats:
            for event in self._computers.due(self.state):
                if self.running:
                    self._input(self._as_read(event))
            self._people.at_the_device(self.state)  # A person's turn may pass with no input.
        self.previous = self.state
        if self.running and not self._idle():
            self._dispatch(TICK)

    def _idle(self) -> bool:
        return (
            not self.game.clocked
            and self.state.tick - self._last_input_tick >= IDLE_AFTER_S * self.game.ticks_per_s
            and not self._computers.have_the_move(self.state)
        )

    def _as_read(self, event: Event) -> Event:
        return self.game.read_event(event_to_json(event))

    def _input(self, event: Event) -> None:
        self._dispatch(event)
        self._last_input_tick = self.state.tick

    def _dispatch(self, event: Event) -> None:
        self._last_event = event
        self.on_event(event)
        try:
            if self._keyframes:
                self.state = self._keyframes.follow(self.position + 1, event, self.state)
            else:
                self.state = self.game.apply(self.state, event)
        except Exception as error:
            # The event is logged all the same, so that `verify` meets the same exception.
            self._writer.event(event, None)
            self.fail(error)
            return
        try:
            self._writer.event(event, self.state)
        except Exception as error:
            self.fail(error)
        if self.state.finished:
            self.sync()


def _gathering(inputs: list[Event], entries: Iterable[Entry]) -> Iterator[Entry]:
    """Passes the entries on, of which there may be too many to hold, and keeps their inputs."""
    for entry in entries:
        if isinstance(entry, Run) and not isinstance(entry.event, Tick):
            inputs.append(entry.event)
        yield entry

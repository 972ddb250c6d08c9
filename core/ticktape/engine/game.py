"""A game: one declarative object that the engine, the tools and every front end work from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import index
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

import attrs

from ticktape.engine import notices
from ticktape.engine.codec import DataError, JsonObject, from_json, to_json
from ticktape.engine.copying import evolve
from ticktape.engine.events import (
    KEY_EVENTS,
    RAW_KEY_PREFIX,
    TICK,
    Event,
    KeyDown,
    KeyUp,
    Tick,
    event_name,
    is_raw_key,
)
from ticktape.engine.learning import Learning
from ticktape.engine.records import Records
from ticktape.engine.schema import Between, quoted, unknown
from ticktape.engine.seating import Seating
from ticktape.engine.seats import Bot, Seat
from ticktape.engine.senders import sender_of, sent_by
from ticktape.engine.shared_levels import SharedLevels
from ticktape.engine.state import GameState, Notice, Status, ticker_for, without_generator

SettingsT = TypeVar("SettingsT")
StateT = TypeVar("StateT", bound=GameState)

Invariant: TypeAlias = Callable[[StateT], str | None]
"""Returns None while it holds, or else says what is wrong. It is known by its function's name."""

SENDER_KEY = "from"

_PLAYING = Status.PLAYING  # Looking up an enum's member is slow.
_ONE_SEAT = (Seat(),)
_SEAT_NUMBER: Any = Annotated[int, Between(0, 9999)]


@attrs.frozen
class Key:
    """An action, and the keys bound to it by default: "w", "7", ",", "up", "space", "enter"…

    With `by_position`, they name places on a US keyboard, whatever the player's layout.
    With `seat`, the key speaks for that seat on a shared keyboard, if a person sits there.
    """

    action: str
    bindings: tuple[str, ...]
    about: str = ""
    by_position: bool = False
    seat: int | None = None


@attrs.frozen
class Mode:
    """A way to play, with its own scores. The seed of a daily one is the UTC date."""

    name: str
    title: str
    about: str = ""
    daily: bool = False


def _one_seat(state: GameState) -> Sequence[Seat]:
    return _ONE_SEAT


@attrs.frozen(kw_only=True, eq=False, slots=False)
class Game(Generic[SettingsT, StateT]):
    """The rules of a game, and what it takes to show and to check them."""

    name: str
    title: str
    about: str = ""
    ticks_per_s: int
    clocked: bool = True
    """False if time means nothing to the rules, so that an idle game need log no ticks."""

    rules: int = 1
    previous: "Game[Any, Any] | None" = None
    """The game as it was under the rules number before this one, for old replays."""

    settings: type[SettingsT]
    """A frozen attrs class with a default for each field. It refuses by raising ValueError."""
    modes: tuple[Mode, ...] = ()
    mode_setting: str = "mode"
    keys: tuple[Key, ...] = ()
    events: tuple[type[Event], ...] = ()
    """The game's own events, beside Tick, KeyDown and KeyUp."""

    start: Callable[[SettingsT, int], StateT]
    reduce: Callable[[StateT, Event], StateT]
    next_busy_tick: Callable[[StateT], int] | None = None
    """If no input comes, the ticks before this one change nothing but the time, and are leapt."""
    invariants: tuple[Invariant[StateT], ...] = ()

    summary: Callable[[StateT], JsonObject]
    """Every fact of a state as JSON, hidden ones too. Checks digest each key's value, so a key
    keeps its meaning and shape for as long as the rules number stands. Keys may be added."""
    picture: Callable[[StateT], str]
    explain: notices.Explain = attrs.field(
        default=notices.plain_words, converter=notices.for_every_notice
    )
    """Given the words for the game's own notices, it words the engine's as well."""
    moment: Callable[[StateT, StateT], str | None] = lambda before, after: None
    """A few words if the step from one state to the next is worth a mark on the scrub bar."""
    achieved: Callable[[StateT], str] | None = None
    """What the score was earned for, with no time in it. A score server knows copies by it."""

    seats: Callable[[StateT], Sequence[Seat]] = _one_seat
    out_of_turn: tuple[type[Event] | str, ...] = ()
    """The event classes and key actions that a seat may send while it is not active."""
    speaks_for: Callable[[Event], int | None] = lambda event: None
    """The seat that an event's own fields name. On a shared device, it is sent from that seat."""
    view: Callable[[StateT, int], StateT] = without_generator
    """The state with all that a seat may not know blanked out: by default, its `Rng` fields."""
    foresee: Callable[[StateT, StateT], StateT] | None = None
    """What a seat in a room is shown of its own move until the server answers. It is given the
    seat's view and what `apply` made of that, and returns the second unless it took a secret."""
    bots: tuple[Bot[StateT], ...] = ()
    """The best comes first."""
    learning: Learning[StateT] = attrs.field(factory=Learning)
    """The actions and observations of its environments. By default, its keys and its picture."""
    seating: Seating[SettingsT] = attrs.field(factory=Seating)
    records: Records[StateT] = attrs.field(factory=Records)

    shared_levels: SharedLevels[SettingsT] | None = None
    with_levels: Callable[[SettingsT, Sequence[JsonObject]], SettingsT] | None = None
    """Adds levels that are still JSON: `shared_levels`, unless an older plug-in gives its own."""

    def __attrs_post_init__(self) -> None:
        if self.with_levels is None or isinstance(self.with_levels, SharedLevels):
            object.__setattr__(self, "with_levels", self.shared_levels)

    def apply(self, state: StateT, event: Event) -> StateT:
        """Reduce one event. The clock, unbound keys, turns and the end are handled here."""
        if state.status is not _PLAYING:
            return state
        if type(event) is Tick:
            kind: type = type(state)
            return self.reduce(ticker_for(kind)(state, 1), event)
        if is_raw_key(event):
            return state
        if (sender := event.__sender__) is None and state.notice is None:
            return self.reduce(state, event)
        is_release = isinstance(event, KeyUp)
        if refusal := self.refusal(state, event):
            return state if is_release else evolve(state, notice=sent_by(sender, refusal))
        if notices.is_the_engines(state.notice) and not is_release:
            state = evolve(state, notice=None)  # The game does not know to clear it.
        after = self.reduce(state, event)
        if sender is None or after.notice is None or after.notice is state.notice:
            return after
        return evolve(after, notice=sent_by(sender, after.notice))

    def leap(self, state: StateT, ticks: int) -> StateT:
        """What that many ticks make of a state."""
        ticks = index(ticks)  # Or a NumPy integer would become the state's tick.
        while ticks > 0 and state.status is _PLAYING:
            state, taken = self.stride(state, ticks)
            ticks -= taken
        return state

    def stride(self, state: StateT, most: int) -> tuple[StateT, int]:
        """A game in play at its next busy tick, or after `most`; and how many ticks that is."""
        ahead = self.next_busy_tick(state) - state.tick if self.next_busy_tick else 1
        kind: type = type(state)
        if ahead > most:
            return ticker_for(kind)(state, most), most
        ahead = ahead if ahead > 1 else 1
        return self.reduce(ticker_for(kind)(state, ahead), TICK), ahead

    def refusal(self, state: StateT, event: Event) -> Notice | None:
        """Why the event's sender may not send it now, if that is so."""
        if (sender := sender_of(event)) is None:
            return None
        seats = self.seats(state)
        if not 0 <= sender < len(seats):
            return Notice(notices.NOT_SEATED, (sender,))
        if seats[sender].active or self.allows_out_of_turn(event):
            return None
        return Notice(notices.OUT_OF_TURN, (sender,))

    def allows_out_of_turn(self, event: Event) -> bool:
        action = event.key if isinstance(event, KEY_EVENTS) else None
        return any(
            allowed == action if isinstance(allowed, str) else isinstance(event, allowed)
            for allowed in self.out_of_turn
        )

    def seen_by(self, state: StateT, seat: int) -> StateT:
        """The seat's view, without a notice that another seat caused."""
        seen = self.view(state, index(seat))
        if state.notice is None or (cause := sender_of(state.notice)) is None:
            return seen
        if cause != seat:
            return seen if seen.notice is None else evolve(seen, notice=None)
        if seen.notice is None and notices.is_the_engines(state.notice):
            return evolve(seen, notice=state.notice)  # A view may hide all out of turn.
        return seen

    @property
    def has_seats(self) -> bool:
        """Whether the game says who plays, so that its events may need to name their sender."""
        return self.seats is not _one_seat

    def under_rules(self, number: int) -> "AnyGame":
        if number == self.rules:
            return self
        if number > self.rules:
            raise DataError(
                f"rules {quoted(number)} of {self.name} are newer than this version's "
                f"{self.rules}: upgrade to open it"
            )
        if self.previous is None:
            raise DataError(f"{self.name} has no rules {quoted(number)}")
        return self.previous.under_rules(number)

    def bot(self, name: str | None = None) -> Bot[StateT]:
        """The bot of that name, or the best one."""
        if not self.bots:
            raise DataError(f"{self.name} has no bot")
        by_name = {bot.name: bot for bot in self.bots}
        if name is not None and name.lower() not in by_name:
            raise DataError(unknown("bot", name, by_name))
        return self.bots[0] if name is None else by_name[name.lower()]

    def mode_of(self, settings: SettingsT) -> Mode | None:
        chosen = getattr(settings, self.mode_setting, None)
        return next((mode for mode in self.modes if mode.name == chosen), None)

    def read_settings(self, data: Mapping[str, Any]) -> SettingsT:
        return from_json(data, self.settings, what="setting")

    def read_event(self, data: Mapping[str, Any]) -> Event:
        """Build an event from its line in a file, or raise DataError."""
        name, key = data.get("event"), data.get("key")
        is_plain = len(data) == 2 and type(name) is str and type(key) is str
        if is_plain and (usual := self._key_events.get((name, key))):
            return usual
        fields = dict(data)
        name = from_json(fields.pop("event", None), str)
        if name.lower() not in self.event_kinds:
            raise DataError(unknown("event", name, self.event_kinds))
        kind, sender = self.event_kinds[name.lower()], None
        if SENDER_KEY in fields and kind is not Tick:
            sender = _read_sender(fields.pop(SENDER_KEY))
        event = from_json(fields, kind)
        if isinstance(event, KEY_EVENTS):
            event = type(event)(self._action(event.key))
        return event if sender is None else sent_by(sender, event)

    @cached_property
    def event_kinds(self) -> Mapping[str, type[Event]]:
        return {event_name(kind): kind for kind in (Tick, KeyDown, KeyUp, *self.events)}

    @cached_property
    def _key_events(self) -> Mapping[object, Event]:
        """Most inputs are these, and are spared the codec, which is slow."""
        return {
            (name, bound.action): kind(self._action(bound.action))
            for name, kind in self.event_kinds.items()
            if kind is KeyDown or kind is KeyUp
            for bound in self.keys
        }

    def _action(self, key: str) -> str:
        actions = {bound.action.lower(): bound.action for bound in self.keys}
        if key.lower() in actions or key.lower().startswith(RAW_KEY_PREFIX):
            return actions.get(key.lower(), key.lower())
        raise DataError(unknown("key", key, actions.values()))


AnyGame: TypeAlias = Game[Any, Any]


def event_to_json(event: Event) -> JsonObject:
    line: JsonObject = {"event": event_name(type(event))}
    if (type(event) is KeyDown or type(event) is KeyUp) and type(event.key) is str:
        line["key"] = event.key
    elif type(event) is not Tick:
        line |= to_json(event)
    return line if (sender := sender_of(event)) is None else line | {SENDER_KEY: sender}


def _read_sender(data: object) -> int:
    try:
        sender: int = from_json(data, _SEAT_NUMBER)
    except DataError as error:
        raise DataError(error.cause, (SENDER_KEY,)) from None
    return sender

"""What a room's server and its clients say to each other: a JSON object in each text message.

A client opens `socket_path(code)` and sends `Hello`. It gets `Welcome`, `Lobby` and, if a game
has begun, a whole `View`. From then on it gets whatever changes. `Closed` is the last message.
"""

import json
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeAlias, get_args

import attrs

from ticktape.engine import Between, DataError, from_json
from ticktape.engine.events import event_name
from ticktape.engine.schema import quoted, unknown
from ticktape.play.racing import Finish
from ticktape.replay.strict_json import parse_json
from ticktape.scores.protocol import Code, RefusalError
from ticktape.version import VERSION

PROTOCOL = 1
"""Raise it with any change to a message. Every version must keep `protocol` and `app` in `Hello`,
and the whole of `Closed`, so that it can be told to upgrade."""

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
PING_EVERY_S = 5
MOST_UNACKNOWLEDGED = 64
TURN_S = Between(5, 3600)
RACERS = Between(2, 8)

EventKey: TypeAlias = Annotated[str, Between(1, 128)]
_Number: TypeAlias = Annotated[int, Between(0, 2**53)]
_Text: TypeAlias = Annotated[str, Between(0, 200)]


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    """Seats can change as while waiting. The next round begins once all people ask for it."""


@attrs.frozen
class NewRoom:
    """The body of `POST /v1/rooms`. The settings say how many seats there are.

    With `racers`, the room is for races of that many, each in a game with one seat.
    """

    game: _Text
    settings: Any = attrs.field(factory=dict)
    turn_s: Annotated[int | None, TURN_S] = None
    racers: Annotated[int | None, RACERS] = None


@attrs.frozen
class NewSeat:
    """The body of `POST /v1/rooms/CODE/seats`."""

    name: str


@attrs.frozen
class Hello:
    """With no token, an onlooker's. The first `View` says which of `unacknowledged` are stored."""

    token: Annotated[str | None, Between(1, 200)] = attrs.field(default=None, repr=False)
    unacknowledged: Annotated[tuple[EventKey, ...], Between(0, MOST_UNACKNOWLEDGED)] = ()
    protocol: _Number = PROTOCOL
    app: _Text = VERSION


@attrs.frozen
class Send:
    """An event as in a file. It is answered by a `View` that acknowledges it, or by `Refused`."""

    key: EventKey
    round: _Number
    event: Any


@attrs.frozen
class Batch:
    """A racer's log goes on from position `at`, as `race_steps` writes it, and maybe `ends`.

    Its `Relay` says that it is stored. It is dropped unless `at` is where the stored log ends.
    """

    round: _Number
    at: _Number
    steps: tuple[Any, ...]
    ends: bool = False


@attrs.frozen
class Fetch:
    """Asks for a `Relay` of some of a racer's log, from where an earlier one ended."""

    round: _Number
    seat: _Number
    at: _Number


@attrs.frozen
class GiveSeat:
    """The host gives an empty seat, or a computer's, to one of `Welcome.bots`, or to the first."""

    seat: _Number
    bot: Annotated[str | None, Between(1, 200)] = None


@attrs.frozen
class Remove:
    """The host empties a seat. During a game, a computer plays it to the end."""

    seat: _Number


@attrs.frozen
class StandIn:
    """Any player lets a computer play for one who is away, until that one connects again."""

    seat: _Number


@attrs.frozen
class Rematch:
    """Asks for another game after this round."""

    round: _Number


@attrs.frozen
class Leave:
    """Gives up the seat. During a game it is kept, and a computer stands in if there is one."""


@attrs.frozen
class Ping:
    """Due every `PING_EVERY_S`, since a silent client counts as gone."""


@attrs.frozen(kw_only=True)
class Welcome:
    """`layout` is the fingerprint of the game's views, which `views.codec_for` checks."""

    app: _Text
    game: _Text
    rules: _Number
    layout: _Text
    seat: int | None
    turn_s: int | None
    bots: tuple[_Text, ...]
    is_for_races: bool = False


@attrs.frozen(kw_only=True)
class Place:
    """A seat as the lobby shows it."""

    kind: Literal["empty", "person", "computer"] = "empty"
    name: _Text = ""
    bot: str | None = None
    host: bool = False
    away: bool = False
    stand_in: bool = False
    wants_rematch: bool = False


@attrs.frozen(kw_only=True)
class Lobby:
    """`round` counts the games begun. `trouble` says why the latest broke off, if it did."""

    phase: Phase
    round: _Number
    settings: Any
    seats: tuple[Place, ...]
    onlookers: _Number = 0
    trouble: str | None = None


@attrs.frozen(kw_only=True)
class View:
    """The state as the seat sees it: `whole`, or a `patch` to the last, or else no change.

    It includes the effect of the `acknowledged` events, which are stored. `at` is its position in
    the log. Once the game is over, it hides nothing.
    """

    round: _Number
    at: _Number
    whole: Any = None
    patch: Any = None
    acknowledged: tuple[EventKey, ...] = ()


class Stop(StrEnum):
    """Why a racer's log takes no more."""

    ENDED = "ended"
    LEFT = "left"
    IDLE = "idle"
    OUT_OF_TIME = "out_of_time"
    LOG_FULL = "log_full"


@attrs.frozen
class Verdict:
    """The server's re-run gave `finish` at position `at`, or nothing within its limits."""

    finish: Finish | None = None
    at: _Number = 0


@attrs.frozen
class Racer:
    seat: _Number
    name: _Text
    length: _Number = 0
    stopped: Stop | None = None
    verdict: Verdict | None = None
    place: Annotated[int | None, Between(1, RACERS.high)] = None


@attrs.frozen
class RaceNews:
    """A race has no `View`. This comes in its place, and whenever a racer stops or is judged."""

    round: _Number
    seed: _Number
    starts_in_ms: _Number
    racers: Annotated[tuple[Racer, ...], Between(1, RACERS.high)]


@attrs.frozen
class Relay:
    """A stored stretch of a racer's log."""

    round: _Number
    seat: _Number
    at: _Number
    steps: tuple[Any, ...]


@attrs.frozen
class Timer:
    """What is left of each seat's turn, in a room with a turn timer."""

    left_ms: tuple[int | None, ...]


@attrs.frozen
class Refused:
    """A message had no effect. With a `key`, it was that event, which need not be sent again."""

    code: Code
    reason: str
    key: str | None = None


@attrs.frozen
class Closed:
    """With `retry_after_s`, the client may connect again after that time."""

    code: _Text
    reason: str
    retry_after_s: int | None = None


@attrs.frozen
class Pong:
    """Answers a `Ping`, so that a client can tell a quiet room from a dead connection."""


FromClient: TypeAlias = (
    Hello | Send | Batch | Fetch | GiveSeat | Remove | StandIn | Rematch | Leave | Ping
)
FromServer: TypeAlias = Welcome | Lobby | View | RaceNews | Relay | Timer | Refused | Closed | Pong


class Kinds:
    """Writes and reads the attrs classes of a union as objects whose `type` names the class."""

    def __init__(self, union: Any) -> None:
        self._names: Mapping[type, str] = {kind: event_name(kind) for kind in get_args(union)}
        self._kinds = {name: kind for kind, name in self._names.items()}

    def write(self, value: Any) -> str:
        """A field at its default of None or no items is left out."""
        data = {"type": self._names[type(value)]}
        for field in type(value).__attrs_attrs__:
            part = getattr(value, field.name)
            if part is not field.default or part not in (None, ()):
                data[field.name] = part
        return _encode(data)

    def build(self, data: Any) -> Any:
        """Raises DataError."""
        if not isinstance(data, dict) or not isinstance(name := data.pop("type", None), str):
            raise DataError("expected an object with a type")
        if name not in self._kinds:
            raise DataError(unknown("type", name, self._kinds))
        return from_json(data, self._kinds[name])


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in attrs.fields(type(value))}


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_fields).encode
_FROM_CLIENT, _FROM_SERVER = Kinds(FromClient), Kinds(FromServer)


def write_from_client(message: FromClient) -> str:
    return _FROM_CLIENT.write(message)


def write_from_server(message: FromServer) -> str:
    return _FROM_SERVER.write(message)


def read_from_client(text: str) -> FromClient:
    """Raises DataError, or RefusalError for a `Hello` in another protocol."""
    data = parse_json(text)
    if isinstance(data, dict) and type(theirs := data.get("protocol")) is int:
        _require_protocol(theirs, data.get("app"))
    message: FromClient = _FROM_CLIENT.build(data)
    return message


def read_from_server(text: str) -> FromServer:
    """Raises DataError."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise DataError("the server sent something that is not JSON") from None
    message: FromServer = _FROM_SERVER.build(data)
    return message


def _require_protocol(theirs: int, app: object) -> None:
    if theirs != PROTOCOL:
        older = "this app" if theirs < PROTOCOL else "the server"
        reason = f"this app is Ticktape {quoted(app)} and the server is {VERSION!r}"
        raise RefusalError(Code.UPGRADE, f"{reason}: upgrade {older} to play together")


def tidy_code(text: str) -> str | None:
    """A room's code in any letter case, with any spaces or dashes. None if it cannot be one."""
    code = "".join(text.replace("-", " ").split()).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


def socket_path(code: str) -> str:
    return f"/v1/rooms/{code}/socket"

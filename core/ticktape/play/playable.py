"""What a page needs of a game in play, whether that runs on this device or on a server."""

from typing import Any, Protocol

from ticktape.engine import AnyGame, Event, GameState
from ticktape.play.background import Job
from ticktape.play.computers import Move
from ticktape.replay.format import Header


class Playable(Protocol):
    """`Match` says what each member means."""

    header: Header
    game: AnyGame
    state: GameState
    previous: GameState
    paused: bool
    whole: bool
    """Whether this device has the whole game. If not, `state` is already the view of `seat`."""

    @property
    def running(self) -> bool: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def blend(self) -> float: ...

    @property
    def position(self) -> int: ...

    def advance(self, elapsed_s: float) -> None: ...

    def send(self, event: Event) -> None: ...

    def press(self, action: str) -> None: ...

    def release(self, action: str) -> None: ...

    def release_all(self) -> None: ...

    def note(self, kind: str, **details: Any) -> None: ...

    def hint(self) -> Job[Move]: ...

    def fail(self, error: Exception, *, in_view: bool = False) -> None: ...

    def log_bytes(self) -> bytes: ...

    def close(self) -> None: ...

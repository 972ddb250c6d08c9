"""What the command line needs of a front end."""

from abc import ABC, abstractmethod

from ticktape.play.launch import Launch
from ticktape.replay.public import Replay

NEED_NO_SCREEN = (
    "These commands need no screen: games, simulate, arena, verify, triage, show, trace, hint, "
    "diff, minimize, fuzz, export, link, web, and serve with those for its operator."
)


class Frontend(ABC):
    """Register an instance under the entry-point group `ticktape.frontends`.

    Each method runs the front end, and returns when the user leaves it.
    """

    def obstacle(self) -> str | None:
        """Why it cannot run here, if it cannot: a sentence for the user."""
        return None

    @abstractmethod
    def menu(self) -> None: ...

    @abstractmethod
    def play(self, launch: Launch) -> None: ...

    @abstractmethod
    def watch(self, replay: Replay, at: int | None, /) -> None:
        """Play `replay` from its start, or else stand still at position `at`."""

    def join(self, code: str, server: str, name: str, /) -> None:
        """Take a seat in a room. `server` and `name` are empty if the user has not given them."""
        raise FrontendError("this front end cannot join a room: choose another with --frontend")


class FrontendError(Exception):
    """The front end turned out not to work here. The message is for the user."""

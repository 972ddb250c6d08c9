"""A whole game on screen: a menu can lie over it, and it ends in a result."""

from collections.abc import Sequence
from enum import Enum, auto

from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.parts import Command, Facts, Note, Part
from ticktape_ui.pages.result import Result

_WAYS_ON = 2


class Phase(Enum):
    RUNNING = auto()
    PAUSED = auto()  # Its menu is open.
    ENDING = auto()  # The end plays out on the board.
    RESULT = auto()
    CRASHED = auto()


class GamePage(MatchPage):
    result: Result | None = None

    @property
    def phase(self) -> Phase:
        raise NotImplementedError

    @property
    def heading(self) -> str:
        """Over the commands, if there are any."""
        return self.result.headline if self.result else "Paused"

    @property
    def tally(self) -> Sequence[tuple[str, str]]:
        """The result's figures."""
        state = self.board.state
        own: list[tuple[str, str]] = self.board.ask(
            lambda one: [(str(a), str(b)) for a, b in one.tally(state)], []
        )
        return [*(self.result.seats if self.result else ()), *own]

    @property
    def remarks(self) -> Sequence[Note]:
        """Side by side, below the figures."""
        return ()

    @property
    def footnote(self) -> str:
        """Below the result."""
        return ""

    def body(self) -> Sequence[Part]:
        return (Facts(self.tally), *self.remarks) if self.result else ()

    def worded_when_narrow(self, commands: Sequence[Command]) -> int:
        return min(len(commands), _WAYS_ON)

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        phase, is_the_games = self.phase, self.key_map.action_for(press) is not None
        if phase is Phase.ENDING and press.name != "escape":
            return True  # The player may still be hammering keys.
        if phase is Phase.RESULT and is_the_games and press.name == "space":
            return True
        if phase is not Phase.RUNNING and self.board.spare_key(press.position):
            return True
        return super().key_down(press, focused)

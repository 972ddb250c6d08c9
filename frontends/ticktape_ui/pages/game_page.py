"""A whole game on screen: a menu can lie over it, and it ends in a result."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import inf
from typing import ClassVar

from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.dialogs import Dialog
from ticktape_ui.pages.help import HelpPages, keys_table
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.options import OptionsPage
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
    corners: ClassVar[Mapping[Phase, tuple[str, str]]] = {}
    """The label and the icon of the corner's button, where it does not lead back."""
    result: Result | None = None
    _over_for_s = 0.0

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

    def corner(self) -> Command:
        if self.phase not in self.corners:
            return super().corner()
        label, icon = self.corners[self.phase]
        return Command(label, self.back, icon, icon_only=True)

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

    def _has_played_out(self, elapsed_s: float) -> bool:
        """Asked in every frame: whether the end has been shown for long enough."""
        is_ending = self.phase is Phase.ENDING
        self._over_for_s = self._over_for_s + elapsed_s if is_ending else 0
        return is_ending and self._over_for_s >= self.board.kind.result_delay_s

    def _skip_the_end(self) -> None:
        self._over_for_s = inf

    def _options_and_help(self) -> Sequence[Command]:
        session = self.session
        return (
            Command("Options", lambda: session.open(OptionsPage(session)), "options"),
            Command("Help", lambda: session.open(HelpPages(session, self.game)), "help"),
        )

    def _keys(self) -> Command:
        def show() -> None:
            self.suspend()
            self.session.ask(Dialog("Keys", parts=[keys_table(self.key_map)]))

        return Command("Keys", show, keys=("f1", "?"))

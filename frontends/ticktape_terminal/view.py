"""What a game's terminal view is given, and what it must do. It draws, and decides nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

import attrs

from ticktape.engine import AnyGame, Event, GameState
from ticktape.play.preferences import Preferences
from ticktape_terminal.canvas import Canvas
from ticktape_terminal.keyboard import Hold, keys_label
from ticktape_ui import Presenter, Rival

__all__ = ["Canvas", "GameView", "Hold", "Host", "Question"]

StateT = TypeVar("StateT", bound=GameState)


class Host:
    """A view's way out. In a replay it is not `live`, and ignores input."""

    live = False

    def __init__(self, game: AnyGame, preferences: Preferences) -> None:
        self.game, self.preferences = game, preferences
        self._keys = {key.action: key.bindings for key in preferences.keys_of(game)}

    @property
    def rivals(self) -> Sequence[Rival[Any]]:
        """The others in a race."""
        return ()

    def send(self, event: Event) -> None:
        """Apply and log an input."""

    def hint(self, answer: Callable[[Sequence[Event]], None]) -> None:
        """Ask the best bot for a move. `answer` is called later, unless an input comes first."""

    def say(self, text: str) -> None:
        """Show a sentence below the board until the next key."""

    def key_label(self, *actions: str) -> str:
        """What to call the first key bound to each action."""
        return keys_label(*(name for action in actions for name in self._keys[action][:1]))


@attrs.frozen
class Question:
    """A row of the Ready screen: one of `choices`, or else free text.

    `answer` gives the settings that an answer changes. None puts one back to its default.
    """

    label: str
    value: str
    answer: Callable[[str], Mapping[str, Any]]
    choices: Sequence[str] = ()


class GameView(Generic[StateT]):
    """A game's board. Register a subclass under the entry-point group `ticktape.terminal_views`.

    Only `draw` must be written. Animate by `state.tick`: a replay may jump, or run backward.
    """

    shown_while_waiting: ClassVar[bool] = False
    """Whether the board is shown first, and the clock starts with the first key."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def draw(self, canvas: Canvas, state: StateT) -> None:
        """Draw on a blank canvas of at least `size(state)`."""
        raise NotImplementedError

    def size(self, state: StateT) -> tuple[int, int]:
        """The columns and rows that the board needs. An 80 x 24 terminal has 80 x 21 for it."""
        return 40, 12

    def status(self, state: StateT) -> Sequence[tuple[str, str]]:
        """The labels and values of the status line."""
        return Presenter.status(cast(Presenter[StateT], self), state)

    def caption(self, state: StateT) -> str:
        """A sentence below the board, while there is no notice."""
        return ""

    def legend(self, state: StateT) -> Sequence[tuple[str, str]]:
        """The keys that matter now, and a word or two for each."""
        keys = self.host.game.keys
        return [(self.host.key_label(key.action), key.about or key.action) for key in keys]

    def outcome(self, state: StateT) -> str:
        """The result's headline."""
        return Presenter.outcome(cast(Presenter[StateT], self), state)

    def hold(self, action: str) -> Hold:
        """Terminals send no key releases, so this says when the key for `action` comes up."""
        return Hold(0.15) if self.host.game.clocked else Hold()

    def pressed(self, action: str, state: StateT) -> None:
        """A bound key has been pressed, and gave `state`."""

    @classmethod
    def questions(cls, settings: Mapping[str, Any]) -> Sequence[Question]:
        """The game's own set-up, given the settings chosen so far as a file would have them."""
        return ()

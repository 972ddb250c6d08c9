"""What a game's presenter is given, and what it must do. It shows the game, and decides nothing."""

from collections.abc import Iterable, Sequence
from importlib.resources.abc import Traversable
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from ticktape.engine import Event, GameState, Status
from ticktape.replay.format import clock_text
from ticktape_ui.afterwards import Missed, NextGame
from ticktape_ui.campaign import Campaign
from ticktape_ui.editing import Editor
from ticktape_ui.host import Host
from ticktape_ui.offers import Offer, Seating
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Node
from ticktape_ui.scene.touch import Touch
from ticktape_ui.sound.tones import Clip
from ticktape_ui.teaching import HelpPage, Lesson

StateT = TypeVar("StateT", bound=GameState)


@attrs.frozen
class Frame(Generic[StateT]):
    """What to draw in `area`: `blend` of the way from `previous`, one tick ago, to `state`.

    Sounds and animations come from comparing `state` with `before`, the state of the last frame.
    That is None on the first frame and after a seek or a step back: then snap, and stay silent.
    Animate by `elapsed_s`, and by no clock: an export has a time of its own.
    """

    state: StateT
    previous: StateT
    blend: float = 1.0
    before: StateT | None = None
    elapsed_s: float = 0.0
    paused: bool = False
    area: Box = attrs.field(default=Box(0, 0, 0, 0), kw_only=True)
    density: float = attrs.field(default=1.0, kw_only=True)
    """Pixels in a dp."""


class Presenter(Generic[StateT]):
    """Register a subclass under the entry-point group `ticktape.presenters`, and write `draw`.

    Every state that it is given is the view of `host.seat`, until the game is over. It may be
    thrown away and made anew at any time, so it keeps nothing that matters to the game. A terminal
    uses its words and `takes_key`, and never calls `draw`.
    """

    sounds: ClassVar[Sequence[Clip]] = ()
    """The effects that it will play, so that they are ready in time."""
    music: ClassVar[Clip | None] = None
    help_pages: ClassVar[Sequence[HelpPage]] = ()
    lesson: ClassVar[Lesson | None] = None
    editor: ClassVar[Editor | None] = None
    demo: ClassVar[Traversable | None] = None
    """A replay file, for the menu, the help pages and the library."""
    unasked: ClassVar[Sequence[str]] = ()
    """Settings that Ready leaves out, unless `offers` has them."""

    shown_while_waiting: ClassVar[bool] = False
    """Whether the real board may be seen on the Ready page, before the clock runs."""
    shown_while_paused: ClassVar[bool] = False
    keeps_inside: ClassVar[bool] = False
    """One that never draws past its edges is spared the clipping, which software GL feels."""
    shows_notices: ClassVar[bool] = False
    """Unless it draws the words for `state.notice` itself, the page does."""
    result_delay_s: ClassVar[float] = 1.0
    """How long the end may play out before the result comes."""
    has_review: ClassVar[bool] = False
    """Whether the result offers a review of the turns, for which `review` is asked."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def draw(self, frame: Frame[StateT]) -> Iterable[Node]:
        """The whole scene, every frame. Only what differs from the last one is drawn anew."""
        raise NotImplementedError

    def touched(self, touch: Touch) -> None:
        """A finger that landed on no `Area`."""

    def takes_key(self, action: str, state: StateT) -> bool:
        """Return True to keep a bound key from the reducer. It is then logged as a raw key."""
        return False

    def spare_key(self, name: str) -> bool:
        """Take a key that the page has no use for, or the wheel's "scrollup" and "scrolldown"."""
        return False

    def status(self, state: StateT) -> Sequence[tuple[str, str]]:
        """The labels and values of the status line."""
        time = clock_text(state.tick, self.host.game.ticks_per_s)
        return [("Score", f"{state.score:,}"), ("Time", time)]

    def caption(self, state: StateT) -> str:
        """A sentence about what is going on, which a terminal shows below its board."""
        seats = self.host.game.seats(state)
        movers = [seat.name for seat in seats if seat.active]
        return f"{' and '.join(movers)} to move" if 0 < len(movers) < len(seats) else ""

    def outcome(self, state: StateT) -> str:
        """The result's headline."""
        return "You won!" if state.status is Status.WON else "Game over"

    def tally(self, state: StateT) -> Sequence[tuple[str, str]]:
        """Labels and values for the result, below its headline."""
        return ()

    def next_game(self, state: StateT) -> NextGame | None:
        """What follows this finished game, such as the next deal of a match."""
        return None

    def review(self, before: StateT, after: StateT, best: Sequence[Event]) -> Missed | None:
        """Judge a person's turn, by their views around it and what the best bot would have sent."""
        return None

    def is_disaster(self, earlier: StateT, state: StateT) -> bool:
        """Whether the last second, or the ending, went so badly that a rewind is offered."""
        return False

    def music_for(self, state: StateT) -> Clip | None:
        return self.music

    def spell(self, text: str) -> str:
        """Words for a code in the game's summary, such as a card's, for the inspector."""
        return ""

    def lead(self, state: StateT, rival: StateT) -> tuple[int, str]:
        """In a race: how far `state` is ahead, or below 0 if behind, and that distance in words."""
        lead = state.score - rival.score
        return lead, f"{abs(lead):,} point{'s' * (abs(lead) != 1)}"

    @classmethod
    def offers(cls, settings: Any) -> Sequence[Offer | Seating]:
        """What Ready asks first, given the settings so far. The rest are under "More settings"."""
        return ()

    @classmethod
    def campaign(cls) -> Campaign | None:
        """Levels to play in order, for the map."""
        return None

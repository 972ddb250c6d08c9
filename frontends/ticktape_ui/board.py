"""A presenter at work: it is fed its seat's view and the touches, and its faults are contained."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ticktape.engine import GameState
from ticktape.play.playback import Playback
from ticktape_ui import theme
from ticktape_ui.host import Host
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.presenter import Frame, Presenter
from ticktape_ui.presenters import PresenterClass
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Area, Group, Node, Rect, Text
from ticktape_ui.scene.touch import Touch, area_at
from ticktape_ui.sound import cues

T = TypeVar("T")

_PRESSED = theme.faded(theme.TEXT, 0.2)
_BANNER, _BANNER_SIZE = theme.faded(theme.PANEL, 0.5), 64
_KEPT_VIEWS = 4


class Board:
    """A page calls `show` each frame, and the front end then `draw`.

    If the presenter raises, the plain one takes over, and `failed` hears of it.
    """

    def __init__(
        self,
        kind: PresenterClass,
        host: Host,
        state: GameState,
        failed: Callable[[Exception], object] = lambda error: None,
    ) -> None:
        self.kind, self.host, self._failed = kind, host, failed
        self.scene = Group(())
        self.banner = ""
        """A few words over the scene, such as a countdown."""
        self.whole_state = self._previous = state
        self._presenter: Presenter[Any] | None = None
        self._before: GameState | None = None
        self._blend, self._elapsed_s, self._paused = 1.0, 0.0, False
        self._views: list[tuple[GameState, int, GameState]] = []
        self._fingers: dict[int, tuple[Touch, Area | None]] = {}

    @property
    def state(self) -> GameState:
        """As the host's seat may see it."""
        return self._seen(self.whole_state)

    @property
    def presenter(self) -> Presenter[Any]:
        if self._presenter is None:
            self.host.speaker.prepare(self.kind.sounds)
            self._presenter, self._before = self.kind(self.host), None
        return self._presenter

    def show(
        self,
        state: GameState,
        previous: GameState | None = None,
        blend: float = 1.0,
        elapsed_s: float = 0.0,
        *,
        jumped: bool = False,
        paused: bool = False,
    ) -> None:
        self.whole_state, self._previous = state, previous or state
        self._blend, self._elapsed_s, self._paused = blend, elapsed_s, paused
        if jumped:
            self._before = None

    def follow(self, playback: Playback, elapsed_s: float) -> None:
        states, paused = (playback.state, playback.previous), not playback.playing
        self.show(*states, playback.blend, elapsed_s, jumped=playback.jumped, paused=paused)

    def draw(self, width: float, height: float, density: float = 1.0) -> Group:
        def nodes(presenter: Presenter[Any]) -> tuple[Node, ...]:
            before = None if self._before is None else self._seen(self._before)
            area, previous = Box(0, 0, width, height), self._seen(self._previous)
            timing = self._blend, before, self._elapsed_s, self._paused
            frame = Frame(self.state, previous, *timing, area=area, density=density)
            return tuple(presenter.draw(frame))

        drawn: tuple[Node, ...] = self.ask(nodes, ())
        if self.banner:
            # To one side, since the middle is what the player is getting ready for.
            across = max(width - 2 * _BANNER_SIZE, width / 2)
            box = Box.around((width / 2, height / 3), across, 2 * _BANNER_SIZE)
            words = Text(self.banner, box, _BANNER_SIZE, theme.ACCENT, True, "left", plate=_BANNER)
            drawn += (words,)
        self._before, self._elapsed_s = self.whole_state, 0.0
        self.scene = Group((*drawn, *self._pressed()) if self._fingers else drawn)
        return self.scene

    def ask(self, question: Callable[[Presenter[Any]], T], otherwise: T) -> T:
        try:
            return question(self.presenter)
        except Exception as error:
            self.give_up(error)
            return otherwise

    def status(self) -> Sequence[tuple[str, str]]:
        return self.ask(lambda one: [(str(a), str(b)) for a, b in one.status(self.state)], [])

    def caption(self) -> str:
        return self.ask(lambda one: str(one.caption(self.state)), "")

    def outcome(self) -> str:
        return self.ask(lambda one: str(one.outcome(self.state)), "")

    def lead(self, state: GameState, rival: GameState) -> tuple[int, str]:
        def asking(presenter: Presenter[Any]) -> tuple[int, str]:
            lead, words = presenter.lead(state, rival)
            return int(lead), str(words)

        return self.ask(asking, (0, ""))

    def takes_key(self, action: str) -> bool:
        return self.ask(lambda one: one.takes_key(action, self.state), False)

    def spare_key(self, name: str) -> bool:
        return self.ask(lambda one: one.spare_key(name), False)

    def touch(self, touch: Touch) -> None:
        if touch.phase == "down":
            area = area_at(self.scene.children, touch.x, touch.y)
        elif touch.finger in self._fingers:
            _, area = self._fingers.pop(touch.finger)
        else:
            return
        if touch.phase in ("down", "move"):
            self._fingers[touch.finger] = touch, area
        if area is None:
            self.ask(lambda one: one.touched(touch), None)
        elif (area.on, touch.phase) == ("landing", "down"):
            self.activate(area)
        elif (area.on, touch.phase) == ("lift", "up"):
            # It may have been disabled, or have become another, while the finger was down.
            under = area_at(self.scene.children, touch.x, touch.y)
            if under is not None and under.label == area.label and area.action:
                self.activate(under)

    def activate(self, area: Area) -> None:
        if (action := area.action) is not None:
            if area.on == "lift":
                self.host.sound(cues.CLICK)
            self.ask(lambda _: action(), None)

    def cancel_touches(self) -> None:
        """Whatever the fingers that are down still do is ignored."""
        for touch, _ in list(self._fingers.values()):
            self.touch(touch._replace(phase="cancel"))

    def rebuild(self) -> None:
        """Throw the presenter away. A new one is made when it is next needed."""
        self.cancel_touches()
        self._presenter = None

    def give_up(self, error: Exception) -> None:
        self._fingers.clear()
        self.kind, self._presenter = PlainPresenter, None
        self._failed(error)

    def _seen(self, state: GameState) -> GameState:
        """The same object for the same state, so that a presenter can tell a change by identity."""
        seat = self.host.seat
        if seat is None or state.finished or self.host.in_room:
            return state
        for whole, whose, view in self._views:
            if whole is state and whose == seat:
                return view
        seen: GameState = self.host.game.seen_by(state, seat)
        self._views = [(state, seat, seen), *self._views[: _KEPT_VIEWS - 1]]
        return seen

    def _pressed(self) -> list[Rect]:
        return [
            Rect(area.box, _PRESSED, theme.RADIUS)
            for touch, area in self._fingers.values()
            if area and area.action and area.on == "lift" and area.box.holds(touch.x, touch.y)
        ]

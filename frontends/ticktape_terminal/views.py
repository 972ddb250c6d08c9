"""Finds a game's view, and fits it to the game's presenter."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ticktape.engine import AnyGame, GameState
from ticktape.engine.registry import Registry
from ticktape.engine.schema import fields_of
from ticktape_terminal.games.plain import PlainView
from ticktape_terminal.seat_view import BoardHost, SeatView
from ticktape_terminal.view import GameView
from ticktape_ui import Host, Presenter
from ticktape_ui.live_host import LiveHost
from ticktape_ui.presenters import PresenterClass, own_presenter

VIEWS: Registry[type[GameView[Any]]] = Registry(
    "ticktape.terminal_views", "terminal view", GameView, built_in="ticktape_terminal.games"
)


class WithView(Presenter[GameState]):
    """Comes before a game's presenter, whose words stand unless the view has its own."""

    view_class: ClassVar[type[GameView[Any]]]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.view_host = BoardHost(host)
        self.view = self.view_class(self.view_host)

    def state_for_view(self, seen: GameState) -> GameState:
        """In play, a plug-in's view is given the whole state."""
        if isinstance(self.host, LiveHost) and not isinstance(self.view, SeatView):
            return self.host.match.state
        return seen

    def status(self, state: GameState) -> Sequence[tuple[str, str]]:
        own = _has_own(self.view_class, "status")
        return self.view.status(self.state_for_view(state)) if own else super().status(state)

    def caption(self, state: GameState) -> str:
        own = _has_own(self.view_class, "caption")
        return self.view.caption(self.state_for_view(state)) if own else super().caption(state)

    def outcome(self, state: GameState) -> str:
        own = _has_own(self.view_class, "outcome")
        return self.view.outcome(state) if own else super().outcome(state)


def find_presenter(game: AnyGame) -> PresenterClass:
    view = VIEWS.get(game.name) if game.name in VIEWS.names() else PlainView
    presenter = own_presenter(game)
    waits = view.shown_while_waiting or presenter.shown_while_waiting
    members: dict[str, Any] = {"view_class": view, "shown_while_waiting": waits}
    if _has_own(view, "questions"):
        members["unasked"] = tuple(fields_of(game.settings))
    return type(presenter.__name__, (WithView, presenter), members)


def _has_own(view: type[GameView[Any]], name: str) -> bool:
    return any(name in vars(kind) for kind in view.__mro__ if kind is not GameView)

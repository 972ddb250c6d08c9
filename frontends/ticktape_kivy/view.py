"""A board as a Kivy widget, for plug-ins that bring one in place of a presenter."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

import attrs
from kivy.uix.relativelayout import RelativeLayout

from ticktape.engine import AnyGame, GameState
from ticktape.engine.registry import Registry
from ticktape_ui import Frame, Host, Node, Presenter
from ticktape_ui.live_host import LiveHost
from ticktape_ui.presenters import PresenterClass, own_presenter

__all__ = ["Frame", "GameView", "Host"]

StateT = TypeVar("StateT", bound=GameState)


class GameView(RelativeLayout, Generic[StateT]):
    """Register a subclass under the entry-point group `ticktape.kivy_views`.

    It is clipped to its size, draws from (0, 0), and may be thrown away and made anew at any time.
    """

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host

    def show(self, frame: Frame[StateT]) -> None:
        raise NotImplementedError

    def status(self, state: StateT) -> Sequence[tuple[str, str]]:
        return Presenter[StateT](self.host).status(state)

    def outcome(self, state: StateT) -> str:
        return Presenter[StateT](self.host).outcome(state)


class WidgetPresenter(Presenter[GameState]):
    """Its scene is empty: a board's widget shows `view`. In play, that is given the whole state."""

    view_class: ClassVar[type[GameView[Any]]]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.view = self.view_class(host)
        self._before: GameState | None = None

    def draw(self, frame: Frame[GameState]) -> Sequence[Node]:
        if isinstance(self.host, LiveHost):
            state, previous = self.host.match.state, self.host.match.previous
            frame = attrs.evolve(frame, state=state, previous=previous, before=self._before)
            self._before = state
        self.view.show(frame)
        return ()

    def status(self, state: GameState) -> Sequence[tuple[str, str]]:
        return self.view.status(self.host.match.state if isinstance(self.host, LiveHost) else state)

    def outcome(self, state: GameState) -> str:
        return self.view.outcome(state)


VIEWS: Registry[type[GameView[Any]]] = Registry("ticktape.kivy_views", "view", GameView)


def find_presenter(game: AnyGame) -> PresenterClass:
    return _adapted(game.name) if game.name in VIEWS.names() else own_presenter(game)


def _adapted(name: str) -> PresenterClass:
    return type("WidgetPresenter", (WidgetPresenter,), {"view_class": VIEWS.get(name)})

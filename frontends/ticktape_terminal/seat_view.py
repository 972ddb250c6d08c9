"""Joins a view to the host that a page gives its board."""

from collections.abc import Callable, Sequence
from typing import Any

import ticktape_ui
from ticktape.engine import Event
from ticktape_terminal.view import GameView, Host, StateT


class BoardHost(Host):
    def __init__(self, host: ticktape_ui.Host) -> None:
        super().__init__(host.game, host.preferences)
        self.of_presenter, self.live = host, host.role is ticktape_ui.Role.PLAY
        self.said = ""
        self.inputs = 0

    @property
    def rivals(self) -> Sequence[ticktape_ui.Rival[Any]]:
        return self.of_presenter.rivals

    def send(self, event: Event) -> None:
        self.inputs += 1
        self.of_presenter.send(event)

    def hint(self, answer: Callable[[Sequence[Event]], None]) -> None:
        asked_at = self.inputs = self.inputs + 1
        self.of_presenter.hint(lambda move: answer(move) if self.inputs == asked_at else None)

    def say(self, text: str) -> None:
        self.said = text


class SeatView(GameView[StateT]):
    """It is given only its seat's view, and leaves the words and the set-up to the presenter."""

    host: BoardHost

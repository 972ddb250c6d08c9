"""What each command of the command line opens, in any front end that shows the app."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from ticktape.play.frontend import Frontend
from ticktape.play.launch import Launch
from ticktape.replay.log import Log

if TYPE_CHECKING:  # The pages are loaded only once a front end has been chosen.
    from ticktape_ui.app import App


class AppFrontend(Frontend):
    @abstractmethod
    def run(self, begin: Callable[["App"], object]) -> None:
        """Show the menu, or whatever page `begin` opens over it, until the user leaves."""

    def menu(self) -> None:
        self.run(lambda app: None)

    def play(self, launch: Launch) -> None:
        self.run(lambda app: app.get_ready(launch))

    def watch(self, log: Log, at: int | None) -> None:
        self.run(lambda app: app.watch(log, at))

    def join(self, code: str, server: str, name: str) -> None:
        self.run(lambda app: app.join(code, server, name))

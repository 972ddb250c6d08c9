"""Scores: the best on this device, and the world's."""

from typing import TYPE_CHECKING

from ticktape.engine import AnyGame, Mode
from ticktape.engine.registry import GAMES
from ticktape.scores.ranking import modes_of
from ticktape_ui import theme
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.scores_device import DeviceTab
from ticktape_kivy.screens.scores_parts import Tab
from ticktape_kivy.screens.scores_world import WorldTab
from ticktape_kivy.widgets import Choice, Column, Row

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_SIDE_BY_SIDE_FROM = 900


class ScoresScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        games = list(GAMES.load_all()[0].values())
        self.device, self.world = DeviceTab(shell, games), WorldTab(shell)
        self.tab: Tab = self.device
        self._game, self._mode = games[0], modes_of(games[0])[0]
        titles = {game: game.title for game in games}
        self._games = Choice(titles, self._game, self._choose_game)
        self._modes = Row()
        self._choosers = Column()
        self._body = Column(fill=True)
        tabs: dict[Tab, str] = {self.device: "This device", self.world: "World"}
        tab_choice = Choice(tabs, self.tab, self._choose_tab, fit=True)
        self.lay_out("Scores", self._choosers, self._body, actions=(tab_choice,))
        self.default = tab_choice.children[-1]
        self._offer_modes()
        self._body.hold(self.tab)

    def enter(self) -> None:
        super().enter()
        self.device.load()
        self._show()

    def leave(self) -> None:
        self.device.stop_loading()
        self.world.stop_fetching_replay()

    def arrange(self) -> None:
        for chooser in (self._games, self._modes):
            if chooser.parent is not None:
                chooser.parent.remove_widget(chooser)
        if self.narrower_than(_SIDE_BY_SIDE_FROM):
            self._modes.size_hint = 1, None
            self._choosers.hold(self._games, self._modes)
        else:
            self._modes.size_hint = 0.75, None
            self._choosers.hold(Row(self._games, self._modes, gap=2 * theme.MARGIN))

    def frame(self, elapsed_s: float) -> None:
        self.tab.frame()

    def _choose_tab(self, tab: Tab) -> None:
        self.world.stop_fetching_replay()
        self.tab = tab
        self._body.hold(tab)
        self._show()

    def _choose_game(self, game: AnyGame) -> None:
        self._game, self._mode = game, modes_of(game)[0]
        self._offer_modes()
        self._show()

    def _choose_mode(self, mode: Mode) -> None:
        self._mode = mode
        self._show()

    def _offer_modes(self) -> None:
        titles = {mode: mode.title for mode in modes_of(self._game)}
        self._modes.hold(Choice(titles, self._mode, self._choose_mode))

    def _show(self) -> None:
        self.tab.show(self._game, self._mode)

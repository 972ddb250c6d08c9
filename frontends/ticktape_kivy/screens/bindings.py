"""Key bindings, game by game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp

from ticktape.engine import Key
from ticktape.engine.registry import GAMES
from ticktape.play.preferences import Preferences
from ticktape_ui import theme
from ticktape_kivy.keyboard import KeyPress, key_labels
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.dialog import Answer, Dialog
from ticktape_kivy.widgets import Button, Choice, Row, Text
from ticktape_kivy.widgets.virtual_list import VirtualList

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_APP_KEYS = ("escape", "f1", "f2")


class _KeyCatcher(Dialog):
    def __init__(self, shell: "Shell", key: Key, caught: Callable[[str], None]) -> None:
        text = "Press the key that should do this. Escape leaves it as it is."
        super().__init__(shell, action_title(key), text, (Answer("Cancel"),))
        self._key, self._caught = key, caught

    def on_key(self, press: KeyPress) -> bool:
        if not press.repeat:
            self.go_up()
            if press.name not in _APP_KEYS:
                self._caught(press.position if self._key.by_position else press.name)
        return True


def action_title(key: Key) -> str:
    text = key.about or key.action.replace("_", " ")
    return text[:1].upper() + text[1:]


class BindingsScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._games = {name: game for name, game in GAMES.load_all()[0].items() if game.keys}
        titles = {name: game.title for name, game in self._games.items()}
        self._choice = Choice(titles, next(iter(titles)), lambda _: self._refill(0))
        self.list = self.default = VirtualList(theme.TOUCH + 4, self._row, self._ask_for_key)
        reset = Button("Reset to defaults", self._reset, icon="undo", fit=True)
        self.lay_out("Key bindings", self._choice, self.list, actions=(reset,))
        self._refill(0)

    def _refill(self, selected: int | None = None) -> None:
        self._game = self._games[self._choice.value]
        self._keys = self.shell.preferences.keys_of(self._game)
        self.list.refill(len(self._keys), selected)

    def _row(self, index: int) -> Row:
        key = self._keys[index]
        bound = Text(key_labels(key.bindings) or "None", colour=theme.ACCENT, fit=True, bold=True)
        return Row(Text(action_title(key), single_line=True), bound, padding=(dp(theme.MARGIN), 0))

    def _ask_for_key(self, index: int) -> None:
        key = self._keys[index]
        rebound = partial(self.shell.preferences.rebound, self._game, key.action)
        self.shell.ask(_KeyCatcher(self.shell, key, lambda name: self._save(rebound(name))))

    def _reset(self) -> None:
        self._save(self.shell.preferences.with_default_keys(self._game))

    def _save(self, preferences: Preferences) -> None:
        self.shell.save_preferences(preferences)
        self._refill()

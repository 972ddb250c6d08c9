"""Key bindings, game by game."""

from collections.abc import Sequence
from functools import partial

from ticktape.engine.registry import GAMES
from ticktape_ui.keys import KeyPress, action_title
from ticktape_ui.pages.dialogs import KeyCatcher
from ticktape_ui.pages.parts import Choice, Command, Part, Row, Rows, options_of
from ticktape_ui.pages.session import Session, SessionPage


class BindingsPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Key bindings")
        self._games = {game: game.title for game in GAMES.load_all()[0].values() if game.keys}
        self.game = next(iter(self._games))

    def actions(self) -> Sequence[Part]:
        return [Command("Reset to defaults", self._reset, "undo", ("r",))]

    def body(self) -> Sequence[Part]:
        key_map = self.session.key_map(self.game)
        keys = key_map.keys

        def row(index: int) -> Row:
            bound = key_map.labels(keys[index]) or "None"
            return Row(action_title(keys[index]), value=bound, value_tone="accent")

        choose = partial(setattr, self, "game")
        return [
            Choice("Game", options_of(self._games), self.game, choose, bare=True),
            Rows(self.game.title, len(keys), keys, row, self._ask_for_key),
        ]

    def _ask_for_key(self, index: int) -> None:
        def caught(press: KeyPress) -> None:
            name = press.position if key.by_position else press.name
            session.save_preferences(session.preferences.rebound(self.game, key.action, name))

        session, key = self.session, self.game.keys[index]
        session.ask(KeyCatcher(action_title(key), caught))

    def _reset(self) -> None:
        self.session.save_preferences(self.session.preferences.with_default_keys(self.game))

"""A match on screen: its clock, its keys and its touches. Subclasses add what surrounds it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ticktape.engine import DataError
from ticktape.engine.events import RAW_KEY_PREFIX
from ticktape.play.ghosts import Ghost
from ticktape.play.playable import Playable
from ticktape.play.typed_events import event_usage, read_typed_event
from ticktape_ui.board import Board
from ticktape_ui.keys import KeyPress
from ticktape_ui.live_host import LiveHost
from ticktape_ui.pages.board_page import BoardPage
from ticktape_ui.pages.parts import Command, Entry, Line, Note, Part
from ticktape_ui.pages.session import Session
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.scene.touch import Touch
from ticktape_ui.standings import Standings

TYPE_A_MOVE, SEND = "Type a move", "Send"

_RESIZE_SETTLES_S = 0.3
_FRAMES_TO_SET_UP = 2  # Making a board may take a while, and that time is not the player's.
_KEYS_THAT_START = ("enter", "space", "escape", "p")


class MatchPage(BoardPage):
    def __init__(self, session: Session, match: Playable, title: str) -> None:
        self.match = match
        self.host = LiveHost(match, session.preferences, session.speaker, session.platform.sensor)
        super().__init__(session, title, self.host, match.state)
        self.hold_s = 0.0
        """The clock stands still for this long, so that the player can find their place."""
        self.key_map = session.key_map(match.game)
        self.standings = Standings()
        self._held: dict[str, str] = {}
        self._notice = match.state.notice
        self._typed = self._complaint = ""
        self._frames = 0
        self._resized: tuple[float, int, int] | None = None

    @property
    def halted(self) -> bool:
        """Whether the clock stands until the player says so."""
        return self.match.paused

    @property
    def takes_game_keys(self) -> bool:
        return self.match.running

    @property
    def board_hidden(self) -> bool:
        return False

    def board_in_sight(self) -> Board | None:
        return None if self.board_hidden else self.board

    @property
    def count(self) -> str:
        """Stands in place of a hidden board."""
        return self.board.banner if self.board_hidden else ""

    @property
    def needs_typing(self) -> bool:
        """Whether typing is the only way to make some of the game's moves."""
        return self.board.kind is PlainPresenter and bool(self.game.events)

    def company(self) -> Note:
        """A line about rivals and those who play on other devices, if there are any."""
        return Note(self.standings.words, "good" if self.standings.place == 1 else "accent")

    def race(self, ghosts: Sequence[Ghost]) -> None:
        self.standings = Standings(ghosts)
        self.standings.advance(self.board, 0, 0)

    def offers(self) -> Sequence[Command]:
        """Over the board, while play goes on."""
        return ()

    def take_over(self, match: Playable) -> None:
        """Go on with another match of the same game, on the same board."""
        self.match = self.host.match = match
        self.board.show(match.state, jumped=True)

    def restart(self) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        super().enter()
        self.key_map = self.session.key_map(self.game)
        self._frames = 0

    def leave(self) -> None:
        super().leave()
        self.host.rest()

    def close(self) -> None:
        self.match.close()

    def frame(self, elapsed_s: float) -> None:
        match = self.match
        self._frames += 1
        if self._frames > _FRAMES_TO_SET_UP and not self.halted:
            self.hold_s = max(0.0, self.hold_s - elapsed_s)
            match.advance(0 if self.hold_s else elapsed_s)
        self.board.ask(lambda _: self.host.poll(elapsed_s), None)
        self.board.show(match.state, match.previous, match.blend, elapsed_s, paused=self.halted)
        self.standings.advance(self.board, elapsed_s, match.blend)
        self.play_music(match.running)
        self._word_notice()
        if self._resized and self.session.now_s >= self._resized[0]:
            (_, width, height), self._resized = self._resized, None
            match.note("resize", width=width, height=height)
        if self.host.restart_wanted:
            self.host.restart_wanted = False
            self.restart()

    def view_failed(self, error: Exception) -> None:
        self.match.fail(error, in_view=True)

    def takes_imports(self, paths: Sequence[Path]) -> bool:
        return True  # A game is not interrupted for it.

    def resized(self, width: int, height: int) -> None:
        self._resized = self.session.now_s + _RESIZE_SETTLES_S, width, height

    def touch(self, touch: Touch, width: float, height: float) -> None:
        self.host.note_touch(touch, width, height)
        super().touch(touch, width, height)

    def binds(self, name: str) -> bool:
        return self.key_map.action_for(KeyPress(name, "")) is not None or super().binds(name)

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if not self.takes_game_keys:
            return super().key_down(press, focused)
        if press.repeat:
            return True
        if self._press(press):
            return True
        return super().key_down(press, False) or not (press.name == "tab" and self.needs_typing)

    def key_up(self, press: KeyPress) -> None:
        action = self._held.pop(press.position, None)
        if action is not None and action not in self._held.values():
            self.match.release(action)

    def press_held_keys(self) -> None:
        """Keys that are down as play begins count, but for the one that has begun it."""
        held = list(self.session.held_keys.values())
        if held and held[-1].name in _KEYS_THAT_START and self.session.by_keyboard:
            held.pop()
        for press in held:
            if self.key_map.action_for(press) and press.position not in self._held:
                self._press(press)

    def let_go(self) -> None:
        """Of every key and finger."""
        self.board.cancel_touches()
        self._held.clear()
        self.host.rest()
        self.match.release_all()

    def typing(self) -> Sequence[Part]:
        """A line to type any of the game's own events on."""
        hint = f"{TYPE_A_MOVE}: {'; '.join(event_usage(self.game))}"
        change = partial(setattr, self, "_typed")
        entry = Entry("Move", self._typed, change, hint, bare=True, submit=self._send_typed)
        send = Command(SEND, self._send_typed, look="primary")
        return Note(self._complaint, "bad", "small"), Line((entry, send))

    def typing_in_sight(self) -> Sequence[Part]:
        """For a layout that shows the line unasked."""
        return self.typing() if self.needs_typing and self.match.running else ()

    def _send_typed(self) -> None:
        try:
            if self._typed.strip():
                self.host.send(read_typed_event(self.game, self._typed))
        except DataError as error:
            self._complaint = str(error)
        else:
            self._typed = self._complaint = ""

    def _press(self, press: KeyPress) -> bool:
        """Log the key, and return whether it is one of the game's."""
        bound = action = self.key_map.action_for(press)
        if action is None or self.board.takes_key(action):
            action = RAW_KEY_PREFIX + press.name
        elif action in self._held.values():  # A second key for the same action is a new press.
            self.match.release(action)
        self._held[press.position] = action
        self.match.press(action)
        self.host.seat = self.match.seat
        self.board.whole_state = self.match.state  # The next key may come before the next frame.
        return bound is not None and press.name != "escape"

    def _word_notice(self) -> None:
        notice, self._notice = self._notice, self.match.state.notice
        unworded = self.session.platform.graphics and not self.board.kind.shows_notices
        if unworded and notice is not self._notice and (seen := self.board.state.notice):
            self.session.say(self.game.explain(seen))

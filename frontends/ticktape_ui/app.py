"""The whole app, with no toolkit. A front end feeds it time and keys, and draws its top page."""

import gc
import traceback
from functools import cache
from pathlib import Path

from ticktape.play.launch import Launch
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.editor.editor import open_editor
from ticktape_ui.pages.faults import error_text, report_failed_start
from ticktape_ui.pages.game_page import GamePage, Phase
from ticktape_ui.pages.importing import import_files
from ticktape_ui.pages.menu import MenuPage
from ticktape_ui.pages.parts import Action
from ticktape_ui.pages.play import PlayPage
from ticktape_ui.pages.ready import ReadyPage
from ticktape_ui.pages.review import ReviewPage
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.shelf import sent_level
from ticktape_ui.pages.viewer import ViewerPage
from ticktape_ui.platform import Platform
from ticktape_ui.sound import cues
from ticktape_ui.sound.fading import Fader

_SHOWN_BY_FRAME = 3
_LOADED_BY_FRAME = 20
_ACTING_KEYS = ("enter", "space")
_SLOW_FRAME_S = 0.1
_KEPT_ERRORS = 10
_WENT_WRONG = "Something went wrong"


class App(Session):
    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self.errors: list[Exception] = []
        self._frames = 0
        self._fader = Fader()
        self._put_off: list[Action] = []
        self.open(MenuPage(self))
        self.obey_preferences()
        self.scores.wake()
        self.once_shown(lambda: self.speaker.prepare(cues.EFFECTS))

    def once_shown(self, action: Action) -> None:
        if self._frames >= _SHOWN_BY_FRAME:
            action()
        else:
            self._put_off.append(action)

    def get_ready(self, launch: Launch, *, at_once: bool = False) -> None:
        self.open(page := ReadyPage(self, launch))
        if at_once:
            page.start()
            if isinstance(self.page, PlayPage):
                self.page.count_down()

    def watch(self, log: Log, at: int | None = None) -> None:
        try:
            if sent := sent_level(self, log):
                shelf, name, grid = sent
                open_editor(self, shelf, lambda: shelf.take(name, grid))
                return
            timeline = Timeline(log, self.seek_cache)
        except Exception as error:
            report_failed_start(self, log.header, error)
        else:
            self.open(ViewerPage(self, timeline, at))

    def review(self, log: Log) -> None:
        self.open(ReviewPage(self, log))

    def join(self, code: str, server: str = "", name: str = "") -> None:
        from ticktape.rooms.invitations import Invitation
        from ticktape_ui.pages.rooms.join import join_room

        join_room(self, Invitation(code, server), name, at_once=True)

    def import_file(self, file: Path) -> None:
        import_files(self, [file])

    def frame(self, elapsed_s: float) -> None:
        if self.wary:  # The second click of a pair may have waited out a slow frame.
            self._wary_until_s += max(0.0, elapsed_s - _SLOW_FRAME_S)
        self.now_s += elapsed_s
        self._frames += 1
        if self._frames == _LOADED_BY_FRAME:
            _freeze_what_is_loaded()
        if self.toast and self.now_s >= self.toast.until_s:
            self.toast = None
        try:
            if is_shown := self._frames >= _SHOWN_BY_FRAME:
                while self._put_off:
                    self._put_off.pop(0)()
                self.scores.poll(self.now_s)
            self.keep_up(elapsed_s)
            self.page.collect_work()
            self.page.frame(elapsed_s)
            if is_shown:
                self._fader.follow(self.page.music, elapsed_s, self.speaker, self.preferences)
        except Exception as error:
            self.recover(error)

    def keep_up(self, elapsed_s: float) -> None:
        """Part of each frame. A front end calls it by itself while it gets no frames."""
        for page in list(self.pages):
            page.keep_up(elapsed_s)

    def key_down(self, press: KeyPress, *, focused: bool = False) -> bool:
        """A key that no text field has taken. False leaves it to the front end's focus.

        `focused` says that the user has moved the focus to a control of their choice.
        """
        self.by_keyboard = True
        self.held_keys.setdefault(press.position, press)
        if press.name in _ACTING_KEYS and (press.repeat or self.wary):
            return True
        if press.name == "z" and press.ctrl and self.undo():
            return True
        return self.top_layer.key_down(press, focused)

    def key_up(self, press: KeyPress) -> None:
        self.held_keys.pop(press.position, None)
        self.page.key_up(press)

    def step_out(self) -> None:
        """The system's Back. Unlike Escape, it leaves a paused game, and so reaches the menu."""
        top = self.top_layer
        if isinstance(top, GamePage) and top.phase is Phase.PAUSED:
            self.back()
        else:
            top.back()

    def suspend(self) -> None:
        """The app has lost the user's attention, and will miss any key or finger that lifts."""
        self.held_keys.clear()
        self.page.suspend()

    def recover(self, error: Exception) -> None:
        """Go on after an exception, whether a page's or the front end's."""
        self.errors = [*self.errors, error][-_KEPT_ERRORS:]
        if not self.page.recover(error) and all(one.title != _WENT_WRONG for one in self.dialogs):
            traceback.print_exception(error)
            self.page.suspend()
            # The page may fail again in every frame, so there is a way off it.
            answers = Answer("Menu", self.go_home), Answer("OK")
            self.ask(Dialog(_WENT_WRONG, error_text(error), answers))

    def close(self) -> None:
        self._turn(0)
        self.scores.close()
        self.platform.background.close()


@cache
def _freeze_what_is_loaded() -> None:
    """Or each full collection would stall a frame to look through the modules."""
    gc.freeze()

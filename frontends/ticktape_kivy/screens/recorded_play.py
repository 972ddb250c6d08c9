"""A real game: recorded, with pause, bug reports and a result."""

from functools import partial
from typing import TYPE_CHECKING

import attrs
from kivy.animation import Animation

from ticktape.play.catalogue import Listing, describe_header
from ticktape.play.launch import Launch, new_meta
from ticktape.play.recording import Recording, report_crash
from ticktape.replay.format import Header
from ticktape.scores.local import standing
from ticktape_ui import theme
from ticktape_ui.sound import cues
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.screens.dialog import Answer, Dialog, Prompt
from ticktape_kivy.screens.play import PlayScreen
from ticktape_kivy.screens.play_panels import PausePanel, ResultPanel
from ticktape_kivy.widgets import Button

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_HOLD_AFTER_PAUSE_S = 0.5
_LONGEST_REPORT = 2000


class RecordedPlayScreen(PlayScreen):
    def __init__(self, shell: "Shell", recording: Recording, launch: Launch | None = None) -> None:
        title = describe_header(recording.match.header)
        super().__init__(shell, recording.match, title, icon="pause")
        self.recording = recording
        self.result: ResultPanel | None = None
        self._again = launch.again() if launch else recording.again()
        self._pause_panel: PausePanel | None = None
        self._warning: str | None = None
        self._over_for_s = 0.0

    @classmethod
    def launched(cls, shell: "Shell", launch: Launch, header: Header) -> "RecordedPlayScreen":
        header = attrs.evolve(header, meta=new_meta())
        return cls(shell, Recording.start(shell.library, header, launch.record), launch)

    def close(self) -> None:
        self._stop_recording()

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        if self.parent is None:
            return
        if self.match.warning != self._warning:
            self._warning = self.match.warning
            if self._warning:
                self.shell.toast.warn(f"{self._warning} Play goes on.")
        if self.result is not None:
            self.result.world.say(self.shell.world.status)
        if self.match.crash and not self.match.closed:
            self._report_crash()
        elif self.match.state.finished and self.result is None:
            self._stop_recording()
            self._over_for_s += elapsed_s
            if self._over_for_s >= self.board.kind.result_delay_s:
                self._show_result()

    def suspend(self) -> None:
        if self.match.running:
            self.pause()

    def go_up(self) -> None:
        if self.match.running:
            self.pause()
        elif self._pause_panel is not None:
            self.resume()
        elif self.result is None and self.match.state.finished:
            self._over_for_s = float("inf")
        else:
            self.shell.back()

    def on_key(self, press: KeyPress) -> bool:
        if self.match.paused and press.name == "p" and not press.repeat:
            self.resume()
            return True
        if self.match.state.finished and self.result is None and press.name != "escape":
            return True  # The player may still be hammering keys.
        if not self.match.running and self.board.offer_key(press.position):
            return True
        return super().on_key(press)

    def on_game_key(self, press: KeyPress, bound: bool) -> None:
        if press.name in ("p", "pause") and not bound:
            self.pause()
        elif press.name == "f2":
            self.restart()
        else:
            super().on_game_key(press, bound)

    def pause(self) -> None:
        super().pause()
        see_through = self.board.kind.shown_while_paused
        resume = Button("Resume", self.resume, icon="play", look="primary")
        self._pause_panel = PausePanel(
            resume,
            Button("New game", self.restart, icon="again"),
            Button("Options", partial(self._visit, "options"), icon="options"),
            Button("Help", partial(self._visit, "help"), icon="help"),
            Button("Report a bug", self._ask_for_report, icon="bug"),
            Button("Leave for now", self.shell.go_home, icon="home"),
            aside=see_through,
        )
        if not see_through:
            self.stage.remove_widget(self.board)
        self.stage.add_widget(self._pause_panel)
        self.bar.children[-1].show_icon("play")
        self.focus.scope, self.default = self._pause_panel, resume
        self.focus_default()

    def resume(self) -> None:
        self.focus.give(None)
        self.focus.scope, self.default, self._pause_panel = self, None, None
        self.bar.children[-1].show_icon("pause")
        self.stage.clear_widgets()
        self.stage.add_widget(self.board)
        self.hold_s = _HOLD_AFTER_PAUSE_S if self.board.kind.shown_while_waiting else 0
        self.match.resume()

    def restart(self) -> None:
        header = self.shell.world.extended(self._again).header()
        self.shell.replace(RecordedPlayScreen.launched(self.shell, self._again, header))

    def _visit(self, place: str) -> None:
        from ticktape_kivy.screens.help import HelpScreen
        from ticktape_kivy.screens.options import OptionsScreen

        shell = self.shell
        shell.open(
            OptionsScreen(shell) if place == "options" else HelpScreen(shell, self.match.game)
        )

    def _stop_recording(self) -> None:
        if not self.match.closed:
            self.recording.close()
            if self.match.state.finished:
                self.shell.world.submit(self.recording.path)

    def _show_result(self) -> None:
        state, view = self.match.state, self.board.view
        again = Button("Play again", self.restart, icon="again", look="primary")
        self.result = ResultPanel(
            view.outcome(state) if view else state.status.capitalize(),
            state.score,
            again,
            Button("Watch replay", lambda: self.shell.watch(self.recording.log()), icon="replays"),
            Button("Menu", self.shell.go_home, icon="home"),
            Button("Quit", self.shell.quit, icon="close"),
        )
        self.bar.children[-1].show_icon("back")
        self.page.add_widget(self.result)
        if not self.shell.preferences.reduced_motion:
            self.result.opacity = 0
            Animation(opacity=1, duration=theme.TRANSITION_S).start(self.result)
        self.focus.scope, self.default = self.result, again
        self.focus_default()
        listings = partial(self.shell.library.listings, lambda share: not self.shell.closed)
        self.shell.later(listings, self._show_standing)

    def _show_standing(self, listings: list[Listing]) -> None:
        found = standing(listings, self.recording.path, *self.shell.world.pools(self.match.game))
        if found is None or self.result is None:
            return
        if found.is_best:
            self.result.celebrate()
            MIXER.play(cues.NEW_BEST)
        else:
            self.result.standing.say("First score" if found.is_first else f"Best {found.best:,}")

    def _ask_for_report(self) -> None:
        text = (
            "What went wrong? Your words are saved with the game so far. Nothing is sent anywhere."
        )
        self.shell.ask(
            Prompt(
                self.shell, "Report a bug", text, "Save", self._report, max_length=_LONGEST_REPORT
            )
        )

    def _report(self, words: str) -> str | None:
        try:
            path = self.recording.report(words)
        except OSError as error:
            return f"The report could not be saved: {error.strerror}."
        self.shell.tell("The report is saved", f"Attach this file to your message:\n{path}")
        return None

    def _report_crash(self) -> None:
        assert self.match.crash is not None
        error = self.match.crash.error
        self.recording.close()
        where = report_crash(self.shell.library, self.match.header, self.match.log_bytes())
        answers = Answer("Menu", self.shell.go_home), Answer("New game", self.restart)
        text = f"{type(error).__name__}: {error}\n\n{where}"
        self.shell.ask(Dialog(self.shell, "The game has hit a bug", text, answers))

"""How to play: narrated steps on a prepared position. It is not recorded."""

from typing import TYPE_CHECKING

from kivy.metrics import dp

from ticktape.engine import AnyGame
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape_ui import theme
from ticktape_ui.sound import cues
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.board import view_class
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.screens.play import PlayScreen
from ticktape_kivy.widgets import Button, Column, Panel, Row, Text
from ticktape_kivy.widgets.layout import centre_within

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_PANEL_HEIGHT = 84
_WIDEST = 1000


class LessonScreen(PlayScreen):
    def __init__(self, shell: "Shell", game: AnyGame) -> None:
        lesson = view_class(game).lesson
        assert lesson is not None
        header = Launch(game, lesson.settings, lesson.seed).header()
        super().__init__(shell, Match(header), f"How to play {game.title}", icon="back")
        self._steps = lesson.steps
        self.step = 0
        self.stopped = False
        self._counter = Text("", theme.SMALL, theme.ACCENT, bold=True)
        self.words = Text("", theme.BODY + 2)
        self._row = Row(tall=_PANEL_HEIGHT, gap=theme.MARGIN)
        self._narration = Column(self._counter, self.words, gap=2)
        self._narration.bind(height=self._fit)
        panel = Panel(self._row, padding=(dp(20), dp(theme.GAP)))
        strip = Column(panel)
        centre_within(strip, _WIDEST, top=theme.GAP, bottom=theme.GAP)
        self.page.add_widget(strip)
        self.focus.scope = self._row
        self._begin_step()

    @property
    def halted(self) -> bool:
        """It waits for Next. After the last step, the game plays out."""
        return self.default is not None and not self.stopped

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        if self.stopped or self.parent is None:
            return
        done = self._steps[self.step].done
        if done is not None and done(self.match.state):
            MIXER.play(cues.STEP_DONE)
            self._next()
        elif done is not None and not self.match.running:
            self.stopped = True
            again = Button("Try again", self.restart, icon="again", look="primary", fit=True)
            self._say("Not quite", "That game ended before the lesson did.", again)

    def suspend(self) -> None:
        self.match.release_all()

    def on_key(self, press: KeyPress) -> bool:
        if self.default is None or press.name == "escape":
            return super().on_key(press)
        return super(PlayScreen, self).on_key(press)

    def restart(self) -> None:
        self.shell.replace(LessonScreen(self.shell, self.match.game))

    def _next(self) -> None:
        self.step += 1
        self._begin_step()

    def _begin_step(self) -> None:
        count = len(self._steps)
        last = self.step == count - 1 and self._steps[-1].done is None
        step = self._steps[self.step] if self.step < count else None
        progress = f"Step {self.step + 1} of {count}"
        if step is None or last:
            self.stopped = True
            play = Button("Play", self._play, icon="play", look="primary", fit=True)
            self._say("Well done", step.text if step else "That is all there is to it.", play)
        elif step.done is None:
            self._say(progress, step.text, Button("Next", self._next, look="primary", fit=True))
        else:
            self._say(progress, step.text, None)

    def _say(self, counter: str, text: str, button: Button | None) -> None:
        self._counter.say(counter.upper())
        self.words.say(text)
        self._row.hold(self._narration, *([] if button is None else [button]))
        self.default = button
        self.focus.give(None)
        self.focus_default()

    def _fit(self, _: object, height: float) -> None:
        self._row.height = max(dp(_PANEL_HEIGHT), height)

    def _play(self) -> None:
        game = self.match.game
        if any(isinstance(screen, PlayScreen) for screen in self.shell.screens[:-1]):
            self.shell.back()  # A paused game is waiting underneath.
        else:
            self.shell.go_home()
            self.shell.get_ready(Launch(game))

"""How to play: narrated steps on a prepared position. It is not recorded."""

from collections.abc import Sequence

from ticktape.engine import AnyGame
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.parts import Command, Note, Part
from ticktape_ui.pages.session import Session
from ticktape_ui.sound import cues


class LessonPage(MatchPage):
    """`heading` and `words` are what it says now, beside its one command if it has one."""

    def __init__(self, session: Session, game: AnyGame) -> None:
        lesson = session.presenter_of(game).lesson
        assert lesson is not None
        header = Launch(game, lesson.settings, lesson.seed).header()
        match = Match(header, background=session.platform.background)
        super().__init__(session, match, f"How to play {game.title}")
        self._steps = lesson.steps
        self.step = 0
        self.stopped = False
        self._begin_step()

    @property
    def halted(self) -> bool:
        """It waits for Next. After the last step, the game plays out."""
        return self._command is not None and not self.stopped

    @property
    def takes_game_keys(self) -> bool:
        return self._command is None and self.match.running

    def body(self) -> Sequence[Part]:
        return Note(self.heading, "accent", "small"), Note(self.words)

    def commands(self) -> Sequence[Command]:
        return [self._command] if self._command else []

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        done = None if self.stopped else self._steps[self.step].done
        if done is not None and done(self.board.state):
            self.session.speaker.play(cues.STEP_DONE)
            self._next()
        elif done is not None and not self.match.running:
            self.stopped = True
            again = Command("Try again", self.restart, "again", look="primary")
            self._say("Not quite", "That game ended before the lesson did.", again)

    def suspend(self) -> None:
        self.let_go()

    def restart(self) -> None:
        self.session.replace(LessonPage(self.session, self.game))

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
            play = Command("Play", self._play, "play", look="primary")
            self._say("Well done", step.text if step else "That is all there is to it.", play)
        elif step.done is None:
            self._say(progress, step.text, Command("Next", self._next, look="primary"))
        else:
            self._say(progress, step.text, None)

    def _say(self, heading: str, words: str, command: Command | None) -> None:
        self.heading, self.words, self._command = heading, words, command
        if self.stopped:
            self.session.be_wary()

    def _play(self) -> None:
        session = self.session
        if any(isinstance(page, MatchPage) for page in session.pages[:-1]):
            session.back()  # A paused game is waiting underneath.
        else:
            session.go_home()
            session.get_ready(Launch(self.game))

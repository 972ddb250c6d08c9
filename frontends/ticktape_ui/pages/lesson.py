"""How to play: narrated steps on a prepared position. It is not recorded."""

from collections.abc import Sequence
from math import inf

from ticktape.engine import AnyGame, GameState
from ticktape.play.launch import Launch
from ticktape.play.match import Match
from ticktape.replay.log import Log
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.campaign import CampaignPage
from ticktape_ui.pages.match_page import MatchPage
from ticktape_ui.pages.parts import Command, Note, Part
from ticktape_ui.pages.session import Session
from ticktape_ui.scene.touch import Touch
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
        self._waited_at: tuple[int, int, GameState] | None = None
        """The last step that waited, with the position and the state at its start."""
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
        if self.hold_s == inf:
            return [Command("Go", self._go, "play", look="primary")]
        return [self._command] if self._command else []

    def frame(self, elapsed_s: float) -> None:
        super().frame(elapsed_s)
        done = None if self.stopped else self._steps[self.step].done
        if done is not None and done(self.board.state):
            self.session.speaker.play(cues.STEP_DONE)
            self._next()
        elif done is not None and not self.match.running:
            self.stopped = True
            again = Command("Try again", self._try_again, "again", look="primary")
            self._say("Not quite", "That game ended before the lesson did.", again)

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if not press.repeat and (self.key_map.action_for(press) or press.name == "enter"):
            self._go()
        return super().key_down(press, focused)

    def touch(self, touch: Touch, width: float, height: float) -> None:
        if touch.phase == "down":
            self._go()
        super().touch(touch, width, height)

    def suspend(self) -> None:
        self.let_go()

    def restart(self) -> None:
        self.session.replace(LessonPage(self.session, self.game))

    def _go(self) -> None:
        self.hold_s = 0

    def _try_again(self) -> None:
        if self._waited_at is None:
            self.restart()
            return
        self.let_go()
        self.step, position, state = self._waited_at
        earlier = Log.parse(self.match.log_bytes(), game=self.game).entries_until(position)
        background = self.session.platform.background
        self.take_over(
            Match(self.match.header, background=background, earlier=earlier, state=state)
        )
        self.stopped = False
        self._begin_step()

    def _next(self) -> None:
        self.step += 1
        self._begin_step()

    def _begin_step(self) -> None:
        count = len(self._steps)
        last = self.step == count - 1 and self._steps[-1].done is None
        step = self._steps[self.step] if self.step < count else None
        progress = f"Step {self.step + 1} of {count}"
        self.hold_s = 0
        if step is None or last:
            self.stopped = True
            play = Command("Play", self._play, "play", look="primary")
            self._say("Well done", step.text if step else "That is all there is to it.", play)
        elif step.done is None:
            self._say(progress, step.text, Command("Next", self._next, look="primary"))
        else:
            self._say(progress, step.text, None)
            if step.waits and self.match.running:
                self.hold_s = inf
                self._waited_at = self.step, self.match.position, self.match.state

    def _say(self, heading: str, words: str, command: Command | None) -> None:
        self.heading, self.words, self._command = heading, words, command
        if self.stopped:
            self.session.be_wary()

    def _play(self) -> None:
        session = self.session
        if any(isinstance(page, MatchPage) for page in session.pages[:-1]):
            session.back()  # A paused game is waiting underneath.
            return
        session.go_home()
        if self.board.kind.campaign():
            session.open(CampaignPage(session, self.game))
        else:
            session.get_ready(Launch(self.game))

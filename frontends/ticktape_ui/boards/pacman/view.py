"""The view: lays out the board, feeds it frames, and turns touches into keys."""

from collections.abc import Sequence
from typing import Any

from kivy.graphics import Canvas
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape.games.pacman import PacmanState, describe
from ticktape.games.pacman.settings import TICKS_PER_S
from ticktape.games.pacman.state import NEVER, Reason
from ticktape.replay.format import clock_text
from ticktape_ui import theme
from ticktape_ui.boards.pacman import feedback, guide, motion, pad, palette
from ticktape_ui.boards.pacman.banner import Banner
from ticktape_ui.boards.pacman.board import FOLDED_S, Board
from ticktape_ui.boards.pacman.chooser import MazeChooser
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.boards.pacman.sounds import EFFECTS, MUSIC
from ticktape_ui.boards.pacman.swipes import Stick, Swipe
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import Frame, GameView, Host, Role, Setup
from ticktape_kivy.widgets.buttons import is_wheel


class PacmanView(GameView[PacmanState]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = guide.HELP_PAGES
    lesson = guide.LESSON
    shown_while_waiting = True
    result_delay_s = 1.7

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        self._drawn_for: object = None
        self.pad: pad.Pad | None = None
        self._stick = Stick(host)
        self._swipes: dict[int, Swipe] = {}
        self._halted_s = 0.0
        self._saw_the_end = False

    def show(self, frame: Frame[PacmanState]) -> None:
        state, before = frame.state, frame.before
        scene = (state.maze, state.stage.level, *self.size)
        if scene != self._drawn_for:
            self._drawn_for = scene
            self._draw(state)
        if before is not None and before is not state:
            for clip in feedback.answer(before, state, self.board.effects):
                self.host.sound(clip)
            if before.stage.halt and not state.stage.halt:
                self._stick.let_go()  # So that a finger still down can swipe the same way again.
        self._time_the_halt(frame)
        self.board.show(frame, self._halted_s)
        self._banner.show(state)
        if self.pad:
            self.pad.light(self._stick.direction)

    def status(self, state: PacmanState) -> Sequence[tuple[str, str]]:
        stage = state.stage
        facts = [("Score", f"{state.score:,}"), ("Time left", clock_text(state.seconds_left, 1))]
        if stage.settings.arcade:
            facts += [("Level", str(stage.level)), ("Lives", str(stage.lives))]
        else:
            facts.append(("Dots", f"{state.dots_left:,}"))
        if stage.fruit_tick == NEVER:
            return [*facts, ("Fruit", f"{state.food.fruit_eaten} of {stage.fruit_laid}")]
        wait_s = -((min(state.tick, stage.halt_tick) - stage.fruit_tick) // TICKS_PER_S)
        return [*facts, ("Fruit", f"in {wait_s} s")]

    def outcome(self, state: PacmanState) -> str:
        return describe.outcome(state)

    def close(self) -> None:
        self._stick.let_go()

    @classmethod
    def setup_panel(cls, setup: Setup) -> Widget:
        return MazeChooser(setup)

    def on_touch_down(self, touch: Any) -> bool:
        if self.host.role is not Role.PLAY or is_wheel(touch):
            return False
        touch.grab(self)
        point = self.to_local(*touch.pos)
        if self.pad and self.pad.covers(point):
            self._steer(touch.uid, self.pad.direction_at(point))
        else:
            self._swipes[touch.uid] = Swipe(point)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        point = self.to_local(*touch.pos)
        if touch.uid in self._swipes:
            self._steer(touch.uid, self._swipes[touch.uid].move_to(point))
        elif self.pad:
            self._steer(touch.uid, self.pad.direction_at(point))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if not self.on_touch_move(touch):  # A quick flick may report no move but its last.
            return False
        touch.ungrab(self)
        self._swipes.pop(touch.uid, None)
        self._stick.lift(touch.uid)
        return True

    def _steer(self, finger: int, direction: str | None) -> None:
        if direction:
            self._stick.hold(finger, direction)

    def _draw(self, state: PacmanState) -> None:
        role = self.host.role
        margin = 0 if role is Role.PICTURE else dp(theme.GAP)
        area = Box(0, 0, *self.size).inset(margin)
        pad_area = None
        if role is Role.PLAY and self.host.preferences.touch_pad:
            area, pad_area = pad.split(area)
        layout = (Layout.to_look_at if role is Role.PICTURE else Layout.to_play)(state.maze, area)
        self._drawing.clear()
        self.board = Board(self._drawing, state, layout, self.host.preferences)
        self._banner = Banner(self._drawing, area)
        self.pad = pad.Pad(self._drawing, pad_area) if pad_area else None

    def _time_the_halt(self, frame: Frame[PacmanState]) -> None:
        """Ticks stop when the game ends, so the last scene runs on wall time, if it was reached
        by playing. A seek to the end shows the moment itself."""
        state, was_s = frame.state, self._halted_s
        self._saw_the_end = (
            state.finished
            and frame.before is not None
            and (self._saw_the_end or not frame.before.finished)
        )
        if self._saw_the_end:
            self._halted_s += frame.elapsed_s
        else:
            self._halted_s = max(0, state.tick - state.stage.halt_tick) / TICKS_PER_S
        if was_s < FOLDED_S <= self._halted_s and state.stage.halt is not Reason.CLEARED:
            self.board.effects.sparks(motion.pacman_place(state), palette.PACMAN, 12)

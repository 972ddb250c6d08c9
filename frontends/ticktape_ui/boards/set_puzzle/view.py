"""The board of SET: it puts the parts together, and turns touches into events."""

from collections.abc import Sequence
from typing import Any

import attrs
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape.games.set_puzzle.describe import outcome
from ticktape.games.set_puzzle.events import Claim, Pick
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import theme
from ticktape_ui.boards.set_puzzle import layout, teaching, wording
from ticktape_ui.boards.set_puzzle.actions import Actions
from ticktape_ui.boards.set_puzzle.confetti import Confetti
from ticktape_ui.boards.set_puzzle.panel import draw_finders, draw_panel
from ticktape_ui.boards.set_puzzle.plan import Plan, plan_for
from ticktape_ui.boards.set_puzzle.scene import Scene
from ticktape_ui.boards.set_puzzle.seat_bar import SeatBar
from ticktape_ui.boards.set_puzzle.setup_panel import panel_for
from ticktape_ui.boards.set_puzzle.sounds import EFFECTS, FIRST_DEAL, MUSIC, sounds_between
from ticktape_kivy.sketch import Box, Sketch
from ticktape_ui.theme import Colour
from ticktape_kivy.view import Frame, GameView, Host, Role, Setup
from ticktape_kivy.widgets.buttons import is_wheel

_SPOTLIGHT_S = 2.0


def _tally(state: SetState) -> object:
    """All that the side panel depends on, beside the layout."""
    return state.found, state.finished


class SetView(GameView[SetState]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    shows_notices = True
    result_delay_s = 2.0

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.scene, self.confetti = Scene(host), Confetti()
        self._actions = Actions(host) if host.role is Role.PLAY else None
        self.plan = Plan([], Box(0, 0, 0, 0))
        self.message: tuple[str, Colour] | None = None
        self._panel, self._finders, self._line = Sketch(), Sketch(), Sketch()
        self._seat_bar = SeatBar(host)
        self._drawn: SetState | None = None
        self._drawn_size = (0.0, 0.0)
        self._spotlight: int | None = None
        self._ended_s = 0.0
        for part in (self._panel, self._seat_bar, self._line):
            self.canvas.add(part.instructions)
        if self._actions:
            self.add_widget(self._actions)
        for layer in (self.scene, self._finders, self.confetti):
            self.canvas.add(layer.instructions)

    def show(self, frame: Frame[SetState]) -> None:
        state, before = frame.state, frame.before
        timeless = attrs.evolve(state, tick=0)
        resized = self._drawn_size != tuple(self.size)
        if before is None:
            self.confetti.clear()
        if before is None or resized or timeless != self._drawn:
            dealing = self._drawn is None and state.tick == 0 and self.host.role is Role.PLAY
            self._redraw(state, animate=dealing or (before is not None and not resized))
            self._drawn, self._drawn_size = timeless, (self.width, self.height)
            if dealing:
                self.host.sound(FIRST_DEAL)
        if before is not None and before is not state:
            self._react(before, state)
        self._point_out_missed(state, frame.elapsed_s)
        self._say(wording.message(state))
        self._seat_bar.burn(state, frame.blend)
        self.scene.advance(frame.elapsed_s)
        self.confetti.advance(frame.elapsed_s, *self.size)

    def status(self, state: SetState) -> Sequence[tuple[str, str]]:
        score, time = super().status(state)
        return [score, time] if state.alone else [time]

    def outcome(self, state: SetState) -> str:
        return outcome(state)

    @classmethod
    def setup_panel(cls, setup: Setup) -> Widget | None:
        return panel_for(setup)

    def on_touch_down(self, touch: Any) -> bool:
        """Cards and claims answer as the finger lands: this is a race."""
        if self._drawn is None or is_wheel(touch):
            return False
        x, y = self.to_local(*touch.pos)
        for slot, box in enumerate(self.plan.slots):
            if box.holds(x, y):
                self.host.send(Pick(slot))
                return True
        for seat, box in enumerate(self.plan.seats):
            if box.holds(x, y) and seat in self._drawn.humans:
                self.host.send(Claim(seat))
                return True
        return super().on_touch_down(touch)

    def _redraw(self, state: SetState, *, animate: bool) -> None:
        area = Box(0, 0, self.width, self.height)
        if self.host.role is Role.PICTURE:
            table, panel = area.inset(min(self.size) / 20), None
        else:
            buttons = self._actions.offer(state) if self._actions else 0
            table, panel = layout.arrange(area, dp(1), seated=not state.alone, buttons=buttons)
        plan = plan_for(state, table, panel, dp(1))
        if plan != self.plan or self._drawn is None or _tally(self._drawn) != _tally(state):
            for sketch, draw in ((self._panel, draw_panel), (self._finders, draw_finders)):
                sketch.clear()
                draw(sketch, state, plan)
        self.plan = plan
        self.message = None
        self.scene.arrange(state, self.plan, animate=animate)
        self._spotlight = None
        self.scene.mark(state, None)
        self._seat_bar.draw(state, self.plan.seats)
        if self._actions and panel:
            self._actions.place(panel.buttons)

    def _react(self, before: SetState, state: SetState) -> None:
        self.scene.react(before, state)
        for clip in sounds_between(before, state):
            self.host.sound(clip)
        if state.finished and not before.finished and not state.missed:
            self.scene.cheer()
            if not self.host.preferences.reduced_motion:
                self.confetti.throw(symbol_width=round(min(self.size) / 18))

    def _point_out_missed(self, state: SetState, elapsed_s: float) -> None:
        if not state.missed:
            self._ended_s = 0
            return
        self._ended_s += elapsed_s
        row = len(state.found) + int(self._ended_s / _SPOTLIGHT_S) % len(state.missed)
        if row != self._spotlight:
            self._spotlight = row
            self.scene.mark(state, row)

    def _say(self, message: tuple[str, Colour]) -> None:
        if message != self.message:
            self.message = words, tint = message
            self._line.clear()
            if self.plan.panel:
                urgent = tint != theme.MUTED
                pixels = dp(18 if urgent else theme.BODY)
                self._line.text(words, self.plan.panel.message, pixels, tint, bold=urgent)

"""The table of Vatikan: it puts the parts together, and decides which hands are on show."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import attrs
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape.games.vatikan.changes import changes_for
from ticktape.games.vatikan.describe import outcome
from ticktape.games.vatikan.events import Reveal
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.state import VatikanState
from ticktape.games.vatikan.turns import only_human
from ticktape.games.vatikan.variants import VATIKAN
from ticktape_ui import theme
from ticktape_ui.boards.vatikan import furniture, layout, message, teaching
from ticktape_ui.boards.vatikan.actions import Actions, may_act
from ticktape_ui.boards.vatikan.curtain import Curtain
from ticktape_ui.boards.vatikan.faces import Look
from ticktape_ui.boards.vatikan.gestures import Gesture
from ticktape_ui.boards.vatikan.layout import Plan
from ticktape_ui.boards.vatikan.scene import Scene, Spot, spots_of
from ticktape_ui.boards.vatikan.setup_panel import PlayersPanel
from ticktape_ui.boards.vatikan.sounds import EFFECTS, MUSIC, PICK, sounds_between
from ticktape_kivy.sketch import Box, Sketch
from ticktape_kivy.view import Frame, GameView, Host, Role, Setup
from ticktape_kivy.widgets.buttons import is_wheel


class VatikanView(GameView[VatikanState]):
    sounds = EFFECTS
    music = MUSIC
    help_pages = teaching.HELP_PAGES
    lesson = teaching.LESSON
    shown_while_paused = True
    shows_notices = True
    result_delay_s = 2.2

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.scene, self.plan, self.actions = Scene(host), Plan(), Actions(host, self._mark_stale)
        self.curtain: Curtain | None = None
        self.words = ""
        self._live = host.role is Role.PLAY
        self._state: VatikanState | None = None
        self._drawn_size = (0.0, 0.0)
        self._stale = self._by_keys = False
        self._gesture: Gesture | None = None
        self._under, self._over, self._target = Sketch(), Sketch(), Sketch()
        for layer in (self._under, self._target, self.scene, self._over):
            self.canvas.add(layer.instructions)

    def show(self, frame: Frame[VatikanState]) -> None:
        state, before = attrs.evolve(frame.state, tick=0), self._state
        resized = self._drawn_size != tuple(self.size)
        if frame.before is None or resized or state != before or self._stale:
            self._state, self._drawn_size = state, (self.width, self.height)
            self._stale, self._gesture = False, None
            dealing = before is None and self._live and not any(state.past_turns)
            if dealing or (frame.before is not None and before is not None and not resized):
                self._play_out(before or state, state)
            else:
                self.scene.snap(self._redraw(state))
        if frame.before is not None:
            for clip in sounds_between(frame.before, frame.state):
                self.host.sound(clip)
        if self._gesture and self._gesture.hold(frame.elapsed_s):
            self.host.sound(PICK)
            self._carry(self._gesture)
        self.scene.advance(frame.elapsed_s)
        self._hang_curtain(state)

    def status(self, state: VatikanState) -> Sequence[tuple[str, str]]:
        if state.finished:
            return [("Score", str(state.score))]
        return [] if state.variant is VATIKAN else [("Variant", state.variant.name.capitalize())]

    def outcome(self, state: VatikanState) -> str:
        return "You won!" if state.winners == (only_human(state.players),) else outcome(state)

    def takes_key(self, action: str) -> bool:
        self._by_keys = self._stale = True
        if action == "hint":
            self.actions.ask_for_hint()
        return False

    @classmethod
    def setup_panel(cls, setup: Setup) -> Widget | None:
        return PlayersPanel(setup)

    def on_touch_down(self, touch: Any) -> bool:
        """A finger that carries cards is left alone. One that only rests, like a palm, is not."""
        if (self._gesture and self._gesture.carried) or super().on_touch_down(touch):
            return True
        state = self._state
        if not self._live or state is None or not may_act(state) or is_wheel(touch):
            return False
        if self._by_keys:
            self._by_keys = False
            self._redraw(state)
        at = self.to_local(*touch.pos)
        touch.ud[self] = self._gesture = Gesture(state, self.plan, self.host.send, at, at)
        touch.grab(self)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return super().on_touch_move(touch)
        if (gesture := self._gesture) and gesture is touch.ud[self]:
            was_carrying = bool(gesture.carried)
            gesture.move(*self.to_local(*touch.pos))
            if gesture.carried and not was_carrying:
                self.host.sound(PICK)
            self._carry(gesture)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return super().on_touch_up(touch)
        touch.ungrab(self)
        if (gesture := self._gesture) and gesture is touch.ud[self]:
            self._gesture, self._stale = None, True
            gesture.lift()
        return True

    def _mark_stale(self) -> None:
        self._stale = True

    def _carry(self, gesture: Gesture) -> None:
        self._target.clear()
        if gesture.carried:
            self.scene.carry(gesture.carried, *gesture.at)
            if target := gesture.target:
                furniture.draw_target(self._target, self.plan, gesture.state.turn, target)

    def _play_out(self, before: VatikanState, state: VatikanState) -> None:
        if not self._live and state.cursor != before.cursor:
            self._by_keys = (state.table, state.selected) == (before.table, before.selected)
        spots = self._redraw(state)
        plan, mover = self.plan, before.turn
        seat = plan.chips[mover] if plan.chips else plan.felt._replace(y=self.height)
        drew = len(state.stock) < len(before.stock)
        from_stock = (drew or before is state) and plan.chips
        whole_play = state.past_turns != before.past_turns or self.actions.hint_words(state)
        self.scene.glide(spots, plan.stock if from_stock else seat, card_by_card=bool(whole_play))
        if drew and plan.chips and mover not in plan.hands:
            self.scene.pass_face_down(plan.stock, seat, plan.melds[-1][0])
        if state.finished and not before.finished:
            self.scene.cheer()

    def _redraw(self, state: VatikanState) -> list[Spot]:
        """Draws all but the cards, and returns where those belong."""
        plan = self.plan = self._plan_for(state)
        viewer = next(iter(plan.hands)) if len(plan.hands) == 1 else state.turn
        marks = changes_for(state, viewer)
        acting = may_act(state) and self.host.role is not Role.PICTURE
        for sketch in (self._under, self._over, self._target):
            sketch.clear()
        furniture.draw_room(self._under, state, plan)
        furniture.draw_plates(self._under, state, plan, marks)
        if acting:
            furniture.draw_free_felt(self._under, plan, inviting=self._live and not self._by_keys)
        if acting and self._by_keys:
            furniture.draw_cursor(self._over, state, plan)
        furniture.draw_warnings(self._over, state, plan)
        self._show_actions(state)
        if plan.chips:
            self.words, tint = self._message(state)
            message.draw_message(self._under, self.words, plan.message, tint)
        look = Look(colour_blind=self.host.preferences.colour_blind)
        return list(spots_of(state, plan, marks, look))

    def _plan_for(self, state: VatikanState) -> Plan:
        area, seat = Box(0, 0, self.width, self.height), self.host.seat
        if self.host.role is Role.PICTURE:
            return layout.picture_plan(state, area, seat or 0)
        if seat is not None:
            return layout.one_hand_plan(state, area, dp(1), seat, buttons=False)
        if not self._live or state.finished or all(player.level for player in state.players):
            return layout.all_hands_plan(state, area, dp(1))
        if state.holder is not None:
            return layout.one_hand_plan(state, area, dp(1), state.holder, buttons=True)
        plan = layout.one_hand_plan(state, area, dp(1), state.turn, buttons=True)
        return attrs.evolve(plan, hands={})

    def _message(self, state: VatikanState) -> tuple[str, theme.Colour]:
        if state.notice:
            return explain(state.notice), theme.BAD
        if self._live and may_act(state):
            hint = self.actions.hint_words(state)
            return hint or message.advice(state, self.host, by_keys=self._by_keys)
        return message.commentary(state), theme.MUTED

    def _show_actions(self, state: VatikanState) -> None:
        self.actions.show(state, self.plan.buttons)
        if not self.plan.buttons.width:
            self.remove_widget(self.actions)
        elif self.actions.parent is None:
            self.add_widget(self.actions)

    def _hang_curtain(self, state: VatikanState) -> None:
        """It waits for the last play to be shown. The hands are hidden from the first moment."""
        wanted = self._live and state.passing_device
        if self.curtain and not (wanted and self.curtain.seat == state.turn):
            self.remove_widget(self.curtain)
            self.curtain = None
        if wanted and not self.curtain and not self.scene.moving:
            reveal = partial(self.host.send, Reveal())
            self.curtain = Curtain(state, self.host.key_label("pick"), reveal)
            self.add_widget(self.curtain)

"""A list of any length, which makes widgets only for the rows in sight."""

from collections.abc import Callable
from typing import Any

from kivy.effects.scroll import ScrollEffect
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.widgets.buttons import is_cancelled, is_wheel
from ticktape_kivy.widgets.focus import Control
from ticktape_ui import theme
from ticktape_ui.pages.page import FOCUS_KEYS
from ticktape_ui.pages.parts import Rows

_TAP_WITHIN = 12
_BAR_WIDTH = 4
_BAR_GRIP = 28


class VirtualList(Control, StencilView):
    """Shows the page's latest `part`. `make_row(index)` builds a widget, which has that `row`."""

    def __init__(self, part: Rows, make_row: Callable[[int], Widget]) -> None:
        super().__init__()
        self.count = self.selected = 0
        self.part, self._make_row = part, make_row
        self.rows: dict[int, Widget] = {}
        self._row_height = dp(part.row_height)
        self._focused = False
        self._touch: Any = None
        self._effect = ScrollEffect(min=0, max=0, friction=0.04)
        with self.canvas:
            self._highlight = RoundedBox(theme.RAISED, dp(theme.RADIUS))
            self._outline = RoundedBox(theme.ACCENT, dp(theme.RADIUS), outline=dp(1.5))
            self._bar = RoundedBox(theme.MUTED, dp(_BAR_WIDTH / 2))
        self._effect.bind(scroll=self._place)
        self.bind(pos=self._place, size=self._place)

    @property
    def moving(self) -> bool:
        return self._touch is not None or abs(self._effect.velocity) > dp(30)

    def refill(self, count: int, selected: int | None = None) -> None:
        """A row that says what it did keeps its widget, which is slow to make."""
        for index, shown in list(self.rows.items()):
            if index >= count or shown.row != self.part.row(index):
                self.remove_widget(self.rows.pop(index))
        self.count = count
        self.selected = max(0, min(self.selected, count - 1))
        self._place()
        if selected is not None:
            self.select(selected)

    def select(self, index: int) -> None:
        self.selected = max(0, min(index, self.count - 1))
        top = self.selected * self._row_height
        self._scroll_to(min(top, max(self._effect.scroll, top + self._row_height - self.height)))
        if self.part.select is not None:
            self.part.select(self.selected)

    def show_focus(self, focused: bool) -> None:
        super().show_focus(focused)
        self._focused = focused
        self._place()

    def on_key(self, name: str) -> bool:
        if name in ("enter", "space") and self.count:
            self.part.open(self.selected)
            return True
        before = self.selected
        if name in FOCUS_KEYS:
            self.select(self.part.after_key(name, before, int(self.height // self._row_height)))
        return self.selected != before

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if is_wheel(touch):
            way = {"scrollup": 1, "scrolldown": -1}.get(touch.button, 0)
            self._scroll_to(self._effect.scroll + way * self._row_height)
        elif self._touch is None:
            self._touch = touch
            touch.grab(self)
            self._effect.start(touch.y)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if self._on_bar(touch):
            self._scroll_to((self.y + self.height - touch.y) / self.height * self._effect.max)
        else:
            self._effect.update(touch.y)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._touch = None
        if is_cancelled(touch):
            self._effect.cancel()
        elif max(abs(touch.y - touch.oy), abs(touch.x - touch.ox)) <= dp(_TAP_WITHIN):
            self._effect.cancel()
            self._tapped(
                int((self.y + self.height - touch.y + self._effect.scroll) // self._row_height)
            )
        elif self._on_bar(touch):
            self._effect.cancel()
        else:
            self._effect.stop(touch.y)
        return True

    def _on_bar(self, touch: Any) -> bool:
        return touch.ox > self.x + self.width - dp(_BAR_GRIP) and self._effect.max > 3 * self.height

    def _tapped(self, index: int) -> None:
        if 0 <= index < self.count and self.get_root_window():
            opens = self.part.tap_opens(index, self.selected)
            self.select(index)
            if opens:
                self.part.open(index)

    def _scroll_to(self, offset: float) -> None:
        self._effect.velocity = 0
        self._effect.value = min(max(offset, 0), self._effect.max)
        self._place()

    def _place(self, *_: object) -> None:
        tall, whole = self._row_height, self.count * self._row_height
        hidden = self._effect.max = max(0, whole - self.height)
        offset = min(self._effect.scroll, hidden)
        width = self.width - (dp(3 * _BAR_WIDTH) if hidden else 0)
        seen = range(int(offset // tall), min(self.count, int((offset + self.height) // tall) + 1))
        for index in self.rows.keys() - seen:
            self.remove_widget(self.rows.pop(index))
        for index in seen:
            if index not in self.rows:
                self.rows[index] = self._make_row(index)
                self.add_widget(self.rows[index])
            self.rows[index].pos = self.x, round(self.y + self.height + offset - (index + 1) * tall)
            self.rows[index].size = width, tall
        marked = self.count > 0 and (self._focused or self.part.select is not None)
        for box in (self._highlight, self._outline):
            box.tint.a = 1 if marked else 0
            box.place(
                self.x, self.y + self.height + offset - (self.selected + 1) * tall, width, tall
            )
        self._bar.tint.a = 0.6 if hidden else 0
        length = max(dp(theme.TOUCH), self.height * self.height / max(whole, 1))
        bar_y = self.y + self.height - length - (self.height - length) * offset / max(hidden, 1)
        self._bar.place(self.x + self.width - dp(_BAR_WIDTH + 2), bar_y, dp(_BAR_WIDTH), length)

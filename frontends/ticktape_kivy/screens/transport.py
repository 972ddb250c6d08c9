"""The viewer's scrub bar and buttons."""

from typing import Any

from kivy.graphics import Color, InstructionGroup, Rectangle
from kivy.metrics import dp

from ticktape_kivy.drawing.textures import RoundedBox
from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.widgets import Column, Row, Slider, Spacer, Text
from ticktape_ui import theme
from ticktape_ui.pages.viewer import ViewerPage

_ONE_ROW_FROM, _TWO_ROWS_FROM = 980, 620
_SNAP = 3
_MARK_SPACING = 3


class ScrubBar(Slider):
    """The playhead, how far indexing has got, the game's moments, and bug reports."""

    def __init__(self, page: ViewerPage) -> None:
        super().__init__(0, self._scrub)
        self._page = page
        self._drawn: object = None
        self._unindexed = RoundedBox(theme.faded(theme.GROUND, 0.7), 1)
        self._ticks = InstructionGroup()
        self.canvas.add(self._unindexed.instructions)
        self.canvas.add(self._ticks)

    def refresh(self) -> None:
        controls = self._page.controls
        controls.scrubbing = self.dragging
        if not self.dragging:
            self.show(controls.playhead)
        progress = controls.marks, round(self._page.playback.indexed_share, 2)
        if progress != self._drawn:
            self._drawn = progress
            self.redraw()

    def redraw(self, *_: Any) -> None:
        super().redraw()
        middle, indexed = self.y + self.height / 2, self.x_of(self._page.playback.indexed_share)
        self._unindexed.place(indexed, middle - dp(3), self.x_of(1) - indexed, dp(6))
        self._ticks.clear()
        self._ticks.add(Color(*theme.GOOD))
        spacing = dp(_MARK_SPACING)
        for slot in {round(self.x_of(mark) / spacing) for mark in self._page.controls.marks}:
            place = round(slot * spacing - dp(1)), round(middle + dp(7))
            self._ticks.add(Rectangle(pos=place, size=(dp(2), dp(9))))
        self._ticks.add(Color(*theme.BAD))
        for x in map(self.x_of, self._page.controls.reports):
            self._ticks.add(Rectangle(pos=(x - dp(1), middle + dp(7)), size=(dp(2), dp(16))))
            self._ticks.add(Rectangle(pos=(x - dp(1), middle + dp(16)), size=(dp(11), dp(7))))

    def _scrub(self, share: float) -> None:
        self._page.controls.scrub(share, dp(_SNAP) / max(1, self.x_of(1) - self.x_of(0)))


class Transport(Column):
    def __init__(self, page: ViewerPage) -> None:
        super().__init__(gap=4)
        self._page = page
        self.scrub_bar = ScrubBar(page)
        self._now, self._total = _figure(60, "right"), _figure(60, "left")
        self._speed = _figure(52, "center")
        self._main, self._slower, self._faster, self._ways = (
            parts_in(Row(gap=4, fit=True)) for _ in "1234"
        )
        self._pace = Row(self._slower.holder, self._speed, self._faster.holder, gap=4, fit=True)
        self._bar = Row(self._now, self.scrub_bar, self._total, gap=0)
        self._rows = 0
        self.bind(width=self._arrange)

    def refresh(self) -> None:
        controls = self._page.controls
        commands, (now, total) = controls.commands(), controls.times
        self.scrub_bar.refresh()
        self._now.say(now)
        self._total.say(total)
        self._speed.say(controls.speed)
        self._main.show(controls.main_buttons())
        for view in self._main.views:
            view.widget.width = dp(64 if view.part.look == "primary" else theme.TOUCH)
        self._slower.show([commands["slower"]])
        self._faster.show([commands["faster"], commands["skip"]])
        self._ways.show(self._page.commands())

    def _arrange(self, *_: object) -> None:
        rows = 1 + (self.width < dp(_ONE_ROW_FROM)) + (self.width < dp(_TWO_ROWS_FROM))
        if rows == self._rows:
            return
        self._rows, groups = rows, (self._main.holder, self._pace, self._ways.holder)
        for group in groups:
            if group.parent is not None:
                group.parent.remove_widget(group)
        if rows == 1:
            self.hold(self._bar, Row(groups[0], Spacer(), *groups[1:], gap=4))
        else:
            lines = [groups[:1], groups[1:]] if rows == 2 else [[group] for group in groups]
            self.hold(self._bar, *(Row(Spacer(), *line, Spacer(), gap=4) for line in lines))


def _figure(width: float, side: str) -> Text:
    options: dict[str, Any] = {"size_hint_x": None, "width": dp(width), "halign": side}
    return Text("", theme.BODY - 1, single_line=True, bold=True, **options)

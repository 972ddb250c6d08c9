"""A scene on a page, with a clear button over each of its areas."""

from collections.abc import Hashable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_kivy.parts.base import PartView
from ticktape_kivy.widgets.buttons import Pressable
from ticktape_kivy.widgets.scenes import SceneWidget, TouchableWidget
from ticktape_ui import Area, Group, Touch, theme
from ticktape_ui.pages.parts import Drawing


class DrawingView(PartView[Drawing]):
    @staticmethod
    def shape(part: Drawing) -> Hashable:
        return part.label, part.height, part.touched is None

    def build(self, part: Drawing) -> Widget:
        self._scene = SceneWidget()
        self._areas: list[Area] = []
        self._buttons: list[Pressable] = []
        widget = TouchableWidget(self._touched if part.touched else None)
        if part.height:
            widget.size_hint_y, widget.height = None, dp(part.height)
        widget.bind(pos=self._scene.setter("pos"), size=self._scene.setter("size"))
        widget.add_widget(self._scene)
        return widget

    def show(self, part: Drawing) -> None:
        self.part = part
        if self.widget.parent is not None:  # Before that, it has no size.
            nodes = tuple(part.draw(self._scene.area))
            self._scene.show(Group(nodes))
            self._areas = part.buttons(nodes)
            self._place_buttons()

    def _place_buttons(self) -> None:
        widget, buttons = self.widget, self._buttons
        while len(buttons) > len(self._areas):
            widget.remove_widget(buttons.pop())
        while len(buttons) < len(self._areas):
            press = partial(self._press, len(buttons))
            buttons.append(Pressable(press, theme.faded(theme.RAISED, 0)))
            widget.add_widget(buttons[-1])
        for button, (box, label, _, _) in zip(buttons, self._areas, strict=True):
            button.name, button.size = label, (dp(box.width), dp(box.height))
            button.pos = widget.x + dp(box.x), widget.y + widget.height - dp(box.bottom)

    def _press(self, index: int) -> None:
        if action := self._areas[index].action:
            action()

    def _touched(self, touch: Touch, width: float, height: float) -> None:
        if self.part.touched:
            self.part.touched(touch)

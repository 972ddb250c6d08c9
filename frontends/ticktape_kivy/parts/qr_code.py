"""A QR code, whose squares are a whole number of pixels wide."""

from collections.abc import Hashable
from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from ticktape_kivy.parts.base import PartView
from ticktape_ui.pages.parts import QrCode

_SIDE = 216


class QrCodeView(PartView[QrCode]):
    @staticmethod
    def shape(part: QrCode) -> Hashable:
        return part

    def build(self, part: QrCode) -> Widget:
        widget, draw = Widget(size_hint_y=None, height=dp(_SIDE)), partial(_draw, part.squares())
        widget.bind(pos=draw, size=draw)
        return widget


def _draw(squares: list[list[bool]], widget: Widget, _: object) -> None:
    step = max(1, int(min(widget.size) / len(squares)))
    side = step * len(squares)
    left, bottom = int(widget.x + (widget.width - side) / 2), int(widget.y)
    widget.canvas.clear()
    with widget.canvas:
        Color(1, 1, 1)
        Rectangle(pos=(left, bottom), size=(side, side))
        Color(0, 0, 0)
        for y, row in enumerate(reversed(squares)):
            for x in (x for x, dark in enumerate(row) if dark):
                Rectangle(pos=(left + x * step, bottom + y * step), size=(step, step))

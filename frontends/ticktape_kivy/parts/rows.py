"""Lists, and the look of a row."""

from collections.abc import Hashable

from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from ticktape_kivy.drawing.fonts import MONOSPACED
from ticktape_kivy.parts.base import INKS, PartView
from ticktape_kivy.widgets import Column, Icon, Row, Text
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.virtual_list import VirtualList
from ticktape_ui import theme
from ticktape_ui.pages import parts

_PICTURE = 96, 72
_NARROW_BELOW, _NARROW_SHARE = 520, 0.55
_BADGE = 32


class RowsView(PartView[parts.Rows]):
    @staticmethod
    def shape(part: parts.Rows) -> Hashable:
        return part.size, part.select is None

    def build(self, part: parts.Rows) -> Widget:
        self._filled: tuple[object, ...] = (None,)
        return VirtualList(
            part, lambda at: RowWidget(self.part.row(at), self.part, self._is_narrow)
        )

    def show(self, part: parts.Rows) -> None:
        self.widget.part = part
        super().show(part)

    def update(self, part: parts.Rows) -> None:
        if (filled := (part.label, part.count, part.version)) != self._filled:
            is_another, self._filled = filled[0] != self._filled[0], filled
            self.widget.refill(part.count, 0 if is_another and not part.selected else None)
        if part.selected not in (None, self.widget.selected):
            self.widget.select(part.selected)

    @property
    def _is_narrow(self) -> bool:
        return bool(Window.width < dp(_NARROW_BELOW))


class RowWidget(Row):
    def __init__(self, row: parts.Row, within: parts.Rows, narrow: bool) -> None:
        size = within.size
        self.row, self._size, self._narrow = row, size, narrow
        self.texture: Texture | None = None
        large, small = size == "large", size == "small"
        heavy = not small or bool(row.detail)
        points = {"large": theme.BODY + 1, "small": theme.BODY - 2 * heavy}.get(size, theme.BODY)
        points -= 2 * (narrow and large)
        words = [self._line(row.title, points, row.tone, bold=heavy)]
        if row.detail:
            words.append(self._line(row.detail, theme.SMALL + large - narrow, row.detail_tone))
            if row.code:
                words[-1].font_name = MONOSPACED
        held = [*self._lead(), Column(*words, gap=0)]
        value_points = theme.BODY if small or narrow else theme.HEADING
        if large:
            value = self._line(row.value, value_points, row.value_tone, bold=True, side="right")
            remark = self._line(row.remark, theme.SMALL + 1 - narrow, row.remark_tone, side="right")
            held.append(
                Column(value, remark, gap=0, size_hint_x=None, width=dp(68 if narrow else 96))
            )
        elif row.value:
            held.append(Text(row.value, value_points, INKS[row.value_tone], fit=True, bold=True))
        if row.end_icon:
            held.append(Icon(row.end_icon, 16 if small else 22, theme.MUTED))
        padding = dp((12 if small else 6) + 14 * row.depth), 0, dp(theme.MARGIN), 0
        super().__init__(
            *held,
            tall=within.row_height,
            gap=theme.GAP if narrow else 12 + 4 * large,
            padding=padding,
        )

    def show_picture(self, texture: Texture | None) -> None:
        if texture is not self.texture:
            self.texture = self._picture.texture = texture
            self._shade.a = 1 if texture else 0

    def _lead(self) -> list[Widget]:
        row = self.row
        if row.rank is not None:
            return [_rank_badge(row)]
        if self._size != "large":
            ink = theme.MUTED if row.icon == "folder" else theme.ACCENT
            return [Icon(row.icon, colour=ink)] if row.icon else []
        size = [dp(side * (_NARROW_SHARE if self._narrow else 1)) for side in _PICTURE]
        frame = Icon(row.icon, 32, INKS[row.detail_tone]) if row.icon else Widget()
        frame.size_hint, frame.size = (None, None), size
        backdrop(frame, theme.WELL, 4)
        with frame.canvas:
            self._shade = Color(1, 1, 1, 0)
            self._picture = Rectangle(size=size)
        frame.bind(pos=lambda _, place: setattr(self._picture, "pos", place))
        return [frame]

    def _line(
        self, text: str, points: float, tone: parts.Tone, *, bold: bool = False, side: str = "left"
    ) -> Text:
        line = Text(text, points, INKS[tone], single_line=True, bold=bold, halign=side)
        line.size_hint_y, line.height = None, dp(26 if self._size == "large" else 20)
        return line


def _rank_badge(row: parts.Row) -> AnchorLayout:
    shown = row.rank_text
    holder = AnchorLayout(size_hint_x=None, width=dp(max(48, 10 * len(shown))))
    if row.has_medal:
        number = Text(
            shown, theme.BODY, theme.ON_ACCENT, single_line=True, bold=True, halign="center"
        )
        number.size_hint, number.size = (None, None), (dp(_BADGE), dp(_BADGE))
        backdrop(number, theme.ACCENT, _BADGE / 2)
    else:
        number = Text(shown, theme.BODY, theme.MUTED, fit=True)
    holder.add_widget(number)
    return holder

"""What both tabs of the scores screen are made of."""

from collections.abc import Callable, Sequence

import attrs
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from ticktape.engine import AnyGame, Mode
from ticktape_ui import theme
from ticktape_kivy.widgets import Button, Column, Icon, Panel, Row, Text
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.virtual_list import VirtualList

_ROW_HEIGHT = 56
_BADGE = 32
_MEDALS = 3


@attrs.frozen(kw_only=True)
class Line:
    """One score. `watch` opens its replay, or says why not if it is `locked`."""

    rank: int
    title: str
    details: str
    score: int
    watch: Callable[[], object]
    is_own: bool = False
    locked: bool = False


class Tab(Column):
    def show(self, game: AnyGame, mode: Mode) -> None:
        raise NotImplementedError

    def frame(self) -> None:
        """Called every frame while it is in sight."""


class ScoreTable(Panel):
    """Scores to tap, or else a sentence."""

    def __init__(self) -> None:
        super().__init__(fill=True, margin=theme.GAP)
        self.list = VirtualList(_ROW_HEIGHT, self._row, lambda index: self._line_at(index).watch())
        self._line_at: Callable[[int], Line] = ().__getitem__

    def show(self, count: int, line_at: Callable[[int], Line], *, rewind: bool) -> None:
        self._line_at = line_at
        if self.list.parent is None:
            self.hold(self.list)
        self.list.refill(count, 0 if rewind else None)

    def say(self, sentence: str, icon: str = "trophy", buttons: Sequence[Button] = ()) -> None:
        self.list.refill(0)
        picture = Icon(icon, 44, theme.LINE, size_hint=(1, None), height=dp(52))
        words = Text(sentence, theme.BODY, theme.MUTED, halign="center")
        ways_on = [Row(*buttons, fit=True, pos_hint={"center_x": 0.5})] if buttons else []
        middle = AnchorLayout(padding=dp(2 * theme.MARGIN))
        middle.add_widget(Column(picture, words, *ways_on, gap=theme.MARGIN))
        self.hold(middle)

    def _row(self, index: int) -> Row:
        line = self._line_at(index)
        ink = theme.ACCENT if line.is_own else theme.TEXT
        words = Column(
            Text(line.title, theme.BODY, ink, single_line=True, bold=True),
            Text(line.details, theme.SMALL, theme.MUTED, single_line=True),
            fill=True,
            gap=0,
            padding=(0, dp(theme.GAP)),
        )
        return Row(
            _rank_badge(line.rank),
            words,
            Text(f"{line.score:,}", theme.HEADING, ink, fit=True, bold=True),
            Icon("play", 22, theme.LINE if line.locked else theme.MUTED),
            tall=_ROW_HEIGHT,
            gap=12,
            padding=(dp(theme.GAP), 0, dp(12), 0),
        )


def _rank_badge(rank: int) -> AnchorLayout:
    shown = f"{rank:,}"
    holder = AnchorLayout(size_hint_x=None, width=dp(max(48, 10 * len(shown))))
    if rank <= _MEDALS:
        number = Text(
            shown, theme.BODY, theme.ON_ACCENT, single_line=True, bold=True, halign="center"
        )
        number.size_hint, number.size = (None, None), (dp(_BADGE), dp(_BADGE))
        backdrop(number, theme.ACCENT, _BADGE / 2)
    else:
        number = Text(shown, theme.BODY, theme.MUTED, fit=True)
    holder.add_widget(number)
    return holder

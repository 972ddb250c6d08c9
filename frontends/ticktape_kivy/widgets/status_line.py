"""The slim line of figures above a board."""

from collections.abc import Sequence

from kivy.metrics import dp

from ticktape_kivy.widgets import Row, Text
from ticktape_ui import theme

_WIDTH_STEP = 12


class StatusLine(Row):
    def __init__(self) -> None:
        super().__init__(gap=theme.GAP, tall=None, fit=True)
        self.shown: dict[str, str] = {}
        self._figures: dict[str, tuple[Text, Text]] = {}

    def show(self, figures: Sequence[tuple[str, str]]) -> None:
        if dict(figures) != self.shown:
            if [label for label, _ in figures] != list(self._figures):
                self._figures = {label: (_label(label), _Value()) for label, _ in figures}
            self.shown = dict(figures)
            for label, text in figures:
                self._figures[label][1].say(text)
        if (fitting := self._fitting()) != self.children[::-1]:
            self.hold(*fitting)

    def _fitting(self) -> list[Text]:
        """The last figures give way before a button beside them is pushed out of the window."""
        bar = self.parent
        fixed = (other for other in bar.children if other.size_hint_x is None and other is not self)
        room = bar.width - sum(other.width + bar.spacing for other in fixed) - bar.spacing
        fitting: list[Text] = []
        for figure in self._figures.values():
            room -= sum(part.width + self.spacing for part in figure)
            if room >= 0:
                fitting += figure
        return fitting


def _label(text: str) -> Text:
    return Text(text.upper(), theme.SMALL - 1, theme.MUTED, fit=True)


class _Value(Text):
    """It only ever grows, and in steps, so that changing digits do not shake the line."""

    def __init__(self) -> None:
        super().__init__("", theme.HEADING - 1, fit=True, bold=True)
        self._room = 0.0
        self.bind(texture_size=self._keep_room, width=self._keep_room)

    def _keep_room(self, *_: object) -> None:
        needed = self.texture_size[0] + dp(_WIDTH_STEP)
        if needed > self._room + dp(_WIDTH_STEP / 2):
            self._room = needed
        self.width = self._room

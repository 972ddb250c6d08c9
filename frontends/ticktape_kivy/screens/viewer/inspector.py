"""Beside the board: the events around this position, the invariants, and the state as a tree."""

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout

from ticktape.play.inspection import Branch, Node, events_around, state_tree, verdicts
from ticktape.play.playback import Playback
from ticktape_ui import theme
from ticktape_kivy.drawing.fonts import MONOSPACED
from ticktape_kivy.widgets import Column, Icon, Row, Scroll, Text, heading
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.virtual_list import VirtualList

_EVENTS = 5
_LINE = 19
_WHILE_PLAYING_EVERY_S = 0.3


class Inspector(BoxLayout):
    def __init__(self, playback: Playback) -> None:
        super().__init__(padding=dp(12), spacing=dp(12))
        backdrop(self, theme.PANEL, theme.PANEL_RADIUS)
        self._playback = playback
        self._position = -1
        self._since_s = 0.0
        self._opened: set[Branch] = set()
        self.nodes: list[Node] = []
        self.verdicts: list[tuple[str, str | None]] | None = None
        self._events = [_code_line() for _ in range(_EVENTS)]
        self._invariants = Column(gap=2)
        events = Column(*self._events, gap=0)
        self._facts = Scroll(
            Column(heading("Events"), events, heading("Invariants"), self._invariants)
        )
        self._facts.content.bind(height=lambda *_: self._fit())
        self.tree = VirtualList(theme.TOUCH, self._row, self._toggle)
        self.add_widget(self._facts)
        self.add_widget(Column(heading("State, changes first"), self.tree, fill=True, gap=4))
        self.bind(size=lambda *_: self._fit())

    def follow(self, elapsed_s: float) -> None:
        playback = self._playback
        self._since_s += elapsed_s
        hurried = (playback.playing or playback.waiting) and self._since_s < _WHILE_PLAYING_EVERY_S
        if playback.position == self._position or hurried:
            return
        self._position, self._since_s = playback.position, 0.0
        around = events_around(playback.timeline, self._position, _EVENTS)
        for line, (at, text) in zip(self._events, around, strict=False):
            line.say(f"{'>' if at == self._position else ' '}{at:>7} {text}")
            line.color = theme.ACCENT if at == self._position else theme.MUTED
        found = verdicts(playback.timeline.game, playback.state)
        if found != self.verdicts:
            self.verdicts = found
            none = [] if found else [Text("This game declares none.", theme.SMALL, theme.MUTED)]
            self._invariants.hold(*(_verdict(*verdict) for verdict in found), *none)
        self._grow_tree()

    def _fit(self) -> None:
        stacked = self.height > self.width
        self.orientation = "vertical" if stacked else "horizontal"
        self._facts.size_hint_y = None if stacked else 1
        if stacked:
            self._facts.height = min(self._facts.content.height, self.height / 2)

    def _grow_tree(self) -> None:
        self.nodes = state_tree(self._playback.timeline, self._position, self._opened)
        self.tree.refill(len(self.nodes))

    def _toggle(self, index: int) -> None:
        self._opened ^= {self.nodes[index].path}
        self._grow_tree()

    def _row(self, index: int) -> Row:
        node = self.nodes[index]
        ink = theme.ACCENT if node.changed else theme.TEXT
        arrow = Icon("down" if node.path in self._opened else "next", 16, theme.MUTED)
        arrow.opacity = 1 if node.opens else 0
        value = _code_line(node.value + (f"  was {node.was}" if node.was else ""), theme.MUTED)
        name = Text(f"{node.path[-1]}{' •' * node.changed}", theme.SMALL + 1, ink, bold=True)
        indent = dp(4 + 14 * (len(node.path) - 1))
        return Row(arrow, Column(name, value, gap=0), gap=4, padding=(indent, 0, 0, 0))


def _code_line(text: str = "", ink: theme.Colour = theme.TEXT) -> Text:
    options = {"size_hint_y": None, "height": dp(_LINE), "strip": False}
    return Text(text, theme.SMALL, ink, single_line=True, fit=False, font=MONOSPACED, **options)


def _verdict(name: str, complaint: str | None) -> Row:
    ink = theme.BAD if complaint else theme.GOOD
    text = f"{name}: {complaint}" if complaint else name
    words = Text(text, theme.SMALL, theme.BAD if complaint else theme.TEXT)
    row = Row(Icon("close" if complaint else "check", 16, ink), words, tall=_LINE)
    words.bind(height=lambda _, height: setattr(row, "height", max(dp(_LINE), height)))
    return row

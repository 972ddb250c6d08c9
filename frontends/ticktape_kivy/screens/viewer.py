"""The viewer: the board over its buttons, with the inspector beside it."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.relativelayout import RelativeLayout

from ticktape_kivy.parts.groups import parts_in
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.transport import Transport
from ticktape_kivy.widgets import Column, Row, Scroll, Spacer, Text
from ticktape_kivy.widgets.layout import backdrop
from ticktape_kivy.widgets.scenes import BoardWidget, PictureWidget
from ticktape_kivy.widgets.status_line import StatusLine
from ticktape_ui import theme
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.inspector import Inspector
from ticktape_ui.pages.parts import Command
from ticktape_ui.pages.viewer import ViewerPage

_INSPECTOR_WIDTH = 332
_INSPECTOR_SHARE = 0.25
_FIGURES_HEIGHT = 32
_SIDE_BY_SIDE_FROM = 560


class ViewerScreen(Screen[ViewerPage]):
    def build(self) -> None:
        page = self.page
        self.board = BoardWidget(page.touch)
        self.commentary = PictureWidget(page.commentary.draw, moves=True)
        self.transport, self.status = Transport(page), StatusLine()
        self._inspector = _InspectorPanel()
        self._actions = parts_in(Row(fit=True))
        title = Text(page.title, theme.BODY, single_line=True, bold=True)
        players = Text(page.players, theme.SMALL, theme.MUTED, single_line=True)
        self._title = Column(title, *[players] * bool(page.players), gap=0, fill=True, margin=6)
        corner = parts_in(Row(fit=True))
        corner.show([page.corner()])
        self._bar = Row(corner.holder, self._title, self._actions.holder, tall=theme.BAR)
        self._below_bar = Row(Spacer(), tall=0)
        stage = RelativeLayout()
        stage.add_widget(Column(self.board, Spacer(theme.INPUTS_STRIP), gap=0, fill=True))
        stage.add_widget(self.commentary)
        self._body = BoxLayout(spacing=dp(theme.GAP))
        self._body.add_widget(stage)
        sheet = Column(self._bar, self._below_bar, self._body, self.transport, fill=True, gap=0)
        sheet.padding = dp(theme.GAP), 0, dp(theme.GAP), dp(theme.GAP)
        self.add_widget(sheet)

    def arrange(self) -> None:
        """Upright, the bar has no room for the figures, so they get a line of their own."""
        if self.status.parent is not None:
            self.status.parent.remove_widget(self.status)
        if self.upright:
            self._below_bar.add_widget(self.status)
        else:
            self._bar.add_widget(self.status, index=1)
        self._below_bar.height = dp(_FIGURES_HEIGHT * self.upright)
        self._body.orientation = "vertical" if self.upright else "horizontal"
        self._inspector.size_hint = (
            (1, 2 if self.narrower_than(_SIDE_BY_SIDE_FROM) else 0.8) if self.upright else (None, 1)
        )
        wanted = max(dp(_INSPECTOR_WIDTH), _INSPECTOR_SHARE * self.width)
        self._inspector.width = min(wanted, 0.55 * self.width)

    def refresh(self) -> None:
        page = self.page
        self._actions.show(page.actions())
        self.board.show(page.board)
        self.commentary.refresh()
        self.status.show(page.status())
        self._title.opacity = 1 if self._title.width > dp(90) else 0
        self.transport.refresh()
        if page.inspector is not None:
            self._inspector.show(page.inspector, page.controls.step_buttons())
        if (page.inspector is None) != (self._inspector.parent is None):
            change = self._body.add_widget if page.inspector else self._body.remove_widget
            change(self._inspector)

    def on_key(self, press: KeyPress) -> bool:
        if self.focus.control is not None and press.name == "escape":
            self.focus.give(None)
            return True
        return super().on_key(press)


class _InspectorPanel(Column):
    def __init__(self) -> None:
        self._steps = parts_in(Row(gap=4), stretched=True)
        self._facts, self._tree = parts_in(Column(gap=12)), parts_in(Column(fill=True))
        self._scroll = Scroll(self._facts.holder)
        self._halves = BoxLayout(spacing=dp(12))
        self._halves.add_widget(self._scroll)
        self._halves.add_widget(self._tree.holder)
        super().__init__(self._halves, self._steps.holder, fill=True, margin=12)
        backdrop(self, theme.PANEL, theme.PANEL_RADIUS)

    def show(self, inspector: Inspector, steps: Sequence[Command]) -> None:
        self._steps.show(steps)
        for view in self._steps.views:
            view.widget.size_hint_x = 1
        self._facts.show(inspector.facts)
        self._tree.show([inspector.tree, inspector.finder()])
        stacked = self.width < dp(_SIDE_BY_SIDE_FROM)
        self._halves.orientation = "vertical" if stacked else "horizontal"
        self._scroll.size_hint_y = None if stacked else 1
        if stacked:
            self._scroll.height = min(self._facts.holder.height, 0.38 * self._halves.height)

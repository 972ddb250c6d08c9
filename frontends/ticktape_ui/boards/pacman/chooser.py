"""The maze chooser of the Ready screen."""

import math
from collections.abc import Callable
from functools import partial

from kivy.graphics import PopMatrix, PushMatrix, Translate
from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from ticktape.games.pacman import GAME
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.games.pacman.maze import read_maze
from ticktape.games.pacman.settings import GENERATED
from ticktape_ui import theme
from ticktape_ui.boards.pacman import palette
from ticktape_ui.boards.pacman.layout import Layout
from ticktape_ui.boards.pacman.scenery import Scenery
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import Setup
from ticktape_kivy.widgets import Column, Icon, Text, heading
from ticktape_kivy.widgets.buttons import Pressable
from ticktape_kivy.widgets.layout import backdrop

_Choice = str | tuple[str, ...]
_CARD_DP = 140


class _Plan(Widget):
    """A maze's walls, in miniature."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        super().__init__()
        self._maze = read_maze(rows)
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        layout = Layout.whole(self._maze, Box(*self.pos, *self.size))
        self.canvas.clear()
        with self.canvas:
            PushMatrix()
            Translate(*layout.origin((0, 0)))
        scenery = Scenery(self.canvas, self._maze, layout, palette.wall_colour(self._maze.rows))
        scenery.show_rows(range(self._maze.height + 1))
        self.canvas.add(PopMatrix())


class MazeCard(Pressable):
    def __init__(self, title: str, maze: _Choice, action: Callable[[], None]) -> None:
        super().__init__(action)
        self.maze = maze
        self.label = Text(title, theme.SMALL, single_line=True, bold=True, halign="center")
        self.label.size_hint_y, self.label.height = None, dp(20)
        if isinstance(maze, str):
            picture = Icon("help", 40, theme.MUTED, size_hint_x=1)
        else:
            picture = _Plan(maze)
        self.add_widget(Column(picture, self.label, gap=2, margin=theme.GAP, fill=True))
        self._outline = backdrop(self, theme.CLEAR, theme.RADIUS, outline=1.5)

    def mark(self, chosen: bool) -> None:
        self._outline.tint.rgba = theme.ACCENT if chosen else theme.CLEAR
        self.label.color = theme.ACCENT if chosen else theme.TEXT
        self.backdrop.tint.rgba = theme.WELL if chosen else theme.RAISED


class MazeChooser(Column):
    """The built-in mazes, one grown from the seed, and the player's own if they gave one."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        chosen = GAME.read_settings(setup.settings).maze
        mazes: dict[str, _Choice] = {name.title(): rows for name, rows in BUILT_IN.items()}
        mazes["Surprise"] = GENERATED
        if chosen not in mazes.values():
            mazes["Yours"] = chosen
        self.cards = [
            MazeCard(title, maze, partial(self._choose, maze)) for title, maze in mazes.items()
        ]
        self._grid = GridLayout(cols=2, spacing=dp(theme.GAP), size_hint_y=None)
        for card in self.cards:
            self._grid.add_widget(card)
        super().__init__(heading("Maze"), self._grid)
        self.bind(width=self._arrange)
        self._mark(chosen)

    def _arrange(self, *_: object) -> None:
        """One row where there is room for it, or else two."""
        rows = 1 if self.width >= dp(_CARD_DP) * len(self.cards) else 2
        self._grid.cols = math.ceil(len(self.cards) / rows)
        self._grid.height = rows * dp(_CARD_DP)

    def _choose(self, maze: _Choice) -> None:
        self._mark(maze)
        self._setup.change(maze=maze)

    def _mark(self, maze: _Choice) -> None:
        for card in self.cards:
            card.mark(card.maze == maze)

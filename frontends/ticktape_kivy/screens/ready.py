"""Before a game: its mode and set-up. The clock does not run yet."""

from math import inf
from typing import TYPE_CHECKING, Any

import attrs
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout

from ticktape.engine import DataError, GameState
from ticktape.play.launch import Launch
from ticktape.replay.format import Header
from ticktape_ui import theme
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.board import Board, view_class
from ticktape_kivy.demo_board import DemoBoard
from ticktape_kivy.key_map import KeyMap
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.plain_view import PlainView
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.menu import MenuScreen
from ticktape_kivy.screens.recorded_play import RecordedPlayScreen
from ticktape_kivy.view import Host, Role, Setup
from ticktape_kivy.widgets import Button, Choice, Column, Panel, Scroll, Spacer, Text, heading
from ticktape_kivy.widgets.buttons import is_wheel
from ticktape_kivy.widgets.layout import backdrop

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_PANEL_WIDTH = 392
_TALLEST_PANEL_SHARE = 0.62
_SWIPE = 24
_DIRECTIONS = ("up", "down", "left", "right")


class _Preview(AnchorLayout):
    """A tap anywhere on it starts the game, and a swipe counts as that direction's key too."""

    def __init__(self, screen: "ReadyScreen") -> None:
        super().__init__(padding=dp(theme.GAP))
        self._screen = screen
        backdrop(self, theme.WELL, theme.PANEL_RADIUS)

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos) and not is_wheel(touch):
            touch.grab(self)
        return self.collide_point(*touch.pos)

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        across, upward = touch.x - touch.ox, touch.y - touch.oy
        swipes = {"up": upward, "down": -upward, "left": -across, "right": across}
        way = max(swipes, key=swipes.__getitem__)
        self._screen.start(way if swipes[way] > dp(_SWIPE) else None, held=False)
        return True


class ReadyScreen(Screen):
    def __init__(self, shell: "Shell", launch: Launch) -> None:
        super().__init__(shell)
        self._launch, self._game = launch, launch.game
        self._kind = view_class(self._game, shell.toast.warn)
        MIXER.prepare([*self._kind.sounds, *filter(None, [self._kind.music])])
        # Where the arrows only move a cursor, they are of more use here among the choices.
        in_sight = self._kind.shown_while_waiting or self._kind is PlainView
        self._steered = self._game.clocked and in_sight
        self._header: Header | None = None
        self._opening: GameState | None = None
        self._board: Board | None = None
        self._preview = _Preview(self)
        self._mode_about = Text("", theme.SMALL + 1, theme.MUTED)
        self.complaint = Text("", theme.SMALL + 1, theme.BAD)
        self._own_choices = Column()
        self.default = Button("Start", self.start, icon="play", look="primary")
        self.setup = Setup(launch.settings, self._check)
        starters = "Enter, a direction or a tap" if self._steered else "Enter or a tap"
        how = f"{starters} starts. Tab reaches the choices."
        self._choices = Scroll(Column(*self._mode_choice(), self._own_choices, gap=12))
        self._choices.content.bind(height=lambda *_: self.arrange())
        self._panel = Panel(
            self._choices,
            self.complaint,
            self.default,
            Text(how, theme.SMALL, theme.MUTED, halign="center"),
            fill=True,
        )
        self._body = BoxLayout(spacing=dp(theme.MARGIN))
        self._body.add_widget(self._preview)
        self._body.add_widget(self._panel)
        help_button = Button("Help", self._help, icon="help", fit=True)
        self.lay_out(f"{self._game.title}: ready?", self._body, actions=(help_button,), widest=inf)
        self._show_own_choices()

    def enter(self) -> None:
        super().enter()
        self._check()

    def leave(self) -> None:
        self._show_board(None)

    def arrange(self) -> None:
        self._body.orientation = "vertical" if self.upright else "horizontal"
        self._panel.size_hint = (1, 0.85) if self.upright else (None, 1)
        self._panel.width = min(dp(_PANEL_WIDTH), 0.6 * self.width)
        needed = self._panel.minimum_height + self._choices.content.height
        room = _TALLEST_PANEL_SHARE * self.height
        self._panel.size_hint_min_y = min(needed, room) if self.upright else None

    def frame(self, elapsed_s: float) -> None:
        if isinstance(self._board, DemoBoard):
            self._board.frame(elapsed_s)
        elif self._board is not None and self._opening is not None:
            self._board.show(self._opening, elapsed_s=elapsed_s, paused=True)

    def on_key(self, press: KeyPress) -> bool:
        at_start = self.focus.control in (None, self.default) and self.typing() is None
        action = KeyMap(self.shell.preferences, self._game).action_for(press)
        if at_start and self._steered and action in _DIRECTIONS and not press.repeat:
            self.start(action)
            return True
        return super().on_key(press)

    def start(self, direction: str | None = None, *, held: bool = True) -> None:
        if self._header is None or self.parent is None:
            return
        launch = attrs.evolve(self._launch, settings=self.setup.settings)
        if isinstance(menu := self.shell.screens[0], MenuScreen):
            menu.remember(launch)
        screen = RecordedPlayScreen.launched(self.shell, launch, self._header)
        self.shell.replace(screen)
        if self._steered and any(key.action == direction for key in self._game.keys):
            (screen.host.press if held else screen.host.tap)(str(direction))

    def _mode_choice(self) -> list[Any]:
        game = self._game
        about = [Text(game.about), Spacer(0)] if game.about else []
        if len(game.modes) < 2:
            return about
        chosen = game.mode_of(game.read_settings(self.setup.settings)) or game.modes[0]
        titles = {mode.name: mode.title for mode in game.modes}
        choice = Choice(titles, chosen.name, self._choose_mode, points=theme.BODY - 1)
        return [*about, heading(game.mode_setting), choice, self._mode_about, Spacer(0)]

    def _choose_mode(self, name: str) -> None:
        self.setup.change(**{self._game.mode_setting: name})
        self._show_own_choices()

    def _show_own_choices(self) -> None:
        panel = self._kind.setup_panel(self.setup)
        self._own_choices.hold(*([] if panel is None else [panel]))

    def _check(self) -> None:
        launch = attrs.evolve(self._launch, settings=self.setup.settings)
        try:
            self._header = self.shell.world.extended(launch).header()
        except DataError as error:
            self._header = None
            self.complaint.say(error.cause[:1].upper() + error.cause[1:])
        else:
            self.complaint.say("")
            mode = self._game.mode_of(self._header.settings)
            self._mode_about.say(mode.about if mode else "")
            self._show_preview(self._header)
        if self.default is not None:
            self.default.disabled = self._header is None

    def _show_preview(self, header: Header) -> None:
        if self.parent is None:
            return
        if self._kind.shown_while_waiting:
            self._opening = header.start()
            self._show_board(Board(Host(header, Role.PICTURE, self.shell.preferences)))
        elif self._board is None:
            self._show_board(DemoBoard(self._game, self.shell.preferences))

    def _show_board(self, board: Board | None) -> None:
        if self._board is not None:
            self._board.rebuild()
        self._preview.clear_widgets()
        self._board = board
        if board is not None:
            self._preview.add_widget(board)

    def _help(self) -> None:
        from ticktape_kivy.screens.help import HelpScreen

        self.shell.open(HelpScreen(self.shell, self._game))

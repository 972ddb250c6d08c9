"""The view of a game that has none: its text picture, a button for each key, and its events."""

from functools import partial

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from ticktape.engine import DataError, GameState
from ticktape.play.spectator import Spectator
from ticktape.play.text import printable
from ticktape.play.typed_events import event_usage, read_typed_event
from ticktape_ui import theme
from ticktape_kivy.drawing.fonts import MONOSPACED, AnyScriptLabel
from ticktape_kivy.view import Frame, GameView, Host, Role
from ticktape_kivy.widgets import Button, Column, Row, Text, TextField

_LARGEST_POINTS = 40
_CHARACTER_WIDTH = 0.61
_LINE_HEIGHT = 1.33
_MOST_LINES = 210


class PlainView(GameView[GameState]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.picture = ""
        self._spectator = Spectator(host.game)
        self._state: GameState | None = None
        self._label: AnyScriptLabel | None = None
        self._area = Widget()
        with self._area.canvas:
            Color(*theme.TEXT)
            self._image = Rectangle(size=(0, 0))
        self._area.bind(pos=self._draw, size=self._draw)
        controls = self._controls() if host.role is Role.PLAY else []
        self.add_widget(Column(self._area, *controls, fill=True, margin=theme.GAP))

    def show(self, frame: Frame[GameState]) -> None:
        if frame.state is self._state:
            return
        self._state = frame.state
        try:
            seen = self._spectator.sees(frame.state) if self.host.role is Role.PLAY else frame.state
            picture = printable(self.host.game.picture(seen))
        except Exception as error:  # This is the view of last resort.
            picture = f"No picture: {type(error).__name__}"
        if picture != self.picture:
            self.picture = picture
            self._draw()

    def _draw(self, *_: object) -> None:
        lines = self.picture.split("\n")[:_MOST_LINES]
        widest = max(1, *map(len, lines)) * _CHARACTER_WIDTH
        fitting = self._area.width / widest, self._area.height / (len(lines) * _LINE_HEIGHT)
        pixels = max(1, int(min(*fitting, dp(_LARGEST_POINTS))))
        text = "\n".join(lines) or " "
        self._label = AnyScriptLabel(text=text, font_size=pixels, font_name=MONOSPACED, strip=False)
        self._label.refresh()
        width, height = self._image.size = self._label.texture.size
        self._image.texture = self._label.texture
        self._image.pos = (
            int(self._area.x + self._area.width / 2 - width / 2),
            int(self._area.y + self._area.height / 2 - height / 2),
        )

    def _controls(self) -> list[Widget]:
        keys = StackLayout(spacing=dp(theme.GAP), size_hint_y=None)
        keys.bind(minimum_height=keys.setter("height"))
        for key in self.host.game.keys:
            title = key.action.replace("_", " ").capitalize()
            keys.add_widget(Button(title, partial(self.host.tap, key.action), fit=True))
        if not self.host.game.events:
            return [keys]
        usage = "; ".join(event_usage(self.host.game))
        self._field = TextField(hint=f"Tab, then type a move: {usage}", entered=self._send_typed)
        self._complaint = Text("", theme.SMALL, theme.BAD)
        send = Button("Send", self._send_typed, look="primary", fit=True)
        return [keys, self._complaint, Row(self._field, send)]

    def _send_typed(self) -> None:
        try:
            self.host.send(read_typed_event(self.host.game, self._field.text))
        except DataError as error:
            self._complaint.say(str(error))
        else:
            self._field.text = ""
            self._complaint.say("")

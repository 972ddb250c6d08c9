"""The presenter of a game that has none: its text picture, and a button for each key."""

from collections.abc import Iterator
from functools import partial

from ticktape.engine import GameState
from ticktape.play.text import printable
from ticktape_ui import theme
from ticktape_ui.host import Host, Role
from ticktape_ui.presenter import Frame, Presenter
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.buttons import button
from ticktape_ui.scene.nodes import Node, Text

_LARGEST_SIZE = 40
_CHARACTER_WIDTH = 0.61
_LINE_HEIGHT = 1.33
_MOST_LINES = 210


class PlainPresenter(Presenter[GameState]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._drawn_for: object = None
        self._nodes: list[Node] = []

    def draw(self, frame: Frame[GameState]) -> list[Node]:
        if (frame.state, frame.area) != self._drawn_for:
            self._drawn_for = frame.state, frame.area
            area = frame.area.inset(theme.GAP)
            self._nodes = []
            for row in reversed(list(self._key_rows(area.width))):
                strip, area = area.cut_bottom(theme.TOUCH, theme.GAP)
                self._nodes += self._buttons(row, strip)
            self._nodes.append(_fitted(self._picture(frame.state), area))
        return self._nodes

    def _picture(self, state: GameState) -> str:
        try:
            return printable(self.host.game.picture(state).expandtabs())
        except Exception as error:  # This is the presenter of last resort.
            return f"No picture: {type(error).__name__}"

    def _key_rows(self, width: float) -> Iterator[list[str]]:
        row: list[str] = []
        for key in self.host.game.keys if self.host.role is Role.PLAY else ():
            if row and sum(_width(action) + theme.GAP for action in (*row, key.action)) > width:
                yield row
                row = []
            row.append(key.action)
        yield from [row] if row else []

    def _buttons(self, actions: list[str], strip: Box) -> Iterator[Node]:
        x = strip.centre[0] - (sum(_width(one) + theme.GAP for one in actions) - theme.GAP) / 2
        for action in actions:
            box = Box(x, strip.y, _width(action), strip.height)
            yield button(box, action.replace("_", " ").capitalize(), partial(self.host.tap, action))
            x = box.right + theme.GAP


def _width(action: str) -> float:
    return 2 * theme.MARGIN + max(theme.MARGIN, 10 * len(action))


def _fitted(picture: str, area: Box) -> Text:
    lines = picture.split("\n")[:_MOST_LINES]
    widest = max(1, *map(len, lines)) * _CHARACTER_WIDTH
    size = min(area.width / widest, area.height / (len(lines) * _LINE_HEIGHT), _LARGEST_SIZE)
    return Text("\n".join(lines), area, size, monospaced=True)

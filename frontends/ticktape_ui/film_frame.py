"""How a picture or a clip is laid out: the board, under a bar with the game's name and status."""

from collections.abc import Iterator

from ticktape_ui import theme
from ticktape_ui.board import Board
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Node, Rect, Text

DESIGN_SIZE = 1024, 768
BAR_HEIGHT = theme.TOUCH

_SMALLEST_DENSITY = 0.6
_LABEL_SIZE, _VALUE_SIZE = theme.SMALL - 1, theme.HEADING - 1
_CAPITAL_WIDTH, _LETTER_WIDTH = 0.72, 0.62  # In sizes of the text. What is wider is made to fit.


def density_for(size: tuple[int, int]) -> float:
    """A film of any size, in pixels, looks like the one that was designed."""
    scale = min(max(size) / max(DESIGN_SIZE), min(size) / min(DESIGN_SIZE))
    return max(scale, _SMALLEST_DENSITY)


def bar(board: Board, box: Box) -> Iterator[Node]:
    """The last figures give way to the name."""
    title, figures = board.host.game.title, list[Text]()
    room = box.width - 2 * theme.MARGIN - _LETTER_WIDTH * theme.HEADING * len(title)
    used = 0.0
    for label, value in board.status():
        name = Box(
            used + theme.MARGIN, box.y, _CAPITAL_WIDTH * _LABEL_SIZE * len(label), box.height
        )
        width = _LETTER_WIDTH * _VALUE_SIZE * len(value)
        figure = name._replace(x=name.right + theme.GAP, width=width)
        if figure.right > room:
            break
        used = figure.right
        figures.append(Text(label.upper(), name, _LABEL_SIZE, theme.MUTED, align="right"))
        figures.append(Text(value, figure, _VALUE_SIZE, bold=True, align="left"))
    inside = box._replace(x=box.x + theme.MARGIN, width=box.width - 2 * theme.MARGIN - used)
    yield Rect(box, theme.GROUND)
    yield Text(title, inside, theme.HEADING, theme.ACCENT, bold=True, align="left")
    yield from (text._replace(box=text.box.moved(inside.right, 0)) for text in figures)

"""Fits one of the state's felts to a box on the screen."""

from typing import NamedTuple

from ticktape.games.vatikan.felt import CARD, Drop, Felt, Shape, Spot, free_spot, lines_of
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import Box, Point, theme
from ticktape_ui.boards.vatikan.faces import HEIGHT_PER_WIDTH

PITCH = 1.03  # In widths of a card.
_LINE = HEIGHT_PER_WIDTH + 0.12
_SMALLEST_CARD = 30
_ZOOM_STEP = 0.87


class Grid(NamedTuple):
    """`box` shows so much `width` and so many `lines` of a felt, from its top left."""

    box: Box
    shape: Shape = "wide"
    width: int = CARD
    lines: int = 1

    @property
    def card_width(self) -> float:
        return min(self.box.width * CARD / self.width / PITCH, self.box.height / self.lines / _LINE)

    def felt_in(self, state: VatikanState) -> Felt:
        return next(felt for felt in state.felts if felt.shape == self.shape)

    def cards(self, spot: Spot, count: int) -> list[Box]:
        (line, left, length), box, width = spot, self.box, self.card_width
        unit, full = box.width / self.width, width * PITCH
        pitch = min(full, max(0, length * unit - full) / max(1, count - 1))
        x = box.x + (left + length / 2) * unit - (width + pitch * (count - 1)) / 2
        y = box.y + (line + 0.5) * box.height / self.lines - width * HEIGHT_PER_WIDTH / 2
        return [card_box(x + pitch * at, y, width) for at in range(count)]

    def drop(self, at: Point, count: int) -> Drop:
        """With the middle of `count` cards at that point."""
        box, length = self.box, count * CARD
        line = int((at[1] - box.y) * self.lines / max(1, box.height))
        left = round((at[0] - box.x) * self.width / max(1, box.width) - length / 2)
        line, left = min(line, self.lines - 1), min(left, self.width - length)
        return Drop(self.shape, max(0, line), max(0, left))


def card_box(x: float, y: float, width: float) -> Box:
    width = max(1, int(width))
    return Box(round(x), round(y), width, round(width * HEIGHT_PER_WIDTH))


def playing_grid(state: VatikanState, room: Box) -> Grid:
    """The whole felt, so that nothing ever shifts, unless its cards would be too small.

    Then it is the corner that is in use, with room for one more meld than the turn began with.
    """
    box = room.inset(theme.GAP * 0.75)
    wholes = (Grid(box, felt.shape, felt.width, felt.lines) for felt in state.felts)
    whole = max(wholes, key=lambda grid: grid.card_width)
    felt = whole.felt_in(state)
    if whole.card_width >= _SMALLEST_CARD:
        return whole._replace(lines=lines_of(felt, felt.spots))
    begun = next(one.spots for one in state.begun.felts if one.shape == felt.shape)
    return _corner(felt, [*felt.spots, *begun, free_spot(felt, begun, 3)], box, theme.TOUCH)


def picture_grid(state: VatikanState, room: Box, largest: float) -> Grid:
    """The melds as large as they can be."""
    box = room.inset(largest / 8)
    corners = (_corner(felt, list(felt.spots), box, largest) for felt in state.felts)
    return max(corners, key=lambda grid: grid.card_width)


def _corner(felt: Felt, spots: list[Spot], box: Box, card_width: float) -> Grid:
    """It zooms out in a few large steps, rather than a little with each meld."""
    width = max((left + length for _, left, length in spots), default=CARD)
    lines = max((line + 1 for line, _, _ in spots), default=1)
    while card_width > 1:
        across, down = (
            int(box.width * CARD / card_width / PITCH),
            int(box.height / card_width / _LINE),
        )
        if across >= width and down >= lines:
            return Grid(box, felt.shape, min(across, felt.width), min(down, lines_of(felt, spots)))
        card_width *= _ZOOM_STEP
    return Grid(box, felt.shape, width, lines)

"""The arrow keys go by where the cards lie on this screen, which the rules cannot know."""

from ticktape.games.vatikan.events import HAND, Place
from ticktape_ui.boards.vatikan.layout import Plan


def next_place(plan: Plan, seat: int, cursor: Place, action: str) -> Place | None:
    """Left and right go round the table as one reads, and up and down round all lines of cards."""
    boxes = {
        (row, index): box
        for row in range(HAND, len(plan.melds))
        for index, box in enumerate(plan.row(row, seat))
    }
    step = -1 if action in ("left", "up") else 1
    if cursor not in boxes:
        return None
    if action in ("up", "down"):
        lines = sorted({box.y for box in boxes.values()})
        line = lines[(lines.index(boxes[cursor].y) + step) % len(lines)]
        on_it = (place for place, box in boxes.items() if box.y == line)
        return min(on_it, key=lambda place: abs(boxes[place].x - boxes[cursor].x))
    if action in ("left", "right") and cursor[0] != HAND:
        laid = (place for place in boxes if place[0] != HAND)
        order = sorted(laid, key=lambda place: (boxes[place].y, boxes[place].x))
        return order[(order.index(cursor) + step) % len(order)]
    return None

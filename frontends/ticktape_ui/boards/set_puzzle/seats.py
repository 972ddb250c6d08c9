"""A claim button for each seat, with its points and the time that its claim has left."""

from collections.abc import Callable

from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Area, Box, Group, Node, Rect, Text, theme
from ticktape_ui.boards.set_puzzle import palette, wording
from ticktape_ui.boards.set_puzzle.layout import Plan


def draw_seat(
    state: SetState, plan: Plan, seat: int, key: str, claim: Callable[[], object] | None
) -> Group:
    box, name, below, points = _parts(plan, seat)
    note = wording.seat_note(state, seat, key, brief=below.width < 100)
    tint = theme.MUTED if seat in state.given_up else palette.SEATS[seat]
    claiming = state.turn is not None and state.turn.seat == seat
    lit = claiming or seat in state.winners
    pressable = seat in state.people and state.turn is None and not lit
    ink, soft = (theme.ON_ACCENT, theme.ON_ACCENT) if lit else (tint, theme.MUTED)
    nodes: list[Node] = [
        Rect(box, tint if lit else theme.RAISED if pressable else theme.PANEL, theme.RADIUS),
        Rect(box, tint if pressable else theme.CLEAR, theme.RADIUS, outline=2),
        Text(state.name_of(seat), name, theme.BODY, ink, bold=True, align="left"),
        Text(str(state.points[seat]), points, min(theme.TITLE, points.height), ink, True, "right"),
        Text("" if claiming else note, below, theme.SMALL, soft, align="left"),
    ]
    if claim:  # It answers as the finger lands: this is a race.
        nodes.append(Area(box, f"{wording.CLAIM} for {state.name_of(seat)}", claim, "landing"))
    return _facing(plan, seat, nodes)


def draw_time_left(plan: Plan, seat: int, share: float) -> Group:
    below = _parts(plan, seat)[2]
    track = Box.around(below.centre, below.width, 8)
    left = Rect(track._replace(width=track.width * share), theme.ON_ACCENT, 4)
    return _facing(plan, seat, [Rect(track, theme.faded(theme.ON_ACCENT, 0.25), 4), left])


def _parts(plan: Plan, seat: int) -> tuple[Box, Box, Box, Box]:
    """The button before it is turned, and the places of its name, its note and its points."""
    (_, _, width, height), degrees = plan.seats[seat]
    width, height = (height, width) if degrees % 180 else (width, height)
    box = Box(-(width // 2), -(height // 2), width, height)
    if width < 150:  # Too narrow for the points to have a column of their own.
        name, rest = box.inset(6).cut_top((height - 12) / 2)
        points, below = rest.cut_right(22, 2)
    else:
        points, words = Box.around(box.centre, width - 24, 44).cut_right(36, 4)
        name, below = words.cut_top(24)
    return box, name, below, points


def _facing(plan: Plan, seat: int, nodes: list[Node]) -> Group:
    box, degrees = plan.seats[seat]
    return Group(tuple(nodes), *box.centre, degrees)

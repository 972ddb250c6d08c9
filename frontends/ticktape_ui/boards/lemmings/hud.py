"""The controls that lie over the valley: the stick, the formations, the ladders and the tap."""

from collections.abc import Iterator
from functools import partial

from ticktape.games.lemmings.formations import Formation
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle
from ticktape_ui import DISC, Area, Box, Group, Host, Image, Node, Point, Rect, Text, icon, theme
from ticktape_ui.boards.lemmings.badges import ICONS
from ticktape_ui.boards.lemmings.gestures import Stick

_SIDE = 60
_PLATE = theme.faded(theme.GROUND, 0.72)
_FORMATIONS = ((Formation.TIGHT, "inward"), (Formation.SPREAD, "outward"))


def stick_nodes(stick: Stick, pad: Point | None) -> Iterator[Node]:
    """`pad` is where the stick rests, if it is always in sight."""
    if stick.finger is not None:
        yield _stick(stick.centre, stick.knob, stick.radius, 0.35, 0.85)
    elif pad:
        yield _stick(pad, pad, stick.radius, 0.25, 0.5)


def _stick(centre: Point, knob: Point, radius: float, *opacities: float) -> Group:
    rim = Image(DISC, Box.around(centre, 2 * radius), theme.faded(theme.GROUND, opacities[0]))
    top = Image(DISC, Box.around(knob, theme.TOUCH), theme.faded(theme.TEXT, opacities[1]))
    return Group((rim, top))


class Buttons:
    """Two by two, under the right thumb. In a replay they only show what the player has."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._drawn: tuple[object, Group] = None, Group(())

    @staticmethod
    def box_in(area: Box) -> Box:
        side = 2 * _SIDE + theme.GAP
        return Box(area.right - side - theme.GAP, area.bottom - side - theme.GAP, side, side)

    def draw(self, area: Box, state: State, target: Obstacle | None, *, live: bool) -> Group:
        wanted = area, state.formation, state.ladders, target and target.kind, live
        if wanted != self._drawn[0]:
            self._drawn = (
                wanted,
                Group(tuple(self._nodes(area, state, target, live)), key="buttons"),
            )
        return self._drawn[1]

    def _nodes(
        self, area: Box, state: State, target: Obstacle | None, live: bool
    ) -> Iterator[Node]:
        upper, lower = self.box_in(area).cut_top(_SIDE, theme.GAP)
        for box, (formation, name) in zip(
            lower.side_by_side(2, theme.GAP), _FORMATIONS, strict=True
        ):
            if live or state.formation is formation:
                label = formation.value.capitalize()
                yield from self._button(
                    box, label, name, formation.value, state.formation is formation, live
                )
        ladders, tap = upper.side_by_side(2, theme.GAP)
        ink = theme.TEXT if state.ladders else theme.MUTED
        count = ladders.cut_bottom(36)[0]
        yield Rect(count, _PLATE, 18)
        yield Text(str(state.ladders), count, theme.HEADING, ink, bold=True, icon="ladder")
        yield Area(count, f"Ladders in hand: {state.ladders}", on="never")
        if live:
            name = ICONS[target.kind] if target else "tap"
            yield from self._button(tap, "Tap", name, "open", target is not None, live)

    def _button(
        self, box: Box, label: str, name: str, action: str, is_lit: bool, live: bool
    ) -> Iterator[Node]:
        fill, ink = (theme.ACCENT, theme.ON_ACCENT) if is_lit else (_PLATE, theme.TEXT)
        words, picture = box.inset(4).cut_bottom(18)
        yield Rect(box, fill, theme.RADIUS)
        yield Image(icon(name), Box.around(picture.centre, 28), ink)
        yield Text(label, words, theme.SMALL, ink, bold=True)
        if action != "open":
            corner = Box(box.right - 18, box.y + 2, 14, 14)
            yield Text(self._host.key_label(action), corner, 10, theme.faded(ink, 0.75))
        if live:
            yield Area(box.inset(-4), label, partial(self._host.tap, action), "landing")

"""A campaign as a picture: its lands side by side, and a trail that winds through their levels."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import dist

from ticktape_ui import theme
from ticktape_ui.campaign import Land
from ticktape_ui.progress import Progress
from ticktape_ui.scene.art import DISC, GLOW
from ticktape_ui.scene.box import Box, Point
from ticktape_ui.scene.icons import icon
from ticktape_ui.scene.nodes import Area, Group, Image, Node, Rect, Stamps, Text

_TITLE = 44
_STEP, _FOOTPRINT = 15, 7
_LARGEST_STOP = 60
_ABREAST = 3
_PLATE = theme.faded(theme.GROUND, 0.72)


def draw_map(
    progress: Progress, chosen: int, play: Callable[[int], object], box: Box
) -> Iterator[Node]:
    """The trail runs to the right, or upward if the box is upright."""
    lands, upright = progress.campaign.lands, box.height > box.width
    if upright:
        edges = (round(box.bottom - box.height * at / len(lands)) for at in range(len(lands) + 1))
        panels = [Box(box.x, top, box.width, bottom - top) for bottom, top in pairwise(edges)]
    else:
        panels = box.side_by_side(len(lands))
    stops: list[Point] = []
    titles: list[Node] = []
    for at, (land, panel) in enumerate(zip(lands, panels, strict=True)):
        yield from land.picture(panel) if land.picture else [Rect(panel.inset(2), theme.PANEL)]
        first = len(stops) + 1
        if first > progress.furthest:
            yield Rect(panel, theme.faded(theme.GROUND, 0.4))
        heading, ground = panel.cut_top(_TITLE)
        titles.append(_title(progress, land, first, heading.inset(theme.GAP), upright))
        stops += _stops(len(land.levels), ground, upright, turned=at % 2 == 1)
    yield from _trail(stops[: progress.furthest], theme.TEXT)
    yield from _trail(stops[progress.furthest - 1 :], theme.faded(theme.GROUND, 0.45))
    yield from titles
    nearest = min((dist(*pair) for pair in pairwise(stops)), default=2 * _LARGEST_STOP)
    side = min(0.55 * nearest, _LARGEST_STOP)
    for number, stop in enumerate(stops, 1):
        disc = Box.around(stop, side)
        yield Group(tuple(_stop(progress, number, disc, number == chosen)))
        reach = Box.around(stop, max(side + theme.GAP, theme.TOUCH))
        yield Area(reach, _label(progress, number), partial(play, number))


def _title(progress: Progress, land: Land, first: int, box: Box, upright: bool) -> Text:
    stars = [one for at in range(len(land.levels)) for one in progress.stars(first + at)]
    words = f"{land.title}   {sum(stars)} / {len(stars)} stars"
    inner = box.moved(theme.MARGIN, 0)._replace(width=box.width - 2 * theme.MARGIN)
    return Text(words, inner, bold=True, align="right" if upright else "centre", plate=_PLATE)


def _stops(count: int, box: Box, upright: bool, *, turned: bool) -> list[Point]:
    """In rows that wind upward, or in a zigzag: along, or up one land and down the next."""
    if upright:
        rows = -(-count // _ABREAST)
        cells = (divmod(at, _ABREAST) for at in range(count))
        places = [
            (
                0.2 + 0.3 * (_ABREAST - 1 - at if row % 2 else at),
                (rows - row - 0.45 - at / 9) / rows,
            )
            for row, at in cells
        ]
    elif box.width > box.height:
        places = [((at + 1) / (count + 1), 0.22 if at % 2 else 0.7) for at in range(count)]
    else:
        shares = [at / max(count - 1, 1) for at in range(count)]
        places = [
            (0.2 + 0.25 * share + 0.36 * (at % 2), 0.3 + 0.58 * (share if turned else 1 - share))
            for at, share in enumerate(shares)
        ]
    return [(box.x + x * box.width, box.y + y * box.height) for x, y in places]


def _trail(stops: list[Point], colour: theme.Colour) -> Iterator[Node]:
    places = []
    for (x, y), (to_x, to_y) in pairwise(stops):
        steps = max(round(dist((x, y), (to_x, to_y)) / _STEP), 1)
        for share in (step / steps for step in range(steps)):
            bend = 0.5 * share * (1 - share)
            across = x + (to_x - x) * share + (to_y - y) * bend
            down = y + (to_y - y) * share - (to_x - x) * bend * 0.4
            places.append((across - _FOOTPRINT / 2, down - _FOOTPRINT / 2, 0))
    if places:
        yield Stamps((DISC,), _FOOTPRINT, tuple(places), colour)


def _stop(progress: Progress, number: int, disc: Box, is_chosen: bool) -> Iterator[Node]:
    is_open, is_won = number <= progress.furthest, progress.is_won(number)
    if is_chosen:
        yield Image(GLOW, disc.inset(-0.7 * disc.width), theme.ACCENT, 64)
        yield Image(DISC, disc.inset(-7), theme.TEXT)
    yield Image(DISC, disc.inset(-3), theme.GROUND)
    if not is_open:
        yield Image(DISC, disc, theme.PANEL)
        yield Image(icon("lock"), disc.inset(disc.width / 4), theme.MUTED)
        return
    yield Image(DISC, disc, theme.GOOD if is_won else theme.ACCENT)
    yield Text(str(number), disc, disc.height * 0.46, theme.ON_ACCENT, bold=True)
    stars, side = progress.stars(number), disc.width / 3
    if is_won and stars:
        row = Box.around((disc.centre[0], disc.bottom + side / 4), side * len(stars), side)
        yield Rect(row.inset(-2), theme.GROUND, side / 2 + 2)
        for earned, place in zip(stars, row.side_by_side(len(stars)), strict=True):
            name, ink = ("star", theme.ACCENT) if earned else ("star_outline", theme.LINE)
            yield Image(icon(name), place, ink)


def _label(progress: Progress, number: int) -> str:
    name, stars = f"{number}. {progress.campaign.levels[number - 1].title}", progress.stars(number)
    if number > progress.furthest:
        return f"{name}: locked"
    return f"{name}: {sum(stars)} of {len(stars)} stars" if progress.is_won(number) else name

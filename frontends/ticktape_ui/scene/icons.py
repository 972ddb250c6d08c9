"""Icons, as strokes and filled polygons on a 24 x 24 grid whose y points down."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ticktape_ui.scene.art import Art, coverage
from ticktape_ui.scene.box import Point

_GRID = 24
_STROKE = 2.1


def _arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> str:
    angles = (math.radians(start + (stop - start) * step / 20) for step in range(21))
    return " ".join(f"{x + radius * math.cos(a)},{y + radius * math.sin(a)}" for a in angles)


def _star(*points: int) -> str:
    """Its tips have even numbers, and the notches between them odd ones."""
    polar = ((4.3 if at % 2 else 9.6, math.radians(36 * at - 90)) for at in points)
    return " ".join(f"{12 + r * math.cos(a)},{12.8 + r * math.sin(a)}" for r, a in polar)


# Paths are split by ";". One that begins with "F" is a convex polygon, and is filled.
PATHS = {
    "back": "15,5 8,12 15,19",
    "next": "9,5 16,12 9,19",
    "up": "5,15 12,8 19,15",
    "down": "5,9 12,16 19,9",
    "play": "F 8,5 19,12 8,19",
    "reverse": "F 16,5 5,12 16,19",
    "pause": "F 7,6 9,6 9,18 7,18; F 15,6 17,6 17,18 15,18",
    "step_back": "F 17,7 10,12 17,17; 7,6 7,18",
    "step": "F 7,7 14,12 7,17; 17,6 17,18",
    "input_back": "11,7 6,12 11,17; 18,7 13,12 18,17",
    "input": "6,7 11,12 6,17; 13,7 18,12 13,17",
    "moment_back": "8,7 3,12 8,17; F 16,8 20,12 16,16 12,12",
    "moment": "16,7 21,12 16,17; F 8,8 12,12 8,16 4,12",
    "start": "F 19,6 10,12 19,18; 6,6 6,18",
    "end": "F 5,6 14,12 5,18; 18,6 18,18",
    "rewind": "F 11,7 3,12 11,17; F 21,7 13,12 21,17",
    "forward": "F 3,7 11,12 3,17; F 13,7 21,12 13,17",
    "close": "6,6 18,18; 18,6 6,18",
    "check": "5,13 10,18 19,7",
    "plus": "12,5 12,19; 5,12 19,12",
    "minus": "5,12 19,12",
    "undo": f"8,4 4,9 9,13; 4,9 14,9 {_arc(14, 14, 5, -90, 90)} 9,19",
    "redo": f"16,4 20,9 15,13; 20,9 10,9 {_arc(10, 14, 5, 270, 90)} 15,19",
    "mirror": "12,3 12,21; F 8,8 8,16 3,16; 16,8 21,16 16,16 16,8",
    "resize": "4,10 4,4 10,4; 20,14 20,20 14,20; 4,4 20,20",
    "again": f"{_arc(12, 12.5, 7.5, 10, 315)} 19,9; 19.5,4 19.5,9 14.5,9",
    "hint": f"9.5,16 {_arc(12, 9.5, 6, 130, 410)} 14.5,16 9.5,16; 10,20 14,20",
    "help": f"{_arc(12, 8.5, 4, 190, 410)} 12,13.5 12,15; 12,19.4 12,19.5",
    "info": f"{_arc(12, 12, 9)}; 12,11.5 12,16.5; 12,7.7 12,7.8",
    "options": f"4,7 6,7; 12,7 20,7; {_arc(9, 7, 2.5)}; "
    f"4,17 12,17; 18,17 20,17; {_arc(15, 17, 2.5)}",
    "replays": "3,5 21,5 21,19 3,19 3,5; F 10.5,9.7 14.3,12 10.5,14.3",
    "trophy": f"7,4 17,4 {_arc(12, 9, 5, 0, 180)} 7,4; 12,14 12,20; 8,20 16,20; "
    "7,6 3.5,6 4,9 7,11; 17,6 20.5,6 20,9 17,11",
    "trash": "4,7 20,7; 9,7 9,4 15,4 15,7; 6,7 7,20 17,20 18,7",
    "rename": "4,20 5,15 16,4 20,8 9,19 4,20; 13.5,6.5 17.5,10.5",
    "import": "12,4 12,15; 7,10 12,15 17,10; 4,16 4,20 20,20 20,16",
    "folder": "3,6 9,6 11,9 21,9 21,19 3,19 3,6",
    "inspect": f"{_arc(10.5, 10.5, 6.5)}; 15.5,15.5 20,20",
    "branch": "7,4 7,20; 7,16 17,10 17,4",
    "bug": f"{_arc(12, 13, 5.5)}; 9,8 7,4; 15,8 17,4; 3,13 6,13; 18,13 21,13; "
    "5,20 8,17; 19,20 16,17; 12,12 12,18",
    "home": "3,12 12,4 21,12; 6,10 6,20 18,20 18,10",
    "sort": "4,6 20,6; 4,12 15,12; 4,18 9,18",
    "warning": "12,4 21,20 3,20 12,4; 12,10.5 12,13.5; 12,16.9 12,17",
    "share": "12,15 12,3; 8,7 12,3 16,7; 7,11 5,11 5,21 19,21 19,11 17,11",
    "link": f"10,7.5 {_arc(7, 12, 4.5, 270, 90)} 10,16.5; 14,7.5 {_arc(17, 12, 4.5, -90, 90)} "
    "14,16.5; 8.5,12 15.5,12",
    "picture": "3,5 21,5 21,19 3,19 3,5; 3,16 9,11 14,16 17,13 21,17; 16,9 16.1,9",
    "flag": "6,21 6,4; 6,5 19,5 16,9 19,13 6,13",
    "star": ";".join(f"F {_star(tip - 1, tip, tip + 1)} 12,12.8" for tip in range(0, 10, 2)),
    "star_outline": _star(*range(11)),
    "lock": f"F 6,12 18,12 18,20 6,20; 8,12 {_arc(12, 8, 4, 180, 360)} 16,12",
    "ladder": "7,3 7,21; 17,3 17,21; 7,7 17,7; 7,12 17,12; 7,17 17,17",
    "flame": f"F 13,3 {_arc(12, 15, 5.5, -25, 205)}; F 7,8 10,13 6.6,14",
    "drop": f"12,3 {_arc(12, 14.5, 6, -30, 210)} 12,3",
    "paw": "F 12,12 17,17 16,19.5 8,19.5 7,17;"
    + ";".join(f"F {_arc(x, y, 1.2)}" for x, y in ((4.5, 11), (9, 6), (15, 6), (19.5, 11))),
    "wedge": f"{_arc(9.5, 11, 6.5)}; F 12,20 21,13 21,20",
    "tap": f"{_arc(12, 12, 8.5)}; F {_arc(12, 12, 2.5)}",
    "inward": "2,12 9,12; 5.5,8 9.5,12 5.5,16; 22,12 15,12; 18.5,8 14.5,12 18.5,16",
    "outward": "10,12 3,12; 6.5,8 2.5,12 6.5,16; 14,12 21,12; 17.5,8 21.5,12 17.5,16",
    "calendar": "4,6 20,6 20,20 4,20 4,6; 4,11 20,11; 8,3.5 8,7; 16,3.5 16,7",
    "skip": "F 4,7 10,12 4,17; F 14,7 20,12 14,17",
}


def icon(name: str) -> Art:
    """A white icon, for a square."""
    if name not in PATHS:
        raise ValueError(f"there is no icon {name!r}; the icons are {', '.join(PATHS)}")
    return Art(_paint, (name,))


def icon_svg(name: str) -> str:
    """The same icon, for a toolkit that draws shapes itself."""
    shapes = "".join(
        f'<polygon points="{path.replace("F", "")}" fill="white"/>'
        if "F" in path
        else f'<polyline points="{path}"/>'
        for path in PATHS[name].split(";")
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_GRID} {_GRID}" fill="none" '
        f'stroke="white" stroke-width="{_STROKE}" stroke-linecap="round" stroke-linejoin="round">'
        f"{shapes}</svg>"
    )


def _paint(width: int, height: int, name: str) -> bytes:
    size = min(width, height)
    scale = size / _GRID
    alphas = bytearray(size * size)
    for path in PATHS[name].split(";"):
        pairs = (pair.split(",") for pair in path.replace("F", "").split())
        points = [(float(x) * scale, float(y) * scale) for x, y in pairs]
        if "F" in path:
            points.append(points[0])
            _fill(alphas, size, points)
        for start, stop in pairwise(points):
            _stroke(alphas, size, start, stop, _STROKE * scale / 2)
    rows = (alphas[row * size : (row + 1) * size].ljust(width, b"\0") for row in range(height))
    return b"".join(rows)


def _pixels_near(points: Sequence[Point], reach: float, size: int) -> list[tuple[int, int]]:
    columns, rows = (
        range(max(0, int(min(axis) - reach)), min(size, int(max(axis) + reach) + 1))
        for axis in zip(*points, strict=True)
    )
    return [(column, row) for row in rows for column in columns]


def _stroke(alphas: bytearray, size: int, start: Point, stop: Point, radius: float) -> None:
    run, rise = stop[0] - start[0], stop[1] - start[1]
    for column, row in _pixels_near((start, stop), radius + 1, size):
        x, y = column + 0.5 - start[0], row + 0.5 - start[1]
        along = min(1.0, max(0.0, (x * run + y * rise) / (run * run + rise * rise or 1)))
        alpha = coverage(math.hypot(x - along * run, y - along * rise) - radius)
        alphas[row * size + column] = max(alphas[row * size + column], alpha)


def _fill(alphas: bytearray, size: int, points: Sequence[Point]) -> None:
    for column, row in _pixels_near(points, 0, size):
        sides = {
            (bx - ax) * (row + 0.5 - ay) > (by - ay) * (column + 0.5 - ax)
            for (ax, ay), (bx, by) in pairwise(points)
        }
        if len(sides) == 1:
            alphas[row * size + column] = 255

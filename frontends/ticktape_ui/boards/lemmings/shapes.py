"""A small kit for low-poly models: a few solids, and ways to place, paint and join them."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin
from typing import Any, TypeAlias

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ticktape_ui import Mesh

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Vector: TypeAlias = tuple[float, float, float]
Layout: TypeAlias = tuple[tuple[str, int], ...]

PLACE, NORMAL, COLOUR, GLOSS, SWAY = slice(0, 3), slice(3, 6), slice(6, 9), 9, slice(10, 13)
_WIDTH = 13


@attrs.frozen(eq=False)
class Shape:
    """A row for each vertex, and a row of three vertex numbers for each triangle."""

    vertices: Floats
    triangles: Indices

    def mesh(self, layout: Layout) -> Mesh:
        vertices, triangles = self.vertices.astype(np.float32), self.triangles.astype(np.uint16)
        return Mesh(layout, vertices.tobytes(), triangles.tobytes())

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._with(PLACE, self.vertices[:, PLACE] + (x, y, z))

    def scaled(self, x: float, y: float, z: float) -> "Shape":
        stretched = self._with(PLACE, self.vertices[:, PLACE] * (x, y, z))
        return stretched._with(NORMAL, unit(self.vertices[:, NORMAL] / (x, y, z)))

    def turned(self, axis: str, angle: float) -> "Shape":
        """Anticlockwise about "x", "y" or "z"."""
        a, b = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        turn = np.eye(3)
        turn[[a, a, b, b], [a, b, a, b]] = cos(angle), sin(angle), -sin(angle), cos(angle)
        moved = self._with(PLACE, self.vertices[:, PLACE] @ turn)
        return moved._with(NORMAL, self.vertices[:, NORMAL] @ turn)

    def lying(self) -> "Shape":
        """Point a shape that was made along z forward."""
        return self.turned("x", -pi / 2)

    def painted(self, colour: ArrayLike, gloss: float = 0.05) -> "Shape":
        return self._with(COLOUR, colour)._with(GLOSS, gloss)

    def topped(self, colour: Vector, above: float) -> "Shape":
        """Paint what faces up more steeply than `above`, from -1 (all of it) to 1 (none)."""
        top = self.vertices[:, NORMAL][:, 2:] > above
        return self._with(COLOUR, np.where(top, colour, self.vertices[:, COLOUR]))

    def swaying(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        """Give the way that this part moves with a stride."""
        return self._with(SWAY, (x, y, z))

    def roughened(self, amount: float, seed: int) -> "Shape":
        bumps = np.random.default_rng(seed).uniform(1 - amount, 1 + amount, (len(self.vertices), 1))
        return self._with(PLACE, self.vertices[:, PLACE] * bumps)

    def faceted(self) -> "Shape":
        """Give each triangle its own vertices and normal."""
        vertices = self.vertices[self.triangles.ravel()]
        normals = np.repeat(unit(self._face_normals()), 3, axis=0)
        return Shape(vertices, np.arange(len(vertices)).reshape(-1, 3))._with(NORMAL, normals)

    def smoothed(self) -> "Shape":
        normals = np.zeros((len(self.vertices), 3))
        np.add.at(normals, self.triangles, self._face_normals()[:, None])
        return self._with(NORMAL, unit(normals))

    def _face_normals(self) -> Floats:
        a, b, c = self.vertices[:, PLACE][self.triangles.T]
        return np.cross(b - a, c - a)

    def _with(self, part: slice | int, values: ArrayLike) -> "Shape":
        vertices = self.vertices.copy()
        vertices[:, part] = values
        return Shape(vertices, self.triangles)


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return units


def joined(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    firsts = np.cumsum([0] + [len(part.vertices) for part in parts])
    triangles = [part.triangles + first for part, first in zip(parts, firsts, strict=False)]
    return Shape(np.concatenate([part.vertices for part in parts]), np.concatenate(triangles))


def repeated(shape: Shape, count: int) -> Shape:
    firsts = np.arange(count)[:, None, None] * len(shape.vertices)
    return Shape(np.tile(shape.vertices, (count, 1)), (shape.triangles + firsts).reshape(-1, 3))


def lathe(rings: Sequence[tuple[float, float]], bottom: float, top: float, sides: int) -> Shape:
    """A solid around the z axis: rings of (radius, z), closed by a point below and one above."""
    angles = (np.arange(sides) + 0.5) * 2 * pi / sides
    places = [(r * cos(angle), r * sin(angle), z) for r, z in rings for angle in angles]
    low, high, last = len(places), len(places) + 1, len(places) - sides
    triangles = []
    for side in range(sides):
        after = (side + 1) % sides
        triangles += [(low, after, side), (high, last + side, last + after)]
        for ring in range(0, last, sides):
            a, b = ring + side, ring + after
            triangles += [(a, b, b + sides), (a, b + sides, a + sides)]
    vertices = np.zeros((len(places) + 2, _WIDTH))
    vertices[:, PLACE] = [*places, (0, 0, bottom), (0, 0, top)]
    return Shape(vertices, np.array(triangles)).smoothed()


def ball(x: float, y: float, z: float, sides: int = 6, rings: int = 3) -> Shape:
    """An ellipsoid with these radii."""
    angles = [pi * (ring + 1) / (rings + 1) for ring in range(rings)]
    return lathe([(sin(angle), -cos(angle)) for angle in angles], -1, 1, sides).scaled(x, y, z)


def cone(radius: float, height: float, sides: int = 6) -> Shape:
    """It has no base, which would hardly be seen: triangles are what software GL pays for."""
    closed = lathe([(radius, 0)], 0, height, sides)
    return Shape(closed.vertices, closed.triangles[1::2])


def post(radius: float, height: float, sides: int = 6) -> Shape:
    return lathe([(radius, 0), (radius, height)], 0, height, sides).faceted()


def box(x: float, y: float, z: float) -> Shape:
    """With these sides, around the origin."""
    return post(0.5**0.5, 1, sides=4).moved(z=-0.5).scaled(x, y, z)


def patch(x: float, y: float) -> Shape:
    """A level rectangle with these sides, seen only from above."""
    vertices = np.zeros((4, _WIDTH))
    vertices[:, :2] = np.array([(-x, -y), (x, -y), (-x, y), (x, y)]) / 2
    return Shape(vertices, grid_triangles(2, 2)).smoothed()


def grid_triangles(rows: int, columns: int) -> Indices:
    """Two triangles for each square of a grid of vertices, facing up if rows go along y."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles: Indices = corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return triangles.reshape(-1, 3)

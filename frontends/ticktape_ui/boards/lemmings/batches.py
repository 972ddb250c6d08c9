"""Many copies of a model in a few draw calls, on GL ES 2, which has no instancing."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from kivy.graphics import ChangeState, InstructionGroup, Mesh

from ticktape_ui.boards.lemmings.shapes import Floats, Shape, repeated

Layout: TypeAlias = Sequence[tuple[bytes, int]]
"""Attribute names and sizes. Kivy points into the names without holding them: use constants."""

COPIES = 36
"""At three rows each, these and the lights fit the 128 uniform vectors that any device has."""
POSE_WIDTH = 12

SOLID: Layout = ((b"a_place", 3), (b"a_normal", 3), (b"a_paint", 4), (b"a_sway", 3), (b"a_copy", 1))
BLOB: Layout = ((b"a_corner", 2), (b"a_copy", 1))


def mesh_of(shape: Shape, layout: Layout, texture: Any = None) -> Mesh:
    return Mesh(
        fmt=[(name, size, "float") for name, size in layout],
        mode="triangles",
        vertices=shape.vertices.astype(np.float32).ravel(),
        indices=shape.triangles.astype(np.uint16).ravel(),
        texture=texture,
    )


class Batches(InstructionGroup):
    """Draws a model once for each pose, a row of the twelve numbers that its shader reads."""

    def __init__(self, model: Shape, layout: Layout) -> None:
        super().__init__()
        self._model, self._layout = model, layout
        self._meshes: dict[tuple[int, int], tuple[ChangeState, Mesh]] = {}
        self._shown: list[tuple[int, int]] = []

    def show(self, poses: Floats) -> None:
        # Meshes come in a few sizes, and spare copies have a size of 0: a count that
        # changes from frame to frame then uploads no vertices.
        full, rest = divmod(len(poses), COPIES)
        sizes = [COPIES] * full + [next(n for n in (1, 4, 12, COPIES) if n >= rest)] * bool(rest)
        wanted = list(enumerate(sizes))
        if wanted != self._shown:
            self._arrange(wanted)
        padded = np.zeros((sum(sizes), POSE_WIDTH))
        padded[: len(poses)] = poses
        rows = padded.reshape(-1, 4).tolist()
        for index, size in wanted:
            first = 3 * COPIES * index
            self._meshes[index, size][0].changes = {"poses": rows[first : first + 3 * size]}

    def _arrange(self, wanted: list[tuple[int, int]]) -> None:
        self.clear()
        for key in wanted:
            if key not in self._meshes:
                copies = repeated(self._model, key[1])
                numbers = np.repeat(np.arange(key[1]), len(self._model.vertices))
                numbered = Shape(np.column_stack((copies.vertices, numbers)), copies.triangles)
                self._meshes[key] = ChangeState(), mesh_of(numbered, self._layout)
            for instruction in self._meshes[key]:
                self.add(instruction)
        self._shown = wanted

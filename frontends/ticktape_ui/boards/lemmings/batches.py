"""Many copies of a model in a few draw calls, on GL ES 2, which has no instancing."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ticktape_ui import DrawCall, Mesh
from ticktape_ui.boards.lemmings.poses import POSE
from ticktape_ui.boards.lemmings.shapes import Layout, Shape, repeated

_COPIES = 36
"""At three rows each, these and the lights fit the 128 uniform vectors that any device has."""
_SIZES = [next(size for size in (1, 4, 12, 24, _COPIES) if size >= n) for n in range(_COPIES + 1)]


def batches(model: Shape, layout: Layout, poses: bytearray) -> Iterator[DrawCall]:
    """Draw a model once for each pose."""
    for first in range(0, len(poses), _COPIES * POSE.size):
        # Meshes come in a few sizes, and spare copies have a size of 0: a count that
        # changes from frame to frame then seldom uploads vertices.
        batch = bytes(poses[first : first + _COPIES * POSE.size])
        size = _SIZES[len(batch) // POSE.size]
        padded = batch.ljust(size * POSE.size, b"\0")
        yield DrawCall(_kept_copies(model, layout, size), {"poses": padded})


def copies(model: Shape, layout: Layout, count: int) -> Mesh:
    """Each vertex gets the number of its copy, as the attribute `a_copy`."""
    whole, numbers = repeated(model, count), np.repeat(np.arange(count), len(model.vertices))
    numbered = Shape(np.column_stack((whole.vertices, numbers)), whole.triangles)
    return numbered.mesh((*layout, ("a_copy", 1)))


_kept_copies = lru_cache(maxsize=128)(copies)

"""Fewer triangles where the land is even: they are what software GL pays for."""

import numpy as np

from ticktape_ui.boards.lemmings.shapes import Floats, Indices, Shape


def thinned(grid: Floats, marks: Floats) -> Shape:
    """A mesh of a grid of vertices, with an odd number of rows and of columns.

    Of each block of two squares by two, it keeps the corners, and those other vertices whose
    `marks` are more than 1 from the mean of their neighbours. Two blocks agree on the side between
    them, and the first and last rows are kept whole, so there are no cracks.
    """

    def strays(middle: Floats, one: Floats, other: Floats) -> np.ndarray:
        return np.asarray(np.abs(middle - (one + other) / 2).max(axis=-1) > 1)

    corners, number = marks[::2, ::2], np.arange(grid[..., 0].size).reshape(grid.shape[:2])
    across = strays(marks[::2, 1::2], corners[:, :-1], corners[:, 1:])
    along = strays(marks[1::2, ::2], corners[:-1], corners[1:])
    across[[0, -1]] = True
    splits = (across[:-1], along[:, 1:], across[1:], along[:, :-1])
    fanned = strays(marks[1::2, 1::2], corners[:-1, :-1], corners[1:, 1:]) | np.any(splits, axis=0)

    centre, row = number[1::2, 1::2], grid.shape[1]
    around = [centre + step for step in (-row - 1, -row, 1 - row, 1, row + 1, row, row - 1, -1)]
    triangles: list[Indices] = []

    def add(where: np.ndarray, *three: Indices) -> None:
        triangles.append(np.column_stack([one[where] for one in three]))

    add(~fanned, around[0], around[2], around[4])
    add(~fanned, around[0], around[4], around[6])
    for side, split in enumerate(splits):
        first, middle, last = around[2 * side], around[2 * side + 1], around[(2 * side + 2) % 8]
        add(fanned & ~split, centre, first, last)
        add(split, centre, first, middle)
        add(split, centre, middle, last)
    whole = np.concatenate(triangles)
    # In the order of the grid, a GPU finds most vertices in its cache, and draws near before far.
    used, numbers = np.unique(whole[np.argsort(whole[:, 0], kind="stable")], return_inverse=True)
    return Shape(grid.reshape(-1, grid.shape[2])[used], numbers.reshape(-1, 3))

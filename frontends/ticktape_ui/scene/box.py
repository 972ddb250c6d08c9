"""Places and rectangles, in dp from the top left."""

from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> "Box":
        """A square, unless a height is given."""
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def inset(self, by: float) -> "Box":
        """A negative length makes it larger."""
        across, down = min(by, self.width / 2), min(by, self.height / 2)
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def toward(self, other: "Box", share: float) -> "Box":
        return Box(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The strip, and what is left."""
        used = min(self.height, height + gap)
        rest = Box(self.x, self.y + used, self.width, self.height - used)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = self._replace(height=max(0, self.height - height - gap))
        return Box(self.x, self.bottom - height, self.width, height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = self._replace(width=max(0, self.width - width - gap))
        return Box(self.right - width, self.y, width, self.height), rest

    def side_by_side(self, count: int, gap: float = 0) -> list["Box"]:
        width = max(0, self.width - gap * (count - 1)) / count
        return [self._replace(x=self.x + at * (width + gap), width=width) for at in range(count)]

"""The instructions for each flat node. A scene is in dp with y down; Kivy in pixels with y up."""

from collections.abc import Sequence
from typing import Any

from kivy.graphics import (
    Color,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Scale,
    Translate,
)

from ticktape_kivy.drawing.textures import RoundedBox, art_texture, plain_group, strip_texture
from ticktape_ui.scene.art import paintable, stamp_pixels
from ticktape_ui.scene.box import Box
from ticktape_ui.scene.nodes import Group, Image, Rect, Stamps

_STAMPS_IN_A_MESH = 10_000  # GL ES takes 65,535 indices at a time.


class Drawing:
    """Retained instructions for one node, which `show` brings up to date."""

    def __init__(self, density: float) -> None:
        self.density = density
        self.instructions = plain_group()

    def show(self, old: Any, new: Any) -> None:
        """`old` is None the first time."""
        raise NotImplementedError

    def hold(self, *instructions: Any) -> None:
        self.instructions.clear()
        for instruction in instructions:
            self.instructions.add(instruction)

    def edges(self, box: Box) -> tuple[int, int, int, int]:
        """Left, bottom, width and height, on whole pixels. Boxes that touch still do."""
        density = self.density
        left, bottom = round(box.x * density), round(box.bottom * density)
        return left, -bottom, round(box.right * density) - left, bottom - round(box.y * density)


class RectDrawing(Drawing):
    def show(self, old: Rect | None, new: Rect) -> None:
        rounded = bool(new.radius or new.outline)
        if old is None or rounded != bool(old.radius or old.outline):
            old = None
            self._shape = RoundedBox(new.colour, 0) if rounded else Rectangle(noadd=True)
            if isinstance(self._shape, RoundedBox):
                self._tint = self._shape.tint
                self.hold(self._shape.instructions)
            else:
                self._tint = Color()
                self.hold(self._tint, self._shape)
        self._tint.rgba = new.colour
        if old is not None and (old.box, *old[2:]) == (new.box, *new[2:]):
            return
        left, bottom, width, height = self.edges(new.box)
        if isinstance(self._shape, RoundedBox):
            self._shape.radius = new.radius * self.density
            self._shape.outline = new.outline and max(1, round(2 * new.outline * self.density) / 2)
            self._shape.place(left, bottom, width, height)
        else:
            self._shape.pos, self._shape.size = (left, bottom), (width, height)


class ImageDrawing(Drawing):
    def __init__(self, density: float) -> None:
        super().__init__(density)
        self._tint, self._picture = Color(), Rectangle(noadd=True)
        self.hold(self._tint, self._picture)
        self._pixels = 0, 0

    def show(self, old: Image | None, new: Image) -> None:
        if old is None or old.colour != new.colour:
            self._tint.rgba = new.colour
        pixels = self._pixels
        if old is None or old.box != new.box or old.resolution != new.resolution:
            self._place(new)
        if old is None or old.art != new.art or pixels != self._pixels:
            self._picture.texture = art_texture(new.art, *self._pixels)

    def _place(self, image: Image) -> None:
        x, y, width, height = (length * self.density for length in image.box)
        if image.resolution:
            self._pixels = image.resolution, image.resolution
            self._picture.pos, self._picture.size = (x, -y - height), (width, height)
            return
        across, down = max(0, round(width)), max(0, round(height))
        self._pixels = paintable(across), paintable(down)
        self._picture.pos = round(x + (width - across) / 2), -round(y + (height + down) / 2)
        self._picture.size = across, down


class StampsDrawing(Drawing):
    def __init__(self, density: float) -> None:
        super().__init__(density)
        self._tint = Color()

    def show(self, old: Stamps | None, new: Stamps) -> None:
        self._tint.rgba = new.colour
        if old is None or old[:3] != new[:3]:
            starts = range(0, len(new.places), _STAMPS_IN_A_MESH)
            batches = (new.places[first : first + _STAMPS_IN_A_MESH] for first in starts)
            self.hold(self._tint, *(self._mesh(new, places) for places in batches))

    def _mesh(self, stamps: Stamps, places: Sequence[tuple[float, float, int]]) -> Mesh:
        density, count = self.density, len(stamps.arts)
        side = stamps.side * density
        painted = stamp_pixels(side)
        rim = 1 / (painted + 2)
        vertices: list[float] = []
        for x, y, which in places:
            left, top = x * density, -y * density
            u, far_u = (which + rim) / count, (which + 1 - rim) / count
            vertices += left, top - side, u, 1 - rim, left + side, top - side, far_u, 1 - rim
            vertices += left + side, top, far_u, rim, left, top, u, rim
        corners = range(0, 4 * len(places), 4)
        return Mesh(
            mode="triangles",
            texture=strip_texture(stamps.arts, painted),
            vertices=vertices,
            indices=[first + corner for first in corners for corner in (0, 1, 2, 2, 3, 0)],
            noadd=True,
        )


class GroupDrawing(Drawing):
    """It has only the transforms that it has needed so far: most groups only move, if that."""

    def __init__(self, density: float) -> None:
        super().__init__(density)
        self._children: list[Any] = []
        self._shift: Any = None
        self._turn: Any = None
        self._scale: Any = None

    def show(self, old: Group | None, new: Group) -> None:
        _, x, y, degrees, scale, stretch, sharp, _ = new
        if self._turn is None and (degrees or scale != 1 or stretch != 1):
            self._shift, self._turn, self._scale = Translate(), Rotate(), Scale(1)
            self._assemble()
        elif self._shift is None and (x or y):
            self._shift = Translate()
            self._assemble()
        if self._shift is not None:
            x, y = x * self.density, y * self.density
            self._shift.xy = (round(x), -round(y)) if sharp else (x, -y)
        if self._turn is not None and (old is None or old[3:6] != new[3:6]):
            self._turn.angle, self._scale.xyz = -degrees, (scale, scale * stretch, 1)

    def arrange(self, children: Sequence[Drawing]) -> None:
        self._children = [child.instructions for child in children]
        self._assemble()

    def _assemble(self) -> None:
        transforms = [one for one in (self._shift, self._turn, self._scale) if one is not None]
        if transforms:
            self.hold(PushMatrix(), *transforms, *self._children, PopMatrix())
        else:
            self.hold(*self._children)

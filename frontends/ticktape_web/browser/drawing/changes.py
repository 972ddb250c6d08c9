"""What has changed in a scene, as JSON and the bytes that it points into."""

import json
from collections.abc import Callable, Sequence
from itertools import count

from ticktape.play.text import printable
from ticktape_ui.scene import typesetting
from ticktape_ui.scene.art import stamp_pixels
from ticktape_ui.scene.icons import icon
from ticktape_ui.scene.nodes import Group, Image, Node, Rect, Stamps, Text
from ticktape_ui.scene.retained import Retained
from ticktape_ui.scene.space import Viewport
from ticktape_web.browser.drawing.gallery import Gallery
from ticktape_web.browser.drawing.space import ViewportChanges

# NumPy's numbers are written as floats.
_encode = json.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, default=float
).encode


class _Drawing:
    __slots__ = ("id", "viewport")

    def __init__(self, number: int) -> None:
        self.id = number
        self.viewport: ViewportChanges | None = None


class SceneChanges:
    """`drawing_s` says how long the page took over a 3D picture. After an error, make a new one."""

    def __init__(self, density: float, gallery: Gallery, drawing_s: Callable[[], float]) -> None:
        self.density, self._gallery, self._drawing_s = density, gallery, drawing_s
        self._numbers = count()
        self._changes: list[tuple[str, int, object]] = []
        self._bytes = bytearray()
        self._root = Retained[_Drawing](self, Group(()))

    def toward(self, scene: Group) -> tuple[str, bytearray] | None:
        """What turns the last scene into this one, unless they look the same."""
        self._root.show(scene)
        if not self._changes:
            return None
        message = _encode(self._changes), self._bytes
        self._changes, self._bytes = [], bytearray()
        return message

    def make(self, node: Node) -> _Drawing:
        drawing = _Drawing(next(self._numbers))
        if type(node) is not Group or node[1:6] != (0, 0, 0, 1, 1):
            self.change(drawing, node, node)
        return drawing

    def change(self, drawing: _Drawing, old: Node, new: Node) -> None:
        facts: object
        if type(new) is Group:
            kind, facts = "group", new[1:7]
        elif type(new) is Rect:
            kind, facts = "rect", new
        elif type(new) is Image:
            kind, facts = "image", self._image(new)
        elif type(new) is Text:
            kind, facts = "text", self._text(new)
        elif type(new) is Stamps:
            kind, facts = "stamps", self._stamps(new)
        else:
            assert type(new) is Viewport
            drawing.viewport = drawing.viewport or ViewportChanges(self.density, self._drawing_s)
            kind, facts = "viewport", drawing.viewport.toward(new, self._bytes)
        self._changes.append((kind, drawing.id, facts))

    def arrange(self, group: _Drawing, children: Sequence[_Drawing]) -> None:
        self._changes.append(("children", group.id, [child.id for child in children]))

    def _image(self, image: Image) -> object:
        art, box, colour, resolution = image
        if resolution:
            return self._gallery.id_of(art, resolution, resolution), box, colour, None
        pixels = round(box.width * self.density), round(box.height * self.density)
        return self._gallery.id_of(art, *pixels), box, colour, pixels

    def _stamps(self, stamps: Stamps) -> object:
        side = stamp_pixels(stamps.side * self.density)
        return [self._gallery.id_of(art, side, side) for art in stamps.arts], *stamps[1:]

    def _text(self, text: Text) -> object:
        size = text.size * self.density
        side, gap = round(typesetting.ICON_SIDE * size), round(typesetting.ICON_GAP * size)
        return {
            "words": printable(typesetting.words_shown(text)),
            "box": [length * self.density for length in text.box],
            "size": size,
            "colour": text.colour,
            "bold": text.bold,
            "toTheLeft": typesetting.SHARE_TO_THE_LEFT[text.align],
            "wrap": text.wrap,
            "monospaced": text.monospaced,
            "width": typesetting.room_for_words(text, self.density),
            "icon": text.icon and (self._gallery.id_of(icon(text.icon), side, side), side, gap),
            "plate": text.plate and (text.plate, typesetting.PLATE_MARGIN * size),
        }

"""Turns scenes into retained instructions."""

from collections.abc import Sequence

from kivy.graphics import InstructionGroup

from ticktape_kivy.drawing.flat import (
    Drawing,
    GroupDrawing,
    ImageDrawing,
    RectDrawing,
    StampsDrawing,
)
from ticktape_kivy.drawing.space import ViewportDrawing
from ticktape_kivy.drawing.words import TextDrawing
from ticktape_ui.scene.nodes import Group, Image, Node, Rect, Stamps, Text
from ticktape_ui.scene.retained import Retained
from ticktape_ui.scene.space import Viewport

_DRAWINGS: dict[type, type[Drawing]] = {
    Rect: RectDrawing,
    Image: ImageDrawing,
    Stamps: StampsDrawing,
    Text: TextDrawing,
    Group: GroupDrawing,
    Viewport: ViewportDrawing,
}


class SceneRenderer:
    """`instructions` draw the last scene shown, to the right of and below (0, 0)."""

    def __init__(self, density: float) -> None:
        self.density = density
        self._root = Retained[Drawing](self, Group(()))
        self.instructions: InstructionGroup = self._root.drawing.instructions

    def show(self, scene: Group) -> None:
        self._root.show(scene)

    def make(self, node: Node) -> Drawing:
        drawing = _DRAWINGS[type(node)](self.density)
        drawing.show(None, node)
        return drawing

    def change(self, drawing: Drawing, old: Node, new: Node) -> None:
        drawing.show(old, new)

    def arrange(self, group: Drawing, children: Sequence[Drawing]) -> None:
        assert isinstance(group, GroupDrawing)
        group.arrange(children)

"""Keeps a renderer's objects in step with a scene, and tells it only what has changed."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar, get_args

from ticktape_ui.scene.nodes import Area, Group, Node

DrawingT = TypeVar("DrawingT")

_KINDS = get_args(Node)


class Renderer(Protocol[DrawingT]):
    """A drawing is whatever the renderer keeps for one node."""

    def make(self, node: Node) -> DrawingT: ...

    def change(self, drawing: DrawingT, old: Node, new: Node) -> None:
        """Both are of one kind. Of a group, only the placing has changed."""

    def arrange(self, group: DrawingT, children: Sequence[DrawingT]) -> None:
        """A group's children are now these. Any that it had besides are never used again."""


class Retained(Generic[DrawingT]):
    """One node as it was last drawn."""

    __slots__ = ("_children", "_in_order", "_node", "_renderer", "drawing")

    def __init__(self, renderer: Renderer[DrawingT], node: Node) -> None:
        if type(node) not in _KINDS:
            raise TypeError(f"a scene cannot hold a {type(node).__name__}")
        self._renderer, self._node = renderer, node
        self.drawing = renderer.make(node)
        self._children: dict[object, Retained[DrawingT]] = {}
        self._in_order: list[Retained[DrawingT]] = []
        if type(node) is Group:
            self._show_children(node)

    def show(self, node: Node) -> None:
        old, self._node = self._node, node
        if old is node or old == node:
            return
        if type(node) is not Group:
            self._renderer.change(self.drawing, old, node)
            return
        if old[1:] != node[1:]:
            self._renderer.change(self.drawing, old, node)
        if old[0] is not node.children:
            self._show_children(node)

    def _show_children(self, group: Group) -> None:
        """A child is known by its key, or else by its kind and how many of that kind precede it."""
        if self._show_in_place(group.children):
            return
        known, counts = self._children, dict[object, int]()
        children: dict[object, Retained[DrawingT]] = {}
        for node in group.children:
            if type(node) is Area:
                continue
            kind = (node.key,) if type(node) is Group else type(node)
            counts[kind] = count = counts.get(kind, 0) + 1
            child = known.get((kind, count))
            if child is None:
                child = Retained(self._renderer, node)
            elif child._node is not node:
                child.show(node)
            children[kind, count] = child
        self._children, self._in_order = children, list(children.values())
        if list(known) != list(children):
            self._renderer.arrange(self.drawing, [child.drawing for child in children.values()])

    def _show_in_place(self, nodes: Sequence[Any]) -> bool:
        """Most frames have the same children as the last. False leaves the rest to be matched."""
        if len(nodes) != len(self._in_order):
            return False
        for child, node in zip(self._in_order, nodes, strict=True):
            old: Any = child._node
            if old is not node:
                if type(old) is not type(node) or (type(node) is Group and old.key != node.key):
                    return False
                child.show(node)
        return True

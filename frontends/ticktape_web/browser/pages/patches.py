"""Finds what changed in the markup, so that the focus and a half-made gesture survive a redraw."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeAlias

from ticktape_web.browser.pages.markup import Drawing, Node, element
from ticktape_web.browser.pages.style import icon_mask

Change: TypeAlias = tuple[Any, ...]
"""The name of a function in dom.js, an element's number, and the function's other arguments."""

_ROOT = 0


class _Placed:
    __slots__ = ("children", "node", "number")

    def __init__(self, number: int, node: Node) -> None:
        self.number, self.node = number, node
        self.children: dict[Hashable, _Placed] = {}


class Patcher:
    """`drawings` are the elements that hold a scene, by number."""

    def __init__(self) -> None:
        self.drawings: dict[int, Drawing] = {}
        self._root = _Placed(_ROOT, element("div"))
        self._placed: dict[int, _Placed] = {}
        self._numbers = count(_ROOT + 1)
        self._changes: list[Change] = []

    def changes_for(self, *nodes: Node | None) -> list[Change]:
        self._changes = []
        self._update(self._root, element("div", *nodes))
        return self._changes

    def handler(self, number: int, event: str) -> Callable[..., object] | None:
        placed = self._placed.get(number)
        return (placed.node.handlers or {}).get(event) if placed else None

    def _update(self, placed: _Placed, node: Node) -> None:
        old, placed.node = placed.node, node
        if node.drawing is not None:
            self.drawings[placed.number] = node.drawing
        if old.attributes != node.attributes:
            for name in {**old.attributes, **node.attributes}:
                if (value := node.attributes.get(name)) != old.attributes.get(name):
                    self._set(placed.number, name, value)
        if not isinstance(node.content, str):
            self._hold(placed, node.content)
        elif node.content != old.content:
            self._hold(placed, [])
            self._changes.append(("text", placed.number, node.content))

    def _set(self, number: int, name: str, value: Any) -> None:
        text = None if value is None or value is False else "" if value is True else str(value)
        name = name.replace("_", "-")
        if name == "icon":
            self._changes.append(("variable", number, "--icon", icon_mask(value)))
        elif name.startswith("var-"):
            self._changes.append(("variable", number, f"-{name.removeprefix('var')}", text))
        else:
            self._changes.append(("attribute", number, name, text))

    def _hold(self, parent: _Placed, nodes: list[Node]) -> None:
        known, held = parent.children, dict[Hashable, _Placed]()
        for node in nodes:
            place = node.kind, node.key, 0
            while place in held:
                place = node.kind, node.key, place[2] + 1
            child = held[place] = known.get(place) or self._make(node.kind)
            if child.node is not node:
                self._update(child, node)
        if list(held) != list(known):
            parent.children = held
            for gone in known.keys() - held.keys():
                self._drop(known[gone])
            self._changes.append(("hold", parent.number, [one.number for one in held.values()]))

    def _make(self, kind: str) -> _Placed:
        number = next(self._numbers)
        self._changes.append(("make", number, *kind.split(".")))
        placed = self._placed[number] = _Placed(number, element(kind))
        return placed

    def _drop(self, placed: _Placed) -> None:
        self._changes.append(("drop", placed.number))
        del self._placed[placed.number]
        self.drawings.pop(placed.number, None)
        for child in placed.children.values():
            self._drop(child)

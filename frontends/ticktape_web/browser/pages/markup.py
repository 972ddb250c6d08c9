"""What the document should be now. Text is only ever text: nothing here is parsed as HTML."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeAlias

from ticktape_ui.board import Board
from ticktape_ui.pages.parts import Thumbnail
from ticktape_ui.scene.touch import Touch
from ticktape_ui.teaching import Picture

Handlers: TypeAlias = Mapping[str, Callable[..., object]]


class ShownBoard(NamedTuple):
    """`board` is asked for in every frame."""

    board: Callable[[], Board | None]
    touched: Callable[[Touch, float, float], object] | None = None


class ShownPicture(NamedTuple):
    picture: Picture
    moves: bool = False
    touched: Callable[[Touch], object] | None = None


Drawing: TypeAlias = ShownBoard | ShownPicture | Thumbnail


class Node(NamedTuple):
    """An element. It stays the same one while its `kind` and `key` do."""

    kind: str
    key: Hashable
    attributes: dict[str, Any]
    content: "str | list[Node]"
    handlers: Handlers | None
    drawing: Drawing | None


def element(
    kind: str,
    *children: Node | None,
    text: str | None = None,
    key: Hashable = None,
    on: Handlers | None = None,
    drawing: Drawing | None = None,
    **attributes: Any,
) -> Node:
    """`kind` is a tag and its classes, as in "div.bar.slim".

    In an attribute's name, "_" stands for "-". One that is None or False is left out. "icon" names
    an icon, and "var_x" sets the style sheet's variable --x. `on` has the events of input.js.
    """
    if on:
        attributes["data_on"] = " ".join(on)
    content = [child for child in children if child] if text is None else text
    return Node(kind, key, attributes, content, on, drawing)


def icon(name: str | None) -> Node | None:
    return element("span.icon", icon=name, aria_hidden="true") if name else None


def flag(value: bool) -> str:
    """As ARIA writes it."""
    return "true" if value else "false"

"""Draws any part."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

from ticktape_ui.pages import parts
from ticktape_web.browser.pages import fields, words
from ticktape_web.browser.pages.drawing import DrawingElement
from ticktape_web.browser.pages.markup import Node, element, icon
from ticktape_web.browser.pages.qr_code import qr_code
from ticktape_web.browser.pages.rows import RowList

_list_numbers = count()


class Renderer:
    """One for each page or dialog, whose lists and drawings it keeps."""

    def __init__(self) -> None:
        self._lists: dict[str, RowList] = {}
        self._drawings: dict[str, DrawingElement] = {}
        self._ways: dict[type, Callable[[Any], Node]] = {
            parts.Command: words.button,
            parts.Note: words.note,
            parts.Facts: words.facts,
            parts.Logo: words.logo,
            parts.QrCode: qr_code,
            parts.Choice: fields.choice,
            parts.Toggle: fields.toggle,
            parts.Percent: fields.percent,
            parts.Entry: fields.entry,
            parts.Stepper: fields.stepper,
            parts.Rows: self._rows,
            parts.Placeholder: self._placeholder,
            parts.Drawing: self._drawing,
            parts.Section: self._section,
            parts.Line: self._line,
        }

    def __call__(self, shown: Iterable[parts.Part]) -> Iterator[Node]:
        return (self._ways[type(part)](part) for part in shown)

    def _rows(self, part: parts.Rows) -> Node:
        if part.label not in self._lists:
            self._lists[part.label] = RowList(part, f"row-{next(_list_numbers)}")
        return self._lists[part.label].markup(part)

    def _drawing(self, part: parts.Drawing) -> Node:
        return self._drawings.setdefault(part.label, DrawingElement(part)).markup(part)

    def _section(self, part: parts.Section) -> Node:
        return element(
            "section.section.panel" if part.boxed else "section.section",
            element("h2.heading", text=part.title) if part.title else None,
            *self(part.parts),
            key=part.title,
            data_fills=parts.fills(part.parts),
        )

    def _line(self, part: parts.Line) -> Node:
        return element("div.line.wraps" if part.wraps else "div.line", *self(part.parts))

    def _placeholder(self, part: parts.Placeholder) -> Node:
        progress = None
        if part.progress is not None:
            progress = element("progress", value=round(part.progress, 2), aria_label=part.text)
        return element(
            "div.placeholder",
            icon(part.icon),
            element("p", text=part.text),
            element("div.line", *self(part.commands)) if part.commands else None,
            progress,
        )


def commands(shown: Iterable[parts.Command], *, with_default: bool = True) -> Node | None:
    """Buttons that share a row. The focus starts at the primary one."""
    buttons = [words.button(one, default=with_default and one.look == "primary") for one in shown]
    return element("div.commands", *buttons) if buttons else None

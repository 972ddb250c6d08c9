"""Lines made of coloured pieces of text, which may take clicks."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ticktape.play.text import printable
from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, shortened, width_of
from ticktape_ui.pages.parts import Action, Note


class Span(NamedTuple):
    text: str
    colour: str = theme.TEXT
    background: str | None = None
    bold: bool = False
    click: Action | None = None


Spans: TypeAlias = list[Span]


def length(spans: Spans) -> int:
    return sum(width_of(span.text) for span in spans)


def write(canvas: Canvas, x: int, y: int, spans: Spans) -> None:
    for span in spans:
        if span.click:
            canvas.button(x, y, width_of(span.text), 1, span.click)
        x = canvas.write(x, y, span.text, span.colour, span.background, bold=span.bold)


def fitted(spans: Spans, width: int) -> Spans:
    """Cut or padded to exactly that width."""
    line: Spans = []
    for span in spans:
        if (room := width - length(line)) > 0:
            line.append(span._replace(text=shortened(span.text, room)))
    return [*line, spans[-1]._replace(text=" " * (width - length(line)))]


def flowed(groups: Iterable[Spans], width: int) -> list[Spans]:
    """Side by side, on as many lines as they need."""
    lines: list[Spans] = []
    for group in groups:
        if lines and length(lines[-1]) + 2 + length(group) <= width:
            lines[-1] += [Span("  "), *group]
        else:
            lines.append([*group])
    return lines


def wrapped(note: Note, width: int) -> list[Spans]:
    text = {"check": "✓ ", "close": "✗ ", "trophy": "★ "}.get(note.icon or "", "") + note.text
    paragraphs = printable(text).splitlines()
    lines = (line for one in paragraphs for line in textwrap.wrap(one, max(width, 1)) or [""])
    indent = " " * note.centred
    colour, bold = theme.TONES[note.tone], note.size == "title"
    return [
        [Span(indent * ((width - width_of(one)) // 2) + one, colour, bold=bold)] for one in lines
    ]

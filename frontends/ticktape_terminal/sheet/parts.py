"""What each kind of part looks like."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from ticktape_terminal import theme
from ticktape_terminal.canvas import shortened, width_of
from ticktape_terminal.sheet.editor import Editor
from ticktape_terminal.sheet.spans import Span, Spans, fitted, length, wrapped
from ticktape_ui.pages import parts
from ticktape_ui.pages.parts import Choice, Command, Entry, Facts, Note, Part, Stepper

_LIT = theme.ON_ACCENT, theme.ACCENT, True
_FIELD = theme.TEXT, theme.RAISED


def paragraphs(whole: Sequence[Part]) -> Iterator[list[Part]]:
    """Simple parts that stand side by side. An empty list is a gap."""
    for part in whole:
        match part:
            case parts.Section(title, inner, boxed):
                if title and not (inner and title == getattr(inner[0], "label", "")):
                    yield [Note(title, "accent", "small")]
                yield from paragraphs(inner)
                yield from [[]] * bool(boxed and title)
            case parts.Line(inner) if any(isinstance(one, parts.Section) for one in inner):
                yield from paragraphs(inner)
            case parts.Line(inner):
                yield [one for paragraph in paragraphs(inner) for one in paragraph]
            case parts.Placeholder(text, _, commands, progress):
                words = text if progress is None else f"{text} {progress:.0%}"
                yield []
                yield [Note(words, "muted", centred=True)]
                yield [*commands]
            case Facts(pairs, large=True):
                yield [Note(f"{name} {value}", "accent") for name, value in pairs]
            case parts.Drawing():
                for area in part.buttons():
                    yield [Command(area.label, area.action)]
            case Note("") | parts.Rows(count=0):
                pass
            case _:
                yield [_simple(part)]


def _simple(part: Part) -> Part:
    match part:
        case parts.Logo(name):
            return Note(name, "accent", "title")
        case parts.Toggle(label, value, change):
            return Choice(label, part.options, value, change)
        case parts.Percent():
            levels = parts.options_of({at: part.text_of(at) for at in range(0, 101, 5)})
            return Choice(part.label, levels, part.value // 5 * 5, partial(_set_level, part))
    return part


def _set_level(part: parts.Percent, level: int) -> None:
    part.change(level)
    part.settle()


def is_control(part: Part) -> bool:
    if isinstance(part, parts.QrCode):
        return False
    return bool(part.run) if isinstance(part, Command) else not isinstance(part, Note | Facts)


def label_of(paragraph: list[Part]) -> str:
    """A field on a line of its own is labelled, unless it is a prompt."""
    match paragraph:
        case (
            [Choice(label)]
            | [Stepper(label)]
            | [Entry(label, bare=False) | Entry(label, submit=None)]
        ):
            return label
    return ""


def turn(field: Choice | Stepper, way: int) -> None:
    if isinstance(field, Choice):
        values = [option.value for option in field.options]
        at = values.index(field.value) + way if field.value in values else 0
        field.change(values[at % len(values)])
    elif run := (field.on if way > 0 else field.back).run:
        run()


def control(part: Part, width: int, focused: bool, editor: Editor | None = None) -> Spans:
    look = _LIT if focused else (theme.TEXT, theme.RAISED, False)
    match part:
        case Command(label, run):
            words = f"‹{label}›" if focused else f" {label} "
            return [Span(words, *look, run) if run else Span(words, theme.LINE)]
        case Entry(_, text, _, hint):
            typed = editor.spans(width - 1) if editor and focused else [Span(text, *_FIELD)]
            rest = Span("" if text else hint, theme.MUTED, theme.RAISED)
            return fitted([Span(" ", *_FIELD), *typed, rest], width)
        case Choice(_, options, value, change):
            spans = [
                Span(f"‹{one.title}›", *look)
                if one.value == value
                else Span(f" {one.title} ", theme.MUTED, click=partial(change, one.value))
                for one in options
            ]
            if length(spans) <= width:
                return spans
            text = next((one.title for one in options if one.value == value), "")
        case Stepper(_, text):
            pass
        case _:
            return [span for line in wrapped(cast(Note, part), width) for span in line]
    back, on = partial(turn, part, -1), partial(turn, part, 1)
    return [Span("◂ ", *look, back), Span(f"{shortened(text, width - 4)} ▸", *look, on)]


def facts(part: Facts, width: int) -> Iterator[Spans]:
    indent = min(max((width_of(name) for name, _ in part.pairs), default=0), width // 2)
    for name, meaning in part.pairs:
        for at, line in enumerate(wrapped(Note(meaning), width - indent - 2)):
            label = shortened("" if at else name, indent).rjust(indent)
            yield [Span(f"{label}  ", theme.ACCENT, bold=True), *line]

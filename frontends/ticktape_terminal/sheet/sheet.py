"""Parts one below the other, with what they need beside their values: a focus and a scroll."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, width_of
from ticktape_terminal.sheet import parts
from ticktape_terminal.sheet.editor import Editor
from ticktape_terminal.sheet.qr_code import qr_lines
from ticktape_terminal.sheet.rows import RowCursor
from ticktape_terminal.sheet.spans import Span, Spans, fitted, flowed, wrapped, write
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.parts import (
    Action,
    Choice,
    Command,
    Entry,
    Facts,
    Note,
    Part,
    QrCode,
    Rows,
    Stepper,
)

_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}
_LEAPS = {"pageup": -10, "pagedown": 10, "home": -(2**31), "end": 2**31}
_WIDEST_LABEL, _WIDEST_ENTRY = 26, 70


class Sheet:
    """`source` gives the parts as they are now. They are read anew for each key and picture."""

    def __init__(self, source: Callable[[], Sequence[Part]]) -> None:
        self._source = source
        self.list: RowCursor | None = None
        self._focus: int | None = None
        self._editor: Editor | None = None
        self._top, self._overflow, self._focus_moved = 0, 0, False

    def read(self) -> None:
        """Until the focus is moved, a list has it, or else the first field, or the main button."""
        self._paragraphs = list(parts.paragraphs(self._source()))
        every = [one for paragraph in self._paragraphs for one in paragraph]
        self.controls = [one for one in every if parts.is_control(one)]
        rows, field = self.first(Rows), self.first(Choice | Entry | Stepper)
        self._main = next((one for one in every if getattr(one, "look", "") == "primary"), None)
        self.focused = focused = rows or field or self._main or self.first(Command)
        if self._focus is not None and self.controls:
            self.focused = focused = self.controls[min(self._focus, len(self.controls) - 1)]
        if not (rows and self.list and rows.label == self.list.rows.label):
            self.list = RowCursor(rows) if rows else None
        if self.list:
            self.list.follow(rows)
        if not (isinstance(focused, Entry | Stepper) and focused.change):
            self._editor = None
        elif self._editor is None or not self._editor.agrees_with(focused.text):
            self._editor = Editor(focused.text, getattr(focused, "longest", 20))

    def first(self, kind: Any) -> Any:
        return next((one for one in self.controls if isinstance(one, kind)), None)

    def enter_runs(self) -> Command | None:
        focused = self.focused
        if isinstance(focused, Entry) and (focused.submit or not self._main):
            return Command("Done", focused.submit or partial(self._give_focus, None))
        if self.list and focused is self.list.rows:
            return Command("Open", partial(self.list.click, self.list.at))
        return next((one for one in (focused, self._main) if isinstance(one, Command)), None)

    def types(self, name: str, typed: str) -> bool:
        """Offer a key, or pasted text, to the line that is being typed."""
        self.read()
        if typed and not name and self._editor is None and (entry := self.first(Entry)):
            self._give_focus(self._index_of(entry), self.read)
        field, editor = self.focused, self._editor
        if not (editor and isinstance(field, Entry | Stepper) and field.change):
            return False
        steps = isinstance(field, Stepper) and name in ("left", "right", "space")
        if taken := not steps and editor.take(name, typed):
            field.change(editor.text)
        return taken

    def key(self, press: KeyPress) -> None:
        self.read()
        name, focused = press.name, self.focused
        # While a list has the focus, the side arrows turn the first choice above it.
        field = self.first(Choice) if isinstance(focused, Rows) and name != "space" else focused
        if isinstance(field, Choice | Stepper) and name in ("left", "right", "space"):
            parts.turn(field, -1 if name == "left" else 1)
        elif name in ("enter", "space") and (command := self.enter_runs()) and command.run:
            command.run()
        elif name in _STEPS or name in _LEAPS:
            self._move(press)
        elif name == "/" and (entry := self.first(Entry)):
            self._give_focus(self._index_of(entry))
        elif isinstance(focused, Choice):
            for option in [one for one in focused.options if one.title[:1].lower() == name][:1]:
                focused.change(option.value)

    def lines(self, width: int, height: int) -> list[Spans]:
        self.read()
        blocks = [self._lines(paragraph, width) for paragraph in self._paragraphs]
        lines: list[Spans] = []
        for paragraph, block in zip(self._paragraphs, blocks, strict=True):
            if self.list and any(one is self.list.rows for one in paragraph):
                room, rows = max(height - sum(map(len, blocks)), 3), self.list.rows
                listed = self.list.lines(width, room, rows is self.focused)
                block = [self._clickable(rows, line) for line in listed]
            lines += block
            if self._focus_moved and any(one is self.focused for one in paragraph):
                self._top = min(max(self._top, len(lines) - height), len(lines) - len(block) - 1)
        self._overflow, self._focus_moved = max(len(lines) - height, 0), False
        self._top = min(max(self._top, 0), self._overflow)
        return lines[self._top : self._top + height]

    def draw(self, canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
        for row, line in enumerate(self.lines(width, height), y):
            write(canvas, x, row, line)
        canvas.write(x + width, y, "▲" * (self._top > 0), theme.MUTED)
        canvas.write(x + width, y + height - 1, "▼" * (self._top < self._overflow), theme.MUTED)

    def _move(self, press: KeyPress) -> None:
        """Within the list, or else from control to control. Past the last, it scrolls."""
        step, is_arrow = (_STEPS | _LEAPS)[press.name], "tab" not in press.name
        index, cursor = (self._index_of(self.focused) or 0) + step, self.list
        may_leave = press.name in _STEPS and 0 <= index < len(self.controls)
        if cursor and cursor.rows is self.focused and is_arrow:
            before = cursor.at
            cursor.move(step)
            if may_leave and cursor.at == before and not press.repeat:
                self._give_focus(index)
        elif is_arrow and not may_leave and (self._overflow or press.name in _LEAPS):
            self._top += step
        elif self.controls:
            self._give_focus(index % len(self.controls))

    def _give_focus(self, index: int | None, then: Action | None = None) -> None:
        if isinstance(self.focused, Entry) and self.focused.finish:
            self.focused.finish()
        self._focus, self._editor, self._focus_moved = index, None, True
        if then:
            then()

    def _index_of(self, part: Part | None) -> int | None:
        return next((at for at, one in enumerate(self.controls) if one is part), self._focus)

    def _lines(self, paragraph: list[Part], width: int) -> list[Spans]:
        match paragraph:
            case [Note() as note]:
                return wrapped(note, width) + [[]] * (note.size == "body")
            case [Facts() as facts]:
                return [*parts.facts(facts, width), []]
            case [QrCode() as code]:
                return qr_lines(code, width)
            case [Rows()]:
                return []
            case [field] if label := parts.label_of(paragraph):
                widest = max(width_of(parts.label_of(one)) for one in self._paragraphs)
                indent = min(widest + 2, _WIDEST_LABEL)
                control = self._control(field, min(width - indent, _WIDEST_ENTRY))
                return [fitted([Span(label, theme.MUTED)], indent) + control]
        entry_width = {1: width, 2: width - 12}.get(len(paragraph), width // 4)
        sizes = [entry_width if isinstance(one, Entry) else width for one in paragraph]
        return flowed(map(self._control, paragraph, sizes), width) or [[]]

    def _control(self, part: Part, width: int) -> Spans:
        focused = part is self.focused
        return self._clickable(part, parts.control(part, width, focused, self._editor))

    def _clickable(self, part: Part, spans: Spans) -> Spans:
        focus = partial(self._give_focus, self._index_of(part))
        return [span._replace(click=partial(focus, span.click)) for span in spans]

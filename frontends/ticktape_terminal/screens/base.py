"""Any page, and any dialog, drawn from its parts and commands."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, shortened
from ticktape_terminal.keyboard import Keyboard, keys_label
from ticktape_terminal.sheet.parts import control, turn
from ticktape_terminal.sheet.sheet import Sheet
from ticktape_terminal.sheet.spans import Span, Spans, flowed, length, wrapped, write
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.page import Layer
from ticktape_ui.pages.parts import Action, Choice, Command, Entry, Note, Part, Rows

LayerT = TypeVar("LayerT", bound=Layer)

_WIDEST_BOX, _NARROW_BOX, _WIDEST_PAGE = 76, 50, 116


def tip(keys: str, words: str, run: Action | None = None) -> Spans:
    """An entry of the legend."""
    return [Span(keys, theme.ACCENT, None, True, run), Span(f" {words}", theme.MUTED, click=run)]


def tips(commands: Sequence[Command]) -> list[Spans]:
    return [tip(keys_label(one.keys[0]), one.label, one.run) for one in commands if one.run]


def draw_box(canvas: Canvas, title: str, sheet: Sheet) -> None:
    """In the middle, and wide only if that saves lines."""
    narrow, wide = (min(width, canvas.width) for width in (_NARROW_BOX, _WIDEST_BOX))
    needed, height = (len(sheet.lines(width - 6, canvas.height - 4)) for width in (narrow, wide))
    width = wide if needed > height or sheet.first(Entry | Rows) else narrow
    x, y = (canvas.width - width) // 2, (canvas.height - height - 4) // 2
    canvas.button(0, 0, canvas.width, canvas.height, lambda: None)
    heading = f" {shortened(title, width - 6)} "
    for row in range(height + 4):
        left, fill, right = "╭─╮" if row == 0 else "╰─╯" if row == height + 3 else "│ │"
        canvas.write(x, y + row, left + fill * (width - 2) + right, theme.ACCENT, theme.PANEL)
    canvas.centre(y, heading, theme.ACCENT, bold=True)
    sheet.draw(canvas, x + 3, y + 2, width - 6, height)


class Screen(Generic[LayerT]):
    """A title line, the parts, a message and a legend. A command with no key is a button."""

    has_focus = True
    """Whether the arrows, Enter and Space are for the sheet before any command."""

    def __init__(self, app: App, page: LayerT, keyboard: Keyboard) -> None:
        self.app, self.page, self.keyboard = app, page, keyboard
        self.sheet = Sheet(self.parts)

    def size_needed(self) -> tuple[int, int]:
        return 60, 18

    def parts(self) -> Sequence[Part]:
        commands = (*self.page.commands(), *self.page.actions())
        buttons = [one for one in commands if isinstance(one, Command) and not one.keys]
        return *self.page.body(), *buttons

    def facts(self) -> list[Spans]:
        """At the right of the title."""
        notes = [one for one in self.page.actions() if isinstance(one, Note)]
        tabs = [control(one, 40, False) for one in self._tabs()]
        return [[Span(note.text, theme.MUTED)] for note in notes] + tabs

    def message(self) -> Note:
        cursor = self.sheet.list
        return Note(" ".join(cursor.rows.row(cursor.at).detail.split()) if cursor else "", "muted")

    def legend(self) -> list[Spans]:
        enter, entry = self.sheet.enter_runs(), self.sheet.first(Entry)
        return [
            *([tip("Enter", enter.label, enter.run)] if enter else []),
            *([tip("↑↓ ←→", "Choose")] if self.sheet.first(Choice) else []),
            *(tip("Tab", "Switch", partial(turn, one, 1)) for one in self._tabs()),
            *([tip("/", entry.label)] if entry and self.sheet.list else []),
            *tips(self.page.shortcuts()),
            tip("Esc", self.page.corner().label, self.page.back),
        ]

    def key(self, press: KeyPress, typed: str) -> None:
        if not self.sheet.types(press.name, typed):
            if not self.app.key_down(press, focused=self.has_focus):
                self.spare_key(press)
            self.app.key_up(press)

    def spare_key(self, press: KeyPress) -> None:
        if press.name == "q":
            self.page.back()
        elif press.name == "tab" and (tabs := self._tabs()):
            turn(tabs[0], 1)
        else:
            self.sheet.key(press)

    def draw(self, canvas: Canvas) -> None:
        self.sheet.read()
        legend = flowed(self.legend(), canvas.width - 2)
        height = canvas.height - 1 - len(legend) - max(len(self.said(canvas)), 1)
        self.draw_body(canvas, height)
        self.draw_bars(canvas, self.page.title, self.said(canvas), legend)

    def draw_body(self, canvas: Canvas, height: int) -> None:
        width = min(canvas.width - 4, _WIDEST_PAGE)
        self.sheet.draw(canvas, (canvas.width - width) // 2, 2, width, height - 1)

    def note(self) -> Note:
        toast = self.app.toast
        return Note(toast.text, "bad" if toast.urgent else "accent") if toast else self.message()

    def said(self, canvas: Canvas) -> list[Spans]:
        note = self.note()
        return wrapped(Note(note.text, note.tone, "title", centred=True), canvas.width - 2)[:4]

    def draw_bars(self, canvas: Canvas, title: str, said: list[Spans], legend: list[Spans]) -> None:
        facts = next(iter(flowed(self.facts(), canvas.width - 2)), [])
        room = canvas.width - length(facts) - 1
        canvas.fill(0, 0, canvas.width, 1, theme.PANEL)
        canvas.write(1, 0, shortened(title, room - 3) * (room > 8), theme.ACCENT, bold=True)
        write(canvas, room, 0, facts)
        for y, line in enumerate([*said, *legend], canvas.height - len(said) - len(legend)):
            is_legend = y >= canvas.height - len(legend)
            canvas.fill(0, y, canvas.width, 1, theme.PANEL if is_legend else theme.GROUND)
            write(canvas, 1, y, line)

    def _tabs(self) -> list[Choice]:
        return [one for one in self.page.actions() if isinstance(one, Choice)]


class DialogScreen(Screen[Layer]):
    def parts(self) -> Sequence[Part]:
        return *self.page.body(), *self.page.commands()

    def draw(self, canvas: Canvas) -> None:
        draw_box(canvas, self.page.title, self.sheet)

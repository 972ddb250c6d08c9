"""The viewer: a board over a scrub bar, or the inspector over both."""

from collections.abc import Sequence
from functools import partial

from ticktape_terminal import theme
from ticktape_terminal.canvas import Canvas, shortened
from ticktape_terminal.keyboard import keys_label
from ticktape_terminal.screens.base import draw_box, tip, tips
from ticktape_terminal.screens.board import BAR_ROWS, BoardScreen, one_row
from ticktape_terminal.sheet.spans import Span, Spans, length
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.parts import Line, Part, Section
from ticktape_ui.pages.viewer import ViewerPage

_INSPECTOR_KEYS = ("up", "down", "pageup", "pagedown", "enter")


class ViewerScreen(BoardScreen[ViewerPage]):
    has_focus = False

    def parts(self) -> Sequence[Part]:
        if (inspector := self.page.inspector) is None:
            return ()
        events, invariants = inspector.facts
        checks = Section(invariants.title, [Line(invariants.parts)])
        return events, checks, inspector.tree, inspector.finder()

    def key(self, press: KeyPress, typed: str) -> None:
        if self.page.inspector and press.name in _INSPECTOR_KEYS:
            self.sheet.key(press)
        elif self.page.inspector and press.name == "escape":
            self.page.toggle_inspector()
        elif press.name == "enter":
            super().key(KeyPress("p", "p", press.repeat or self.app.wary), "")
        else:
            super().key(press, typed)

    def draw(self, canvas: Canvas) -> None:
        page, width = self.page, canvas.width - 2
        by_key = {key: one for one in page.shortcuts() for key in one.keys}
        play, seat = tips([by_key["space"]]), tips([by_key["v"]] if "v" in by_key else [])
        moves = [tip(keys_label(*keys), word) for keys, word in page.controls.legend()]
        legend = [*play, *seat, *moves, *tips([*page.commands(), by_key["i"]])]
        pinned = [*tips([by_key["?"]]), tip("Esc", page.corner().label, page.back)]
        note = self.note()
        words = [Span(shortened(note.text, width - 20), theme.TONES[note.tone], bold=True)]
        title = f"{page.game.title}  ‹{last[0]}›" if (last := page.commentary.inputs[-1:]) else ""
        self.draw_body(canvas, canvas.height - BAR_ROWS)
        last_row = one_row([words] * bool(note.text) + legend, pinned, width)
        self.draw_bars(canvas, title or page.title, [self._scrub_bar(width)], [last_row])
        if page.inspector:
            draw_box(canvas, f"#{page.playback.position}", self.sheet)

    def _scrub_bar(self, width: int) -> Spans:
        controls, playback = self.page.controls, self.page.playback
        sign = ("◀" if playback.backward else "▶") if playback.playing else "‖"
        speed = Span(f"{sign} {controls.speed:<6}", theme.ACCENT, None, True, playback.toggle)
        (now, end), digits = controls.times, len(str(playback.timeline.length))
        times = Span(f" {now:>{len(end)}} / {end}  #{playback.position:<{digits}}", theme.MUTED)
        last = width - length([speed, times]) - 1
        head, indexed = round(last * controls.playhead), round(last * playback.indexed_share)
        marked = {round(last * mark) for mark in controls.marks}
        reported = {round(last * mark) for mark in controls.reports}

        def cell(x: int) -> Span:
            if x in reported and x != head:
                return Span("!", theme.BAD, None, True, partial(controls.scrub, x / last, 1 / last))
            mark = "●" if x == head else "┿" if x in marked else "━" if x <= indexed else "┄"
            colour = theme.ACCENT if x <= head else theme.MUTED if x in marked else theme.LINE
            return Span(mark, colour, click=partial(controls.scrub, x / last))

        return [speed, *map(cell, range(last + 1)), times]

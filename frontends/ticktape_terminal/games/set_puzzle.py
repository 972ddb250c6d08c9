"""SET: the cards lie as their keys do."""

import os
from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from rich.cells import set_cell_size

from ticktape.games.set_puzzle.cards import Triple, face
from ticktape.games.set_puzzle.describe import progress
from ticktape.games.set_puzzle.grid import ROWS, STEPS, TABLE_SIZE, column_and_row, columns_for
from ticktape.games.set_puzzle.state import SetState
from ticktape_terminal import theme
from ticktape_terminal.games.set_cards import INKS, INKS_FOR_ALL, SIZES, CardSize, draw_card
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas, Hold
from ticktape_ui.boards.set_puzzle import wording
from ticktape_ui.boards.set_puzzle.actions import Actions

_PANEL_WIDTH = 19
_CHEER_TICKS = 8
_PICKED, _FOUND, _HINTED = "#ffd98f", "#b8f2d2", "#cfeeff"


class SetView(SeatView[SetState]):
    def size(self, state: SetState) -> tuple[int, int]:
        return _columns(state) * SIZES[-1].width, ROWS * SIZES[-1].height

    def draw(self, canvas: Canvas, state: SetState) -> None:
        size, panel = _fit(canvas, _columns(state))
        table_width = _columns(state) * size.width
        left = (canvas.width - table_width - panel) // 2
        top = (canvas.height - ROWS * size.height) // 2
        pick = Actions(self.host.of_presenter).pick
        for slot in range(len(state.table)):
            column, row = column_and_row(slot)
            x, y = left + column * size.width, top + row * size.height
            self._draw_slot(canvas, x, y, size, state, slot)
            canvas.button(x, y, size.width, size.height, partial(pick, state, slot))
        if panel:
            for y, (text, colour) in enumerate(self._panel(state), top + 1):
                canvas.write(left + table_width + 2, y, text, colour)

    def legend(self, state: SetState) -> Sequence[tuple[str, str]]:
        label = self.host.key_label
        pick = (f"{label('slot_0', 'slot_1', 'slot_2')}…", wording.PICK)
        if state.alone:
            own = [(label("hint"), wording.HINT), (label("give_up"), wording.GIVE_UP)]
        else:
            here = Actions(self.host.of_presenter).people(state)
            own = [(label(*(f"claim_{seat}" for seat in here)), wording.CLAIM)]
        return [pick, (f"{label(*STEPS)} {label('select')}", wording.POINT), *own]

    def hold(self, action: str) -> Hold:
        return Hold(repeats=action in STEPS)

    def _draw_slot(
        self, canvas: Canvas, x: int, y: int, size: CardSize, state: SetState, slot: int
    ) -> None:
        card, paper, tag = state.table[slot], theme.CARD, ""
        if slot in state.selected:
            paper, tag = _PICKED, "✓"
        elif _just_found(state) and card in state.found[-1].cards:
            paper = _FOUND
        elif card in state.hinted or (state.missed and card in state.missed[0]):
            paper, tag = _HINTED, "?"
        colour = face(card).colour
        ink = (INKS_FOR_ALL if self.host.preferences.colour_blind else INKS)[colour]
        draw_card(canvas, x, y, card, size, ink, paper)
        key = f" {self.host.key_label(f'slot_{slot}')}{tag} "
        if slot == state.cursor:
            canvas.write(x + 1, y, f"▸{key}◂", theme.ON_ACCENT, theme.CURSOR, bold=True)
        else:
            canvas.write(x + 2, y, key, theme.ON_ACCENT, theme.ACCENT if tag else paper, bold=True)
        if self.host.preferences.colour_blind or "NO_COLOR" in os.environ:
            canvas.write(x + size.width - 5, y, f" {colour[0].upper()} ", ink, paper, bold=True)

    def _panel(self, state: SetState) -> list[tuple[str, str]]:
        missed = [(f"✗ {self._keys_of(state, cards)}", theme.BAD) for cards in state.missed]
        if state.is_puzzle:
            found = [
                (f"✓ {self._keys_of(state, one.cards)} {wording.duration(ticks):>6}", theme.GOOD)
                for one, ticks in zip(state.found, state.search_ticks, strict=True)
            ]
            unfound = [("  · · ·", theme.MUTED)] * len(state.unfound)
            return [(progress(state), theme.ACCENT), *found, *(missed or unfound)]
        lines = [
            (line, theme.MUTED) for line in (*wrap(wording.subtitle(state), _PANEL_WIDTH - 2), "")
        ]
        for seat, points in enumerate(() if state.alone else state.points):
            calling = state.turn is not None and state.turn.seat == seat
            line = f"{'▸' if calling else ' '}{set_cell_size(state.name_of(seat), 11)}{points:>4}"
            lines.append((line, theme.ACCENT if calling else theme.TEXT))
            lines.append((f" {wording.seat_note(state, seat, '', brief=True)}", theme.MUTED))
        return lines + missed

    def _keys_of(self, state: SetState, cards: Triple) -> str:
        slots = sorted(map(state.table.index, cards))
        return " ".join(self.host.key_label(f"slot_{slot}") for slot in slots)


def _columns(state: SetState) -> int:
    """The cards stay where they are as the table empties."""
    return columns_for(max(len(state.table), TABLE_SIZE))


def _fit(canvas: Canvas, columns: int) -> tuple[CardSize, int]:
    """The largest cards, and the width of the side panel if there is room for it."""
    fitting = [
        (size, panel)
        for panel in (_PANEL_WIDTH, 0)
        for size in SIZES
        if columns * size.width + panel <= canvas.width and ROWS * size.height <= canvas.height
    ]
    return next((fit for fit in fitting if fit[0].margin), fitting[0])


def _just_found(state: SetState) -> bool:
    return bool(state.found) and state.tick - state.found[-1].tick < _CHEER_TICKS

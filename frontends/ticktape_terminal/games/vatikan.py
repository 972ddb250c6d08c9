"""Vatikan: the players above, the table in the middle, and the hand below."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from ticktape.games.vatikan.cards import JOKER, Cards, card_text
from ticktape.games.vatikan.changes import Changes, changes_for, drawn_index
from ticktape.games.vatikan.events import HAND, Move, Place, Select
from ticktape.games.vatikan.melds import meld_or_none
from ticktape.games.vatikan.state import Pointer, VatikanState
from ticktape_terminal import theme
from ticktape_terminal.canvas import shortened
from ticktape_terminal.games import playing_cards
from ticktape_terminal.games.playing_cards import LARGE, MEDIUM, SMALL, TINY, CardSize, flow
from ticktape_terminal.seat_view import SeatView
from ticktape_terminal.view import Canvas, Hold
from ticktape_ui.boards.vatikan.controls import Controls
from ticktape_ui.boards.vatikan.wording import next_keys, seat_facts

_FELT = "#0f4034"
_FELT_MARK = "#7fc4a8"
_PICKED, _ADDED, _POINTED = "#ffd27a", "#c5f5d5", "#b5e6ff"
_SHADED = "#dcd8cc"
_SEAT_ROWS = 2
_MARGIN = 2
_CURSOR_KEYS = ("left", "right", "up", "down")


class VatikanView(SeatView[VatikanState]):
    _seat: int
    """Whose hand can be pointed at: the one in view, or else the one to move."""
    _pointer: Pointer | None

    @cached_property
    def _controls(self) -> Controls:
        return Controls(self.host.of_presenter)

    def size(self, state: VatikanState) -> tuple[int, int]:
        return 64, 17

    def draw(self, canvas: Canvas, state: VatikanState) -> None:
        viewer, covered = self._controls.host.seat, self._controls.is_passed_on(state)
        self._seat = seat = state.turn if viewer is None else viewer
        points = not (covered or state.finished or state.players[seat].level)
        self._pointer = state.pointers[seat] if points else None
        self._draw_seats(canvas, state)
        everyone = [one for one, hand in enumerate(state.hands) if hand]
        shown = everyone if viewer is None or state.finished else [] if covered else [seat]
        bottom = canvas.height
        for one in reversed(shown):
            bottom = self._draw_hand(canvas, bottom, state, one, alone=len(shown) == 1)
        self._draw_table(canvas, bottom, state)

    def legend(self, state: VatikanState) -> Sequence[tuple[str, str]]:
        words = next_keys(state, self._controls)
        return [(self.host.key_label(action), about) for action, about in words.items()]

    def hold(self, action: str) -> Hold:
        return Hold(repeats=action in _CURSOR_KEYS)

    def _draw_seats(self, canvas: Canvas, state: VatikanState) -> None:
        width = canvas.width // len(state.players)
        for seat, player in enumerate(state.players):
            x, to_move = seat * width, seat == state.turn and not state.finished
            mark = "★" if seat in state.winners else "▸" if to_move else " "
            count = f" ({len(state.hands[seat])})"
            canvas.fill(x, 0, width - 1, _SEAT_ROWS, theme.RAISED if to_move else theme.GROUND)
            name = mark + shortened(player.name, width - len(count) - 2)
            end = canvas.write(x, 0, name, theme.TEXT if mark == " " else theme.ACCENT, bold=True)
            canvas.write(end, 0, count)
            words = seat_facts(state, seat, width - 2)
            canvas.write(x + 1, 1, shortened(words, width - 2), theme.MUTED)

    def _draw_hand(
        self, canvas: Canvas, bottom: int, state: VatikanState, seat: int, alone: bool
    ) -> int:
        """Draws upward from `bottom`, and returns the row where it begins."""
        hand, left = state.hands[seat], _MARGIN if alone else 12
        room = canvas.width - left - _MARGIN
        sizes = (LARGE, MEDIUM, SMALL) if alone else (TINY,)
        size = next((s for s in sizes if len(hand) * s.width <= room), sizes[-1])
        if alone and len(hand) * size.width > 2 * room:
            size = TINY
        (spots,) = flow([len(hand)], size.width, room)
        pitch = size.height + alone
        top = bottom - pitch * (spots[-1][1] + 1 if spots else 1) - alone
        if alone:
            left += (room - min(len(hand), room // size.width) * size.width) // 2
        else:
            name = shortened(state.players[seat].name, left - 2)
            canvas.write(1, top, name, theme.ACCENT if seat == state.turn else theme.MUTED)
        plain = _SHADED if seat % 2 and not alone else theme.CARD
        drawn = drawn_index(state, seat)
        for index, (x, line) in enumerate(spots):
            place = (HAND, index) if seat == self._seat else None
            spot = left + x, top + alone + line * pitch
            paper = _ADDED if index == drawn else plain
            self._draw_card(canvas, spot, size, hand[index], place, paper, alone)
        return top

    def _draw_table(self, canvas: Canvas, bottom: int, state: VatikanState) -> None:
        rows, room = bottom - _SEAT_ROWS, canvas.width - 2 * _MARGIN
        canvas.fill(0, _SEAT_ROWS, canvas.width, rows, _FELT)
        for size in (LARGE, MEDIUM, SMALL, TINY):
            spots = list(flow([*map(len, state.table), 1], size.width, room))
            lines, pitch = spots[-1][0][1] + 1, size.height + 1
            if lines * pitch < rows:
                break
        top = _SEAT_ROWS + (lines * pitch < rows)
        in_sight = max((bottom - top) // pitch, 1)
        changes = changes_for(state, self._seat)
        row, index = (self._pointer or Pointer()).cursor
        first = 0 if row == HAND else max(spots[row][index][1] - in_sight + 1, 0)
        for row, row_spots in enumerate(spots):
            seen = {
                index: (_MARGIN + x, top + (line - first) * pitch)
                for index, (x, line) in enumerate(row_spots)
                if 0 <= line - first < in_sight
            }
            self._draw_row(canvas, seen, size, state, row, changes)
        for y, arrow, more in (top, "▲", first), (bottom - 1, "▼", first + in_sight < lines):
            canvas.write(canvas.width - 1, y, arrow if more else "", theme.ACCENT)

    def _draw_row(
        self,
        canvas: Canvas,
        spots: Mapping[int, tuple[int, int]],
        size: CardSize,
        state: VatikanState,
        row: int,
        changes: Changes,
    ) -> None:
        cards = state.row(row, self._seat)
        meld = meld_or_none(cards, state.variant)
        rule, colour = ("▔", theme.GOOD) if meld else ("╌", theme.BAD)
        for index, (x, y) in spots.items():
            if cards and (meld is None or row in changes.rows):
                canvas.write(x, y + size.height, rule * size.width, colour)
            if meld and cards[index] == JOKER:
                canvas.write(x, y + size.height, _meaning(meld.stands_for(index)), _FELT_MARK)
            if cards:
                paper = _ADDED if (row, index) in changes.added else theme.CARD
                self._draw_card(canvas, (x, y), size, cards[index], (row, index), paper, True)
            elif self._pointer and (self._seat == state.turn or self._pointer.cursor[0] == row):
                self._draw_free_felt(canvas, x, y, size, row, self._pointer)

    def _draw_free_felt(
        self, canvas: Canvas, x: int, y: int, size: CardSize, row: int, pointer: Pointer
    ) -> None:
        pointed = pointer.cursor[0] == row
        canvas.fill(x, y, size.width, size.height, _POINTED if pointed else "#185a49")
        ink = theme.ON_ACCENT if pointed else _FELT_MARK
        canvas.write(x + size.width // 2, y + (size.height - 1) // 2, "+", ink, bold=True)
        if pointed:
            canvas.write(x + size.width // 2, y + size.height, "▲", theme.CURSOR)
        if pointer.selected:
            put = partial(self._controls.send, Move(pointer.selected, (row, 0)))
            canvas.button(x, y, size.width, size.height, put)

    def _draw_card(
        self,
        canvas: Canvas,
        spot: tuple[int, int],
        size: CardSize,
        card: str,
        place: Place | None,
        paper: str,
        marked_below: bool,
    ) -> None:
        (x, y), pointer, send = spot, self._pointer, self._controls.send
        picked = pointer is not None and place in pointer.selected
        pointed = pointer is not None and place == pointer.cursor
        paper = _PICKED if picked else _POINTED if pointed else paper
        playing_cards.draw_card(canvas, x, y, card, size, paper, self.host.preferences.colour_blind)
        if marked_below and (picked or pointed):
            marks = "✓" * picked + "▲" * pointed
            canvas.write(x + 1, y + size.height, marks, theme.CURSOR if pointed else theme.ACCENT)
        if place and pointer:
            canvas.button(x, y, size.width, size.height, partial(send, Select(place)))
            if pointer.selected:
                put = Move(pointer.selected, (place[0], place[1] + bool(place[1])))
                canvas.button(x, y + size.height, size.width, 1, partial(send, put))


def _meaning(cards: Cards) -> str:
    """What a joker stands for: a card, or only a rank where two suits would do."""
    name = card_text(cards[0])
    return (name if len(cards) == 1 else name[:-1]).rjust(3, "=")

"""The row of buttons, and the hint."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.metrics import dp

from ticktape.engine import Event
from ticktape.games.vatikan.describe import cards_phrase
from ticktape.games.vatikan.events import Arrange, Done, Draw, Play, Reset, Sort, Undo
from ticktape.games.vatikan.legality import Turn, added_cards, is_legal
from ticktape.games.vatikan.state import VatikanState
from ticktape_ui import theme
from ticktape_ui.boards.vatikan import sounds
from ticktape_kivy.sketch import Box
from ticktape_kivy.view import Host
from ticktape_kivy.widgets import Button, Row

_ROOM_FOR_WORDS_DP = 720


def may_act(state: VatikanState) -> bool:
    return state.player.kind == "human" and not state.passing_device and not state.finished


class Actions(Row):
    """`redraw` is called after each action, as even one that changes no state wants an answer."""

    def __init__(self, host: Host, redraw: Callable[[], None]) -> None:
        self._host, self._redraw = host, redraw
        self._state: VatikanState | None = None
        self._hint: tuple[Turn, Event] | None = None

        def button(text: str, icon: str, event: Event) -> Button:
            return Button(text, partial(self._send, event), icon=icon)

        self._sorts = button("Suit", "sort", Sort("suit")), button("Rank", "sort", Sort("rank"))
        self._undo, self._reset = (
            button("Undo", "undo", Undo()),
            button("Reset turn", "again", Reset()),
        )
        self._ask = Button("Hint", self.ask_for_hint, icon="hint")
        self._draw, self._done = button("Draw", "plus", Draw()), button("Done", "check", Done())
        for wide in (self._reset, self._draw, self._done):
            wide.size_hint = 1.3, None
        buttons = (*self._sorts, self._undo, self._reset, self._ask, self._draw, self._done)
        super().__init__(*buttons, size_hint_x=None)

    def show(self, state: VatikanState, box: Box) -> None:
        self._state = state
        self.pos, self.width = (round(box.x), round(box.y)), round(box.width)
        idle, moved = not may_act(state), state.table != state.begun.table
        for button in (*self._sorts, self._ask):
            button.disabled = idle
        self._undo.disabled = idle or not state.undo
        self._reset.disabled = self._done.disabled = idle or not moved
        # A stray tap must not throw a half-made play away: Reset comes first, and can be undone.
        self._draw.disabled = idle or moved
        self._draw.label.say("Draw" if state.stock else "Pass")
        self._draw.restyle("primary" if isinstance(self._advised(state), Draw) else "plain")
        self._done.restyle(
            "primary" if moved and is_legal(state.this_turn, state.table) else "plain"
        )
        for button in (self._undo, self._reset, self._ask):
            button.show_text(box.width >= dp(_ROOM_FOR_WORDS_DP))

    def ask_for_hint(self) -> None:
        if self._state is not None and may_act(self._state):
            self._host.hint(partial(self._take_hint, self._state.this_turn))

    def hint_words(self, state: VatikanState) -> tuple[str, theme.Colour] | None:
        match self._advised(state):
            case Play(table):
                count = cards_phrase(added_cards(state.this_turn, table).total())
                return f"The best play lays {count}. Press Done to keep it, or Undo.", theme.ACCENT
            case Draw():
                return f"No card can be laid: {'draw' if state.stock else 'pass'}.", theme.ACCENT
        return None

    def _advised(self, state: VatikanState) -> Event | None:
        """The hint, for as long as the table lies as it said."""
        if self._hint is None or self._hint[0] != state.this_turn or state.selected:
            return None
        move = self._hint[1]
        return (
            move
            if state.table == (move.table if isinstance(move, Play) else state.begun.table)
            else None
        )

    def _take_hint(self, asked_in: Turn, events: Sequence[Event]) -> None:
        if self._state is None or self._state.this_turn != asked_in or not events:
            return
        self._hint = asked_in, events[0]
        self._host.sound(sounds.HINT)
        self._send(Arrange(events[0].table) if isinstance(events[0], Play) else Reset())

    def _send(self, event: Event) -> None:
        """Nothing more is sent for a turn that has just ended, until the next one is on screen."""
        if self._state is not None and may_act(self._state):
            self._host.send(event)
            self._redraw()
            if isinstance(event, Draw | Done):
                self._state = None

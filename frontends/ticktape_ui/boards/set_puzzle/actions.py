"""What the people at this device can do: pick, claim, ask for a hint, give up and deal again."""

from collections.abc import Iterator
from functools import partial

from ticktape.games.set_puzzle.events import Claim, Pick, SeatPick
from ticktape.games.set_puzzle.rules_1 import CONFIRM_GIVE_UP
from ticktape.games.set_puzzle.scoring import HINT_COSTS
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Area, Box, Host, Node, Rect, Role, Text, button, theme
from ticktape_ui.boards.set_puzzle.layout import Panel
from ticktape_ui.boards.set_puzzle.wording import GIVE_UP, HINT

_CHOOSING_S = 8
_RESTART_TITLES = {"puzzle": "New puzzle", "daily": "Start over", "full": "New game"}


class Actions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.choosing_s = 0.0
        """For how much longer the panel asks which of several people gives up."""
        self.claimed: set[int] = set()
        """The seats here that have claimed since the last frame."""

    def people(self, state: SetState) -> list[int]:
        """The seats that can be played from this device."""
        host = self._host
        playing = host.role is Role.PLAY and not state.finished
        return [
            seat for seat in state.people if playing and (host.shared_device or seat == host.seat)
        ]

    def asked(self, state: SetState) -> int | None:
        """The seat here that has yet to confirm giving up."""
        seats = [one.seat for one in state.giving_up if one.seat in self.people(state)]
        return seats[-1] if seats else None

    def pick(self, state: SetState, slot: int) -> None:
        """Where the others have devices of their own, a pick is a claim too."""
        seat = self._seat_apart(state)
        self._host.send(Pick(slot) if seat is None else SeatPick(seat, slot))

    def claim_by_picking(self, state: SetState) -> None:
        """The same for a key that is about to pick."""
        if state.turn is None and (seat := self._seat_apart(state)) is not None:
            self._host.send(Claim(seat))

    def claim(self, seat: int) -> None:
        self.claimed.add(seat)
        self._host.send(Claim(seat))

    def count(self, state: SetState) -> int:
        """Give up keeps its place to the end, so that a double-click on it hits nothing else."""
        hint = state.alone and bool(self.people(state))
        return 1 + hint + (not self._host.in_room) if self._host.role is Role.PLAY else 0

    def draw(self, state: SetState, panel: Panel) -> Iterator[Node]:
        if panel.buttons and self._host.in_room:
            yield self._give_up_button(state, panel.buttons[-1])
        elif panel.buttons:
            *hint, give_up, restart = panel.buttons
            yield from (self._hint_button(state, box) for box in hint)
            yield self._give_up_button(state, give_up)
            yield button(restart, _RESTART_TITLES[state.mode], self._host.restart)

    def draw_choice(self, state: SetState, panel: Panel) -> Iterator[Node]:
        people = self.people(state)
        if self.choosing_s <= 0 or len(people) < 2:
            return
        choices = [(state.name_of(seat), partial(self._give_up, seat)) for seat in people]
        yield from (Rect(panel.frame, theme.PANEL, theme.PANEL_RADIUS), Area(panel.frame, "Panel"))
        title, rest = panel.frame.inset(12).cut_top(24, 4)
        yield Text("Who gives up?", title, theme.HEADING, bold=True)
        boxes: list[Box] = []
        while len(boxes) <= len(choices):
            row, rest = rest.cut_top(theme.TOUCH, 6)
            boxes += row.side_by_side(2 if panel.frame.width > panel.frame.height else 1, 6)
        for box, (name, action) in zip(boxes, choices, strict=False):
            yield button(box, name, action)
        yield button(boxes[len(choices)], "Nobody", partial(self._choose_for, 0), look="chosen")

    def _seat_apart(self, state: SetState) -> int | None:
        apart = len(state.humans) > 1 and not self._host.shared_device
        return self._host.seat if apart else None

    def _hint_button(self, state: SetState, box: Box) -> Node:
        if costs := HINT_COSTS[len(state.hinted) :]:
            return button(box, f"{HINT}  −{costs[0]}", partial(self._host.tap, "hint"), icon="hint")
        return button(box, HINT, None, icon="hint")

    def _give_up_button(self, state: SetState, box: Box) -> Node:
        asked, press = self.asked(state), partial(self._host.tap, "give_up")
        if len(self.people(state)) > 1 and self._host.game.rules > 1:
            press = partial(self._choose_for, _CHOOSING_S)
            press = press if asked is None else partial(self._give_up, asked)
        if asked is not None or state.notice == CONFIRM_GIVE_UP:
            return button(box, "Sure?", press, look="primary")
        return button(box, GIVE_UP, press if self.people(state) else None)

    def _choose_for(self, seconds: float) -> None:
        self.choosing_s = seconds

    def _give_up(self, seat: int) -> None:
        self.choosing_s = 0
        self._host.tap(f"give_up_{seat}")

"""What the people at this device can do: pick, claim, ask for a hint, give up and deal again."""

from collections.abc import Iterator
from functools import partial

from ticktape import sent_by
from ticktape.games.set_puzzle.events import Claim, Pick, SeatPick
from ticktape.games.set_puzzle.rules_1 import CONFIRM_GIVE_UP
from ticktape.games.set_puzzle.scoring import HINT_COSTS
from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import Area, Box, Host, Node, Rect, Role, Text, button, theme
from ticktape_ui.boards.set_puzzle.layout import Panel

_RESTART_TITLES = {"puzzle": "New puzzle", "daily": "Start over", "full": "New game"}


class Actions:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.choosing = False
        """Whether the panel is asking which of several people gives up."""
        self.claimed: set[int] = set()
        """The seats here that have claimed since the table was last free."""

    def people(self, state: SetState) -> list[int]:
        """The seats that can be played from this device."""
        host = self._host
        playing = host.role is Role.PLAY and not state.finished
        return [seat for seat in state.people if playing and (host.shared or seat == host.seat)]

    def asked(self, state: SetState) -> int | None:
        """The seat here that has yet to confirm giving up."""
        seats = [one.seat for one in state.giving_up if one.seat in self.people(state)]
        return seats[-1] if seats else None

    def pick(self, slot: int) -> None:
        """On a device of one's own, a pick is a claim too."""
        seat = self._host.seat
        self._host.send(Pick(slot) if self._host.shared or seat is None else SeatPick(seat, slot))

    def claim(self, seat: int) -> None:
        self.choosing = False
        self.claimed.add(seat)
        self._host.send(sent_by(seat, Claim(seat)))

    def count(self, state: SetState) -> int:
        if self._host.role is not Role.PLAY or not self.people(state):
            return int(self._host.role is Role.PLAY)
        return 3 if state.alone else 2

    def draw(self, state: SetState, panel: Panel) -> Iterator[Node]:
        match panel.buttons:
            case [*others, restart]:
                yield button(restart, _RESTART_TITLES[state.mode], self._host.restart)
                yield from (self._give_up_button(state, box) for box in others[-1:])
                yield from (self._hint_button(state, box) for box in others[:-1])

    def draw_choice(self, state: SetState, panel: Panel) -> Iterator[Node]:
        people = self.people(state)
        if not self.choosing or len(people) < 2:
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
        yield button(boxes[len(choices)], "Nobody", partial(self._choose, False), look="chosen")

    def _hint_button(self, state: SetState, box: Box) -> Node:
        if costs := HINT_COSTS[len(state.hinted) :]:
            return button(box, f"Hint  −{costs[0]}", partial(self._host.tap, "hint"), icon="hint")
        return button(box, "Hint", None, icon="hint")

    def _give_up_button(self, state: SetState, box: Box) -> Node:
        asked, press = self.asked(state), partial(self._host.tap, "give_up")
        if len(self.people(state)) > 1 and self._host.game.rules > 1:
            press = partial(self._choose, True) if asked is None else partial(self._give_up, asked)
        if asked is not None or state.notice == CONFIRM_GIVE_UP:
            return button(box, "Sure?", press, look="primary")
        return button(box, "Give up", press)

    def _choose(self, choosing: bool) -> None:
        self.choosing = choosing

    def _give_up(self, seat: int) -> None:
        self.choosing = False
        self._host.tap(f"give_up_{seat}")

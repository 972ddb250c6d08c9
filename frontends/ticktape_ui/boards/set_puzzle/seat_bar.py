"""A claim button for each seat, with its points and the time that its claim has left."""

from kivy.metrics import dp

from ticktape.games.set_puzzle.state import SetState
from ticktape_ui import theme
from ticktape_kivy.art import RoundedBox
from ticktape_ui.boards.set_puzzle import palette
from ticktape_kivy.sketch import Box, Sketch
from ticktape_kivy.view import Host, Role


class SeatBar(Sketch):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._fuse: tuple[RoundedBox, Box] | None = None

    def draw(self, state: SetState, boxes: list[Box]) -> None:
        self.clear()
        self._fuse = None
        for seat, box in enumerate(boxes):
            self._draw_seat(state, seat, box)

    def burn(self, state: SetState, blend: float) -> None:
        """Shorten the claimant's bar."""
        if self._fuse and state.turn:
            bar, full = self._fuse
            left = max(0.0, state.turn.until_tick - state.tick - blend) / state.claim_ticks
            bar.place(*full._replace(width=full.width * left))

    def _draw_seat(self, state: SetState, seat: int, box: Box) -> None:
        tint, radius = palette.SEATS[seat], dp(theme.RADIUS)
        claiming = state.turn is not None and state.turn.seat == seat
        lit = claiming or seat in state.winners
        pressable = seat in state.humans and state.turn is None
        self.box(box, tint if lit else theme.RAISED if pressable else theme.PANEL, radius)
        if pressable and not lit:
            self.box(box, tint, radius, outline=dp(2))
        inside = box.inset(dp(12))
        points, words = inside.cut_right(dp(36), dp(4))
        name, below = words.cut_top(dp(24))
        ink, soft = (theme.ON_ACCENT, theme.ON_ACCENT) if lit else (tint, theme.MUTED)
        self.text(state.name_of(seat), name, dp(theme.BODY), ink, bold=True, align="left")
        self.text(str(state.points[seat]), points, dp(theme.TITLE), ink, bold=True, align="right")
        if claiming:
            track = Box(below.x, below.y + dp(6), below.width, dp(8))
            self.box(track, theme.faded(theme.ON_ACCENT, 0.25), dp(4))
            self._fuse = self.box(track, theme.ON_ACCENT, dp(4)), track
        else:
            self.text(self._caption(state, seat), below, dp(theme.SMALL), soft, align="left")

    def _caption(self, state: SetState, seat: int) -> str:
        if seat in state.winners:
            return "Winner"
        if seat not in state.humans:
            return state.seats[seat].capitalize()
        if self._host.role is Role.PLAY and not state.finished:
            return f"Tap, or press {self._host.key_label(f'claim_{seat}')}"
        return "Human"

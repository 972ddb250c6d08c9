"""Choosing who plays a full game."""

from functools import partial

from kivy.metrics import dp

from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.settings import MOST_PLAYERS, SeatKind, Settings
from ticktape_ui import theme
from ticktape_kivy.view import Setup
from ticktape_kivy.widgets import Choice, Column, Row, Text, heading

_KINDS: dict[SeatKind, str] = {"human": "Human", "slow": "Slow", "medium": "Medium", "fast": "Fast"}
_CLAIM_CHOICES_S = (3, 5, 10)
_SEATING = ("mode", "players", "seats", "claim_s")


def panel_for(setup: Setup) -> Column | None:
    """Only a full game has seats to choose, so another mode drops those that were chosen."""
    if str(setup.settings.get("mode")).lower() != "full":
        if setup.settings.get("players", 1) != 1 or "seats" in setup.settings:
            setup.change(players=None, seats=None, claim_s=None)
        return None
    chosen = {name: setup.settings[name] for name in _SEATING if name in setup.settings}
    return SeatsPanel(setup, GAME.read_settings(chosen))


class SeatsPanel(Column):
    def __init__(self, setup: Setup, settings: Settings) -> None:
        super().__init__()
        self._setup, self._claim_s = setup, settings.claim_s
        self._seats = list(settings.every_seat)
        counts = {count: str(count) for count in range(1, MOST_PLAYERS + 1)}
        self._details = Column(gap=theme.GAP / 2)
        players = _labelled("Players", Choice(counts, settings.players, self._set_count))
        self.hold(heading("Seats"), players, self._details)
        self._show_details()

    def _show_details(self) -> None:
        rows = [
            _labelled(
                f"Seat {seat + 1}",
                Choice(_KINDS, kind, partial(self._set_seat, seat), points=theme.SMALL),
            )
            for seat, kind in enumerate(self._seats)
        ]
        if len(self._seats) > 1:
            times = {time_s: f"{time_s} s" for time_s in sorted({*_CLAIM_CHOICES_S, self._claim_s})}
            rows.append(_labelled("To pick", Choice(times, self._claim_s, self._set_claim)))
        key = Text("Slow, Medium and Fast are computer players.", theme.SMALL, theme.MUTED)
        self._details.hold(*rows, key)

    def _set_count(self, count: int) -> None:
        human: SeatKind = "human"
        self._seats = (self._seats + [human] * count)[:count]
        self._show_details()
        self._save()

    def _set_seat(self, seat: int, kind: SeatKind) -> None:
        self._seats[seat] = kind
        self._save()

    def _set_claim(self, time_s: int) -> None:
        self._claim_s = time_s
        self._save()

    def _save(self) -> None:
        """What makes no difference is left at its default, so that a game alone can be ranked."""
        self._setup.change(
            players=len(self._seats),
            seats=list(self._seats) if set(self._seats) != {"human"} else None,
            claim_s=self._claim_s if len(self._seats) > 1 else None,
        )


def _labelled(label: str, choice: Row) -> Row:
    return Row(
        Text(label, colour=theme.MUTED, single_line=True, size_hint_x=None, width=dp(64)), choice
    )

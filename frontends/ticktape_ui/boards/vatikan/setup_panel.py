"""Choosing how many play, and each one's name and kind."""

import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import Any

import attrs

from ticktape.engine import from_json, to_json
from ticktape.games.vatikan.settings import (
    COMPUTER_NAMES,
    LONGEST_NAME,
    PLAYER_COUNT,
    Player,
    Settings,
    distinct_names,
)
from ticktape_ui import theme
from ticktape_kivy.view import Setup
from ticktape_kivy.widgets import Choice, Column, Text, TextField, heading

_DEFAULT = to_json(Settings().players)
_HUMAN = "human"
_KINDS = {_HUMAN: "Human", "easy": "Easy", "normal": "Normal", "expert": "Expert"}


@attrs.define
class _Seat:
    name: str
    kind: str


def _seat_of(written: Mapping[str, Any]) -> _Seat:
    """The name may be half typed, so it is not checked here."""
    player = from_json({**written, "name": "?"}, Player)
    return _Seat(written["name"], player.level or _HUMAN)


class PlayersPanel(Column):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        self._seats = [_seat_of(player) for player in setup.settings.get("players") or _DEFAULT]
        self._count = len(self._seats)
        self._rows = Column(gap=12)
        self._remark = Text("", theme.SMALL + 1, theme.ACCENT)
        counts = {count: str(count) for count in range(PLAYER_COUNT.low, PLAYER_COUNT.high + 1)}
        how_many = Choice(counts, self._count, self._set_count)
        self.hold(heading("Players"), how_many, self._remark, self._rows)
        self._show_rows()

    def _show_rows(self) -> None:
        self._rows.hold(
            *(self._row(at, seat) for at, seat in enumerate(self._seats[: self._count]))
        )

    def _row(self, at: int, seat: _Seat) -> Column:
        rename = partial(self._change, seat, "name")
        hint = f"Name of player {at + 1}"
        name = TextField(seat.name, rename, hint=hint, max_length=LONGEST_NAME)
        kind = Choice(_KINDS, seat.kind, partial(self._change, seat, "kind"), points=14)
        return Column(name, kind, gap=theme.GAP / 2)

    def _set_count(self, count: int) -> None:
        taken = {seat.name for seat in self._seats}
        self._seats += [_Seat(name, "normal") for name in COMPUTER_NAMES if name not in taken]
        self._count = count
        self._show_rows()
        self._save()

    def _change(self, seat: _Seat, field: str, value: str) -> None:
        setattr(seat, field, value)
        self._save()

    def _save(self) -> None:
        seats = self._seats[: self._count]
        typed = [unicodedata.normalize("NFC", seat.name).strip() for seat in seats]
        names = distinct_names(typed)
        changed = [(old, new) for old, new in zip(typed, names, strict=True) if old != new]
        self._remark.say(" ".join(f"{old} is taken: one will be {new}." for old, new in changed))
        players = [
            {"name": name, "kind": "human"}
            if seat.kind == _HUMAN
            else {"name": name, "kind": "computer", "level": seat.kind}
            for name, seat in zip(names, seats, strict=True)
        ]
        self._setup.change(players=players)

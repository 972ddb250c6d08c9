"""Choosing how many play, each one's name, and who is a computer."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from ticktape.engine import AnyGame, Seat
from ticktape.play.players import level_title
from ticktape_ui.offers import Option, Seating
from ticktape_ui.pages.parts import Choice, Command, Entry, Note, Part, Section, Stepper

_COMPUTER_NAMES = ("Ada", "Bruno", "Clara", "Dario", "Edith", "Felix")
_MOST_LEVELS_SIDE_BY_SIDE = 3


class SeatsForm:
    """It keeps the seats as they are typed, and gives `change` settings with distinct names."""

    def __init__(
        self,
        game: AnyGame,
        seating: Seating,
        change: Callable[[Mapping[str, Any]], object],
    ) -> None:
        self._seating, self._change = seating, change
        self._seats, self._count = list(seating.seats), len(seating.seats)
        self._bots = [bot.name for bot in reversed(game.bots)]
        if seating.bots is not None:
            self._bots = [name for name in self._bots if name in seating.bots]
        self._abouts = {bot.name: bot.about for bot in game.bots}
        usual = [*game.seating.bots[:1], *self._bots[len(self._bots) // 2 :]]
        self._usual_bot = next((name for name in usual if name in self._bots), None)

    def section(self, seating: Seating) -> Section:
        """What the game offers may change with the settings, as names do with the count."""
        self._seating = seating
        bounds = self._seating.count
        counts = [Option(number, str(number)) for number in range(bounds.low, bounds.high + 1)]
        parts: list[Part] = []
        if len(counts) > 1:
            parts.append(Choice("Players", counts, self._count, self._set_count, bare=True))
        renamed = zip(self._typed_names(), self._distinct_names(), strict=True)
        remarks = [f"{old} is taken: one will be {new}." for old, new in renamed if old != new]
        if remarks and self._seating.longest_name:
            parts.append(Note(" ".join(remarks), "accent", "small"))
        return Section("Players", [*parts, *map(self._seat, range(self._count))])

    def _seat(self, at: int) -> Section:
        seat, longest = self._seats[at], self._seating.longest_name
        parts: list[Part] = []
        if longest:
            label, rename = f"Name of player {at + 1}", partial(self._set, at, "name")
            parts.append(Entry(label, seat.name, rename, label, bare=True, longest=longest))
        if not self._bots:
            return Section("", parts)
        is_ladder = len(self._bots) > _MOST_LEVELS_SIDE_BY_SIDE
        levels = [Option(bot, level_title(bot)) for bot in self._bots]
        levels = [Option(seat.bot or self._usual_bot, "Computer")] if is_ladder else levels
        kinds, choose = [Option(None, "Human"), *levels], partial(self._set, at, "bot")
        parts.append(Choice(f"Seat {at + 1}", kinds, seat.bot, choose, bare=bool(longest)))
        if is_ladder and seat.bot in self._bots:
            parts += self._ladder(seat.bot, choose)
        return Section("", parts)

    def _ladder(self, bot: str, choose: Callable[[str], object]) -> list[Part]:
        rung, about = self._bots.index(bot), self._abouts[bot]
        weaker, stronger = (
            partial(choose, self._bots[other]) if 0 <= other < len(self._bots) else None
            for other in (rung - 1, rung + 1)
        )
        steps = Command("Weaker", weaker, "minus"), Command("Stronger", stronger, "plus")
        stepper = Stepper("Level", f"{rung + 1}. {level_title(bot)}", *steps)
        return [stepper, Note(about[:1].upper() + about[1:], "muted", "small")]

    def _set_count(self, wanted: int) -> None:
        """Someone who is added is a computer of middling strength, if the game has one."""
        bot = self._usual_bot
        while len(self._seats) < wanted:
            taken = {seat.name for seat in self._seats}
            names = (name for name in _COMPUTER_NAMES if bot and name not in taken)
            self._seats.append(Seat(next(names, f"Player {len(self._seats) + 1}"), bot))
        self._count = wanted
        self._save()

    def _set(self, at: int, field: str, value: Any) -> None:
        self._seats[at] = attrs.evolve(self._seats[at], **{field: value})
        self._save()

    def _save(self) -> None:
        named = zip(self._distinct_names(), self._seats, strict=False)
        self._change(self._seating.write([Seat(name, seat.bot) for name, seat in named]))

    def _typed_names(self) -> list[str]:
        seats = self._seats[: self._count]
        return [unicodedata.normalize("NFC", seat.name).strip() for seat in seats]

    def _distinct_names(self) -> Sequence[str]:
        """The names, with a number after any that an earlier player has too."""
        given: list[str] = []
        for name in self._typed_names():
            taken = {other.casefold() for other in given if other}
            stem = name[: self._seating.longest_name - 2]
            ways = (name, *(f"{stem} {number}" for number in range(2, len(given) + 3)))
            given.append(next(way for way in ways if way.casefold() not in taken))
        return given

"""How each person has done against each level of computer, and against other people."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

from ticktape.play.players import Player

Rivalry: TypeAlias = tuple[str, str | None]
"""A person's name, and a level or None for other people."""


@attrs.define
class Tally:
    won: int = 0
    lost: int = 0
    tied: int = 0


def tallies_of(games: Iterable[Sequence[Player]]) -> dict[Rivalry, Tally]:
    """A win is one over every level at the table. A loss is one only to the level that won."""
    tallies: defaultdict[Rivalry, Tally] = defaultdict(Tally)
    for players in games:
        for seat, person in enumerate(players):
            if person.bot is not None:
                continue
            others = [*players[:seat], *players[seat + 1 :]]
            victors = {other.bot for other in others if other.won}
            for level in {other.bot for other in others} if person.won else victors:
                tally = tallies[person.name, level]
                tally.won += person.won and level not in victors
                tally.tied += person.won and level in victors
                tally.lost += not person.won
    return dict(tallies)

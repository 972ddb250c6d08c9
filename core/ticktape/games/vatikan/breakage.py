"""How many melds a play breaks up."""

from collections import Counter, defaultdict
from typing import TypeAlias

from ticktape.games.vatikan.cards import Card, Table
from ticktape.games.vatikan.legality import read_table
from ticktape.games.vatikan.variants import Variant

_RankedCards: TypeAlias = Counter[tuple[Card, int]]


def broken_melds(before: Table, after: Table, variant: Variant) -> int:
    """A meld is whole while its cards lie together and mean the same, with more cards or not."""
    old, new = _by_line(before, variant), _by_line(after, variant)
    return len(before) - sum(_most_whole(melds, new[line]) for line, melds in old.items())


def _by_line(table: Table, variant: Variant) -> dict[str | int, list[_RankedCards]]:
    """The runs of each suit, and the groups of each rank."""
    lines = defaultdict(list)
    for meld in read_table(table, variant):
        lines[meld.suit or meld.ranks[0]].append(Counter(zip(meld.cards, meld.ranks, strict=True)))
    return lines


def _most_whole(old: list[_RankedCards], new: list[_RankedCards]) -> int:
    if not old:
        return 0
    meld, *others = old
    counts = [
        1 + _most_whole(others, [*new[:row], home - meld, *new[row + 1 :]])
        for row, home in enumerate(new)
        if meld <= home
    ]
    return len(old) if len(old) in counts else max([*counts, _most_whole(others, new)])

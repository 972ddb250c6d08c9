"""The rules on jokers and openings, as a choice among tasks that know nothing of either."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ticktape.games.vatikan.cards import ACE, JOKER, KING, Cards, count_cards, rank_of, without
from ticktape.games.vatikan.legality import Turn, bound_jokers, opening_runs
from ticktape.games.vatikan.melds import Meld
from ticktape.games.vatikan.solver.heaps import Cells, Heap, heap_of

# One card and two jokers read as a run, unless they are too near an end of the ranks to be one.
_RANKS_OF_TWO_JOKER_GROUPS = (ACE, 2, KING)


class Task(NamedTuple):
    """Place the `loose` cards and the `jokers`, but for some that may stay in the hand."""

    loose: Heap
    jokers: int
    may_stay: Heap
    jokers_may_stay: int
    bound: Cards
    """Those of the loose cards that are really jokers."""
    staying: int
    """How many cards of the hand are not even loose."""

    @property
    def shy(self) -> Cells:
        """The bound jokers that would lose their meaning in a group of three with another joker."""
        return heap_of(
            {card for card in self.bound if rank_of(card) not in _RANKS_OF_TWO_JOKER_GROUPS}
        )


def tasks(turn: Turn, broken: Sequence[Meld]) -> Iterator[Task]:
    """Each legal play that breaks these melds, and no other with a joker, does one of these."""
    freed = tuple(card for meld in broken for card in meld.cards)
    for (bound, freeing), opening in product(_joker_fates(turn, broken), _openings(turn)):
        needed = {*freeing, *opening} - {JOKER}
        if needed.isdisjoint(bound):
            # To lay the card that a joker stands for is to free it, which is another task.
            hand = tuple(card for card in turn.hand if card not in bound)
            loose = hand + freed
            yield Task(
                loose=heap_of(loose + bound),
                jokers=loose.count(JOKER) - len(bound),
                may_stay=heap_of(without(hand, needed)),
                jokers_may_stay=hand.count(JOKER) - opening.count(JOKER),
                bound=bound,
                staying=len(turn.hand) - len(hand),
            )


def _joker_fates(turn: Turn, broken: Sequence[Meld]) -> list[tuple[Cards, Cards]]:
    """The cards that bound jokers go on standing for, and the hand's cards that free the rest."""
    with_jokers = [meld for meld in broken if JOKER in meld.cards and turn.variant.binds_jokers]
    jokers = bound_jokers(with_jokers, count_cards(turn.table)) if with_jokers else []
    choices = (
        [(card, True) for card in meaning if card in turn.hand]
        + [(card, False) for card in meaning]
        for _, meaning in jokers
    )
    fates = (
        (
            tuple(sorted(card for card, freed in fate if not freed)),
            tuple(sorted(card for card, freed in fate if freed)),
        )
        for fate in product(*choices)
    )
    return list(dict.fromkeys(fates))


def _openings(turn: Turn) -> list[Cards]:
    if turn.opened or turn.variant.opening_points:
        return [()]
    runs = opening_runs(Counter(turn.hand), turn.variant)
    return list(dict.fromkeys(tuple(sorted(run)) for run in runs))

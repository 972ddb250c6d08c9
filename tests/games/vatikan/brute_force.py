"""What can be laid, by trying every table. It shares no code with the solver."""

import random
from collections import Counter
from itertools import combinations, permutations

from ticktape.games.vatikan.breakage import broken_melds
from ticktape.games.vatikan.cards import JOKER, RANKS, SUITS
from ticktape.games.vatikan.legality import Turn, is_legal
from ticktape.games.vatikan.melds import meld_or_none


def all_melds(cards, variant):
    """Every meld within `cards`, once for each thing that it can mean."""
    rows = [
        tuple(RANKS[rank % 13] + suit for rank in range(low, high))
        for suit in SUITS
        for low in range(12)
        for high in range(low + 3, 15)
    ]
    rows += [
        tuple(rank + suit for suit in suits)
        for rank in RANKS
        for size in (3, 4)
        for suits in (permutations if size == 3 else combinations)(SUITS, size)
    ]
    melds = {}
    for row in rows:
        if sum(card not in cards for card in row) > cards[JOKER]:
            continue
        for count in range(cards[JOKER] + 1):
            for wild in combinations(row, count):
                meld = tuple(JOKER if card in wild else card for card in row)
                if all(cards[card] for card in meld) and (read := meld_or_none(meld, variant)):
                    melds.setdefault(read.identity, meld)
    return list(melds.values())


def best_play(turn, most_broken=None):
    """The most cards that can be laid, and the fewest melds that this breaks up."""
    on_table = Counter(card for meld in turn.table for card in meld)
    everything = on_table + Counter(turn.hand)
    melds = [(meld, Counter(meld)) for meld in all_melds(everything, turn.variant)]
    best = 0, 0

    def extend(table, unused, laid, may_stay, choices):
        """Two copies of a card take their melds in the order of `melds`."""
        nonlocal best
        if (laid, 0) <= (best[0], -best[1]):
            return
        if not unused:
            broken = broken_melds(turn.table, table, turn.variant)
            is_better = (laid, -broken) > (best[0], -best[1])
            if (
                is_better
                and (most_broken is None or broken <= most_broken)
                and is_legal(turn, table)
            ):
                best = laid, broken
            return
        card = min(unused, key=lambda card: (card == JOKER, card))
        choices = [(meld, needs) for meld, needs in choices if needs <= unused]
        for at, (meld, needs) in enumerate(choices):
            if card in needs:
                others = [one for one in choices[:at] if card not in one[1]] + choices[at:]
                extend((*table, meld), unused - needs, laid, may_stay, others)
        if may_stay[card]:
            others = [one for one in choices if card not in one[1]]
            extend(table, unused - Counter([card]), laid - 1, may_stay - Counter([card]), others)

    extend((), everything, len(turn.hand), Counter(turn.hand), melds)
    return best


def small_turn(seed, variant):
    """Up to three melds and seven cards, from a few neighbouring ranks so that they interact."""
    rng = random.Random(seed)
    low = rng.choice([0, 1, 4, 8, 9, 10, 11])
    ranks = [RANKS[(low + step) % 13] for step in range(rng.randint(3, 6))]
    suits = rng.sample(SUITS, rng.randint(2, 4))
    pool = Counter([rank + suit for rank in ranks for suit in suits] * 2 + [JOKER] * 2)

    def take_meld():
        nonlocal pool
        within = pool if rng.random() < 0.6 else pool - Counter({JOKER: 2})
        meld = rng.choice([meld for meld in all_melds(within, variant) if len(meld) <= 4] or [()])
        pool -= Counter(meld)
        return meld

    table = tuple(filter(None, [take_meld() for _ in range(rng.randint(0, 3))]))
    opened = rng.random() < 0.5
    hand = take_meld() if not opened and rng.random() < 0.7 else ()
    strays = [rank + rng.choice(SUITS) for rank in RANKS if rank not in ranks][:2]
    rest = sorted(pool.elements()) + strays
    hand += tuple(rng.sample(rest, min(len(rest), rng.randint(1, 7 - len(hand)))))
    return Turn(variant, table, hand, opened)

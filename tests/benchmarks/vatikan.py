"""The expert's whole move beside the integer programme of rummikub-solver.

Ours also breaks up the fewest melds, which the peer does not try.
The peer knows only the `rummikub` variant. `vatikan` is the larger problem, for its high aces.
Both sides solve each position once, and ours starts each series with empty caches.
"""

import random
from collections import Counter
from functools import partial
from statistics import median

from rummikub_solver import RuleSet

from tests.benchmarks.measure import cpu_seconds, report
from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn
from ticktape.games.vatikan import melds
from ticktape.games.vatikan.cards import DECK, PACK, count_cards
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.solver import best_table, heaps, most_cards, placings

ROUNDS = 3
BIG_HAND = 50

RULES = RuleSet()
TILES = dict(zip(PACK, RULES.tiles, strict=True))


def with_big_hands():
    """Every third table that leaves enough cards. Half of the hands get the spare jokers."""
    rng, positions = random.Random(1), []
    for number, position in enumerate(BEST_PLAYS[::3]):
        rest = sorted((Counter(DECK) - count_cards(position["table"])).elements())
        rng.shuffle(rest)
        if number % 2:
            rest.sort(key=lambda card: card != "JK")
        if len(rest) >= BIG_HAND:
            positions.append({"table": position["table"], "hand": rest[:BIG_HAND]})
    return positions


def peer_seconds(position):
    game = RULES.new_game()
    game.initial = False
    game.add_table(*(TILES[card] for meld in position["table"] for card in meld))
    game.add_rack(*(TILES[card] for card in position["hand"]))
    return cpu_seconds(lambda: RULES.solve(game), repeats=1)


def our_seconds(position, variant):
    turn, tables = best_play_turn(position, variant), []
    seconds = cpu_seconds(lambda: tables.append(best_table(turn)), repeats=1)
    laid = check_play(turn, tables[0]).total() if tables[0] else 0
    assert position.get(variant, laid) == laid, position
    return seconds


def counting_seconds(position, variant):
    turn = best_play_turn(position, variant)
    return cpu_seconds(lambda: most_cards(turn), repeats=1)


def forget():
    melds.meld_or_none.cache_clear()
    placings.placings_up_to.cache_clear()
    heaps._in_no_meld.cache_clear()


def least_of_rounds(positions, seconds_for):
    rounds = []
    for _ in range(ROUNDS):
        forget()
        rounds.append([seconds_for(position) for position in positions])
    return list(map(min, *rounds))


def compare(title, positions, least_speedups):
    peer = least_of_rounds(positions, peer_seconds)
    for variant in ("rummikub", "vatikan"):
        ours = least_of_rounds(positions, partial(our_seconds, variant=variant))
        for what, of, target in (
            ("total", sum, least_speedups.get(variant)),
            ("worst", max, 1),
            ("median", median, None),
        ):
            detail = f"{of(ours) * 1000:.0f} ms against {of(peer) * 1000:.0f} ms"
            name = f"{variant}, {title}: peer / ours, {what}"
            report(name, of(peer) / of(ours), at_least=target, detail=detail)
        counting = least_of_rounds(positions, partial(counting_seconds, variant=variant))
        report(f"{variant}, {title}: the most cards alone, total", sum(peer) / sum(counting))


if __name__ == "__main__":
    compare("150 positions", BEST_PLAYS, {"rummikub": 15, "vatikan": 10})
    compare(f"{BIG_HAND}-card hands", with_big_hands(), {})

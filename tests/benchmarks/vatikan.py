"""The expert's whole move beside the integer programme of rummikub-solver.

Ours also breaks up the fewest melds, which the peer does not try.
The peer knows only the `rummikub` variant. `vatikan` is the larger problem, for its high aces.
The two take turns, position by position. Ours starts each position with empty caches, but for its
list of all placings, which is the same for every position and is made again in each round.
"""

import random
from collections import Counter
from functools import partial
from math import inf
from statistics import median

from rummikub_solver import RuleSet

from tests.benchmarks.measure import cpu_seconds, report
from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn
from ticktape.games.vatikan import melds
from ticktape.games.vatikan.cards import DECK, PACK, count_cards
from ticktape.games.vatikan.legality import check_play
from ticktape.games.vatikan.solver import best_table, most_cards, placings

ROUNDS = 3
BIG_HAND = 50
VARIANTS = ("rummikub", "vatikan")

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
    seconds = seconds_afresh(lambda: tables.append(best_table(turn)))
    laid = check_play(turn, tables[0]).total() if tables[0] else 0
    assert position.get(variant, laid) == laid, position
    return seconds


def counting_seconds(position, variant):
    turn = best_play_turn(position, variant)
    return seconds_afresh(lambda: most_cards(turn))


def seconds_afresh(work):
    melds.meld_or_none.cache_clear()
    return cpu_seconds(work, repeats=1)


def least_of_rounds(positions, timers):
    """For each of the `timers`, its least time for each position."""
    least = {name: [inf] * len(positions) for name in timers}
    for _ in range(ROUNDS):
        placings.placings_up_to.cache_clear()
        for at, position in enumerate(positions):
            for name, seconds_for in timers.items():
                least[name][at] = min(least[name][at], seconds_for(position))
    return least


def compare(title, positions, least_speedups):
    timers = {"peer": peer_seconds}
    for variant in VARIANTS:
        timers[variant] = partial(our_seconds, variant=variant)
        timers[variant, "counting"] = partial(counting_seconds, variant=variant)
    seconds = least_of_rounds(positions, timers)
    peer = seconds["peer"]
    for variant in VARIANTS:
        ours, counting = seconds[variant], seconds[variant, "counting"]
        for what, of, target in (
            ("total", sum, least_speedups.get(variant)),
            ("worst", max, 1),
            ("median", median, None),
        ):
            detail = f"{of(ours) * 1000:.0f} ms against {of(peer) * 1000:.0f} ms"
            name = f"{variant}, {title}: peer / ours, {what}"
            report(name, of(peer) / of(ours), at_least=target, detail=detail)
        report(f"{variant}, {title}: the most cards alone, total", sum(peer) / sum(counting))


if __name__ == "__main__":
    compare("150 positions", BEST_PLAYS, {"rummikub": 15, "vatikan": 10})
    compare(f"{BIG_HAND}-card hands", with_big_hands(), {})

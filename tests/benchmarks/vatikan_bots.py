"""Each computer level against the one below. Each deal is played from both seats."""

import sys
from itertools import pairwise

from tests.benchmarks.measure import report
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.levels import LEVELS
from ticktape.games.vatikan.variants import VARIANTS
from ticktape.play.arena import arena

GAMES = 400
LEAST_PERCENT, MOST_PERCENT = 60, 90


def duel(variant, better, worse):
    standing, _ = arena(GAME, [better, worse], GAMES, settings={"variant": variant})
    won = standing.wins - standing.shared
    percent = 100 * won / GAMES
    target = {"at_most": MOST_PERCENT} if percent > MOST_PERCENT else {"at_least": LEAST_PERCENT}
    detail = f"won {won}, lost {GAMES - standing.wins}, shared {standing.shared}"
    report(f"{variant}: {better} beats {worse}, % of games", percent, **target, detail=detail)


if __name__ == "__main__":
    for variant in sys.argv[1:] or VARIANTS:
        for worse, better in pairwise(LEVELS):
            duel(variant, better, worse)

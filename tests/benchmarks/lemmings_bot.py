"""Whether the game asks for decisions. `python -m tests.benchmarks.lemmings_bot [TRIES] [PART]…`

The parts are `masher`, `person` and `shepherd`. The person has TRIES at each level, and the
shepherd that many journeys.
"""

import sys
from statistics import mean, median

from tests.benchmarks.measure import report
from tests.games.lemmings.players import Person, masher, play, shepherd
from tests.games.lemmings.worlds import start
from ticktape.games.lemmings import GAME
from ticktape.games.lemmings.campaign import LEVELS, stars
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.pool import pool_2

HARMLESS = {"rock", "tree", "strays", "cage", "ladder"}


def mash(tries):
    wins = sum(bool(play(start(seed, mode="journey"), masher).arrived) for seed in range(50))
    report("journeys of 50 won by the masher", wins, at_most=0)
    won = [
        level.number
        for level in LEVELS
        if play(start(mode="campaign", level=level.number), masher).arrived
    ]
    report("last level that the masher wins", max(won, default=0), at_most=3, detail=str(won))

    hazardous = [tile for tile in pool_2() if {thing.kind for thing in tile.objects} - HARMLESS]
    unscathed = [
        tile.name
        for tile in hazardous
        if not any(play(start(mode="journey", journey_m=1, opening=tile.name), masher).losses)
    ]
    what = f"of {len(hazardous)} tiles with a hazard, those that cost it nobody"
    report(what, len(unscathed), at_most=0, detail=" ".join(unscathed))


def try_the_campaign(tries):
    shares = {}
    for level in LEVELS:
        first = start(mode="campaign", level=level.number)
        ends = [play(first, Person(seed)) for seed in range(tries)]
        won, saved, quick = (sum(earned) for earned in zip(*map(stars, ends), strict=True))
        shares[level] = 100 * won / tries
        seconds = [end.tick // GAME.ticks_per_s for end in ends if end.arrived] or [0]
        detail = f"share saved in {saved}, par in {quick}; {min(seconds)} to {max(seconds)} s"
        report(f"level {level.number}: a person's wins in {tries}", won, at_least=1, detail=detail)
    before = 100
    for land in Land:
        share = mean(share for level, share in shares.items() if level.land is land)
        report(f"{land.heading}: per cent won", share, at_most=before)
        before = max(0, round(share) - 1)


def make_journeys(tries):
    ends = [play(start(seed, mode="journey"), shepherd) for seed in range(tries)]
    won = [end for end in ends if end.arrived]
    report("journeys won by the shepherd, per cent", 100 * len(won) / tries, at_least=95)
    report("its median journey, seconds", median(end.tick for end in won) / GAME.ticks_per_s)
    report("its median arrivals from a flock of 60", median(end.arrived for end in won))


if __name__ == "__main__":
    parts = {"masher": mash, "person": try_the_campaign, "shepherd": make_journeys}
    for name in sys.argv[2:] or parts:
        parts[name](int(sys.argv[1]) if sys.argv[1:] else 10)

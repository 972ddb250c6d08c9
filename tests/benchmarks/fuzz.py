"""Ten planted faults, and how soon each is found: python -m tests.benchmarks.fuzz [SECONDS]

The peer is a blind fuzzer, as `fuzz` was in version 1.0: whole games from the start, all audited.
Each has a minute of one core for each game and seed. A fault only notes when it is first set off,
so one run times all of a game's. They are planted in rules 1, which never change.
"""

import math
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median

import attrs

from tests.benchmarks.measure import report
from ticktape import KeyDown, Status, Tick, installed_games
from ticktape.debug.explorer import outings
from ticktape.debug.generate import any_settings
from ticktape.debug.session import Session, play_at_random
from ticktape.replay.format import MAX_SEED, Header

SEEDS = range(1, 6)


def named(event, name):
    return type(event).__name__ == name


# Each is given the state, the event, the next state, and a function for the state's summary.
FAULTS = {
    "pacman": {
        "a key at 3,000 points": lambda s, e, n, facts: isinstance(e, KeyDown) and s.score >= 3000,
        "five minutes alive": lambda s, e, n, facts: s.tick >= 300 * 60,
        "a maze cleared": lambda s, e, n, facts: n.status is Status.WON,
    },
    "set": {
        "a refusal after 15 sets": lambda s, e, n, facts: (
            n.notice and n.notice is not s.notice and len(facts()["found"]) >= 15
        ),
        "the 23rd set": lambda s, e, n, facts: n.score > s.score and len(facts()["found"]) >= 22,
    },
    "vatikan": {
        "an undo with 8 melds": lambda s, e, n, facts: (
            named(e, "Undo") and n.table != s.table and len(s.table) >= 8
        ),
        "a pass with 5 melds": lambda s, e, n, facts: (
            named(e, "Draw") and n.turn != s.turn and not s.stock and len(s.table) >= 5
        ),
    },
    "lemmings": {
        "a tap that works in the third section": lambda s, e, n, facts: (
            named(e, "Tap") and s.section >= 2 and n.obstacles != s.obstacles
        ),
        "the last lemming, after 30 s": lambda s, e, n, facts: (
            not isinstance(e, Tick) and s.tick >= 30 * 30 and facts()["alive"] == 1
        ),
        "the sixth section": lambda s, e, n, facts: s.section >= 5,
    },
}


def blind(game, seed, out_of_time):
    for number in count():
        dice = Random(f"{seed} {number}")
        written = {game.mode_setting: game.modes[number % len(game.modes)].name}
        if dice.random() < 1 / 2:
            written = any_settings(game, dice.randint, written)
        session = Session(Header(game, dice.randint(0, MAX_SEED), game.read_settings(written)))
        ticks = dice.choice((10, 30, 120, 600)) * game.ticks_per_s

        def goes_on(session=session, ticks=ticks):
            return session.state.tick < ticks and not out_of_time()

        play_at_random(session, dice, goes_on, dice.choice((0.0, 0.1, 0.3, 0.6, 1.0)))
        assert not session.failure, session.failure
        yield session.played


def exploring(game, seed, out_of_time):
    for outing in outings(game, {}, str(seed), out_of_time):
        assert not outing.failure, outing.failure
        yield outing.events


def hunt(name, fuzzer, seconds, seed):
    """When each fault was found, and the events played in a second."""
    game, left, found = installed_games()[name].under_rules(1), dict(FAULTS[name]), {}
    began, events = time.process_time(), 0

    def spent():
        return time.process_time() - began

    def reduce(state, event):
        after = game.reduce(state, event)
        for fault, is_set_off in list(left.items()):
            if is_set_off(state, event, after, lambda: game.summary(state)) and spent() < seconds:
                found[fault] = spent()
                del left[fault]
        return after

    for played in fuzzer(attrs.evolve(game, reduce=reduce), seed, lambda: spent() >= seconds):
        events += played
        if not left or spent() >= seconds:
            break
    return found, events / spent()


def hunts(name, fuzzer, seconds):
    """Each fault's time with each seed, and the events played in a second."""
    with ProcessPoolExecutor() as pool:
        founds, speeds = zip(*pool.map(partial(hunt, name, fuzzer, seconds), SEEDS), strict=True)
    times = {fault: [found.get(fault, math.inf) for found in founds] for fault in FAULTS[name]}
    return times, mean(speeds)


def main():
    seconds, totals, sooner = float(sys.argv[1]) if sys.argv[1:] else 60, [0, 0], 0
    for name in sys.argv[2:] or FAULTS:
        (ours, speed), (peers, peer_speed) = (hunts(name, f, seconds) for f in (exploring, blind))
        for fault in FAULTS[name]:
            both = ours[fault], peers[fault]
            said = (" ".join(f"{taken:.1f}" for taken in sorted(times)) for times in both)
            print(f"{name}: {fault}: {' s, and for the peer '.join(said)} s", flush=True)
            sooner += median(ours[fault]) < median(peers[fault])
            for side, times in enumerate(both):
                totals[side] += sum(map(math.isfinite, times))
        detail = f"{speed:,.0f} a second"
        report(f"{name}: events a second, over the peer's", speed / peer_speed, detail=detail)
    report("finds in all", totals[0], at_least=totals[1] + 1, detail=f"the peer: {totals[1]}")
    report("faults found sooner, by the median", sooner)


if __name__ == "__main__":
    main()

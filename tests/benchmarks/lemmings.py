"""A whole lemmings tick against one step of Mesa's boids, and what a pile-up costs."""

from mesa.examples.basic.boid_flockers.model import BoidFlockers

from tests.benchmarks.measure import cpu_seconds, report
from tests.games.lemmings.worlds import after, put, start, states
from ticktape.engine import TICK
from ticktape.games.lemmings import GAME

ROUNDS = 5


def tick_seconds(samples, repeats=1):
    game = GAME.under_rules(samples[0].rules)
    return cpu_seconds(lambda: [game.apply(one, TICK) for one in samples], repeats) / len(samples)


def sample_run(size, rules):
    """Among predators, mud and rocks, with the flock still at nearly its full size."""
    return list(states(start(flock=size, opening="pack", rules=rules), seconds=10, bot=True))[30:]


def compare(size, at_least):
    runs, peer = (
        {rules: sample_run(size, rules) for rules in (1, 2)},
        BoidFlockers(population_size=size, seed=1),
    )
    # They take turns, so that whatever else the machine does falls on all of them alike.
    rounds = [(cpu_seconds(peer.step, 1), *map(tick_seconds, runs.values())) for _ in range(ROUNDS)]
    mesa, *ticks = map(min, zip(*rounds, strict=True))
    for (rules, run), ours, target in zip(runs.items(), ticks, at_least, strict=True):
        fewest = min(state.alive for state in run)
        detail = f"{ours * 1000:.2f} ms against {mesa * 1000:.1f} ms; at least {fewest} alive"
        what = f"tick of {size} under rules {rules}, times Mesa's speed"
        report(what, mesa / ours, at_least=target, detail=detail)

    first = runs[2][0]
    pile = list(states(put(first, *[first.heart[:2]] * first.alive), seconds=0.3))
    report(f"pile-up of {size}, times a normal tick", tick_seconds(pile, 5) / ticks[1], at_most=3)
    left_alone = after(start(flock=size), seconds=5).alive / size
    report(f"share of {size} alive after 5 s alone", left_alone, at_least=0.75)


if __name__ == "__main__":
    compare(200, at_least=(45, 30))
    compare(2000, at_least=(150, 125))

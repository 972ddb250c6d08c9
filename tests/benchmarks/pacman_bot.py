"""How many of 100 seeds the Pac-Man bot wins, on each built-in maze."""

from statistics import median

from tests.benchmarks.measure import report
from ticktape.engine import Status
from ticktape.games.pacman import GAME
from ticktape.games.pacman.layouts import BUILT_IN
from ticktape.play.arena import arena

TARGETS = {"still": 95, "chase": 50}


def seconds_to_win(state):
    return state.tick / GAME.ticks_per_s if state.status is Status.WON else None


if __name__ == "__main__":
    for maze in BUILT_IN:
        for mode, target in TARGETS.items():
            settings = {"mode": mode, "maze": maze}
            [bot] = arena(GAME, ["careful"], 100, settings=settings, measure=seconds_to_win)
            detail = f"median {median(filter(None, bot.measures)):.0f} s" if bot.wins else ""
            what = f"pacman: bot's wins of 100, {mode} on {maze}"
            report(what, bot.wins, at_least=target, detail=detail)

"""`arena`: bots play many games, and a table says how each did."""

from typing import Annotated

import typer

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.simulate import DEFAULT_LIMIT_S
from ticktape.replay.format import MAX_SEED
from ticktape_cli.options import GameArgument, JsonOption, SetOption, written_settings
from ticktape_cli.output import EXIT_FAILED, complain, progress_bar, say, say_json
from ticktape_cli.playing import LimitOption, allow_local_bots
from ticktape_cli.quoting import command_line

_MOST_GAMES = 1_000_000


def arena(
    game: GameArgument,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="NAME", help="A name, or module:name. Default: all its own."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=_MOST_GAMES, metavar="N")] = 100,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="N", help="The first.")] = 0,
    assignments: SetOption = None,
    limit_s: LimitOption = DEFAULT_LIMIT_S,
    as_json: JsonOption = False,
) -> None:
    """Play bots against each other on every core, and give their win rates."""
    from concurrent.futures import BrokenExecutor

    from ticktape.play import arena as contest

    rules = GAMES.get(game)
    allow_local_bots(bots)
    try:
        with progress_bar() as bar:
            task = bar.add_task("Playing", total=None)
            standings = contest.arena(
                rules,
                bots or [bot.name for bot in rules.bots or [rules.bot()]],
                games,
                seed=seed,
                settings=written_settings(assignments, rules),
                limit_s=limit_s,
                progress=lambda played, total: bar.update(task, completed=played, total=total),
            )
    except contest.ArenaError as error:
        options = [word for bot in error.bots for word in ("--bot", str(bot))]
        options += [word for assignment in assignments or () for word in ("--set", assignment)]
        again = command_line("simulate", rules.name, "--seed", str(error.seed), *options)
        complain(f"{error.traceback}a game FAILED; save it: {again} --out failed.jsonl")
        raise typer.Exit(EXIT_FAILED) from None
    except BrokenExecutor:
        raise DataError("a process ended in the middle of a game: did a bot crash it?") from None
    for one in standings:
        if one.refusal:
            complain(f"warning: {one.name}: the rules refused a move: {one.refusal}")
        if one.unfinished:
            complain(f"warning: {one.name}: {one.unfinished} games were unfinished; see --limit-s")
    if as_json:
        keys = "name", "games", "wins", "shared", "unfinished", "win_rate", "interval", "mean_score"
        rows = [{key: getattr(one, key) for key in keys} for one in standings]
        say_json({"games": games, "bots": rows})
        return
    width = max(len("bot"), *(len(one.name) for one in standings))
    say(f"{'bot':<{width}}  games   wins  shared  win rate  95% interval  mean score")
    for one in standings:
        interval = "{:.0%} to {:.0%}".format(*one.interval)
        say(
            f"{one.name:<{width}}{one.games:>7}{one.wins:>7}{one.shared:>8}{one.win_rate:>10.0%}"
            f"{interval:>14}{one.mean_score:>12.1f}"
        )

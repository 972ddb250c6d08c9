"""The menu, `play`, `watch` and `simulate`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from traceback import format_exception
from typing import Annotated, NoReturn

import typer

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play import simulate as simulation
from ticktape.play.launch import Launch
from ticktape.play.record_target import name_for_old
from ticktape.replay.format import clock_text
from ticktape.replay.public import Replay, verify
from ticktape.replay.writer import encode
from ticktape.version import VERSION
from ticktape_cli.failures import failure_text
from ticktape_cli.frontends import choose_frontend
from ticktape_cli.options import (
    AtOption,
    FileArgument,
    GameArgument,
    OutOption,
    Rules,
    RulesOption,
    SeedOption,
    SetOption,
    load_log,
    position_in,
    written_settings,
)
from ticktape_cli.output import EXIT_FAILED, complain, say, write_replay

FrontendOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="kivy, terminal, or a plug-in's name.")
]
LimitOption = Annotated[
    int, typer.Option(min=1, metavar="N", help="Stop a game after this many seconds of its time.")
]


def menu(
    context: typer.Context,
    frontend: FrontendOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play games, watch their replays and check bug reports. With no command, opens the menu."""
    context.obj = frontend
    if version:
        say(f"ticktape {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        choose_frontend(frontend).menu()


def play(
    context: typer.Context,
    game: GameArgument,
    seed: SeedOption = None,
    assignments: SetOption = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record here, as well as to the library.")
    ] = None,
    race: Annotated[
        str | None, typer.Option(metavar="FILE", help="Race this replay, on its seed and settings.")
    ] = None,
    frontend: FrontendOption = None,
) -> None:
    """Play a game."""
    rules = GAMES.get(game)
    if race is None:
        launch = Launch(rules, written_settings(assignments, rules), seed, record)
    elif seed is not None or assignments:
        raise DataError("a race has its replay's seed and settings: leave out --seed and --set")
    else:
        launch = Launch.against(load_log(race), record)
        if launch.game.name != rules.name:
            raise DataError(f"that is a replay of {launch.game.name}, and not of {rules.name}")
    launch.header()  # Bad settings are refused before a window opens.
    chosen = choose_frontend(frontend or context.obj)
    if record and (old := name_for_old(record)):
        complain(f"warning: {record} exists; once the game starts, it is kept as {old}")
    chosen.play(launch)


def watch(
    context: typer.Context,
    file: FileArgument,
    at: AtOption = None,
    rules: RulesOption = Rules.RECORDED,
    frontend: FrontendOption = None,
) -> None:
    """Watch a replay."""
    log = load_log(file, rules)
    position_in(log.source, at, log.length)
    choose_frontend(frontend or context.obj).watch(log, log.opens_at if at is None else at)


def simulate(
    game: GameArgument,
    out: OutOption,
    seed: SeedOption = None,
    assignments: SetOption = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="NAME",
            help="A name, or module:name. One takes each person's seat; or give one for each seat.",
        ),
    ] = None,
    limit_s: LimitOption = simulation.DEFAULT_LIMIT_S,
) -> None:
    """Let bots play a whole game, with no window."""
    rules = GAMES.get(game)
    header = Launch(rules, written_settings(assignments, rules), seed).header()
    allow_local_bots(bots)
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is no part of the log.
            choice = bots[0] if bots and len(bots) == 1 else bots or None
            data, state = simulation.simulate(*simulation.seat_bots(header, choice), limit_s)
    except Exception as error:
        if replay := getattr(error, "replay", None):
            _report_failed_game(replay, error, out)
        raise
    write_replay(out, data)
    length = clock_text(state.tick, rules.ticks_per_s)
    if not state.finished:
        complain(f"warning: the game was stopped unfinished after {length}; see --limit-s")
    if str(out) != "-":
        say(f"{out}: {state.status}, score {state.score}, {length}")


def allow_local_bots(names: list[str] | None) -> None:
    """`module:name` may be a file in the current folder, as with `python -m`."""
    if any(":" in name for name in names or ()):
        sys.path.insert(0, str(Path.cwd()))


def _report_failed_game(replay: Replay, error: Exception, out: Path) -> NoReturn:
    """If the file does not fail by itself, it was a bot that raised."""
    write_replay(out, encode(replay.header, replay.entries))
    if failure := verify(replay).failure:
        complain(failure_text(str(out), replay.game, failure))
    else:
        cause = f"{error}\n" if isinstance(error, DataError) else "".join(format_exception(error))
        complain(f"{cause}{out}: FAILED: a bot failed at the end, at position {replay.length}")
    raise typer.Exit(EXIT_FAILED)

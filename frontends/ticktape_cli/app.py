"""Runs a command, and turns expected errors into a sentence and exit status 2."""

import errno
import sys

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.frontend import FrontendError
from ticktape.play.launch import Launch
from ticktape.replay.format import ReplayError
from ticktape_cli.frontends import choose_frontend
from ticktape_cli.output import (
    EXIT_UNUSABLE,
    OutputError,
    complain,
    prepare_streams,
    writing_output,
)

_EXIT_INTERRUPTED = 130


def run() -> None:
    prepare_streams()
    try:
        _run_command()
    except OutputError as error:
        if not error.reader_has_gone:
            complain(f"error: {error}")
        sys.exit(EXIT_UNUSABLE)
    except (DataError, ReplayError, FrontendError) as error:
        complain(f"error: {error}")
        sys.exit(EXIT_UNUSABLE)
    except KeyboardInterrupt:
        sys.exit(_EXIT_INTERRUPTED)


def _run_command() -> None:
    try:
        _dispatch(sys.argv[1:])
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        with writing_output():  # It may have been the help, which Typer prints by itself.
            sys.stdout.flush()
        raise DataError(f"{error.filename or 'the output'}: {error.strerror}") from None


def _dispatch(arguments: list[str]) -> None:
    """Typer takes a sixth of the time to the first frame, so it is loaded only to parse options."""
    match arguments:
        case []:
            choose_frontend(None).menu()
        case ["play", game] if game in GAMES.names():
            launch = Launch(GAMES.get(game))
            launch.header()  # Bad settings are refused before a window opens.
            choose_frontend(None).play(launch)
        case _:
            from ticktape_cli.commands import build_app

            build_app(arguments)(prog_name="ticktape")

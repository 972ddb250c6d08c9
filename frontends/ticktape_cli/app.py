"""Puts the commands together, and turns expected errors into a sentence and exit status 2."""

import errno
import sys

import typer

from ticktape.engine import DataError
from ticktape.play.frontend import FrontendError
from ticktape.replay.format import ReplayError
from ticktape_cli import (
    arena,
    comparing,
    exporting,
    games,
    inspecting,
    joining,
    linking,
    moderating,
    playing,
    publishing,
    serving,
    shrinking,
    tracing,
    triaging,
    verifying,
)
from ticktape_cli.output import (
    EXIT_UNUSABLE,
    OutputError,
    complain,
    prepare_streams,
    writing_output,
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(playing.menu)
for command in (
    games.games,
    playing.play,
    joining.join,
    playing.watch,
    playing.simulate,
    arena.arena,
    verifying.verify,
    triaging.triage,
    inspecting.show,
    tracing.trace,
    inspecting.hint,
    comparing.diff,
    shrinking.minimize,
    shrinking.fuzz,
    exporting.export,
    linking.link,
    publishing.web,
    serving.serve,
    serving.add_tile,
    moderating.list_scores,
    moderating.remove_score,
    moderating.reset_name,
):
    app.command()(command)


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


def _run_command() -> None:
    try:
        app(prog_name="ticktape")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        with writing_output():  # It may have been the help, which Typer prints by itself.
            sys.stdout.flush()
        raise DataError(f"{error.filename or 'the output'}: {error.strerror}") from None

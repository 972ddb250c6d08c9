"""Arguments and options that several commands take."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from ticktape.engine import AnyGame, DataError, JsonObject
from ticktape.engine.schema import quoted, value_in_lines
from ticktape.replay.format import MAX_LINE_BYTES, MAX_SEED, ReplayError
from ticktape.replay.lines import decode_text
from ticktape.replay.objects import FENCES
from ticktape.replay.public import Replay
from ticktape.replay.strict_json import parse_json
from ticktape_cli.output import warn

_LOST_QUOTES = ' (names need double quotes; if your shell takes them away, write each as \\")'


class Rules(StrEnum):
    RECORDED = "recorded"
    LATEST = "latest"


GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="See `ticktape games`.")]
FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A replay, a link, or - to read it in.")
]
PathsArgument = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders or zips.")
]
LimitOption = Annotated[
    int, typer.Option(min=1, metavar="N", help="Settle for the smallest log found in N seconds.")
]
SeedOption = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, metavar="N", help="Fixes all that is random.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="A setting. VALUE is JSON, @FILE (its JSON, or else its lines), or else a string.",
    ),
]
AtOption = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The position: the state after N events.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutOption = Annotated[Path, typer.Option(metavar="FILE", help="Gzipped if it ends in .gz.")]
RulesOption = Annotated[
    Rules, typer.Option(help="`latest` runs the log under today's rules, without its checks.")
]


def written_settings(assignments: list[str] | None, game: AnyGame) -> JsonObject:
    settings = {}
    for assignment in assignments or ():
        key, value = split_assignment(assignment, "--set takes KEY=VALUE")
        read_lines = partial(value_in_lines, game.settings, key)
        settings[key] = file_value(value[1:], read_lines) if value[:1] == "@" else loose_json(value)
    return settings


def split_assignment(text: str, usage: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise DataError(f"{usage}, not {quoted(text)}")
    return key.strip(), value


def load_log(file: str, rules: Rules = Rules.RECORDED) -> Replay:
    log = Replay.load(file, latest_rules=rules is Rules.LATEST)
    warn(log.source, log.warnings)
    return log


def loose_json(text: str) -> Any:
    """JSON, or else the text itself. What is plainly meant as JSON must be JSON."""
    try:
        return parse_json(text)
    except DataError as error:
        if text.lstrip().startswith(("{", "[")):
            lost_quotes = '"' not in text and any(map(str.isalpha, text))
            hint = _LOST_QUOTES if lost_quotes else ""
            raise DataError(f"{quoted(text)} is {error}{hint}") from None
        return text


def file_value(name: str, read_lines: Callable[[list[str]], Any] = list) -> Any:
    try:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(4 * MAX_LINE_BYTES + 1)
        if len(data) > 4 * MAX_LINE_BYTES:
            raise DataError("it is too large for a setting")
        text = _unfenced(decode_text(data))
        if not text.strip():
            raise DataError("the file is empty")
        value = loose_json(text)
        return read_lines(text.split("\n")) if value is text else value
    except OSError as error:
        raise DataError(f"{name}: cannot be read ({error.strerror})") from None
    except ReplayError as error:
        raise DataError(f"{name}: {error.line_and_cause}") from None
    except ValueError as error:
        raise DataError(f"{name}: {error}") from None


def _unfenced(text: str) -> str:
    lines = text.strip().split("\n")
    is_fenced = len(lines) > 1 and lines[0].startswith(FENCES) and lines[-1].startswith(FENCES)
    return "\n".join(lines[1:-1]) if is_fenced else text


def position_in(source: str, at: int | None, length: int) -> int:
    if at is not None and at > length:
        raise DataError(f"{source}: --at {at} is past the end: the last position is {length}")
    return length if at is None else at

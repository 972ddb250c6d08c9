"""A failure in words and as JSON: what went wrong, where, and the command that goes there."""

import json

import attrs

from ticktape.engine import AnyGame, Event, JsonObject
from ticktape.engine.game import event_to_json
from ticktape.replay.format import clock_text
from ticktape.replay.link_text import LINK_SOURCE
from ticktape.replay.sources import is_link
from ticktape.replay.verify import Failure, FailureKind
from ticktape_cli.options import Rules
from ticktape_cli.quoting import command_line


def label_of(file: str) -> str:
    """A link is too long to head a line."""
    return LINK_SOURCE if is_link(file) else file


def failure_text(file: str, game: AnyGame, failure: Failure, rules: Rules = Rules.RECORDED) -> str:
    time = clock_text(failure.tick, game.ticks_per_s)
    lines = [
        f"{label_of(file)}: FAILED: {failure.headline}",
        f"  at position {failure.position}, game time {time} (tick {failure.tick}), "
        f"line {failure.line}",
    ]
    if failure.event:
        lines.append(f"  event: {event_text(failure.event)}")
    if failure.last_good is not None:
        lines.append(f"  last good position {failure.last_good}, first bad {failure.position}")
    lines += [f"  | {line}" for line in failure.traceback.splitlines()]
    if failure.kind is FailureKind.CHECK:
        lines.append(
            "  the rules have changed, the file was edited, or the game is not pure (try --deep)"
        )
    return "\n".join([*lines, f"  see it: {_watch_command(file, failure, rules)}"])


def failure_json(file: str, failure: Failure, rules: Rules) -> JsonObject:
    return attrs.asdict(failure, recurse=False) | {
        "event": failure.event and event_to_json(failure.event),
        "watch": _watch_command(file, failure, rules),
    }


def remark_text(remark: JsonObject) -> str:
    return f"{remark['kind']} at position {remark['position']}: {' '.join(remark['text'].split())}"


def event_text(event: Event) -> str:
    return json.dumps(event_to_json(event), separators=(",", ":"))


def _watch_command(file: str, failure: Failure, rules: Rules) -> str:
    latest = ["--rules", "latest"] if rules is Rules.LATEST else []
    return command_line("watch", file, "--at", str(failure.position), *latest)

"""Turns a wrong value into a test: a log that keeps it, and ends by expecting the right one."""

import attrs

from ticktape.debug.examine import FIRST_ENTRY_LINE
from ticktape.debug.minimize import Minimal
from ticktape.engine import JsonObject
from ticktape.replay.checks import describe
from ticktape.replay.format import Expect, Run
from ticktape.replay.log import Log
from ticktape.replay.paths import look_up
from ticktape.replay.verify import FailureKind, Verifier


def wrong_values(log: Log, expected: JsonObject) -> tuple[JsonObject, JsonObject]:
    """What to keep and what to expect, if the log's first fault is an expectation.

    That is `expected` at its end, or else a line of its own. Raises DataError for an unknown path.
    """
    entries = [Expect(expected)] if expected else [e for e in log.entries if isinstance(e, Expect)]
    if not entries:
        return {}, {}
    verifier = Verifier(log.header)
    for entry in [*log.runs, *entries] if expected else log.entries:
        if isinstance(entry, Run | Expect):
            verifier.feed(entry)
        if failure := verifier.failure:
            if failure.kind is not FailureKind.EXPECTATION:
                break
            assert isinstance(entry, Expect)
            shown = _shown(verifier, log)
            return {path: look_up(shown, path) for path in entry.values}, dict(entry.values)
    return {} if verifier.failure else expected, expected


def with_expectation(found: Minimal, expected: JsonObject) -> Minimal:
    """Raises DataError for a path that no state has, or the test could never pass."""
    log = Log(found.log.header, [*found.log.runs, Expect(expected)])
    verifier = Verifier(log.header)
    verifier.feed_all(enumerate(log.entries, FIRST_ENTRY_LINE))
    if verifier.state:
        for path in expected:
            look_up(_shown(verifier, log), ".".join(path.split(".")[:2]))
    return attrs.evolve(found, log=log, failure=found.failure or verifier.failure)


def _shown(verifier: Verifier, log: Log) -> JsonObject:
    assert verifier.state is not None
    return describe(log.header.game, verifier.state, verifier.position)

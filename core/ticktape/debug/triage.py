"""Sorts failing logs into groups that have one cause each."""

from collections import Counter
from collections.abc import Iterable

import attrs

from ticktape.replay.format import Header
from ticktape.replay.verify import Failure, FailureKind

_VERSION_LENGTH = 60


@attrs.frozen
class Case:
    file: str
    game: str
    version: str
    failure: Failure


@attrs.frozen
class Group:
    cases: tuple[Case, ...]

    @property
    def shortest(self) -> Case:
        """The log that gets to its failure in the fewest events."""
        return min(self.cases, key=lambda case: case.failure.position)

    @property
    def versions(self) -> dict[str, int]:
        return dict(Counter(case.version for case in self.cases).most_common())

    @property
    def cause(self) -> str:
        """It leaves out the messages, whose numbers differ from log to log."""
        failure = self.shortest.failure
        counts = Counter(part for case in self.cases for part in case.failure.parts)
        parts = ", ".join(part for part in counts if counts[part] == max(counts.values()))
        return f"{self.shortest.game}: " + _CAUSES[failure.kind].format(failure, parts=parts)


_CAUSES = {
    FailureKind.INVARIANT: "the invariant {0.name} fails",
    FailureKind.EXCEPTION: "the game raised {0.name} at {0.raised_at}",
    FailureKind.CHECK: "the game differs from its recording in {parts}",
    FailureKind.EXPECTATION: "an expectation of {parts} is not met",
    FailureKind.PURITY: "the game is not pure ({0.name})",
    FailureKind.BOT: "the bot {0.name} fails",
}


def grouped(cases: Iterable[Case]) -> list[Group]:
    """Largest first.

    A changed rule has spread to other parts of the state by the time that a check sees it, and to
    other ones in each log. So logs that have one differing part in common have one cause.
    """
    groups: list[tuple[set[tuple[str, ...]], list[Case]]] = []
    for case in cases:
        signs, members = _signs(case), [case]
        for other in [group for group in groups if group[0] & signs]:
            groups.remove(other)
            signs, members = signs | other[0], other[1] + members
        groups.append((signs, members))
    found = (Group(tuple(sorted(members, key=lambda case: case.file))) for _, members in groups)
    return sorted(found, key=lambda group: (-len(group.cases), group.cause))


def version_of(header: Header) -> str:
    """What recorded a log, as far as it says."""
    package, app = header.meta.get("package"), header.meta.get("app")
    named = [str(name)[:_VERSION_LENGTH] for name in (package, app and f"ticktape {app}") if name]
    return ", ".join([*dict.fromkeys(named), f"rules {header.game.rules}"])


def _signs(case: Case) -> set[tuple[str, ...]]:
    failure = case.failure
    if failure.kind in (FailureKind.CHECK, FailureKind.EXPECTATION):
        return {(case.game, failure.kind, part) for part in failure.parts}
    return {(case.game, failure.kind, failure.name, failure.raised_at)}

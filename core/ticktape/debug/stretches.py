"""A log's events as a list of runs, cut and compared by position."""

from collections.abc import Iterator, Sequence

from ticktape.replay.format import Run


def length_of(runs: Sequence[Run]) -> int:
    return sum(run.count for run in runs)


def until(runs: Sequence[Run], position: int) -> list[Run]:
    kept = []
    for run in runs:
        if position <= 0:
            break
        kept.append(run if run.count <= position else Run(run.event, position))
        position -= run.count
    return kept


def pieces_after(runs: Sequence[Run], position: int, longest: int) -> Iterator[Run]:
    """The events that follow `position`, with long waits cut up."""
    for run in runs:
        left, position = run.count - position, max(position - run.count, 0)
        while left > 0:
            count = min(left, longest)
            yield run if count == run.count else Run(run.event, count)
            left -= count


def shared_length(a: Sequence[Run], b: Sequence[Run]) -> int:
    """How many events two merged logs begin with alike."""
    position = 0
    for one, other in zip(a, b, strict=False):
        if one is not other and one != other:
            alike = Run(one.event) == Run(other.event)
            return position + (min(one.count, other.count) if alike else 0)
        position += one.count
    return position

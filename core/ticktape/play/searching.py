"""Finds where a value of the state changes, in either direction."""

from collections.abc import Generator

from ticktape.replay.paths import value_at
from ticktape.replay.timeline import Timeline

_STRETCH = 128


def nearest_change(
    timeline: Timeline, path: str, start: int, way: int
) -> Generator[float, None, int | None]:
    """The nearest position after (1) or before (-1) `start` whose event changed that value.

    It yields the share that it has searched. States fold only forward, so it goes by stretches.
    """
    near = start if way > 0 else start - 1
    while near < timeline.length if way > 0 else near > 0:
        far = max(0, near + way * _STRETCH)
        timeline.index(until=far)  # A breakdown that it meets shortens the timeline.
        first, last = min(near, far), min(max(near, far), timeline.length)
        share = abs(near - start) / max(1, timeline.length - start if way > 0 else start)
        state, found = timeline.state_at(first), None
        value = value_at(timeline.game, state, first, path)
        for at, event in enumerate(timeline.log.events(first, last), first + 1):
            state = timeline.game.apply(state, event)
            earlier, value = value, value_at(timeline.game, state, at, path)
            if value != earlier:
                if way > 0:
                    return at
                found = at
            yield share
        if found is not None:
            return found
        near = far
    return None

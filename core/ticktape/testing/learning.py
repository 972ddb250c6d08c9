"""What a game offers to learners must be fit to make an environment of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs
import numpy as np

from ticktape.engine import AnyGame, DataError, Event, GameState, sent_by
from ticktape.engine.game import event_to_json
from ticktape.engine.learning import Actions
from ticktape.replay.format import Header
from ticktape.replay.verify import broken_invariant


def require_learning(game: AnyGame, runs: Iterable[tuple[Header, Sequence[GameState]]]) -> None:
    """Raises AssertionError for a faulty action, mask or observation in any of those states."""
    actions, observe = game.learning.actions, game.learning.observe
    assert game.learning.step_ticks >= 1, "`step_ticks` must be at least 1"
    if actions:
        names = actions.names
        assert len(set(names)) == len(names) > 0, f"each action needs a name of its own: {names}"
    for header, states in runs:
        # An environment takes its observation space from this view.
        first = game.seen_by(attrs.evolve(header, seed=0).start(), 0)
        for state in states:
            for seat, sitter in enumerate(game.seats(state)):
                view, where = game.seen_by(state, seat), f"of seat {seat} at tick {state.tick}"
                if observe:
                    _require_observation(observe, game.learning.bounds, first, view, seat, where)
                if actions and actions.mask:
                    _require_mask(actions.mask(view, seat), len(actions.names), where)
                if actions and sitter.active and not state.finished:
                    _require_actions(game, actions, state, seat, where)


def _require_observation(
    observe: Callable[[Any, int], Any],
    bounds: tuple[float, float],
    first: GameState,
    view: GameState,
    seat: int,
    where: str,
) -> None:
    usual, seen, again = observe(first, 0), observe(view, seat), observe(view, seat)
    what = f"the observation {where}"
    for one in usual, seen:
        assert isinstance(one, np.ndarray), f"{what} is a {type(one).__name__}, not a NumPy array"
    assert seen.dtype.kind in "biuf", f"{what} holds {seen.dtype}, not numbers"
    assert (seen.shape, seen.dtype) == (usual.shape, usual.dtype), (
        f"{what} is {seen.shape} of {seen.dtype}, but began as {usual.shape} of {usual.dtype}"
    )
    outside = seen[~((bounds[0] <= seen) & (seen <= bounds[1]))]
    assert not outside.size, f"{what} holds {outside[0]}, which is outside the `bounds` {bounds}"
    assert not np.shares_memory(seen, again), f"{what} is not a new array"
    assert np.array_equal(seen, again), f"{what} differs from one call to the next"


def _require_mask(mask: Sequence[bool], count: int, where: str) -> None:
    what = f"the mask {where}"
    assert len(mask) == count, f"{what} has {len(mask)} items for {count} actions"
    assert all(one in (False, True) for one in mask), f"{what} holds more than bools: {mask}"
    assert any(mask), f"{what} allows no action"


def _require_actions(
    game: AnyGame, actions: Actions[Any], state: GameState, seat: int, where: str
) -> None:
    """Masked ones too: a learner may take them."""
    view, is_alone = game.seen_by(state, seat), len(game.seats(state)) == 1
    for number, name in enumerate(actions.names):
        what, after = f"the action {name!r} {where}", state
        events = [*actions.events(view, seat, number)]
        assert events == [*actions.events(view, seat, number)], (
            f"{what} differs from one call to the next"
        )
        for event in events:
            _require_written(game, event, what)
            after = game.apply(after, event if is_alone else sent_by(seat, event))
        if events and (broken := broken_invariant(game, after)):
            raise AssertionError(f"after {what}, the invariant {broken[0]} fails: {broken[1]}")


def _require_written(game: AnyGame, event: object, what: str) -> None:
    assert isinstance(event, Event), f"{what} gives {event!r}, which is no Event"
    try:
        read = game.read_event(event_to_json(event))
    except DataError as error:
        raise AssertionError(f"{what} gives {event}, which no replay can hold: {error}") from None
    assert read == event, f"{what} gives {event}, which is read back as {read}"

"""A game wrapped so that it raises ImpureError at the very event where it stops being pure."""

import json
from collections.abc import Iterator
from enum import Enum
from types import NoneType
from typing import Any

import attrs

from ticktape.engine import AnyGame, Event, GameState, Tick
from ticktape.replay.checks import describe
from ticktape.replay.verify import NONDETERMINISTIC, ImpureError

_ATOMS = frozenset({NoneType, bool, int, float, str, bytes, range})
_NOTHING = object()
_SHOW_EVERY_S = 2


def audited(game: AnyGame) -> AnyGame:
    """Runs each step twice and looks for changes in place. Shows the state now and then, too."""
    show_every_ticks = _SHOW_EVERY_S * game.ticks_per_s

    def start(settings: Any, seed: int) -> GameState:
        state: GameState = game.start(settings, seed)
        _require_frozen(settings, _NOTHING, "settings")
        _require_frozen(state, _NOTHING, "state")
        _require_same(state, game.start(settings, seed), "settings and seed")
        show(game, state)
        return state

    def reduce(state: GameState, event: Event) -> GameState:
        fingerprint = _fingerprint(state)
        after: GameState = game.reduce(state, event)
        _require_unchanged(state, fingerprint, "reduce")
        _require_frozen(after, state, "state")
        _require_same(after, game.reduce(state, event), "state and event")
        if isinstance(event, Tick) and after is not state:
            _require_busy(game, state, after)
        is_news = game.moment(state, after) or after.finished or after.notice != state.notice
        if is_news or (isinstance(event, Tick) and after.tick % show_every_ticks == 0):
            show(game, after)
        return after

    return attrs.evolve(game, start=start, reduce=reduce, next_busy_tick=None)


def parts_of(value: Any) -> Iterator[tuple[str, Any]]:
    """The named parts of a record, or the numbered ones of a tuple."""
    if attrs.has(type(value)):
        yield from ((field.name, getattr(value, field.name)) for field in attrs.fields(type(value)))
    elif isinstance(value, tuple):
        yield from zip(getattr(value, "_fields", map(str, range(len(value)))), value, strict=True)


def mutable_part(value: Any, earlier: Any = _NOTHING) -> tuple[list[str], type] | None:
    """The path to a part that could be changed. Parts shared with `earlier` are skipped."""
    if value is earlier or type(value) in _ATOMS or isinstance(value, Enum):
        return None
    if isinstance(value, frozenset):
        return mutable_part(tuple(value))
    if not (isinstance(value, tuple) or _is_frozen_record(type(value))):
        return [], type(value)
    known = dict(parts_of(earlier))
    for name, part in parts_of(value):
        if found := mutable_part(part, known.get(name, _NOTHING)):
            return [name, *found[0]], found[1]
    return None


@attrs.frozen
class _Frozen:
    """Lends its `__setattr__`, which all frozen attrs classes share."""


def _is_frozen_record(cls: type) -> bool:
    return attrs.has(cls) and cls.__setattr__ is _Frozen.__setattr__


def _require_frozen(value: Any, earlier: Any, root: str) -> None:
    if found := mutable_part(value, earlier):
        path = ".".join([root, *found[0]])
        message = f"{path} is a {found[1].__name__}, which can be changed in place"
        raise ImpureError("mutable", message, tuple(found[0][:1]))


def _fingerprint(state: GameState) -> dict[str, int]:
    return {name: hash(part) for name, part in parts_of(state)}


def _require_unchanged(state: GameState, fingerprint: dict[str, int], culprit: str) -> None:
    if (now := _fingerprint(state)) != fingerprint:
        parts = tuple(name for name in now if now[name] != fingerprint[name])
        message = f"{culprit} changed the state that it was given, in {', '.join(parts)}"
        raise ImpureError("mutation", message, parts)


def _require_same(first: GameState, second: GameState, given: str) -> None:
    if first != second:
        others = dict(parts_of(second))
        parts = tuple(name for name, part in parts_of(first) if part != others.get(name))
        message = f"the same {given} gave two results, which differ in {', '.join(parts)}"
        raise ImpureError(NONDETERMINISTIC, message, parts)


def _require_busy(game: AnyGame, state: GameState, after: GameState) -> None:
    """`state` has the time of a tick, and `after` is what the tick made of it."""
    if game.next_busy_tick and after != state:
        busy = game.next_busy_tick(attrs.evolve(state, tick=state.tick - 1))
        if busy > state.tick:
            message = f"tick {state.tick} changed the state, but next_busy_tick said {busy}"
            raise ImpureError("leap", message)


def show(game: AnyGame, state: GameState) -> None:
    """Do all that a front end would, so that an exception there is found too."""
    fingerprint = _fingerprint(state)
    json.dumps(describe(game, state, 0), allow_nan=False)
    game.picture(state)
    views = [game.seen_by(state, seat) for seat in range(len(game.seats(state)))]
    for view in views if len(views) > 1 else ():
        game.picture(view)
    _require_unchanged(state, fingerprint, "summary, picture or view")

"""Non-interference: change only what a seat may not know, and its view must stay the same."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any, TypeAlias

import attrs

from ticktape.debug.audit import parts_of
from ticktape.engine import AnyGame, GameState, Rng
from ticktape.rooms.views import onlookers_view

Secrets: TypeAlias = Callable[[Any, int], Iterable[str]]
"""The dotted paths into a state that a seat may not know. `*` stands for every item."""

_Path: TypeAlias = tuple[str, ...]


def require_secrecy(game: AnyGame, states: Sequence[GameState], secrets: Secrets | None) -> None:
    """Generators always count as secrets. Raises AssertionError for a view that leaks."""
    dice, ever_changed = Random(0), False
    for state in states:
        for seat in range(len(game.seats(state))):
            view = game.view(state, seat)
            reseeded = {path: Rng(dice.getrandbits(64)) for path in _generators(state)}
            _require_same_view(game, view, _replaced(state, reseeded), seat, "the generator")
            if secrets is None:
                _require_nothing_hidden(state, view, reseeded)
                continue
            patterns = list(secrets(state, seat))
            other = _replaced(state, _redealt(state, patterns, states, dice))
            _require_same_view(game, view, other, seat, ", ".join(patterns))
            if onlookers_view(game, other) != onlookers_view(game, state):
                raise AssertionError(f"what onlookers see gives away {', '.join(patterns)}")
            ever_changed = ever_changed or other != state
    if secrets and not ever_changed:
        raise AssertionError("`secrets` names nothing that could have been otherwise")


def _require_same_view(game: AnyGame, view: Any, other: Any, seat: int, secret: str) -> None:
    if leaks := _differences(view, game.view(other, seat)):
        raise AssertionError(f"the view of seat {seat} gives away {secret}: see {leaks}")


def _require_nothing_hidden(state: Any, view: Any, generators: Mapping[_Path, Rng]) -> None:
    if hidden := _differences(_replaced(state, generators), _replaced(view, generators)):
        raise AssertionError(f"the view hides {hidden}: name the game's `secrets` to the suite")


def _differences(one: Any, other: Any) -> str:
    others = dict(parts_of(other))
    return ", ".join(name for name, part in parts_of(one) if part != others.get(name))


def _redealt(
    state: Any, patterns: Iterable[str], donors: Sequence[Any], dice: Random
) -> dict[_Path, Any]:
    """Tuples trade items and keep their lengths. Any other value comes from another state."""
    found = {path: value for pattern in patterns for path, value in _find(state, pattern)}
    piles = {path: value for path, value in found.items() if type(value) is tuple}
    items = [item for pile in piles.values() for item in pile]
    dice.shuffle(items)
    deal = iter(items)
    changes: dict[_Path, Any] = {p: tuple(islice(deal, len(pile))) for p, pile in piles.items()}
    for path, value in found.items():
        if path not in piles and value is not None:
            seen = (other for donor in donors for _, other in _find(donor, ".".join(path)))
            changes[path] = next((other for other in seen if other not in (value, None)), value)
    return changes


def _find(value: Any, pattern: str, path: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    if not pattern:
        yield path, value
        return
    step, _, rest = pattern.partition(".")
    parts = dict(parts_of(value))
    if attrs.has(type(value)) and step not in (*parts, "*"):
        raise AssertionError(
            f"`secrets` names {step!r}, but {type(value).__name__} has no such field"
        )
    for name, part in parts.items():
        if step in (name, "*"):
            yield from _find(part, rest, (*path, name))


def _generators(value: Any, path: _Path = ()) -> Iterator[_Path]:
    if isinstance(value, Rng):
        yield path
    for name, part in parts_of(value):
        yield from _generators(part, (*path, name))


def _replaced(value: Any, changes: Mapping[_Path, Any]) -> Any:
    for path, new in changes.items():
        value = _with(value, path, new)
    return value


def _with(value: Any, path: _Path, new: Any) -> Any:
    if not path:
        return new
    parts = dict(parts_of(value))
    if path[0] not in parts:
        return value
    parts[path[0]] = _with(parts[path[0]], path[1:], new)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(parts.values())
    return attrs.evolve(value, **{path[0]: parts[path[0]]})

"""Which games are ranked, and why the others are not. Devices and servers decide alike."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Any, TypeAlias

from ticktape.engine import AnyGame, DataError, JsonObject, Mode, to_json
from ticktape.play.listing import settings_key
from ticktape.replay.format import Header

Levels: TypeAlias = Sequence[JsonObject]
"""A server's shared levels for one game, in the order they were added."""

_ONLY_MODE = Mode("", "Standard")
_FIRST_DAY = date(2000, 1, 1)


def modes_of(game: AnyGame) -> tuple[Mode, ...]:
    return game.modes or (_ONLY_MODE,)


def mode_in(header: Header) -> Mode:
    return header.game.mode_of(header.settings) or _ONLY_MODE


def ranked_modes(game: AnyGame) -> tuple[Mode, ...]:
    """The modes that one person plays alone."""
    return tuple(mode for mode in modes_of(game) if _seat_count(game, mode) == 1)


def standard_settings(game: AnyGame, mode: Mode, levels: Levels = ()) -> Any:
    """Raises ValueError if the game refuses one of the `levels`."""
    return _standard_settings(game, mode, json.dumps(list(levels)))


def is_standard(game: AnyGame, mode: Mode, key: str, levels: Levels = ()) -> bool:
    """Whether `key` is the `settings_key` of the mode's defaults, with or without shared levels."""
    return any(key == _standard_key(game, mode, pool) for pool in _pools_so_far(game, levels))


def day_of(seed: int) -> date | None:
    """The day whose daily game has this seed."""
    try:
        day = date(seed // 10_000, seed // 100 % 100, seed % 100)
    except (ValueError, OverflowError):
        return None
    return day if day >= _FIRST_DAY else None


def why_unranked(header: Header, levels: Levels = ()) -> str | None:
    """All that speaks against a game before it is re-run."""
    game, mode = header.game, mode_in(header)
    if "bot" in header.meta:
        return "the game is marked as a bot's, and only people's games are ranked"
    if "parent" in header.meta:
        return "the game is branched from a replay, and only games played from the start are ranked"
    if mode not in ranked_modes(game):
        return f"{game.title} is for several players, and only single-player games are ranked"
    if not is_standard(game, mode, settings_key(header.settings), levels):
        return _why_not_standard(header, levels)
    if mode.daily and day_of(header.seed) is None:
        return f"the seed of a daily game is its date as YYYYMMDD, unlike {header.seed}"
    return None


def _why_not_standard(header: Header, levels: Levels) -> str:
    game, mode = header.game, mode_in(header)
    played, plain = to_json(header.settings), to_json(standard_settings(game, mode))
    shared = to_json(_usable_settings(game, mode, json.dumps(list(levels))))
    changed = [name for name in played if played[name] not in (plain[name], shared[name])]
    return f"only a mode's standard settings are ranked, and this game changes {', '.join(changed)}"


def _pools_so_far(game: AnyGame, levels: Levels) -> Iterator[str]:
    """A device may have missed the newest levels, so each earlier length of the list counts."""
    yield "[]"
    for count in range(len(levels) if game.with_levels else 0, 0, -1):
        yield json.dumps(list(levels[:count]))


@cache
def _seat_count(game: AnyGame, mode: Mode) -> int:
    return len(game.seats(game.start(standard_settings(game, mode), 0)))


@lru_cache(maxsize=1024)
def _standard_key(game: AnyGame, mode: Mode, levels_json: str) -> str:
    return settings_key(_usable_settings(game, mode, levels_json))


def _usable_settings(game: AnyGame, mode: Mode, levels_json: str) -> Any:
    """Older rules may refuse a newer level. Then nobody can have played it under them."""
    try:
        return _standard_settings(game, mode, levels_json)
    except ValueError:
        return standard_settings(game, mode)


@lru_cache(maxsize=64)
def _standard_settings(game: AnyGame, mode: Mode, levels_json: str) -> Any:
    settings = game.read_settings({game.mode_setting: mode.name} if game.modes else {})
    levels = json.loads(levels_json)
    if not levels or game.with_levels is None:
        return settings
    try:
        return game.with_levels(settings, levels)
    except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise DataError(f"the game raised {type(error).__name__}: {error}") from error

"""Which games are ranked, and why the others are not. Devices and servers decide alike."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Any, TypeAlias

from ticktape.engine import AnyGame, DataError, JsonObject, Mode
from ticktape.play.players import starting_players
from ticktape.play.variants import changes_in, changes_key, variant_of
from ticktape.replay.format import Header

Levels: TypeAlias = Sequence[JsonObject]
"""A server's shared levels for one game, in the order they were added."""

FIRST_TRY_ONLY = "only the first try of a daily game is ranked"

_ONLY_MODE = Mode("", "Standard")
FIRST_DAY = date(2000, 1, 1)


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
    """Whether a `changes_key` stands for no change, or for nothing but shared levels."""
    return not key or any(key == _key_with(game, mode, one) for one in _pools_so_far(game, levels))


def day_of(seed: int) -> date | None:
    """The day whose daily game has this seed."""
    try:
        day = date(seed // 10_000, seed // 100 % 100, seed % 100)
    except (ValueError, OverflowError):
        return None
    return day if day >= FIRST_DAY else None


def why_unranked(header: Header, levels: Levels = ()) -> str | None:
    """All that keeps a game off a world board, as far as its header tells."""
    game, mode = header.game, mode_in(header)
    if "bot" in header.meta:
        return "the game is marked as a bot's, and only people's games are ranked"
    if "parent" in header.meta:
        return "the game is branched from a replay, and only games played from the start are ranked"
    if mode not in ranked_modes(game):
        return f"{game.title} is for several players, and only single-player games are ranked"
    if "retry" in header.meta:
        return FIRST_TRY_ONLY
    if "raced" in header.meta and not (game.records.races_count or mode.daily):
        return f"a race of {game.title} is not ranked, as the replay gives its deal away"
    changed = [name for name, _ in variant_of(game, header.settings)]
    if changed := changed + changed_settings(header, levels):
        listed = ", ".join(changed)
        return f"only a mode's standard settings are ranked, and this game changes {listed}"
    if [player.bot for player in starting_players(header)] != [None]:
        return "the game has several players or a computer, and only one person alone is ranked"
    if mode.daily and day_of(header.seed) is None:
        return f"the seed of a daily game is its date as YYYYMMDD, unlike {header.seed}"
    return None


def changed_settings(header: Header, levels: Levels = ()) -> list[str]:
    """The names of those that keep it from counting."""
    game, mode = header.game, mode_in(header)
    if is_standard(game, mode, changes_key(game, header.settings), levels):
        return []
    played = changes_in(game, header.settings)
    shared = changes_in(game, _usable_settings(game, mode, json.dumps(list(levels))))
    return [name for name, value in played.items() if (name, value) not in shared.items()]


def _pools_so_far(game: AnyGame, levels: Levels) -> Iterator[str]:
    """A device may have missed the newest levels, so each earlier length of the list counts."""
    for count in range(len(levels) if game.with_levels else 0, 0, -1):
        yield json.dumps(list(levels[:count]))


@cache
def _seat_count(game: AnyGame, mode: Mode) -> int:
    return len(game.seats(game.start(standard_settings(game, mode), 0)))


@lru_cache(maxsize=1024)
def _key_with(game: AnyGame, mode: Mode, levels_json: str) -> str:
    return changes_key(game, _usable_settings(game, mode, levels_json))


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

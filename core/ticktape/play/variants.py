"""Which of a mode's records a game's settings belong to, and what else they change."""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

import attrs

from ticktape.engine import AnyGame, DataError, JsonObject, to_json

Variant: TypeAlias = tuple[tuple[str, str], ...]
"""Each setting that splits the records and is not at its default, with a token for its value."""

DIGEST_MARK = "#"


def variant_of(game: AnyGame, settings: Any) -> Variant:
    return tuple((name, token_of(value)) for name, value in _splitting(game, settings).items())


def token_of(value: object) -> str:
    """A word or a number stands for itself. A maze does not."""
    value = to_json(value)
    return str(value) if isinstance(value, str | int) else DIGEST_MARK + _digest(value)


def changes_in(game: AnyGame, settings: Any) -> JsonObject:
    """The settings that keep a game from counting. Defaults may follow from its variant."""
    usual = _usual(game, settings, {})
    if splitting := _splitting(game, settings):
        with suppress(DataError):
            usual = _usual(game, settings, splitting)
    free = (*game.records.split_by, *game.records.ignoring)
    names = (field.name for field in attrs.fields(game.settings) if field.name not in free)
    values = {name: getattr(settings, name) for name in names}
    return {name: to_json(one) for name, one in values.items() if one != getattr(usual, name)}


def changes_key(game: AnyGame, settings: Any) -> str:
    """Empty for standard settings. Lists can thus tell what counts without opening a file."""
    return _digest(changes) if (changes := changes_in(game, settings)) else ""


def _splitting(game: AnyGame, settings: Any) -> JsonObject:
    usual = _usual(game, settings, {})
    return {
        name: to_json(getattr(settings, name))
        for name in game.records.split_by
        if getattr(settings, name, None) != getattr(usual, name, None)
    }


def _usual(game: AnyGame, settings: Any, chosen: JsonObject) -> Any:
    mode = game.mode_of(settings)
    return _read(game, json.dumps(({game.mode_setting: mode.name} if mode else {}) | chosen))


@lru_cache(maxsize=64)
def _read(game: AnyGame, settings_json: str) -> Any:
    return game.read_settings(json.loads(settings_json))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]

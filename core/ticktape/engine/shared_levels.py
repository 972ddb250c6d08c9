"""How a game takes the extra levels that a score server hands out."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from ticktape.engine.codec import JsonObject, from_json

SettingsT = TypeVar("SettingsT")


@attrs.frozen
class SharedLevels(Generic[SettingsT]):
    """`level` is a frozen attrs class with a `name`, which is read from JSON as settings are.

    `add(settings, levels)` returns settings that hold that tuple of levels in full, so that a
    replay needs no server. It refuses an unfit level by raising ValueError with the cause.
    """

    level: type = attrs.field()
    add: Callable[[SettingsT, tuple[Any, ...]], SettingsT]

    @level.validator
    def _has_a_name(self, _: object, level: type) -> None:
        if not attrs.has(level) or "name" not in attrs.fields_dict(level):
            raise TypeError("a shared level must be an attrs class with the field `name`")

    def __call__(self, settings: SettingsT, written: Sequence[JsonObject]) -> SettingsT:
        return self.add(settings, tuple(from_json(level, self.level) for level in written))

"""A game's designed levels, which are played in order and shown on a map."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from ticktape.engine import AnyGame
from ticktape.replay.format import Header
from ticktape_ui.teaching import Picture


@attrs.frozen
class Level:
    """`goals` says what each of its stars is for."""

    title: str
    about: str
    goals: tuple[str, ...]


@attrs.frozen
class Land:
    """A part of the map. Its levels are drawn over `picture`."""

    title: str
    levels: tuple[Level, ...]
    picture: Picture | None = None


@attrs.frozen
class Campaign:
    """A level is played in `mode`, with its number, from 1, as the value of `setting`.

    Winning it opens the next. `stars(state)` says which of its goals a won game has met.
    """

    mode: str
    setting: str
    lands: tuple[Land, ...]
    stars: Callable[[Any], Sequence[bool]]

    @property
    def levels(self) -> list[Level]:
        return [level for land in self.lands for level in land.levels]

    def settings_of(self, game: AnyGame, number: int) -> dict[str, object]:
        return {game.mode_setting: self.mode, self.setting: number}

    def number_of(self, header: Header) -> int | None:
        """Which level a game is, unless it is none, or has had a setting changed."""
        game, mode = header.game, header.game.mode_of(header.settings)
        if mode is None or mode.name != self.mode:
            return None
        number: int = getattr(header.settings, self.setting)
        designed = game.read_settings(self.settings_of(game, number))
        return number if header.settings == designed and number <= len(self.levels) else None

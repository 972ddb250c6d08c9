"""From a player's choices to the header of a new game."""

import platform
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import attrs

from ticktape.engine import AnyGame, JsonObject, from_json, to_json
from ticktape.engine.registry import GAMES
from ticktape.play.racing import require_raceable
from ticktape.replay.format import MAX_SEED, Header
from ticktape.replay.log import Log
from ticktape.replay.writer import encode
from ticktape.version import VERSION


@attrs.frozen
class Launch:
    """A request to play. `settings` are as written in a file, and may leave defaults out."""

    game: AnyGame
    settings: Mapping[str, Any] = attrs.field(factory=dict)
    seed: int | None = None
    record: Path | None = None
    rival: Log | None = attrs.field(default=None, kw_only=True)
    """A replay to race."""

    @classmethod
    def against(cls, rival: Log, record: Path | None = None) -> "Launch":
        """With its rules, settings and seed. Raises DataError if it cannot be raced."""
        game, settings = rival.header.game, rival.header.settings
        require_raceable(game, settings)
        return cls(game, to_json(settings), rival.header.seed, record, rival=rival)

    def header(self) -> Header:
        """Raises DataError if the settings are refused, or could not be recorded."""
        settings = self.game.read_settings(self.settings)
        mode = self.game.mode_of(settings)
        if self.seed is not None:
            seed = from_json(self.seed, int)
        else:
            seed = daily_seed() if mode and mode.daily else secrets.randbelow(MAX_SEED + 1)
        header = Header(self.game, seed, settings, new_meta(self.game))
        encode(header, ())
        return header

    def again(self) -> "Launch":
        """The same settings and a fresh deal. The first file is left alone."""
        return Launch(self.game, self.settings)


def daily_seed(now: datetime | None = None) -> int:
    return int((now or datetime.now(UTC)).astimezone(UTC).strftime("%Y%m%d"))


def new_meta(game: AnyGame) -> JsonObject:
    meta = {"date": datetime.now(UTC).isoformat(timespec="seconds"), **versions()}
    return meta | ({"package": package} if (package := GAMES.package_of(game.name)) else {})


def versions() -> JsonObject:
    return {
        "app": VERSION,
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.release()} {platform.machine()}",
    }

"""What lists show of a replay."""

import hashlib
import json
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import attrs

from ticktape.engine import Status, to_json
from ticktape.replay.format import clock_text


class Origin(StrEnum):
    """Where a replay came from, which is also its folder within the library."""

    PLAYED = ""
    IMPORTED = "imported"
    REPORT = "reports"
    DEMO = "demos"


@attrs.frozen(kw_only=True)
class Facts:
    """A damaged file has only its `damage` and its `date`."""

    date: float
    damage: str | None = None
    pending: bool = False
    """Its `seconds`, `status` and `score` are not known yet. With no `game`, only its date is."""
    game: str = ""
    game_title: str = ""
    mode: str = ""
    mode_title: str = ""
    rules: int = 0
    seed: int = 0
    settings_key: str = ""
    seconds: int = 0
    status: str = Status.PLAYING.value
    score: int = 0
    branched: bool = False
    by_bot: bool = False


@attrs.frozen
class Listing:
    path: Path
    origin: Origin
    facts: Facts

    @property
    def title(self) -> str:
        return title_of(self.path)

    @property
    def can_continue(self) -> bool:
        facts = self.facts
        unfinished = facts.status == Status.PLAYING and not (facts.damage or facts.pending)
        return unfinished and self.origin is Origin.PLAYED

    @property
    def result(self) -> str:
        if self.facts.damage:
            return "Damaged"
        if self.facts.pending:
            return "Reading…"
        status = Status(self.facts.status)
        words = {Status.PLAYING: "Unfinished", Status.OVER: "Finished"}
        return words.get(status, status.capitalize())

    @property
    def length(self) -> str:
        return "" if self.facts.pending else clock_text(self.facts.seconds, 1)

    @property
    def date(self) -> str:
        return datetime.fromtimestamp(self.facts.date).strftime("%Y-%m-%d %H:%M")

    @property
    def tags(self) -> list[str]:
        origins = {Origin.IMPORTED: "Imported", Origin.REPORT: "Bug report", Origin.DEMO: "Demo"}
        tags = [origins.get(self.origin), self.facts.branched and "Branched"]
        tags.append(self.facts.by_bot and self.origin is not Origin.DEMO and "Bot")
        return [tag for tag in tags if isinstance(tag, str)]


@attrs.frozen
class Scan:
    """Every replay of the library, and the share of them whose result is known, from 0 to 1."""

    listings: list[Listing]
    share: float


def title_of(path: Path) -> str:
    return path.name.removesuffix(".gz").removesuffix(".jsonl")


def settings_key(settings: object) -> str:
    """The same for equal settings, so that lists can tell standard games without opening them."""
    return hashlib.sha256(json.dumps(to_json(settings), sort_keys=True).encode()).hexdigest()[:16]

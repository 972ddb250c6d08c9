"""Which games can be raced, and who has won."""

from typing import Any

import attrs

from ticktape.engine import AnyGame, DataError, GameState, Status
from ticktape.play.text import printable
from ticktape.replay.format import Header

_LONGEST_NAME = 24


@attrs.frozen
class Finish:
    """How far a racer got. The status is still `PLAYING` for one who did not reach the end."""

    status: Status
    score: int
    tick: int

    @classmethod
    def of(cls, state: GameState) -> "Finish":
        return cls(state.status, state.score, state.tick)

    @property
    def merit(self) -> tuple[bool, int, int, bool]:
        """The greater is ahead: a win, then points, then a quicker win, then playing to the end."""
        has_won = self.status is Status.WON
        return has_won, self.score, -self.tick * has_won, self.status is not Status.PLAYING


def require_raceable(game: AnyGame, settings: Any) -> None:
    """Raises DataError."""
    seats = game.seats(game.start(settings, 0))
    if len(seats) != 1 or seats[0].bot:
        raise DataError(f"only a game for one person can be raced, unlike this {game.title}")
    if not game.clocked:
        raise DataError(f"{game.title} has no clock, so it cannot be raced")


def can_race(header: Header) -> bool:
    try:
        require_raceable(header.game, header.settings)
    except DataError:
        return False
    return True


def name_of_player(header: Header) -> str:
    """Who played a replay, as far as its header says, in words that fit within a sentence."""
    match header.meta:
        case {"players": [str(name)]} if printable(name).strip():
            return " ".join(printable(name).split())[:_LONGEST_NAME]
        case {"bot": _}:
            return "Bot"
        case {"challenge": _}:
            return "the challenger"
    return "the replay"

"""Who played a game, and how each of them did."""

from collections.abc import Sequence
from typing import NamedTuple

from ticktape.engine import AnyGame, GameState, Status
from ticktape.play.text import printable
from ticktape.replay.format import Header

_LONGEST_NAME = 40


class Player(NamedTuple):
    """`bot` is a computer's level. Someone who played alone may have no name."""

    name: str
    bot: str | None = None
    score: int = 0
    won: bool = False

    @property
    def title(self) -> str:
        return f"{self.name} ({level_title(self.bot)})" if self.bot else self.name


def level_title(bot: str) -> str:
    return bot.replace("_", " ").capitalize()


def players_of(game: AnyGame, state: GameState) -> tuple[Player, ...]:
    seats = game.seats(state)
    if len(seats) == 1:
        name = _tidy(seats[0].name) if seats[0].bot else ""
        return (Player(name, seats[0].bot, int(state.score), state.status is Status.WON),)
    if state.status is Status.OVER:
        winners = game.summary(state).get("winners") or ()
    else:  # The seats win or lose together.
        winners = range(len(seats)) if state.status is Status.WON else ()
    if game.records.points:
        points = game.records.points(state)
    else:
        points = [state.score * (at in winners or not winners) for at in range(len(seats))]
    return tuple(
        Player(_tidy(seat.name), seat.bot, int(points[at]), at in winners)
        for at, seat in enumerate(seats)
    )


def signature_of(header: Header) -> str:
    """The name of someone who played alone, which is in no state."""
    match header.meta:
        case {"players": [str(name)]}:
            return _tidy(name)
    return ""


def starting_players(header: Header) -> tuple[Player, ...]:
    players = players_of(header.game, header.start()) if header.game.has_seats else ()
    return signed_by(header, players)


def signed_by(header: Header, players: tuple[Player, ...]) -> tuple[Player, ...]:
    if len(players) > 1:
        return players
    (one,) = players or (Player(""),)
    return (one._replace(name=one.name or signature_of(header)),)


def who_played(header: Header) -> str:
    return names_of(starting_players(header))


def names_of(players: Sequence[Player]) -> str:
    return " v ".join(player.title for player in players)


def own_score(players: Sequence[Player]) -> int:
    """The person's, or the best of the people's. A computer's only if nobody else played."""
    people = [player for player in players if player.bot is None]
    return max(player.score for player in people or players)


def outcome_for(player: Player, players: Sequence[Player]) -> str:
    if not player.won:
        return "Lost" if any(other.won for other in players) else "Finished"
    return "Won" if sum(other.won for other in players) == 1 else "Tied"


def _tidy(name: str) -> str:
    return " ".join(printable(name).split())[:_LONGEST_NAME]

"""How each seat has fared, in any game."""

from typing import NamedTuple

from ticktape.engine.game import AnyGame
from ticktape.engine.state import GameState, Status


class Outcome(NamedTuple):
    won: bool
    score: int


def outcomes(game: AnyGame, state: GameState) -> list[Outcome]:
    """Where there are several seats, the summary's `winners` says who won."""
    seats = range(len(game.seats(state)))
    named = game.summary(state).get("winners") if state.finished and len(seats) > 1 else None
    winners = (seats if state.status is Status.WON else ()) if named is None else named
    if game.records.points:
        scores = game.records.points(state)
    else:
        scores = [state.score if len(seats) == 1 or seat in winners else 0 for seat in seats]
    return [Outcome(seat in winners, scores[seat]) for seat in seats]

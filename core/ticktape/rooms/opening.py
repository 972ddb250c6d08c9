"""Which games and settings a room can be opened with."""

from typing import Any, get_type_hints

from ticktape.engine import AnyGame, DataError, FixesTheDeal, Seat, to_json
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import marks_of
from ticktape.play.racing import require_raceable
from ticktape.rooms.protocol import NewRoom
from ticktape.rooms.rows import Opened


def first_row(wish: NewRoom) -> Opened:
    """Raises DataError."""
    game = GAMES.get(wish.game)
    settings = game.read_settings({} if wish.settings is None else wish.settings)
    check_settings(game, settings)
    if wish.racers is not None:
        require_raceable(game, settings)
        if wish.turn_s is not None:
            raise DataError("a race cannot have a turn timer", ("turn_s",))
    elif len(seats_of(game, settings)) < 2:
        cause = f"with these settings {game.title} has one seat, and a room needs more"
        raise DataError(cause + ", or else the number of 'racers' for a race" * game.clocked)
    if wish.turn_s is not None and not has_turn_timer(game):
        raise DataError(f"{game.title} cannot have a turn timer", ("turn_s",))
    return Opened(game.name, game.rules, to_json(settings), wish.turn_s, wish.racers)


def check_settings(game: AnyGame, settings: Any) -> None:
    """Raises DataError for a setting that would tell whoever chose it what is hidden."""
    for name in fixing_the_deal(game):
        if getattr(settings, name) != getattr(game.settings(), name):
            raise DataError(f"the setting {name!r} fixes the deal, so a room cannot have it")


def fixing_the_deal(game: AnyGame) -> list[str]:
    hints = get_type_hints(game.settings, include_extras=True)
    return [name for name, hint in hints.items() if FixesTheDeal() in marks_of(hint)]


def seats_of(game: AnyGame, settings: Any) -> tuple[Seat, ...]:
    return tuple(game.seats(game.start(settings, 0)))


def bots_on_offer(game: AnyGame) -> tuple[str, ...]:
    return game.seating.bots or tuple(bot.name for bot in game.bots)


def has_turn_timer(game: AnyGame) -> bool:
    return game.seating.has_turns and bool(game.seating.out_of_time or game.bots)

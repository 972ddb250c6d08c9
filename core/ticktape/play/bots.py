"""From what a script or a command line calls a bot, to one that can take a seat."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from importlib import import_module
from types import FunctionType
from typing import Any, TypeAlias

import attrs

from ticktape.engine import AnyGame, Bot, DataError, Event, GameState, Seat
from ticktape.engine.schema import quoted, unknown
from ticktape.engine.written import WrittenEvent, as_read
from ticktape.replay.format import Header

BotChoice: TypeAlias = Bot[Any] | Callable[[Any, int], Iterable[WrittenEvent]] | str
"""A bot, its `move` function, the name of one of the game's, or `module:name`."""


def chosen_bot(game: AnyGame, choice: BotChoice | None) -> Bot[Any]:
    """None is the game's best. Raises DataError if there is no such bot."""
    if choice is None or (isinstance(choice, str) and ":" not in choice):
        return game.bot(choice)
    found = _imported(choice) if isinstance(choice, str) else choice
    if isinstance(found, Bot):
        bot = found
    elif callable(found):
        bot = Bot(getattr(found, "__name__", type(found).__name__), found)
    else:
        raise DataError(f"{quoted(choice)} is no Bot, nor a function of a view and a seat")
    return attrs.evolve(bot, move=partial(_checked_move, game, bot))


def with_people_in(header: Header, numbers: Collection[int]) -> Header:
    """With no computer in those seats, if the game can say so: its rules may treat one apart."""
    game = header.game
    seats = game.seats(header.start())
    wanted = [Seat(seat.name, None if n in numbers else seat.bot) for n, seat in enumerate(seats)]
    if game.seating.fill is None or not any(seats[number].bot for number in numbers):
        return header
    return attrs.evolve(header, settings=game.seating.fill(header.settings, wanted))


def _checked_move(game: AnyGame, bot: Bot[Any], view: GameState, seat: int) -> list[Event]:
    move: object = bot.move(view, seat)
    try:
        if move is None:
            return []
        if isinstance(move, str | Mapping) or not isinstance(move, Iterable):
            raise DataError(f"expected a list of events, not {quoted(move)}")
        return [as_read(game, event) for event in move]
    except DataError as error:
        raise DataError(f"the move of the bot {bot.name!r} at tick {view.tick}: {error}") from None


def _imported(target: str) -> object:
    module_name, _, name = target.rpartition(":")
    failed = f"the bot {quoted(target)} failed to load"
    try:
        module = import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise DataError(f"{failed}: {type(error).__name__}: {error}") from error
    if not hasattr(module, name):
        public = {one: value for one, value in vars(module).items() if not one.startswith("_")}
        known = [one for one, value in public.items() if isinstance(value, Bot | FunctionType)]
        raise DataError(f"{failed}: {unknown('name', name, known)}")
    return getattr(module, name)

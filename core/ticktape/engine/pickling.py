"""A game may hold lambdas and closures, so it is pickled by reference where it can be."""

import pickle
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import attrs

from ticktape.engine.codec import DataError
from ticktape.engine.game import AnyGame, Game


def reduce_game(game: AnyGame) -> tuple[Any, ...]:
    """By name if it is installed, or else field by field, or else as a variable of a module."""
    with suppress(DataError):
        if _installed(game.name, game.rules) is game:
            return _installed, (game.name, game.rules)
    given = {
        field.name: getattr(game, field.name)
        for field in attrs.fields(Game)
        if getattr(game, field.name) is not field.default
    }
    try:
        pickle.dumps(given)
    except (pickle.PicklingError, AttributeError, TypeError):
        if variable := _variable_holding(game):
            return _imported, (*variable, game.rules)
    return partial(Game, **given), ()


def _installed(name: str, rules: int) -> AnyGame:
    from ticktape.engine.registry import GAMES  # Reading entry points would slow every import.

    return GAMES.get(name).under_rules(rules)


def _imported(module: str, variable: str, rules: int) -> AnyGame:
    game: AnyGame = getattr(import_module(module), variable)
    return game.under_rules(rules)


def _variable_holding(game: AnyGame) -> tuple[str, str] | None:
    # A module moves to the end of `sys.modules` once it has run, so the first is the game's own.
    for name in sorted(sys.modules, key=lambda name: name == "__main__"):
        for variable, value in list(getattr(sys.modules[name], "__dict__", {}).items()):
            while type(value) is Game:
                if value is game:
                    return name, variable
                value = value.previous
    return None

"""Shared levels: how they are checked, and added to a new game."""

from contextlib import suppress

import attrs

from ticktape.engine import AnyGame, DataError, to_json
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.replay.format import Header
from ticktape.replay.writer import encode
from ticktape.scores.ranking import Levels, modes_of, standard_settings


def games_with_levels() -> list[AnyGame]:
    return [game for game in GAMES.load_all()[0].values() if game.with_levels]


def game_with_levels(name: str | None) -> AnyGame:
    """The one named, or else the first. Raises DataError."""
    game = GAMES.get(name) if name else next(iter(games_with_levels()), None)
    if game is None or game.with_levels is None:
        raise DataError(f"{game.title} takes no shared levels" if game else "no game takes levels")
    return game


def check_levels(game: AnyGame, levels: Levels) -> None:
    """Raises DataError unless each mode can start with all of them, and be recorded."""
    if not all(isinstance(level, dict) and isinstance(level.get("name"), str) for level in levels):
        raise DataError('a level is a JSON object with a "name" that is text')
    try:
        for mode in modes_of(game):
            header = Header(game, 0, standard_settings(game, mode, levels))
            encode(header, ())
            header.start()
    except ValueError as error:
        raise DataError(str(error)) from None


def usable_part(game: AnyGame, levels: Levels) -> Levels:
    """The levels before the first that this version refuses. A server ranks such a pool too."""
    with suppress(DataError):
        if levels:
            check_levels(game, levels)
        return levels
    for count in range(len(levels)):
        try:
            check_levels(game, levels[: count + 1])
        except DataError:
            return levels[:count]
    return levels


def with_shared_levels(launch: Launch, levels: Levels) -> Launch:
    """`launch` as it is, if the user has chosen any of the settings that levels go into."""
    game = launch.game
    if not levels or game.with_levels is None:
        return launch
    try:
        settings = game.read_settings(launch.settings)
        mode = game.mode_of(settings) or modes_of(game)[0]
        plain, shared = (to_json(standard_settings(game, mode, pool)) for pool in ((), levels))
    except ValueError:
        return launch
    added = {name: value for name, value in shared.items() if value != plain[name]}
    chosen = to_json(settings)
    if any(chosen[name] != plain[name] for name in added):
        return launch
    return attrs.evolve(launch, settings={**launch.settings, **added})

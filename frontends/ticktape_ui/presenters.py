"""Finds a game's presenter."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ticktape.engine import AnyGame
from ticktape.engine.registry import PluginError, Registry
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.presenter import Presenter

PresenterClass: TypeAlias = type[Presenter[Any]]

PRESENTERS: Registry[PresenterClass] = Registry(
    "ticktape.presenters", "presenter", Presenter, built_in="ticktape_ui.boards"
)


def own_presenter(game: AnyGame) -> PresenterClass:
    """The plain one, if the game has none. Raises PluginError if its own does not load."""
    return PRESENTERS.get(game.name) if game.name in PRESENTERS.names() else PlainPresenter


def presenter_or_plain(
    game: AnyGame,
    find: Callable[[AnyGame], PresenterClass] = own_presenter,
    complain: Callable[[str], object] = lambda sentence: None,
) -> PresenterClass:
    try:
        return find(game)
    except PluginError as error:
        complain(f"A plain view stands in, because {error}")
        return PlainPresenter

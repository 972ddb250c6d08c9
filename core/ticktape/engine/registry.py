"""Finds games, views and front ends through entry points, and loads each only when asked."""

from functools import cached_property
from importlib import import_module, metadata
from typing import Any, Generic, TypeVar

from ticktape.engine.codec import DataError
from ticktape.engine.game import AnyGame, Game
from ticktape.engine.schema import unknown

T = TypeVar("T")


class PluginError(DataError):
    """A plug-in is installed, but fails to load."""


class Registry(Generic[T]):
    """The plug-ins of one entry-point group, the built-in ones first.

    `built_in` names a module whose `BUILT_IN` table stands in where there is no package metadata.
    A plug-in must be an instance or a subclass of `kind`.
    """

    def __init__(self, group: str, what: str, kind: type, built_in: str = "") -> None:
        self._group, self._what, self._kind, self._built_in = group, what, kind, built_in
        self._loaded: dict[str, T] = {}

    @cached_property
    def _entry_points(self) -> dict[str, metadata.EntryPoint]:
        table: dict[str, str] = import_module(self._built_in).BUILT_IN if self._built_in else {}
        found = {name: metadata.EntryPoint(name, at, self._group) for name, at in table.items()}
        installed = sorted(metadata.entry_points(group=self._group), key=lambda point: point.name)
        return found | {point.name.lower(): point for point in installed}

    def names(self) -> list[str]:
        return list(self._entry_points)

    def get(self, name: str) -> T:
        """Raises DataError for an unknown name, and PluginError for a broken plug-in."""
        key = name.lower()
        if key not in self._entry_points:
            raise DataError(unknown(self._what, name, self._entry_points))
        if key not in self._loaded:
            self._loaded[key] = self._load(key)
        return self._loaded[key]

    def package_of(self, name: str) -> str | None:
        """The name and version of the package that a plug-in came from, where that is known."""
        point = self._entry_points.get(name)
        return f"{point.dist.name} {point.dist.version}" if point and point.dist else None

    def load_all(self) -> tuple[dict[str, T], list[PluginError]]:
        working: dict[str, T] = {}
        broken: list[PluginError] = []
        for name in self.names():
            try:
                working[name] = self.get(name)
            except PluginError as error:
                broken.append(error)
        return working, broken

    def _load(self, name: str) -> Any:
        failed = f"the {self._what} {name!r} failed to load"
        try:
            plugin = self._entry_points[name].load()
        except (Exception, SystemExit) as error:
            raise PluginError(f"{failed}: {type(error).__name__}: {error}") from error
        is_subclass = isinstance(plugin, type) and issubclass(plugin, self._kind)
        if not isinstance(plugin, self._kind) and not (is_subclass and self._kind is not Game):
            raise PluginError(f"{failed}: it is not a {self._kind.__name__}")
        if isinstance(plugin, Game) and plugin.name != name:
            raise PluginError(f"{failed}: it calls itself {plugin.name!r}")
        return plugin


GAMES: Registry[AnyGame] = Registry("ticktape.games", "game", Game, built_in="ticktape.games")

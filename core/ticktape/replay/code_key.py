"""Tells one version of a game's code from another, so that what it made is never used stale."""

import hashlib
import sys
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from types import ModuleType

from ticktape.engine import AnyGame
from ticktape.version import VERSION


@cache
def code_key(game: AnyGame) -> str:
    functions = game.start, game.reduce, game.moment, game.next_busy_tick
    names = [getattr(function, "__qualname__", "") for function in functions]
    packages = [(name, _package_key(name)) for name in sorted(packages_of(game))]
    return hashlib.sha256(repr((VERSION, sys.version, names, packages)).encode()).hexdigest()


@cache
def packages_of(game: AnyGame) -> frozenset[str]:
    """The top-level packages that hold its rules, and those that their modules use."""
    homes = {_module_of(part) for part in (game.start, game.reduce, game.moment, game.settings)}
    modules = [sys.modules[name] for name in homes if name in sys.modules]
    used = {_module_of(value) for module in modules for value in vars(module).values()}
    names = {name.partition(".")[0] for name in homes | used} - sys.stdlib_module_names
    return frozenset({"ticktape", *names} & sys.modules.keys())


def _module_of(value: object) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return name if isinstance(name, str) else ""


@cache
def _package_key(name: str) -> str:
    module, digest = sys.modules[name], hashlib.sha256()
    if name == "numpy":  # Too large to read, and never edited.
        return str(module.__version__)
    if getattr(sys, "frozen", False):  # A bundle has no sources.
        return str(Path(sys.executable).stat().st_mtime_ns)
    root = files(module) if hasattr(module, "__path__") else Path(module.__file__ or "")
    for file in _files_in(root):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _files_in(path: Traversable) -> list[Traversable]:
    if path.is_file():
        return [path]
    within = sorted(path.iterdir(), key=lambda one: one.name)
    return [file for one in within if one.name != "__pycache__" for file in _files_in(one)]

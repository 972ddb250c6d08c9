"""Puts the commands together."""

from collections.abc import Sequence
from importlib import import_module

import typer

from ticktape_cli import playing

_MODULES = {
    "games": "games",
    "play": "playing",
    "join": "joining",
    "watch": "playing",
    "simulate": "playing",
    "arena": "arena",
    "verify": "verifying",
    "triage": "triaging",
    "show": "inspecting",
    "trace": "tracing",
    "hint": "inspecting",
    "diff": "comparing",
    "minimize": "shrinking",
    "fuzz": "shrinking",
    "export": "exporting",
    "link": "linking",
    "web": "publishing",
    "serve": "serving",
    "add-tile": "serving",
    "list-scores": "moderating",
    "remove-score": "moderating",
    "reset-name": "moderating",
}
"""Where each command's function is, in the order of the help."""


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """With only the command that the `arguments` begin with, if they do, which starts sooner."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(playing.menu)
    for name in [one for one in arguments[:1] if one in _MODULES] or _MODULES:
        module = import_module(f"ticktape_cli.{_MODULES[name]}")
        app.command(name)(getattr(module, name.replace("-", "_")))
    return app

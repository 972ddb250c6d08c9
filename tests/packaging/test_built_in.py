"""A packaged app has no metadata, so it finds what is built in through tables."""

from importlib import import_module, metadata

import pytest

from tests.packaging.touring import PROJECT
from ticktape.engine.registry import Registry

TABLES = {
    "ticktape.games": "ticktape.games",
    "ticktape.frontends": "ticktape_cli",
    "ticktape.presenters": "ticktape_ui.boards",
    "ticktape.terminal_views": "ticktape_terminal.games",
}


def test_the_tables_equal_the_entry_points():
    tables = {group: import_module(module).BUILT_IN for group, module in TABLES.items()}
    shipped = dict(PROJECT["entry-points"])
    del shipped["ticktape.checks"]  # It serves the conformance suite, which no bundle holds.
    assert tables == shipped


@pytest.mark.parametrize("group", ["ticktape.games", "ticktape.frontends", "ticktape.presenters"])
def test_they_load_without_metadata(group, monkeypatch):
    monkeypatch.setattr(metadata, "entry_points", lambda group: [])
    working, broken = Registry(group, "plug-in", object, TABLES[group]).load_all()
    assert (set(working), broken) == (set(PROJECT["entry-points"][group]), [])

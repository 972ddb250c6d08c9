import pytest

from tests.support.plugins import install, toy_games  # noqa: F401
from tests.support.terminal_app import Terminal


@pytest.fixture
def terminal(monkeypatch, install):  # noqa: F811
    """`terminal(opening, size)` opens the app, and closes the one before.

    The last closes before plug-ins are forgotten, or its jobs would find them again.
    """
    monkeypatch.delenv("NO_COLOR", raising=False)
    opened = []

    def open_terminal(*arguments, **options):
        while opened:
            opened.pop().close()
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield open_terminal
    while opened:
        opened.pop().close()


@pytest.fixture
def install_view(install, toy_games):  # noqa: F811
    """Gives a game a view, through real package metadata."""

    def install_view(target, game="crates"):
        install("ticktape.terminal_views", **{game: target})

    return install_view

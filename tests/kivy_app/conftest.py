import pytest

import ticktape_kivy  # noqa: F401  (It configures Kivy, before any test imports that.)
from tests.support import kivy_app
from tests.support.opengl import require_opengl
from tests.support.real_window import ObservedWindow, RealWindow


@pytest.fixture(autouse=True)
def _opengl():
    require_opengl()


@pytest.fixture
def app(tmp_path):
    running = kivy_app.App(tmp_path / "home")
    yield running
    running.close()


@pytest.fixture
def real_window(tmp_path):
    with RealWindow(tmp_path / "home") as window:
        yield window


@pytest.fixture
def window(tmp_path):
    with ObservedWindow(tmp_path / "home", SDL_AUDIODRIVER="dummy") as observed:
        yield observed

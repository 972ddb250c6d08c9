import gc

import numpy  # noqa: F401  (`approx` fails while the menu imports it in the background.)
import pytest

import ticktape_kivy  # noqa: F401  (It configures Kivy, before any test imports that.)
from tests.support import kivy_app
from tests.support.opengl import require_opengl
from tests.support.real_window import ObservedWindow
from ticktape_kivy.audio.mixer import MIXER


@pytest.fixture(autouse=True)
def _opengl():
    require_opengl()


@pytest.fixture
def app(tmp_path, monkeypatch, install):
    """It closes before plug-ins are forgotten, or its last jobs would find them again."""
    monkeypatch.setattr(MIXER, "has_device", False)  # The real windows synthesise every sound.
    running = kivy_app.App(tmp_path / "home")
    gc.disable()  # Widgets are so many objects that collecting takes a fifth of the time.
    yield running
    gc.enable()
    running.close()


@pytest.fixture(scope="session")
def _shared_window(tmp_path_factory):
    environment = {"SDL_AUDIODRIVER": "dummy", "KIVY_GLES_LIMITS": "1"}  # As a tablet has.
    with ObservedWindow(tmp_path_factory.mktemp("window"), **environment) as observed:
        yield observed


@pytest.fixture
def window(_shared_window):
    """A real one, whose app goes on from test to test. It may write nothing to standard error."""
    yield _shared_window
    assert _shared_window.leave() == ""

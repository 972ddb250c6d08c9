import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.plugins import install, toy_games  # noqa: F401

DEPTH = int(os.environ.get("TICKTAPE_TEST_DEPTH", "1"))

settings.register_profile(
    "ticktape",
    max_examples=30 * DEPTH,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("ticktape")

SLOWEST = "tests/web/", "tests/rooms/test_three", "tests/games/lemmings/", "tests/kivy_app/"


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would put the files with few tests last.


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no worker is left with one of them at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


@pytest.fixture(scope="session", autouse=True)
def _home_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TICKTAPE_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield


@pytest.fixture(autouse=True)
def ticktape_home(tmp_path_factory, monkeypatch):
    """Each test has an empty data folder of its own, and never sees the user's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TICKTAPE_HOME", str(home))
    return home


@pytest.fixture
def depth():
    """How many times more thorough than usual a seeded search should be."""
    return DEPTH

import pytest

from tests.support.pages import Pages


@pytest.fixture
def pages(tmp_path, toy_games):
    running = Pages(tmp_path / "home")
    yield running
    running.app.close()

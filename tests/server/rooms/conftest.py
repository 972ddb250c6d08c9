import pytest

from tests.server.rooms.plugins import ENTRY_POINTS
from tests.server.rooms.virtual import virtual_world


@pytest.fixture
def world():
    with virtual_world() as world:
        yield world


@pytest.fixture
def plugins(install):
    install(**ENTRY_POINTS)

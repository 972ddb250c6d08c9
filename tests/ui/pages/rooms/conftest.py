import pytest

from tests.support.rooms_ui import Network
from ticktape_server.rooms import pacer

SEED = 1
"""In Vatikan, the first player can open."""


@pytest.fixture
def network(tmp_path, monkeypatch):
    monkeypatch.setattr(pacer, "new_seed", lambda: SEED)
    network = Network(tmp_path)
    yield network
    network.close()


@pytest.fixture
def start(network):
    def start(game, choices=(), *, graphics=False, **settings):
        ann, bob = (network.friend(name, graphics=graphics) for name in ("Ann", "Bob"))
        assert not bob.join(ann.make_room(game, choices, **settings))
        return ann, bob

    return start

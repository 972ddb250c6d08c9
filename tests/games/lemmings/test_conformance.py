from pathlib import Path

from ticktape.games.lemmings import GAME
from ticktape.testing import conformance

TestConformance = conformance(GAME, replays=Path(__file__).parents[3] / "replays" / GAME.name)

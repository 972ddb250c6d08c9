from pathlib import Path

from tests.games.set_puzzle.tables import TWENTY_WITH_NO_SET, whole_deck
from ticktape.games.set_puzzle import GAME
from ticktape.testing import conformance

SETTINGS = [
    {"mode": "full", "players": 3, "seats": ["human", "fast"], "claim_s": 2},
    {"mode": "full", "players": 2, "seats": ["fast"], "cards": whole_deck(TWENTY_WITH_NO_SET)},
]


def secrets(state, seat):
    others = [other for other in state.humans if other != seat]
    yield "deck"
    yield from (f"cursors.{other}" for other in range(len(state.seats)) if other != seat)
    if state.turn and state.turn.seat in others:
        yield "selected.*"
    if state.verdict and state.verdict.outcome == "late" and state.verdict.seat in others:
        yield "verdict.cards.*"


TestConformance = conformance(
    GAME,
    replays=Path(__file__).parents[3] / "replays" / GAME.name,
    settings=[*SETTINGS, {"mode": "full", "players": 4, "names": ["Ada", "", "Clara"]}],
    secrets=secrets,
)
TestRules1 = conformance(GAME.previous, settings=SETTINGS, secrets=lambda state, seat: ["deck"])

from pathlib import Path

from ticktape.games.vatikan import GAME
from ticktape.testing import conformance


def secrets(state, seat):
    others = [other for other in range(len(state.players)) if other != seat]
    return [
        "stock",
        "out_of_game",
        *(f"hands.{other}" for other in others),
        *(f"past_turns.{other}.drawn" for other in others),
        *(f"pointers.{other}" for other in others),
        *(["begun.hand", "undo", "looked_at"] if seat != state.turn else []),
    ]


SETTINGS = [{"players": [{"name": "A"}, {"name": "B"}, {"name": "C", "kind": "computer"}]}]

MATCH = {"deals": 2, "position": {"hands": [["3H", "4H", "5H"], ["2C", "9D"]], "stock": []}}

TestConformance = conformance(
    GAME,
    replays=Path(__file__).parents[3] / "replays" / GAME.name,
    settings=[*SETTINGS, MATCH],
    secrets=secrets,
)
TestConformanceOfRules1 = conformance(GAME.under_rules(1), settings=SETTINGS, secrets=secrets)

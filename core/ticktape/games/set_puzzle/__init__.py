"""SET: find three cards whose every feature is all the same or all different."""

from typing import Any

import attrs

from ticktape.engine import Game, Mode, Records, Seating
from ticktape.games.set_puzzle import describe, rules, rules_1, state
from ticktape.games.set_puzzle.bots import BOTS
from ticktape.games.set_puzzle.events import (
    CLAIM_ACTIONS,
    GIVE_UP_KEYS,
    KEYS,
    Claim,
    Pick,
    SeatPick,
    speaks_for,
)
from ticktape.games.set_puzzle.grid import STEPS
from ticktape.games.set_puzzle.invariants import INVARIANTS
from ticktape.games.set_puzzle.learning import LEARNING
from ticktape.games.set_puzzle.settings import TICKS_PER_S, Settings, Settings1, seated

__all__ = ["GAME"]

_RULES_1: Game[Any, state.SetState] = Game(
    name="set",
    title="SET",
    about="Spot three cards with each feature all alike or all different.",
    ticks_per_s=TICKS_PER_S,
    settings=Settings1,
    modes=(
        Mode("puzzle", "Puzzle", "Find every set among twelve cards."),
        Mode("daily", "Daily", "Six sets, the same for everyone today.", daily=True),
        Mode("full", "Full game", "Play through the deck, alone or against up to three others."),
    ),
    keys=KEYS,
    events=(Pick, SeatPick, Claim),
    start=rules.start,
    reduce=rules_1.reduce,
    next_busy_tick=rules.next_busy_tick,
    invariants=INVARIANTS,
    summary=describe.summary_1,
    picture=describe.picture,
    explain=describe.explain,
    moment=describe.moment,
    achieved=describe.achieved,
    seats=state.seats,
    out_of_turn=(Claim, *CLAIM_ACTIONS, *STEPS),
    speaks_for=speaks_for,
    view=state.without_deck_order,
    bots=BOTS,
    learning=LEARNING,
    records=Records(
        ignoring=("players", "seats", "names"),
        points=lambda state: state.points,
        hinted=lambda state: bool(state.hinted),
        races_count=False,
    ),
)

GAME: Game[Settings, state.SetState] = attrs.evolve(
    _RULES_1,
    rules=2,
    previous=_RULES_1,
    settings=Settings,
    keys=(*KEYS, *GIVE_UP_KEYS),
    reduce=rules.reduce,
    summary=describe.summary,
    # The rules refuse a pick or a claim that comes too late, and can say who was first.
    out_of_turn=(*_RULES_1.events, *(key.action for key in (*KEYS, *GIVE_UP_KEYS))),
    view=state.view,
    seating=Seating(fill=seated, bots=("medium", "slow", "fast"), has_turns=False),
    foresee=state.foresee,
)

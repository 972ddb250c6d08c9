"""Vatikan: a rummy in which the whole table may be rearranged."""

from typing import Any

import attrs

from ticktape.engine import Game, Mode, Records, Seating
from ticktape.games.vatikan.bots import BOTS
from ticktape.games.vatikan.deals import start, start_under_rules_1
from ticktape.games.vatikan.describe import moment, picture, rules_1_summary, summary
from ticktape.games.vatikan.events import EVENTS, RULES_1_EVENTS, Draw
from ticktape.games.vatikan.invariants import INVARIANTS
from ticktape.games.vatikan.keys import KEYS, RULES_1_KEYS
from ticktape.games.vatikan.learning import LEARNING
from ticktape.games.vatikan.levels import LEVELS
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.rules import OUT_OF_TURN, reduce
from ticktape.games.vatikan.settings import Settings, Settings1, seated
from ticktape.games.vatikan.state import VatikanState, foresee, seats, view

__all__ = ["GAME"]

_RULES_1: Game[Any, VatikanState] = Game(
    name="vatikan",
    title="Vatikan",
    about="Rummy in which you may rearrange the whole table.",
    ticks_per_s=10,
    clocked=False,
    settings=Settings1,
    modes=(
        Mode("vatikan", "Vatikan", "Open with a run. Only the real card frees a joker."),
        Mode("rummikub", "Rummikub", "Open with 30 points. Jokers move freely."),
    ),
    mode_setting="variant",
    keys=RULES_1_KEYS,
    events=RULES_1_EVENTS,
    start=start_under_rules_1,
    reduce=reduce,
    next_busy_tick=lambda state: 1 << 53,  # Time changes nothing.
    invariants=INVARIANTS,
    summary=rules_1_summary,
    picture=picture,
    explain=explain,
    moment=moment,
    seats=seats,
    view=view,
    foresee=foresee,
    bots=BOTS,
    records=Records(
        split_by=("deals", "grade"),
        ignoring=("players", "hints"),
        points=lambda state: state.totals,
    ),
)

GAME: Game[Settings, VatikanState] = attrs.evolve(
    _RULES_1,
    rules=2,
    previous=_RULES_1,
    settings=Settings,
    modes=(
        *_RULES_1.modes,
        Mode("puzzle", "Puzzle", "Lay your whole hand in one turn, and break up few melds."),
        Mode("daily", "Daily", "One puzzle, the same for everyone today.", daily=True),
    ),
    keys=KEYS,
    events=EVENTS,
    out_of_turn=OUT_OF_TURN,
    start=start,
    summary=summary,
    learning=LEARNING,
    seating=Seating(
        fill=seated,
        bots=("normal", *(level for level in LEVELS if level != "normal")),
        out_of_time=(Draw(),),
    ),
)

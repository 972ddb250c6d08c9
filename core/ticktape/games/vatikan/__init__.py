"""Vatikan: a rummy in which the whole table may be rearranged."""

from functools import partial

import attrs

from ticktape.engine import Game, Mode, Seating
from ticktape.games.vatikan.bots import BOTS
from ticktape.games.vatikan.describe import moment, picture, rules_1_summary, summary
from ticktape.games.vatikan.events import EVENTS, RULES_1_EVENTS, Draw
from ticktape.games.vatikan.invariants import INVARIANTS
from ticktape.games.vatikan.keys import KEYS, RULES_1_KEYS
from ticktape.games.vatikan.notices import explain
from ticktape.games.vatikan.rules import OUT_OF_TURN, reduce
from ticktape.games.vatikan.settings import Settings, seated
from ticktape.games.vatikan.state import VatikanState, foresee, seats, view
from ticktape.games.vatikan.turns import start

__all__ = ["GAME"]

_RULES_1: Game[Settings, VatikanState] = Game(
    name="vatikan",
    title="Vatikan",
    about="Rummy in which you may rearrange the whole table.",
    ticks_per_s=10,
    clocked=False,
    settings=Settings,
    modes=(
        Mode("vatikan", "Vatikan", "Open with a run. Only the real card frees a joker."),
        Mode("rummikub", "Rummikub", "Open with 30 points. Jokers move freely."),
    ),
    mode_setting="variant",
    keys=RULES_1_KEYS,
    events=RULES_1_EVENTS,
    start=partial(start, rules=1),
    reduce=reduce,
    invariants=INVARIANTS,
    summary=rules_1_summary,
    picture=picture,
    explain=explain,
    moment=moment,
    seats=seats,
    view=view,
    foresee=foresee,
    bots=BOTS,
)

GAME = attrs.evolve(
    _RULES_1,
    rules=2,
    previous=_RULES_1,
    keys=KEYS,
    events=EVENTS,
    out_of_turn=OUT_OF_TURN,
    start=start,
    summary=summary,
    seating=Seating(fill=seated, bots=("normal", "easy", "expert"), out_of_time=(Draw(),)),
)

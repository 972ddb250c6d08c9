"""How closely the flock runs, and what that gains and costs."""

from enum import StrEnum

import attrs

from ticktape.games.lemmings.units import ONE


class Formation(StrEnum):
    TIGHT = "tight"
    LOOSE = "loose"
    SPREAD = "spread"


@attrs.frozen
class Gait:
    spacing: int
    """The elbow room that each lemming wants."""
    pace: int
    mud_pace: int
    call: int
    """How near to strays one of the flock must come."""
    meal_ticks: int
    """How long a predator takes over each one that it catches."""
    seen_from: int
    """How far off a predator notices the flock."""


GAIT_1 = Gait(spacing=760, pace=ONE, mud_pace=110, call=2500, meal_ticks=40, seen_from=8000)
GAITS = {
    Formation.TIGHT: Gait(
        spacing=520, pace=200, mud_pace=44, call=2000, meal_ticks=20, seen_from=8000
    ),
    Formation.LOOSE: Gait(
        spacing=760, pace=ONE, mud_pace=56, call=2500, meal_ticks=14, seen_from=12_000
    ),
    Formation.SPREAD: Gait(
        spacing=1180, pace=284, mud_pace=128, call=4000, meal_ticks=6, seen_from=14_000
    ),
}

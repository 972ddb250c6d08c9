"""A plank on a pivot, turned by the weight and place of those on it."""

from collections.abc import Sequence

import attrs

from ticktape.games.lemmings.things import Seesaw, Thing
from ticktape.games.lemmings.units import GRAVITY, ONE, clamp, towards_zero

PIVOT_HEIGHT = 900
_TALLEST_PIVOT = 2600
_STONES = 3

# In lemmings. The counterweight, at the near end, brings the empty plank back.
_PLANK_WEIGHT = 30
_COUNTERWEIGHT_SHARE = 3
_STONE_WEIGHT = 4
_DAMPING = 240


def at_rest(span: Thing) -> Seesaw:
    return Seesaw(span, lift=PIVOT_HEIGHT * ONE)


def ballasted(span: Thing) -> Seesaw:
    """Under rules 2, the far end of a long plank stands a deadly drop above the bank."""
    height = min(_TALLEST_PIVOT, half_length(span) * 3 // 8)
    return Seesaw(span, height * ONE, pivot_height=height, ballast=_STONES)


def needed(seesaw: Seesaw) -> int:
    """How many must stand halfway along the far side to tip it."""
    return _COUNTERWEIGHT_SHARE + 2 * seesaw.ballast * _STONE_WEIGHT + 1


def pivot_y(span: Thing) -> int:
    return (span.y + span.to_y) // 2


def half_length(span: Thing) -> int:
    return (span.to_y - span.y) // 2


def tipped(seesaw: Seesaw, arms: Sequence[int]) -> Seesaw:
    """One tick on, under riders who stand `arms` beyond the pivot (negative: before it)."""
    half = half_length(seesaw.span)
    torque = sum(arms) - half * (needed(seesaw) - 1) // 2
    if torque < 0 and seesaw.swing == 0 and seesaw.lift == seesaw.pivot_height * ONE:
        return seesaw
    inertia = _PLANK_WEIGHT * half * half // 3 + sum(arm * arm for arm in arms)
    pull = towards_zero(GRAVITY * ONE * torque * half, inertia)
    swing = towards_zero(seesaw.swing * _DAMPING, ONE) - pull
    lift = clamp(seesaw.lift + swing, seesaw.pivot_height * ONE)
    return attrs.evolve(seesaw, lift=lift, swing=lift - seesaw.lift)

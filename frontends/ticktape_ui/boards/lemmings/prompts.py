"""What the player is told: the status, what to do, and what lies ahead."""

from math import ceil

from ticktape.games.lemmings import campaign, seesaw, taps
from ticktape.games.lemmings.hazards import hazards_ahead
from ticktape.games.lemmings.settings import Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Obstacle, Seesaw
from ticktape.games.lemmings.units import METRE, TICKS_PER_S
from ticktape_ui import clock_text

_PROMPT_DISTANCE = 22 * METRE
_SEESAW_DISTANCE = 14 * METRE


def status(state: State) -> list[tuple[str, str]]:
    """A phone has room for only the first two."""
    flock, settings = f"{state.alive + state.arrived:,}", state.settings
    shown = [("Flock", flock), ("Score", f"{state.score:,}")]
    if isinstance(settings, Settings) and settings.mode == "campaign":
        # Rounded up, so that a time that reads as par has beaten it.
        time = clock_text(ceil(state.tick / TICKS_PER_S), 1)
        shown[:1] = [
            ("Flock", f"{flock}/{campaign.to_save(settings)}"),
            ("Time", f"{time}/{clock_text(settings.par_s, 1)}"),
        ]
    if state.goal_gap is None:
        return [*shown, ("Distance", f"{state.distance_m:,} m")]
    return [*shown, ("Goal", f"{state.goal_gap // METRE} m")]


def target_of(state: State) -> Obstacle | None:
    """What the key would tap now, if that is near and would do something."""
    target = taps.key_target(state)
    if target is None or state.finished:
        return None
    if state.rules == 1:
        return target if target.span.y - state.heart[1] < _PROMPT_DISTANCE else None
    return None if taps.refusal(state, target) else target


def prompt(state: State, target: Obstacle | None, key: str) -> str:
    return f"{taps.verb(state, target)}: tap, or press {key}" if target else ""


def warning(state: State) -> tuple[object, str]:
    """What is warned of, and the words."""
    if state.finished:
        return None, ""
    for plank in state.seesaws if state.rules > 1 else ():
        if words := _seesaw_advice(state, plank):
            return "seesaw", words
    hazards = hazards_ahead(state)[:2]
    if not hazards:
        return None, ""
    # The next one is named early, so that one hazard never hides another.
    then = (f". Then: {one.words.partition(':')[0].lower()}" for one in hazards[1:])
    return hazards[0].kind, hazards[0].words + "".join(then)


def _seesaw_advice(state: State, plank: Seesaw) -> str:
    """From behind, it is hard to tell how far a plank has tipped."""
    y, span = state.heart[1], plank.span
    if not span.y - _SEESAW_DISTANCE < y < span.to_y:
        return ""
    if plank.lift <= 0:
        return "It has tipped: run" if y > span.y else ""
    if plank.swing < 0:
        return "Wait: it is tipping"
    return f"It tips with {seesaw.needed(plank)} far out on the red. You have {state.alive}"

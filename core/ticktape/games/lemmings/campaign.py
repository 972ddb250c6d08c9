"""What a level asks for, and the stars that a run earns."""

from ticktape.games.lemmings.levels import LEVELS, Level
from ticktape.games.lemmings.settings import AnySettings, Settings
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.units import TICKS_PER_S

__all__ = ["LEVELS", "Level", "level_of", "stars", "to_save"]


def level_of(settings: AnySettings) -> Level | None:
    if isinstance(settings, Settings) and settings.mode == "campaign":
        return LEVELS[settings.level - 1]
    return None


def to_save(settings: Settings) -> int:
    """Strays count, so it may be more than set out."""
    return (settings.flock * settings.save_percent + 99) // 100


def stars(state: State) -> tuple[bool, bool, bool]:
    """Whether anyone came home, whether enough did, and whether the run ended within par."""
    settings = state.settings
    if not state.arrived or not isinstance(settings, Settings):
        return bool(state.arrived), False, False
    quick = state.finished and state.tick <= settings.par_s * TICKS_PER_S
    return True, state.arrived >= to_save(settings), quick

"""A run at one moment. All but the flock's bytes and a few numbers is shared from tick to tick."""

from enum import StrEnum
from math import isqrt

import attrs

from ticktape.engine import GameState, Rng
from ticktape.games.lemmings.formations import GAIT_1, GAITS, Formation, Gait
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.settings import AnySettings, Settings1
from ticktape.games.lemmings.things import Obstacle, Predator, Raft, Section, Seesaw, Sheet, Thing
from ticktape.games.lemmings.units import FULL_TILT, METRE, Point, towards_zero

LEMMING_FIELDS = ("id", "x", "y", "z", "vx", "vy", "vz", "ledge")
"""The rows of `State.flock`, each of little-endian int32. `ledge` is z at the last firm footing."""

_LEMMING_BYTES = 4 * len(LEMMING_FIELDS)
_FRIGHT_TICKS = 30
BITE_TICKS = 14
STALL_TICKS = 30
_LONG_AGO = -1000


class Fate(StrEnum):
    """How a lemming leaves the flock."""

    LAVA = "lava"
    FALL = "fall"
    WATER = "water"
    CRUSHED = "crushed"
    EATEN = "eaten"
    STRAYED = "strayed"
    ARRIVED = "arrived"


CAUSES = tuple(fate for fate in Fate if fate is not Fate.ARRIVED)


@attrs.frozen
class Work:
    """The tap that is being carried out."""

    target: int
    began_tick: int
    done_tick: int


@attrs.frozen
class Mishap:
    """A run of losses with no long pause in it."""

    began_tick: int
    last_tick: int
    losses: tuple[int, ...]

    @property
    def lost(self) -> int:
        return sum(self.losses)


@attrs.frozen
class Departure:
    """Where a lemming just left the flock, kept for a moment so that it can be shown."""

    tick: int
    fate: Fate
    id: int
    x: int
    y: int
    z: int


@attrs.frozen(kw_only=True)
class State(GameState):
    settings: AnySettings
    rng: Rng

    flock: bytes = attrs.field(repr=False)
    heart: tuple[int, int, int]
    """The middle of the main body of the flock."""
    joined: int = 0
    arrived: int = 0
    losses: tuple[int, ...] = (0,) * len(CAUSES)
    departures: tuple[Departure, ...] = ()

    tilt: Point = (0, 0)
    held: tuple[str, ...] = ()
    aim: Point = (0, 0)
    """Tilt and held keys together, eased."""

    track: tuple[Section, ...] = ()
    """The sections that the lava has not yet buried."""
    laid: tuple[str, ...] = ()
    section: int = 0
    """The index in `laid` of the furthest tile that the flock has stepped on."""
    lava_y: int
    goal_y: int | None = None

    obstacles: tuple[Obstacle, ...] = ()
    obstacles_laid: int = 0
    seesaws: tuple[Seesaw, ...] = ()
    predators: tuple[Predator, ...] = ()
    strays: tuple[Thing, ...] = ()

    # Rules 1 leave all of these as they are.
    formation: Formation = Formation.LOOSE
    spacing: int = GAIT_1.spacing
    """The formation's spacing, eased."""
    ladders: int | None = None
    """Those in hand, or None if there is no end to them."""
    work: Work | None = None
    early_press_tick: int | None = None
    """When the key was pressed with nothing in reach, while that press is kept."""
    rafts: tuple[Raft, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    mishap: Mishap | None = None
    fright_tick: int = _LONG_AGO
    bite_tick: int = _LONG_AGO
    """When the lava last reached the flock."""
    furthest_m: int = 0

    @property
    def rules(self) -> int:
        return 1 if type(self.settings) is Settings1 else 2

    @property
    def gait(self) -> Gait:
        return GAIT_1 if self.rules == 1 else GAITS[self.formation]

    @property
    def land(self) -> Land:
        return self.section_at(self.heart[1]).land

    @property
    def distance_m(self) -> int:
        return max(self.furthest_m, self.heart[1] // METRE)

    @property
    def frightened(self) -> bool:
        """Some have just gone over a brink, so the rest have stopped, and recoil from it."""
        return self.tick < self.fright_tick + _FRIGHT_TICKS

    @property
    def lava_stalled(self) -> bool:
        return 0 <= self.tick - self.bite_tick - BITE_TICKS < STALL_TICKS

    def section_at(self, y: int) -> Section:
        """The nearest, if `y` is off the track."""
        return next((one for one in self.track if y < one.end_y), self.track[-1])

    @property
    def alive(self) -> int:
        return len(self.flock) // _LEMMING_BYTES

    @property
    def flock_radius(self) -> int:
        return radius_of(len(self.flock) // _LEMMING_BYTES) * self.spacing // GAIT_1.spacing

    @property
    def lure(self) -> Point:
        """The point of interest that the flock runs to."""
        reach = 4 * METRE + 3 * self.flock_radius // 2
        return (
            self.heart[0] + towards_zero(self.aim[0] * reach, FULL_TILT),
            self.heart[1] + towards_zero(self.aim[1] * reach, FULL_TILT),
        )

    @property
    def lava_gap(self) -> int:
        """From the lava to the back of the main body."""
        return max(0, self.heart[1] - self.flock_radius - self.lava_y)

    @property
    def goal_gap(self) -> int | None:
        """From the main body to a journey's goal: at least this, until the goal is laid."""
        if self.settings.mode == "endless":
            return None
        goal_y = self.goal_y or max(self.settings.journey_m * METRE, self.track[-1].end_y)
        return 0 if self.arrived else max(0, goal_y - self.heart[1])


def radius_of(head_count: int) -> int:
    """The radius of a round, loose flock at rest."""
    return isqrt(head_count * 360 * 360)

"""Pac-Man: clear a maze of dots and fruit, and keep away from the ghosts."""

import attrs

from ticktape.engine import Bot, Game, Key, Mode, Records
from ticktape.games.pacman import bot, describe, rules
from ticktape.games.pacman.invariants import INVARIANTS
from ticktape.games.pacman.learning import LEARNING
from ticktape.games.pacman.settings import TICKS_PER_S, Rules1Settings, Settings
from ticktape.games.pacman.state import PacmanState

__all__ = ["GAME", "PacmanState", "Settings"]

_RULES_1: Game[Rules1Settings, PacmanState] = Game(
    name="pacman",
    title="Pac-Man",
    about="Eat every dot and both fruit before the ghosts or the clock catch you.",
    ticks_per_s=TICKS_PER_S,
    settings=Rules1Settings,
    modes=(
        Mode("chase", "Chase", "Three ghosts hunt you. One life, one maze."),
        Mode("still", "Still", "The ghosts stay put. Steer round them and beat the clock."),
        Mode("arcade", "Arcade", "Power pellets, three lives, and ever faster mazes."),
    ),
    keys=(
        Key("up", ("up", "w"), "Go up", by_position=True),
        Key("left", ("left", "a"), "Go left", by_position=True),
        Key("down", ("down", "s"), "Go down", by_position=True),
        Key("right", ("right", "d"), "Go right", by_position=True),
    ),
    start=rules.start,
    reduce=rules.reduce_1,
    next_busy_tick=rules.next_busy_tick,
    invariants=INVARIANTS,
    summary=describe.summary,
    picture=describe.picture,
    moment=describe.moment,
    achieved=describe.achieved,
    records=Records(split_by=("maze", "difficulty")),
    learning=LEARNING,
    view=bot.without_secrets,
    bots=(Bot("careful", bot.careful_move, "Eats the nearest food, and keeps a way out."),),
)
GAME = attrs.evolve(_RULES_1, rules=2, previous=_RULES_1, settings=Settings, reduce=rules.reduce)

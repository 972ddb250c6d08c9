"""How Pac-Man answers the keys."""

from functools import cache

from ticktape.games.pacman.grid import Cell, Direction, opposite
from ticktape.games.pacman.state import NEVER, Keys, Pacman, Stage, record

WISH_TICKS = 15
"""How long a turn is remembered after its key is let go."""


@cache
def held_after(held: Keys, direction: Direction, is_down: bool) -> Keys:
    others = tuple(key for key in held if key != direction)
    return (*others, direction) if is_down else others


def wanted(pacman: Pacman, tick: int) -> list[Direction]:
    """The ways that the keys ask for, the latest first. Of two opposites, the later one counts."""
    keys, wish = pacman.held, pacman.wish
    if wish is not None and wish != pacman.heading and tick <= pacman.wish_until_tick:
        keys = (*keys, wish)
    return [key for at, key in enumerate(keys) if opposite(key) not in keys[at:]][::-1]


def press(pacman: Pacman, direction: Direction, held: Keys, stage: Stage, tick: int) -> Pacman:
    """Turn at once if he can, or else remember the turn for the first opening."""
    cell, heading, centre_tick, due_tick, may_turn, _, _, _ = pacman
    wish: Direction | None = direction
    if not stage.halt:
        if due_tick == NEVER:
            return reach_centre(Pacman(cell, direction, tick, held=held), stage)
        if direction == opposite(heading):
            return _reverse(pacman, held, stage, tick)
        if may_turn and stage.maze.exits[cell][direction] is not None:
            # He is just past the middle of a junction: a press a little late still takes the turn.
            heading, wish = direction, None
    return record(Pacman, (cell, heading, centre_tick, due_tick, may_turn, wish, NEVER, held))


def release(pacman: Pacman, direction: Direction, held: Keys, stage: Stage, tick: int) -> Pacman:
    """If the opposite key is still down, he turns back as he would at a press of it."""
    cell, heading, centre_tick, due_tick, may_turn, wish, until_tick, _ = pacman
    back = opposite(direction)
    if back in held and (heading == direction or due_tick == NEVER):
        return press(pacman, back, held, stage, tick)
    if wish == direction and until_tick == NEVER:
        until_tick = tick + WISH_TICKS
    return record(Pacman, (cell, heading, centre_tick, due_tick, may_turn, wish, until_tick, held))


def reach_centre(pacman: Pacman, stage: Stage) -> Pacman:
    """Take the first open way that the keys ask for, or go straight on, or stop at a wall."""
    cell, heading, centre_tick, _, _, wish, wish_until_tick, held = pacman
    exits = stage.maze.exits[cell]
    if wish is not None and centre_tick > wish_until_tick:
        wish, wish_until_tick = None, NEVER
    if wish is not None and exits[wish] is not None:
        heading, wish, wish_until_tick = wish, None, NEVER
    if held and (held != (heading,) or wish is not None):
        open_ways = [way for way in wanted(pacman, centre_tick) if exits[way] is not None]
        heading = open_ways[0] if open_ways else heading
    due_tick = NEVER if exits[heading] is None else _edge_tick(centre_tick, stage)
    return record(Pacman, (cell, heading, centre_tick, due_tick, True, wish, wish_until_tick, held))


def enter(pacman: Pacman, cell: Cell, stage: Stage) -> Pacman:
    _, heading, centre_tick, _, _, wish, wish_until_tick, held = pacman
    due_tick = centre_tick + stage.cell_ticks
    return record(Pacman, (cell, heading, due_tick, due_tick, False, wish, wish_until_tick, held))


def carry_keys(old: Pacman, fresh: Pacman, stage: Stage, tick: int) -> Pacman:
    """Into a new life or level: a key that is held through the break still counts."""
    keys = old.held
    if old.wish is not None and tick <= old.wish_until_tick:
        keys = (*keys, old.wish)
    if keys:
        fresh = reach_centre(fresh._replace(heading=keys[-1], held=keys), stage)
    return fresh._replace(held=old.held)


def _reverse(pacman: Pacman, held: Keys, stage: Stage, tick: int) -> Pacman:
    """Turn round on the spot, by mirroring the time of the cell's middle about the present."""
    centre_tick, heading = 2 * tick - pacman.centre_tick, opposite(pacman.heading)
    due_tick = centre_tick if centre_tick >= tick else _edge_tick(centre_tick, stage)
    turned = record(Pacman, (pacman.cell, heading, centre_tick, due_tick, False, None, NEVER, held))
    return reach_centre(turned, stage) if centre_tick == tick else turned


def _edge_tick(centre_tick: int, stage: Stage) -> int:
    return centre_tick + (stage.cell_ticks + 1) // 2

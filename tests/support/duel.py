"""A game of two seats that take turns to shoot, written with no thought of senders."""

from typing import Annotated

import attrs

from ticktape import Between, Bot, Event, Game, GameState, Key, KeyDown, KeyUp, Notice, Seat, Status

SHOTS = 40


@attrs.frozen
class Settings:
    computers: tuple[bool, bool] = (False, True)


@attrs.frozen
class Shoot(Event):
    cell: Annotated[int, Between(0, 9)]


@attrs.frozen
class Hum(Event):
    """Changes nothing but a count, which all can see."""


@attrs.frozen(kw_only=True)
class State(GameState):
    computers: tuple[bool, bool]
    shots: tuple[int, ...] = ()
    hums: int = 0
    aiming: bool = False


def reduce(state, event):
    match event:
        case Shoot(9):
            return attrs.evolve(state, notice=Notice("off_the_board", (9,)))
        case Shoot(cell):
            status = Status.OVER if len(state.shots) + 1 == SHOTS else Status.PLAYING
            return attrs.evolve(state, shots=(*state.shots, cell), status=status)
        case KeyDown("fire"):
            return reduce(state, Shoot(0))
        case Hum() | KeyDown("hum"):
            return attrs.evolve(state, hums=state.hums + 1)
        case KeyDown("aim") | KeyUp("aim"):
            return attrs.evolve(state, aiming=isinstance(event, KeyDown))
    return state


def seats(state):
    return [
        Seat(bot="gunner" if is_computer else None, active=len(state.shots) % 2 == number)
        for number, is_computer in enumerate(state.computers)
    ]


DUEL = Game(
    name="duel",
    title="Duel",
    ticks_per_s=10,
    settings=Settings,
    keys=(
        Key("fire", ("space",)),
        Key("aim", ("a",)),
        Key("hum", ("h",)),
        Key("wave_1", ("2",), seat=1),
    ),
    events=(Shoot, Hum),
    start=lambda settings, seed: State(computers=settings.computers),
    reduce=reduce,
    summary=lambda state: {"shots": list(state.shots), "hums": state.hums},
    picture=lambda state: str(state.shots),
    explain=lambda notice: {"off_the_board": "That is off the board."}[notice.code],
    seats=seats,
    bots=(Bot("gunner", lambda view, seat: [Shoot(7)], delay_ticks=10),),
)
HUMMING = attrs.evolve(DUEL, out_of_turn=(Hum, "hum"))

"""Plays made-up and bot-led games under audit, until one goes wrong."""

import time
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

import attrs

from ticktape.debug.examine import disagreement
from ticktape.debug.generate import any_input, any_settings, near_miss
from ticktape.debug.other_processes import OtherProcesses
from ticktape.debug.session import Session
from ticktape.engine import TICK, AnyGame, Event, JsonObject, sent_by
from ticktape.replay.format import MAX_SEED, Header, Run
from ticktape.replay.log import Log
from ticktape.replay.verify import Failure

_MISCHIEF = (0.0, 0.1, 0.3, 0.6, 1.0)
_GAME_LENGTHS_S = (10, 30, 120, 600)
_LONGEST_SPELL_S = 3
_LONGEST_BURST = 12
_RERUN_EVENTS = 3000
_RERUN_GAMES = 8


@attrs.frozen
class Trial:
    log: Log
    failure: Failure | None


def trials(game: AnyGame, fixed: JsonObject, seed: int, seconds: float) -> Iterator[Trial]:
    """One game after another, for about that long. The same `seed` gives the same games."""
    deadline = time.monotonic() + seconds
    with OtherProcesses(game) as processes:
        for number in count():
            dice = Random(f"{seed} {number}")
            session = Session(_header(game, fixed, number, dice))
            _play_a_game(session, dice, deadline)
            log, failure = session.log(), session.failure
            # Other processes cost three more runs, so after the first games they get a sample.
            if failure is None and (number < _RERUN_GAMES or number % _RERUN_GAMES == 0):
                failure = disagreement(Log(log.header, log.entries_until(_RERUN_EVENTS)), processes)
            yield Trial(log, failure)
            if time.monotonic() >= deadline:
                return


def play_at_random(
    session: Session, dice: Random, goes_on: Callable[[], bool], mischief: float
) -> None:
    """`mischief` is the share of spells in which made-up inputs take the place of a bot's."""
    game = session.header.game

    def meddle(event: Event) -> Event:
        return near_miss(game, event, dice.randint) if dice.random() < mischief / 2 else event

    while session.playing and goes_on():
        ticks = dice.randint(1, _LONGEST_SPELL_S * game.ticks_per_s)
        if game.bots and dice.random() >= mischief:
            session.let_bot_play(dice.choice(game.bots), ticks, meddle)
            continue
        for _ in range(dice.randint(1, _LONGEST_BURST)):
            session.send([Run(_made_up_input(session, dice))])
            if dice.random() < 1 / 3:
                session.send([Run(TICK, dice.randint(1, 1 + ticks // _LONGEST_SPELL_S))])
    session.question_bots()


def _made_up_input(session: Session, dice: Random) -> Event:
    """Half of them come from a seat that may move, or few would get as far as the rules."""
    game = session.header.game
    event = any_input(game, dice.randint)
    if not (game.has_seats and session.playing and dice.random() < 1 / 2):
        return event
    active = [number for number, seat in enumerate(game.seats(session.state)) if seat.active]
    return sent_by(dice.choice(active), event) if active else event


def _play_a_game(session: Session, dice: Random, deadline: float) -> None:
    ticks = dice.choice(_GAME_LENGTHS_S) * session.header.game.ticks_per_s

    def goes_on() -> bool:
        return session.state.tick < ticks and time.monotonic() < deadline

    play_at_random(session, dice, goes_on, dice.choice(_MISCHIEF))


def _header(game: AnyGame, fixed: JsonObject, number: int, dice: Random) -> Header:
    """The modes take turns, and half of the games have made-up settings."""
    written = dict(fixed)
    modes = [{game.mode_setting: mode.name} | written for mode in game.modes]
    if accepted := [setup for setup in modes if _accepts(game, setup)]:
        written = accepted[number % len(accepted)]
    if dice.random() < 1 / 2:
        written = any_settings(game, dice.randint, written)
    return Header(game, dice.randint(0, MAX_SEED), game.read_settings(written))


def _accepts(game: AnyGame, written: JsonObject) -> bool:
    try:
        game.read_settings(written)
    except ValueError:
        return False
    return True

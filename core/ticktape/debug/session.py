"""A game that is played by bots and by made-up events, and verified and logged as it goes."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import attrs

from ticktape.debug.audit import audited
from ticktape.debug.examine import bot_failure, show_failure
from ticktape.debug.generate import any_input, near_miss
from ticktape.engine import TICK, Bot, Event, GameState, sent_by
from ticktape.play.computers import Computers, Move, move_of
from ticktape.replay.format import Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.verify import Failure, Verifier

_LONGEST_SPELL_S = 3
_LONGEST_BURST = 12


class Session:
    """After the first `failure`, nothing more is played.

    `resume` is part of a log and the state that it gives, to go on from there.
    """

    def __init__(
        self,
        header: Header,
        resume: tuple[list[Run], GameState] | None = None,
        *,
        audit: bool = True,
    ) -> None:
        self.header = header
        game = audited(header.game) if audit else header.game
        if resume:
            game = attrs.evolve(game, start=lambda settings, seed: resume[1])
        self._verifier = Verifier(attrs.evolve(header, game=game))
        self.runs = resume[0] if resume else []
        self._verifier.position = sum(run.count for run in self.runs)
        self._next_busy_tick = game.next_busy_tick
        self.played = self.idled = 0
        """The events sent before the game ended, and the ticks of those that `wait` leapt."""

    @property
    def state(self) -> GameState:
        assert self._verifier.state is not None, "the game failed to start"
        return self._verifier.state

    @property
    def failure(self) -> Failure | None:
        return self._verifier.failure

    @property
    def playing(self) -> bool:
        return not (self.failure or self.state.finished)

    @property
    def work(self) -> int:
        return self.played - self.idled

    def log(self) -> Log:
        return Log(self.header, merged(self.runs))

    def send(self, runs: Iterable[Run]) -> None:
        verifier = self._verifier
        for run in runs:
            if verifier.failure or (before := verifier.state) is None:
                return
            self.runs.append(run)
            verifier.feed(run)
            if run.event is TICK:
                self.played += self.state.tick - before.tick
            elif not before.finished:
                self.played += run.count

    def wait(self, ticks: int, most_busy: int) -> int:
        """Let time pass, but only `most_busy` ticks beyond the quiet ones. Returns how much."""
        state, quiet = self.state, 0
        if self._next_busy_tick:
            with suppress(Exception):  # The verifier will ask too, and report it.
                quiet = max(self._next_busy_tick(state) - state.tick - 1, 0)
        ticks = min(ticks, quiet + most_busy)
        self.send([Run(TICK, ticks)])
        self.idled += min(quiet, self.state.tick - state.tick)
        return ticks

    def let_bot_play(
        self, bot: Bot[Any], ticks: int, meddle: Callable[[Event], Event] = lambda event: event
    ) -> None:
        """`bot` takes the people's seats, and `meddle` may change each event that a bot sends."""
        computers = Computers(self.header.game, stand_in=bot)
        for _ in range(ticks):
            if not self.playing:
                return
            move = self._checked(computers.due)
            self.send(Run(event) for event in (*map(meddle, move), TICK))

    def ask(self, bot: Bot[Any], seat: int) -> Move:
        return self._checked(lambda state: move_of(self.header.game, bot, state, seat))

    def question_bots(self, bots: Sequence[Bot[Any]] | None = None) -> None:
        if self.playing:
            verifier, game = self._verifier, self.header.game
            game = game if bots is None else attrs.evolve(game, bots=tuple(bots))
            verifier.failure = bot_failure(game, self.state, verifier.position, 0)

    def show(self) -> None:
        verifier = self._verifier
        verifier.failure = show_failure(self.header.game, self.state, verifier.position, 0)

    def _checked(self, think: Callable[[GameState], Move]) -> Move:
        try:
            move = think(self.state)
        except Exception:
            self.question_bots()
            if self.failure:
                return ()
            raise
        if move and not self._readable(move):
            self.question_bots()
        return move

    def _readable(self, move: Iterable[Event]) -> bool:
        try:
            return all(self.header.game.read_event(Run(e).to_json()) == e for e in move)
        except ValueError:
            return False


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

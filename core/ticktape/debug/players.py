"""The fuzzer's two ways to play: mashing made-up inputs, and following a bot."""

from collections.abc import Iterator
from random import Random

from ticktape.debug.generate import any_input, near_miss
from ticktape.debug.session import Session
from ticktape.engine import TICK, AnyGame, Event, GameState, sent_by
from ticktape.replay.format import Run

_STOCK = 400
_SHARE_OVERHEARD = 0.25
_PALETTES = (1, 2, 3, 5, 8, 16, 60)
_MISCHIEF = (0.0, 0.0, 0.1, 0.4)
_LONGEST_BURST = 12
_LONGEST_WAITS_S = (1, 8, 60)
_LONGEST_SPELL_S = 2


class Players:
    """Each way to play is a generator, which yields after a short spell until the game ends."""

    def __init__(self, game: AnyGame, dice: Random) -> None:
        self._game, self._dice = game, dice
        self._made_up: list[Event] = []
        """Making an event up takes longer than playing it, so each is used many times."""
        self._overheard: list[Event] = []
        """From bots' moves, which are so many that they would crowd the others out."""
        self.bot_moves = 0

    def mash(self, session: Session) -> Iterator[None]:
        """A few inputs over and over: among all, what needs one of them twice would be rare."""
        dice = self._dice
        palette = [self._any_input(session.state) for _ in range(dice.choice(_PALETTES))]
        waits_s = _LONGEST_WAITS_S if self._game.clocked else (1,)
        longest_wait = dice.choice((1, 4, *(s * self._game.ticks_per_s for s in waits_s)))
        longest_burst = dice.choice((1, 2, _LONGEST_BURST))
        spell = _LONGEST_SPELL_S * self._game.ticks_per_s
        while session.playing:
            session.send(dice.choices(palette, k=dice.randint(1, longest_burst)))
            wait = dice.randint(0, longest_wait)
            while session.playing:
                wait -= session.wait(wait, most_busy=spell)
                yield
                if not wait:
                    break

    def follow_a_bot(self, session: Session) -> Iterator[None]:
        """It plays every seat, without its delay. Some of its moves are altered or cut short."""
        dice, game = self._dice, self._game
        bot, mischief = dice.choice(game.bots), dice.choice(_MISCHIEF)
        wait = Run(TICK, dice.choice((1, 1, 1, 3)))
        while session.playing:
            seats = _active_seats(game, session.state)
            move = list(session.ask(bot, dice.choice(seats))) if seats else []
            if move:
                self.bot_moves += 1
                self._keep(self._overheard, dice.choice(move))
            if move and dice.random() < mischief:
                at = dice.randrange(len(move))
                altered = near_miss(game, move[at], dice.randint)
                move[at : at + 1] = dice.choice(([altered], [], [move[at]] * 2))
            session.send([*map(Run, move), wait])
            yield

    def _any_input(self, state: GameState) -> Run:
        """Most come from a seat that may move, or few would get as far as the rules."""
        dice, game = self._dice, self._game
        if self._overheard and dice.random() < _SHARE_OVERHEARD:
            event = dice.choice(self._overheard)
        elif dice.randrange(_STOCK + _STOCK // 16) >= len(self._made_up):
            self._keep(self._made_up, event := any_input(game, dice.randint))
        else:
            event = dice.choice(self._made_up)
        if game.has_seats and dice.random() < 3 / 4:
            event = sent_by(dice.choice([None, *_active_seats(game, state)]), event)
        return Run(event)

    def _keep(self, stock: list[Event], event: Event) -> None:
        if len(stock) == _STOCK:
            stock.pop(self._dice.randrange(_STOCK))
        stock.append(event)


def _active_seats(game: AnyGame, state: GameState) -> list[int]:
    return [number for number, seat in enumerate(game.seats(state)) if seat.active]

"""Many games between bots, on every core, and how well each bot did."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import NormalDist, fmean
from traceback import format_exc
from typing import Any, NamedTuple, TypeAlias

import attrs

from ticktape.engine import TICK, AnyGame, GameState, sender_of
from ticktape.play.bots import BotChoice, chosen_bot
from ticktape.play.cores import on_every_core, usable_cores
from ticktape.play.launch import Launch
from ticktape.play.players import Player, players_of
from ticktape.play.simulate import DEFAULT_LIMIT_S, bot_steps, seat_bots
from ticktape.replay.format import MAX_SEED, Header

CONFIDENCE = 0.95

Measure: TypeAlias = Callable[[Any], object]


class ArenaError(Exception):
    """A game or a bot raised. `simulate` with this seed and these bots plays that game again."""

    def __init__(self, seed: int, bots: Sequence[BotChoice], traceback: str) -> None:
        super().__init__(seed, bots, traceback)
        self.seed, self.bots, self.traceback = seed, bots, traceback


@attrs.define
class Standing:
    """`wins` includes the `shared` ones. An `unfinished` game reached the limit, and is no win."""

    name: str
    wins: int = 0
    shared: int = 0
    unfinished: int = 0
    refusal: str | None = None
    """Why the rules first refused one of its moves, if they did."""
    scores: list[float] = attrs.Factory(list)
    measures: list[Any] = attrs.Factory(list)

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def mean_score(self) -> float:
        return fmean(self.scores)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for the win rate: unlike the usual one, it holds near 0 and 1."""
        z, losses = NormalDist().inv_cdf((1 + CONFIDENCE) / 2), self.games - self.wins
        middle = (self.wins + z * z / 2) / (self.games + z * z)
        spread = z * sqrt(self.wins * losses / self.games + z * z / 4) / (self.games + z * z)
        return middle - spread if self.wins else 0.0, middle + spread if losses else 1.0


class _Fixture(NamedTuple):
    seed: int
    lineup: tuple[int, ...]
    """For each seat, an index into the list of bots."""


class _Result(NamedTuple):
    players: tuple[Player, ...]
    finished: bool
    refusals: dict[int, str]
    measure: object


def arena(
    game: AnyGame,
    bots: Sequence[BotChoice],
    games: int,
    *,
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
    limit_s: int = DEFAULT_LIMIT_S,
    measure: Measure | None = None,
    progress: Callable[[int, int], object] = lambda played, total: None,
) -> list[Standing]:
    """A standing for each bot, in order. `measure` is called on the last state of each game.

    With more bots than seats, each choice of them plays `games` games. With fewer, a spare seat
    goes to its computer, or else to the bots again. The bots and `measure` must pickle.
    """
    header = Launch(game, settings or {}, seed).header()
    standings = [Standing(_name(game, bot)) for bot in bots]
    seats, everyone = game.seats(header.start()), list(bots)
    spares = []
    for number, seat in list(enumerate(seats))[len(bots) :]:
        everyone += [seat.bot] if seat.bot else []
        spares.append(len(everyone) - 1 if seat.bot else number % len(bots))
    groups = combinations(range(len(bots)), min(len(bots), len(seats)))
    fixtures = [one for group in groups for one in _rotated((*group, *spares), games, header.seed)]
    play = partial(_play, header, everyone, limit_s, measure)
    is_shared = len(fixtures) > 1 and usable_cores() > 1
    results = (
        on_every_core(partial(_play_each, play), fixtures) if is_shared else map(play, fixtures)
    )
    for played, (fixture, result) in enumerate(zip(fixtures, results, strict=True), start=1):
        for player, standing in enumerate(standings):
            if its_seats := [n for n, one in enumerate(fixture.lineup) if one == player]:
                _count(standing, its_seats, result)
        progress(played, len(fixtures))
    return standings


def _name(game: AnyGame, choice: BotChoice) -> str:
    name = chosen_bot(game, choice).name  # A bot that is not there is refused before any game.
    return choice if isinstance(choice, str) and ":" in choice else name


def _rotated(players: tuple[int, ...], games: int, seed: int) -> Iterator[_Fixture]:
    """Each deal is played from every seat, so that its luck cancels out."""
    for number in range(games):
        deal, turn = divmod(number, len(players))
        yield _Fixture((seed + deal) % (MAX_SEED + 1), players[turn:] + players[:turn])


def _play_each(play: Callable[[_Fixture], _Result], batch: Sequence[_Fixture]) -> list[_Result]:
    return list(map(play, batch))


def _play(
    header: Header,
    bots: Sequence[BotChoice],
    limit_s: int,
    measure: Measure | None,
    fixture: _Fixture,
) -> _Result:
    game, seated = header.game, [bots[player] for player in fixture.lineup]
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is no part of the results.
            header, lineup = seat_bots(attrs.evolve(header, seed=fixture.seed), seated)
            state: GameState = header.start()
            refusals: dict[int, str] = {}
            for event, after in bot_steps(header, lineup, limit_s):
                if after.notice and after.notice is not state.notice and event is not TICK:
                    refusals.setdefault(sender_of(event) or 0, game.explain(after.notice))
                state = after
        return _Result(
            players_of(game, state), state.finished, refusals, measure and measure(state)
        )
    except Exception:
        raise ArenaError(fixture.seed, seated, format_exc()) from None


def _count(standing: Standing, its_seats: Sequence[int], result: _Result) -> None:
    own = [result.players[seat] for seat in its_seats]
    own_wins = sum(one.won for one in own)
    standing.wins += own_wins > 0
    standing.shared += 0 < own_wins < sum(one.won for one in result.players)
    standing.unfinished += not result.finished
    for seat in its_seats:
        standing.refusal = standing.refusal or result.refusals.get(seat)
    standing.scores.append(fmean(one.score for one in own))
    standing.measures.append(result.measure)

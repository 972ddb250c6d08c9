"""Plays a game in short outings, most of them from a state that had reached something new."""

from collections.abc import Callable, Iterator
from itertools import count
from operator import attrgetter
from random import Random

import attrs

from ticktape.debug.generate import any_settings
from ticktape.debug.novelty import Novelty
from ticktape.debug.players import Players
from ticktape.debug.session import Session
from ticktape.engine import AnyGame, DataError, GameState, JsonObject
from ticktape.replay.format import MAX_SEED, Header, Run, merged
from ticktape.replay.log import Log
from ticktape.replay.verify import Failure

_OUTINGS_OF_AN_EXPLORER = 5000
_NEW_GAME_ONE_IN = 12
_AUDITED_ONE_IN = 32
_FIRST_OUTINGS = 8
_OUTING_S = {1: 8, 4: 8, 16: 6, 64: 2, 400: 1}
"""The lengths of outings, each with its odds. An input counts as a tick, and a leap as none."""
_LEAST_TICKS_PER_S = 30
_LONGEST_GAME_S = 3600
_LOOKS_IN_AN_OUTING = 6
_CANDIDATES = 4
_EVENTS_A_BOT_MOVE_COSTS = 100
_ITEMS_THAT_DOUBLE_THE_COST = 400


@attrs.define(eq=False)
class Waypoint:
    """A state, and the `runs` that led to it from the waypoint `before`, or from the start."""

    header: Header
    state: GameState | None = None
    before: "Waypoint | None" = None
    runs: tuple[Run, ...] = ()
    cost: int = 1
    """Of an event from here, going by the size of the state."""
    visits: int = 0

    def log(self) -> Log:
        stretches, waypoint = [self.runs], self
        while waypoint.before:
            waypoint = waypoint.before
            stretches.append(waypoint.runs)
        return Log(self.header, merged(run for runs in reversed(stretches) for run in runs))


@attrs.frozen
class Outing:
    end: Waypoint
    events: int
    is_new_game: bool
    failure: Failure | None


def outings(
    game: AnyGame, fixed: JsonObject, seed: str, out_of_time: Callable[[], bool]
) -> Iterator[Outing]:
    """At least one. Once little can be new to an explorer, another begins with no memory."""
    for number in count():
        explorer = _Explorer(game, fixed, Random(f"{seed} {number}"))
        for _ in range(_OUTINGS_OF_AN_EXPLORER):
            yield explorer.go_out(out_of_time)
            if out_of_time():
                return


class _Explorer:
    """What it does follows from `dice` alone: work is shared out by counts, and not by a clock."""

    def __init__(self, game: AnyGame, fixed: JsonObject, dice: Random) -> None:
        self._game, self._dice = game, dice
        self._novelty, self._players = Novelty(game), Players(game, dice)
        self._waypoints: list[Waypoint] = []
        self._setups = _setups(game, fixed)
        self._outings = self._games = self._mashed = self._led = 0

    def go_out(self, out_of_time: Callable[[], bool]) -> Outing:
        dice, origin = self._dice, self._origin()
        audit = self._outings < _FIRST_OUTINGS or not dice.randrange(_AUDITED_ONE_IN)
        session = Session(origin.header, ([], origin.state) if origin.state else None, audit=audit)
        self._outings += 1
        moves, cost = self._players.bot_moves, origin.cost
        is_led = bool(self._game.bots) and self._led < self._mashed
        play = self._players.follow_a_bot if is_led else self._players.mash
        if session.playing:
            cost = self._explore(origin, session, play(session), out_of_time)
        if audit and self._game.bots and not out_of_time():
            session.question_bots([dice.choice(self._game.bots)])
        if is_led:
            moves = self._players.bot_moves - moves
            self._led += session.work + _EVENTS_A_BOT_MOVE_COSTS * moves
        else:
            self._mashed += session.work
        end = Waypoint(origin.header, None, origin, tuple(session.runs), cost)
        return Outing(end, session.played, origin.state is None, session.failure)

    def _explore(
        self,
        origin: Waypoint,
        session: Session,
        spells: Iterator[None],
        out_of_time: Callable[[], bool],
    ) -> int:
        """Returns the cost of an event at the end. A find earns the outing more events."""
        mode = self._game.mode_of(origin.header.settings)
        (seconds,) = self._dice.choices(list(_OUTING_S), list(_OUTING_S.values()))
        allowance = seconds * max(self._game.ticks_per_s, _LEAST_TICKS_PER_S)
        stop, look_at, cost = allowance // origin.cost, 0, origin.cost
        last, kept_runs, last_tick = origin, 0, _LONGEST_GAME_S * self._game.ticks_per_s
        alive, alive_runs = session.state, 0
        for _ in spells:
            if session.failure or session.state.tick > last_tick or out_of_time():
                break
            if session.playing:
                alive, alive_runs = session.state, len(session.runs)
            if session.work < min(look_at, stop) and session.playing:
                continue
            try:
                is_new, items = self._novelty.look_at(session.state, mode.name if mode else "")
            except Exception:
                is_new, items = True, 0  # Showing the state will say what is wrong with it.
            cost = 1 + items // _ITEMS_THAT_DOUBLE_THE_COST
            look_at = session.work + allowance // cost // _LOOKS_IN_AN_OUTING
            if is_new:
                session.show()
                runs = tuple(session.runs[kept_runs:alive_runs])
                last, kept_runs = Waypoint(origin.header, alive, last, runs, cost), alive_runs
                self._waypoints.append(last)
                stop = max(stop, look_at)
            if session.work >= min(stop, 2 * allowance // cost):
                break
        return cost

    def _origin(self) -> Waypoint:
        dice = self._dice
        is_first = self._games < len(self._setups)
        if is_first or not self._waypoints or not dice.randrange(_NEW_GAME_ONE_IN):
            return Waypoint(self._new_header())
        candidates = dice.choices(self._waypoints, k=_CANDIDATES)
        if dice.randrange(3):
            chosen = min(candidates, key=lambda one: (one.visits + 1) * one.cost)
        else:
            candidates += self._waypoints[-(_CANDIDATES**2) :]
            progress = attrgetter(dice.choice(("state.tick", "state.score")))
            chosen = max(candidates, key=lambda one: progress(one) / (one.visits + 1) / one.cost)
        chosen.visits += 1
        return chosen

    def _new_header(self) -> Header:
        """The modes take turns. After the first round, half of the games have made-up settings."""
        rounds, turn = divmod(self._games, len(self._setups))
        self._games += 1
        written = self._setups[turn]
        if rounds and self._dice.randrange(2):
            written = any_settings(self._game, self._dice.randint, written)
        seed = self._dice.randint(0, MAX_SEED)
        return Header(self._game, seed, self._game.read_settings(written))


def _setups(game: AnyGame, fixed: JsonObject) -> list[JsonObject]:
    """The `fixed` settings in each mode that accepts them."""
    accepted = []
    for mode in () if game.mode_setting in fixed else game.modes:
        try:
            game.read_settings(written := {game.mode_setting: mode.name} | fixed)
        except DataError:
            continue
        accepted.append(written)
    return accepted or [fixed]

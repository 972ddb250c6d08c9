"""Hypothesis strategies for any game, built from what it declares."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import attrs
from hypothesis import strategies as st

from ticktape.debug.generate import Pick, any_input, any_settings
from ticktape.debug.session import Session
from ticktape.engine import TICK, AnyGame, Event, Game
from ticktape.engine.game import SettingsT, StateT
from ticktape.replay.format import MAX_SEED, Header, Run
from ticktape.replay.verify import Failure
from ticktape.replay.writer import encode

LONGEST_WAIT_TICKS = 30
LONGEST_BOT_TICKS = 60
_MOST_STEPS = 12


@attrs.frozen
class BotPlay:
    bot: str
    ticks: int


Step: TypeAlias = Run | BotPlay


def inputs(game: AnyGame) -> st.SearchStrategy[Event]:
    """Every event but a tick that a file could hold, from any seat, allowed or not."""
    return _picked(lambda pick: any_input(game, pick))


def states(
    game: Game[SettingsT, StateT], settings: Mapping[str, Any] | None = None
) -> st.SearchStrategy[StateT]:
    """States that some play reaches: made-up inputs and waits, mixed with the bots' moves."""

    def reach(seed: int, script: list[Step]) -> Any:
        session = Session(Header(game, seed, game.read_settings(settings or {})))
        play(session, *script)
        return session.state

    return st.builds(reach, seeds(), scripts(game))


def seeds() -> st.SearchStrategy[int]:
    return st.integers(0, MAX_SEED)


def written_settings(game: AnyGame, fixed: Mapping[str, Any]) -> st.SearchStrategy[dict[str, Any]]:
    return _picked(lambda pick: any_settings(game, pick, dict(fixed)))


def waits() -> st.SearchStrategy[Run]:
    return st.builds(Run, st.just(TICK), st.integers(1, LONGEST_WAIT_TICKS))


def bot_plays(game: AnyGame) -> st.SearchStrategy[Step]:
    if not game.bots:
        return waits()
    names = st.sampled_from([bot.name for bot in game.bots])
    return st.builds(BotPlay, names, st.integers(1, LONGEST_BOT_TICKS))


def scripts(game: AnyGame) -> st.SearchStrategy[list[Step]]:
    step = st.one_of(inputs(game).map(Run), waits(), bot_plays(game))
    return st.lists(step, min_size=1, max_size=_MOST_STEPS)


def play(session: Session, *steps: Step) -> None:
    """Take the steps. Raises AssertionError, with the log as a replay, if the game fails."""
    for step in steps:
        if isinstance(step, Run):
            session.send([step])
        else:
            session.let_bot_play(session.header.game.bot(step.bot), step.ticks)
    if session.failure:
        fail(session.failure, encode(session.header, session.log().runs).decode())


def fail(failure: Failure, log: str) -> None:
    where = f"at position {failure.position} (tick {failure.tick}) of"
    raise AssertionError(f"{failure.headline}\n{failure.traceback}{where}\n{log}")


@st.composite
def _picked(draw: st.DrawFn, make: Callable[[Pick], Any]) -> Any:
    return make(lambda low, high: draw(st.integers(low, high)))

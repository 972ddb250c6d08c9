"""Bots play a whole game, with no window and no wall clock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias, cast

import attrs

from ticktape.engine import TICK, AnyGame, Bot, DataError, Event, GameState
from ticktape.play.bots import BotChoice, chosen_bot, with_people_in
from ticktape.play.computers import Computers
from ticktape.replay.format import Header
from ticktape.replay.public import Replay
from ticktape.replay.writer import Writer

DEFAULT_LIMIT_S = 2 * 60 * 60

Lineup: TypeAlias = Bot[Any] | Sequence[Bot[Any]]
"""One bot for every person's seat, or a bot for each seat."""


def seat_bots(
    header: Header, choice: BotChoice | Sequence[BotChoice | None] | None
) -> tuple[Header, Lineup]:
    """In a list, None leaves the seat to its computer, or else to the game's best bot."""
    game = header.game
    if isinstance(choice, str) or not isinstance(choice, Sequence):
        return header, chosen_bot(game, choice)
    seats = game.seats(header.start())
    if len(choice) != len(seats):
        raise DataError(
            f"expected a bot for each seat, of which these settings have {len(seats)}, "
            f"not {len(choice)} bots"
        )
    pairs = zip(choice, seats, strict=True)
    bots = [chosen_bot(game, seat.bot if one is None else one) for one, seat in pairs]
    return with_people_in(header, [n for n, one in enumerate(choice) if one is not None]), bots


def bot_steps(
    header: Header, bots: Lineup, limit_s: float = DEFAULT_LIMIT_S, writer: Writer | None = None
) -> Iterator[tuple[Event, GameState]]:
    """Each event and the state after it."""
    game, state = header.game, header.start()
    apply = game.apply if writer is None else partial(apply_and_log, game, writer)
    if isinstance(bots, Bot):
        computers = Computers(game, stand_in=bots)
    else:
        computers = Computers(game, seated=dict(enumerate(bots)))
    while not state.finished and state.tick / game.ticks_per_s < limit_s:
        for event in (*computers.due(state), TICK):
            state = apply(state, event)
            yield event, state
            if state.finished:
                return


def simulate(
    header: Header, bots: Lineup, limit_s: float = DEFAULT_LIMIT_S
) -> tuple[bytes, GameState]:
    """The file's bytes and the last state, which is unfinished if `limit_s` of game time passed.

    An exception from the game or from a bot has the game so far as its `replay`.
    """
    names = bots.name if isinstance(bots, Bot) else ", ".join(bot.name for bot in bots)
    writer = Writer(attrs.evolve(header, meta={**header.meta, "bot": names}))
    with replay_on_error(header.game, writer):
        state = header.start()
        for _, state in bot_steps(header, bots, limit_s, writer):  # noqa: B007
            if writer.full:
                break
    writer.write_ticks()
    return bytes(writer.data), state


def apply_and_log(game: AnyGame, writer: Writer, state: GameState, event: Event) -> GameState:
    """An event that makes the rules raise is logged too, so that `verify` meets the same error."""
    after = None
    try:
        after = game.apply(state, event)
    finally:
        writer.event(event, after)
    return cast(GameState, after)


@contextmanager
def replay_on_error(game: AnyGame, writer: Writer) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        writer.write_ticks()
        replay = Replay.parse(writer.data, f"a failed game of {game.name}", game=game)
        vars(error)["replay"] = replay  # Its class may be frozen.
        raise

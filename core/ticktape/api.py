"""The public names for scripts and front ends. Import them from `ticktape`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

from ticktape.engine import AnyGame
from ticktape.engine.registry import GAMES
from ticktape.play import simulate as simulation
from ticktape.play.bots import BotChoice
from ticktape.play.frontend import Frontend
from ticktape.play.home import data_home
from ticktape.play.launch import Launch
from ticktape.play.library import Library
from ticktape.play.match import Match
from ticktape.play.recording import Recording
from ticktape.play.threads import Threads
from ticktape.replay.format import ReplayError
from ticktape.replay.public import Replay, verify

__all__ = [
    "Frontend",
    "Launch",
    "Match",
    "Replay",
    "ReplayError",
    "installed_games",
    "record",
    "simulate",
    "verify",
]


def installed_games() -> dict[str, AnyGame]:
    """The games by name, leaving out any plug-in that fails to load."""
    working, _ = GAMES.load_all()
    return working


def simulate(
    game: AnyGame | str,
    *,
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
    bot: BotChoice | Sequence[BotChoice | None] | None = None,
    limit_s: int = simulation.DEFAULT_LIMIT_S,
) -> Replay:
    """Let a bot, by default the game's best, play until the game ends or `limit_s` of it pass.

    A list has a bot for each seat. An exception in play has the game so far as its `replay`.
    """
    rules = GAMES.get(game) if isinstance(game, str) else game
    header, bots = simulation.seat_bots(Launch(rules, settings or {}, seed).header(), bot)
    data, _ = simulation.simulate(header, bots, limit_s)
    return Replay.parse(data, f"a simulated game of {rules.name}", game=rules)


@contextmanager
def record(launch: Launch) -> Iterator[Match]:
    """Start a game that is saved to the user's library, as it is played, until the block ends."""
    library, header = Library(data_home()), launch.header()
    with closing(Threads()) as threads:
        recording = Recording.start(library, header, launch.record, background=threads)
        with closing(recording):
            yield recording.match

"""A race against a replay: its ghost, and in the end how the two games compare."""

import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from ticktape.engine import GameState
from ticktape.play.ghosts import Ghost
from ticktape.play.racing import Finish, name_of_player
from ticktape.replay.files import remove, write_atomically
from ticktape.replay.format import Header, ReplayError
from ticktape.replay.log import Log
from ticktape.replay.writer import encode
from ticktape_ui.standings import finish_text


class Duel:
    """`headline` and `tally` are empty until `judge` has been called."""

    def __init__(self, home: Path, own: Header, rival: Log) -> None:
        name = name_of_player(rival.header)
        is_namesake = "players" in own.meta and name == name_of_player(own)
        self.ghost = Ghost(f"{name}'s ghost" if is_namesake else name, rival)
        self.headline = ""
        self.tally: list[tuple[str, str]] = []
        self._copy = _copy_for(home, own)

    @classmethod
    def kept(cls, home: Path, own: Header) -> Self | None:
        """That of a game which goes on."""
        with suppress(ReplayError):
            if "raced" in own.meta:
                return cls(home, own, Log.load(_copy_for(home, own)))
        return None

    def keep(self) -> None:
        """The rival may have come as a link, and the race's own log holds nothing of it."""
        with suppress(OSError):
            write_atomically(self._copy, encode(self.ghost.log.header, self.ghost.log.entries))

    def forget(self) -> None:
        with suppress(OSError):
            remove(self._copy)

    def catch_up(self, tick: int, work_s: float) -> bool:
        """Fold the ghost for a while, and return whether it has reached `tick`."""
        self.ghost.pass_time(0, tick)
        until = time.perf_counter() + work_s
        while self.ghost.step():
            if time.perf_counter() > until:
                return False
        return True

    def judge(self, own_end: GameState, their_end: GameState) -> None:
        own, theirs = Finish.of(own_end), Finish.of(their_end)
        name, game = self.ghost.name, self.ghost.log.header.game
        title = name[0].upper() + name[1:]
        self.tally = [("You", finish_text(own, game)), (title, finish_text(theirs, game))]
        if own.merit == theirs.merit:
            self.headline = f"A tie with {name}"
        else:
            self.headline = f"You beat {name}!" if own.merit > theirs.merit else f"{title} wins"


def _copy_for(home: Path, own: Header) -> Path:
    """Named by what stays the same when the race's file is renamed."""
    race = own.game.name, own.seed, own.meta.get("date"), own.meta.get("raced")
    return home / "rivals" / f"{sha256(ascii(race).encode()).hexdigest()[:16]}.jsonl"

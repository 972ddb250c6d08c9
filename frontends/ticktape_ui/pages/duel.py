"""A race against a replay: its ghost, and in the end how the two games compare."""

from ticktape.engine import GameState
from ticktape.play.ghosts import Ghost
from ticktape.play.racing import Finish, name_of_player
from ticktape.replay.format import Header
from ticktape.replay.log import Log
from ticktape_ui.standings import finish_text


class Duel:
    """`headline` and `tally` are empty until `judge` has been called."""

    def __init__(self, own: Header, rival: Log) -> None:
        name = name_of_player(rival.header)
        is_namesake = "players" in own.meta and name == name_of_player(own)
        self.ghost = Ghost(f"{name}'s ghost" if is_namesake else name, rival)
        self.headline = ""
        self.tally: list[tuple[str, str]] = []

    def judge(self, own_end: GameState, their_end: GameState) -> None:
        own, theirs = Finish.of(own_end), Finish.of(their_end)
        name, game = self.ghost.name, self.ghost.log.header.game
        self.tally = [("You", finish_text(own, game)), (name, finish_text(theirs, game))]
        if own.merit == theirs.merit:
            self.headline = f"A tie with {name}"
        else:
            self.headline = f"You beat {name}!" if own.merit > theirs.merit else f"{name} wins"

"""A race on a board: its ghosts become the presenter's rivals, and who leads is put into words."""

from collections import deque
from collections.abc import Sequence

from ticktape.engine import AnyGame, GameState, Status
from ticktape.play.ghosts import Ghost, Ghosts
from ticktape.play.racing import Finish
from ticktape.replay.format import clock_text
from ticktape_ui.board import Board
from ticktape_ui.rival import Rival

_RECALLED_S = 3


class Standings:
    """Call `advance` each frame, once the board has been shown the player's state."""

    def __init__(self, ghosts: Sequence[Ghost] = ()) -> None:
        self.ghosts = Ghosts(ghosts)
        self._leads: list[tuple[int, str, str]] = []
        self._own: deque[GameState] = deque()
        self._views: dict[int, tuple[GameState, GameState]] = {}

    @property
    def place(self) -> int:
        return 1 + sum(lead < 0 for lead, _, _ in self._leads)

    @property
    def words(self) -> str:
        """The nearest rival comes first."""
        gaps = [
            f"{amount} {'ahead of' if lead > 0 else 'behind'} {name}"
            if lead
            else f"Level with {name}"
            for lead, amount, name in sorted(self._leads, key=lambda one: abs(one[0]))
        ]
        return " · ".join([ordinal(self.place)] * (len(gaps) > 1) + gaps)

    def advance(self, board: Board, elapsed_s: float, blend: float) -> None:
        if not self.ghosts.all:
            return
        game, own = board.host.game, board.state
        self.ghosts.advance(elapsed_s, own.tick + blend % 1)
        self._recall(own, game)
        shown = [one for ghost in self.ghosts.all for one in (ghost.state, ghost.previous)]
        self._views = {
            id(one): self._views.get(id(one)) or (one, game.seen_by(one, 0)) for one in shown
        }
        rivals, self._leads = [], []
        for ghost in self.ghosts.all:
            state, previous = (self._views[id(one)][1] for one in (ghost.state, ghost.previous))
            lead, amount = board.lead(self._own_at(state), state)
            gap = f"{amount} {'behind' if lead > 0 else 'ahead'}" if lead else "level"
            rivals.append(Rival(ghost.name, state, previous, ghost.blend, gap))
            self._leads.append((lead, amount, ghost.name))
        board.host.rivals = rivals

    def _recall(self, own: GameState, game: AnyGame) -> None:
        if self._own and self._own[-1].tick == own.tick:
            self._own.pop()
        self._own.append(own)
        while own.tick - self._own[0].tick > _RECALLED_S * game.ticks_per_s:
            self._own.popleft()

    def _own_at(self, rival: GameState) -> GameState:
        """News of a rival is always a little old. Against the present, all would seem to lead."""
        latest = self._own[-1]
        if rival.finished or latest.finished:
            return latest
        return next((own for own in reversed(self._own) if own.tick <= rival.tick), latest)


def ordinal(place: int) -> str:
    return f"{place}{('st', 'nd', 'rd', 'th')[min(place, 4) - 1]}"


def finish_text(finish: Finish, game: AnyGame) -> str:
    """Such as "2,760 in 1:05.3". A win's time can decide, so it is given to the tenth."""
    time = clock_text(finish.tick, game.ticks_per_s)
    if finish.status is Status.WON:
        return f"{finish.score:,} in {time}.{finish.tick * 10 // game.ticks_per_s % 10}"
    return f"{finish.score:,}, {'stopped' if finish.status is Status.PLAYING else 'out'} at {time}"

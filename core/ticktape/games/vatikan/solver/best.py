"""The best play: first the most cards, and then the fewest melds broken up."""

from itertools import combinations, count

from ticktape.games.vatikan.cards import JOKER, Table
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.solver.assembly import assemble
from ticktape.games.vatikan.solver.old_melds import Rows
from ticktape.games.vatikan.solver.search import Search
from ticktape.games.vatikan.solver.tasks import Task, tasks


def most_cards(turn: Turn) -> int:
    """How many cards the best play lays."""
    return len(turn.hand) - _Solver(turn).fewest_left(None)


def best_table(turn: Turn, most_broken: int | None = None) -> Table | None:
    """The table after the best play, or None if no card can be laid."""
    solver = _Solver(turn)
    left = solver.fewest_left(most_broken)
    return solver.tidiest(left) if left < len(turn.hand) else None


class _Solver:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        points = 0 if turn.opened else turn.variant.opening_points
        self._out_of_play = turn.table if points else ()
        self._melds = [] if points else turn.melds
        self._search = Search(self._melds, turn.variant.top_rank, points)

    def fewest_left(self, most_broken: int | None) -> int:
        if most_broken is None:
            starts, most_broken = [(task, 0, 0) for task in tasks(self._turn, self._melds)], 0
        else:
            starts = self._starts()
        held = len(self._turn.hand)
        return next((left for left in range(held) if self._solved(starts, left, most_broken)), held)

    def tidiest(self, left: int) -> Table:
        starts = self._starts()
        task = next(filter(None, (self._solved(starts, left, breaks) for breaks in count())))
        return self._out_of_play + assemble(
            self._search, self._melds, task.bound, self._turn.variant
        )

    def _solved(self, starts: list[tuple[Task, Rows, int]], left: int, breaks: int) -> Task | None:
        for task, untouched, broken in starts:
            if self._search.solves(task, untouched, left, breaks - broken):
                return task
        return None

    def _starts(self) -> list[tuple[Task, Rows, int]]:
        """For each choice of melds with jokers to break up: a task, the other melds, the count."""
        melds = self._melds
        with_jokers = [row for row, meld in enumerate(melds) if JOKER in meld.cards]
        return [
            (task, (1 << len(melds)) - 1 - sum(1 << row for row in rows), broken)
            for broken in range(len(with_jokers) + 1)
            for rows in combinations(with_jokers, broken)
            for task in tasks(self._turn, [melds[row] for row in rows])
        ]

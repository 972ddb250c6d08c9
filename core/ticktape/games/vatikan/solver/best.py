"""The best play: first the most cards, and then the fewest melds broken up."""

from itertools import combinations

from ticktape.games.vatikan.cards import JOKER, Table
from ticktape.games.vatikan.legality import Turn
from ticktape.games.vatikan.solver.assembly import assemble
from ticktape.games.vatikan.solver.old_melds import Rows
from ticktape.games.vatikan.solver.search import Search
from ticktape.games.vatikan.solver.tasks import Task, tasks

# A table of so many melds often takes the whole hand for a few breaks. That spares the count, which
# would lay all its cards anew.
_BIG_TABLE, _FEW_BREAKS = 12, 5

# In dead ends. The last is the one limit on exactness: past it, a play has the most cards and no
# meld that could be kept as well, but is not proved to break the fewest.
_EFFORT_BEFORE_COUNTING, _EFFORT_BEFORE_DETOUR, _EFFORT_BEFORE_SETTLING = 80, 3000, 30_000


def most_cards(turn: Turn) -> int:
    """How many cards the best play lays."""
    return len(turn.hand) - _Solver(turn).fewest_left(None)


def best_table(turn: Turn, most_broken: int | None = None) -> Table | None:
    """The table after the best play, or None if no card can be laid."""
    solver = _Solver(turn)
    if most_broken is None and (table := solver.quick_way_out()):
        return table
    left = solver.fewest_left(most_broken)
    return solver.tidiest(left) if left < len(turn.hand) else None


class _Solver:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        points = 0 if turn.opened else turn.variant.opening_points
        self._out_of_play = turn.table if points else ()
        self._melds = [] if points else turn.melds
        self._rows = set(range(len(self._melds)))
        self._search = Search(self._melds, turn.variant.top_rank, points)

    def quick_way_out(self) -> Table | None:
        """The tidiest play that lays the whole hand on a big table, if one is soon found."""
        if len(self._rows) < _BIG_TABLE or not self._turn.hand:
            return None
        return self._tidiest_within(_EFFORT_BEFORE_COUNTING, set(), 0, range(_FEW_BREAKS + 1))

    def fewest_left(self, most_broken: int | None) -> int:
        starts = self._starts(self._rows if most_broken is None else set())
        breaks = len(self._rows) if most_broken is None else most_broken
        held = len(self._turn.hand)
        return next((left for left in range(held) if self._solved(starts, left, breaks)), held)

    def tidiest(self, left: int) -> Table:
        """Each further break costs about four times the work, so after a while it changes tack."""
        starts, breaks = self._starts(set()), 0
        patience = self._search.dead_ends.count + _EFFORT_BEFORE_DETOUR
        while not (task := self._solved(starts, left, breaks)):
            breaks += 1
            if self._search.dead_ends.count > patience:
                return self._tidiest_from_above(left, breaks)
        return self._table(task)

    def _tidiest_from_above(self, left: int, at_least: int) -> Table:
        """Keep each meld that can be kept, and then look for better among those not doomed."""
        broken = set(self._rows)
        task = self._solved_by_breaking(broken, left)
        assert task is not None
        table = self._table(task)
        for row in self._rows:
            if task := self._solved_by_breaking(broken - {row}, left):
                broken, table = broken - {row}, self._table(task)
        if len(broken) == at_least:
            return table
        doomed = {row for row in broken if not self._solved_by_breaking(self._rows - {row}, left)}
        fewer = range(at_least, len(broken))
        return self._tidiest_within(_EFFORT_BEFORE_SETTLING, doomed, left, fewer) or table

    def _tidiest_within(
        self, effort: int, broken: set[int], left: int, budgets: range
    ) -> Table | None:
        """The play for the first budget of breaks that has one, unless the effort runs out."""
        starts, patience = self._starts(broken), self._search.dead_ends.count + effort
        for breaks in budgets:
            if task := self._solved(starts, left, breaks):
                return self._table(task)
            if self._search.dead_ends.count > patience:
                break
        return None

    def _table(self, task: Task) -> Table:
        table = assemble(self._search, self._melds, task.bound, self._turn.variant)
        return self._out_of_play + table

    def _solved_by_breaking(self, broken: set[int], left: int) -> Task | None:
        return self._solved(self._starts(broken), left, len(broken))

    def _solved(self, starts: list[tuple[Task, Rows, int]], left: int, breaks: int) -> Task | None:
        for task, untouched, broken in starts:
            if self._search.solves(task, untouched, left, breaks - broken):
                return task
        return None

    def _starts(self, broken: set[int]) -> list[tuple[Task, Rows, int]]:
        """For `broken` and any melds with jokers: a task, the other melds, and the count."""
        melds = self._melds
        others = [
            row for row, meld in enumerate(melds) if JOKER in meld.cards and row not in broken
        ]
        choices = [
            [*broken, *more]
            for size in range(len(others) + 1)
            for more in combinations(others, size)
        ]
        return [
            (task, (1 << len(melds)) - 1 - sum(1 << row for row in rows), len(rows))
            for rows in choices
            for task in tasks(self._turn, [melds[row] for row in rows])
        ]

"""The best play: first the most cards, and then as few disturbed melds as are quickly found."""

import sys
from collections.abc import Sequence
from itertools import product

from ticktape.games.vatikan.cards import Cards, Table, spelt
from ticktape.games.vatikan.legality import Turn, is_legal
from ticktape.games.vatikan.melds import Meld
from ticktape.games.vatikan.solver.assembly import assemble, with_jokers
from ticktape.games.vatikan.solver.lanes import Lanes
from ticktape.games.vatikan.solver.search import Search
from ticktape.games.vatikan.solver.tasks import ever_stricter_tasks

# A tidier play is nearly always found at once, while proving that there is none takes long.
TIDYING_PATIENCE = 16


def best_table(turn: Turn) -> Table | None:
    """The table after a play of the most cards, or None if no card can be laid."""
    solver = _Solver(turn)
    from_hand_alone = not turn.opened and turn.variant.opening_points
    held = list(solver.melds) if from_hand_alone else []
    found = solver.solve(held, range(len(turn.hand)))
    if found is None:
        return None
    table, left = found
    upset = disturbed(solver.melds, table)
    for meld in solver.melds:
        if meld in upset and held.count(meld) < solver.melds.count(meld):
            found = solver.solve([*held, meld], range(left, left + 1), TIDYING_PATIENCE)
            if found and len(still_upset := disturbed(solver.melds, found[0])) < len(upset):
                table, upset = found[0], still_upset
                held.append(meld)
    return _in_old_places(table, turn.table)


def most_cards(turn: Turn) -> int:
    """How many cards the best play lays."""
    from_hand_alone = not turn.opened and turn.variant.opening_points
    found = _Solver(turn).solve(turn.melds if from_hand_alone else [], range(len(turn.hand)))
    return len(turn.hand) - found[1] if found else 0


class _Solver:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.melds = turn.melds
        self._lanes = Lanes(turn)

    def solve(
        self, held: list[Meld], limits: range, patience: int = sys.maxsize
    ) -> tuple[Table, int] | None:
        """A legal table with the `held` melds, and the first of `limits` that it leaves unlaid."""
        loose = list(self.melds)
        for meld in held:
            loose.remove(meld)

        turn = self._turn
        for tasks in ever_stricter_tasks(turn, loose):
            searches = [Search(task, self._lanes, patience) for task in tasks]
            plans = ((search.plan(left), left) for left, search in product(limits, searches))
            plan, left = next((found for found in plans if found[0]), (None, 0))
            if plan is None:
                break
            table = (*assemble(plan, loose, turn.variant), *(meld.cards for meld in held))
            laid = sum(map(len, table)) - sum(map(len, turn.table))
            table = with_jokers(table, len(turn.hand) - left - laid, turn)
            if table and is_legal(turn, table):
                return table, left
            limits = range(left, limits.stop)
        return None


def disturbed(melds: Sequence[Meld], table: Table) -> list[Meld]:
    """Those of `melds` that are not on `table`, either as they were or made longer."""
    rows, changed, broken = list(table), [], []
    for meld in melds:
        if meld.cards in rows:
            rows.remove(meld.cards)
        else:
            changed.append(meld)
    for meld in changed:
        if home := next((row for row in rows if _holds(row, meld)), None):
            rows.remove(home)
        else:
            broken.append(meld)
    return broken


def _holds(row: Cards, meld: Meld) -> bool:
    return spelt(meld.cards) in spelt(row) if meld.suit else set(meld.cards) <= set(row)


def _in_old_places(table: Table, old: Table) -> Table:
    """Each meld takes the place of the old one that it is most like, and new ones go last."""
    likeness = sorted(
        (was != now, -len(shared), place, row)
        for place, was in enumerate(old)
        for row, now in enumerate(table)
        if (shared := set(was).intersection(now))
    )
    places: dict[int, int] = {}
    for _, _, place, row in likeness:
        if row not in places and place not in places.values():
            places[row] = place
    order = sorted(range(len(table)), key=lambda row: places.get(row, len(old)))
    return tuple(table[row] for row in order)

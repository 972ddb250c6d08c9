"""A depth-first search that places every loose card, within two budgets.

So many cards may stay in the hand, and so many old melds may be broken up. An old meld is untouched
until a card needs one of its ends, which keeps it whole, or one of its cards, which sets all loose.
A joker or a break is spent only on a card that is not loose, since copies can always be swapped.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ticktape.games.vatikan.melds import Meld
from ticktape.games.vatikan.solver.dead_ends import (
    EVERYTHING,
    REMEMBERED,
    SOLVED,
    Blame,
    DeadEnds,
    helps,
)
from ticktape.games.vatikan.solver.fits import Fits
from ticktape.games.vatikan.solver.heaps import EVERY_CELL, EVERY_END, Bit, Cells, Ends, Heap
from ticktape.games.vatikan.solver.old_melds import OldMelds, Rows
from ticktape.games.vatikan.solver.placings import POINTS, Placing, placings_up_to
from ticktape.games.vatikan.solver.tasks import Task

_State: TypeAlias = tuple[Heap, Ends, Rows, int, Heap, int, int]
"""Loose cards, the ends of new and kept melds, untouched melds, jokers, the cards that may stay in
the hand, how many of them may, and how many melds may be broken up."""

_TWOS, _FOURS = EVERY_CELL << 1, EVERY_CELL << 2
_THREE_AT_EACH_END = 3 * EVERY_END
_NO_OLD_MELD = ((0, 0, 0),)


class Step(NamedTuple):
    placing: Placing
    kept: Rows
    """The untouched meld that it makes longer, if any."""
    kept_ends: Ends
    wild: Cells
    """The cards for which free jokers stand."""


class Search:
    """What it learns from one question shortens the next."""

    def __init__(self, melds: Sequence[Meld], top_rank: int, points: int) -> None:
        self._placings = placings_up_to(top_rank)
        self._fits = Fits(top_rank)
        self._points = points
        self._old = OldMelds(melds, self._placings)
        self.dead_ends = DeadEnds(self._placings, self._old)
        self._wild = self._jokers_may_stay = 0
        self.steps: list[Step] = []
        """Of the latest solution, the last first."""
        self.untouched: Rows = 0

    def solves(self, task: Task, untouched: Rows, stays: int, breaks: int) -> bool:
        stays -= task.staying
        if stays < 0 or breaks < 0:
            return False
        self.steps, self._jokers_may_stay = [], task.jokers_may_stay
        state = task.loose, 0, untouched, task.jokers, task.may_stay, stays, breaks
        if not (shy := task.bound and task.shy):
            return not self._visit(state)
        cards = (task.loose | task.loose >> 1) & EVERY_CELL
        old_cards, ends = self._old.offered_by[untouched]
        first = (shy & -shy).bit_length()
        return not self._branch(state, first, cards, cards | old_cards, 0, ends, shy)

    def _visit(self, state: _State) -> Blame:
        """`a ^ a & b` is `a & ~b`, which is slow for long ints."""
        loose, ends, untouched, jokers, may_stay, stays, breaks = state
        if not loose:
            return self._finish(state)
        cards = (loose | loose >> 1) & EVERY_CELL
        own_ends = ends + _THREE_AT_EACH_END >> 2 & EVERY_END  # No count is above four.
        old_cards, all_ends = self._old.offered_by[untouched]
        all_ends |= own_ends
        in_reach = cards | old_cards if breaks else cards
        # A hard card needs a break, a joker or a stay. For a hopeless one, breaks are not enough.
        if hard := self._fits.misfits(cards, cards, all_ends):
            hopeless = self._fits.misfits(hard, in_reach, all_ends) if breaks else hard
            if hopeless and not (jokers or stays):
                return self.dead_ends.met_at(hopeless)
            if hopeless and jokers < 2:
                near = jokers and self._fits.near_others(in_reach, all_ends)
                if lost := hopeless ^ hopeless & near:
                    return self._leave(state, lost)
            hard = hopeless or hard

        here = helps(cards | loose, may_stay if stays else 0, untouched, ends)
        known = self.dead_ends.by_budget[jokers, stays, breaks]
        for lacking, blame in known:
            if not here & lacking:
                return blame
        choice = hard or cards
        choice = choice & self.dead_ends.failed or choice
        if not hard:
            choice = choice & self._fits.fitting_once(cards, all_ends) or choice
        bit = self.dead_ends.hardest(choice, in_reach)
        blame = self._branch(state, bit, cards, in_reach, own_ends, all_ends)
        if blame > 0 and blame & (card := self._placings.around[bit].card):
            known.insert(0, (blame ^ blame & here, blame))
            del known[REMEMBERED:]
            self.dead_ends.met_at(card)
        return blame

    def _branch(
        self,
        state: _State,
        bit: Bit,
        cards: Cells,
        in_reach: Cells,
        own_ends: Ends,
        all_ends: Ends,
        shy: Cells = 0,
    ) -> Blame:
        """Try each way to place one card, the free ones first. A `shy` joker is placed first."""
        loose, ends, untouched, jokers, may_stay, stays, breaks = state
        around, blame, costly = self._placings.around[bit], self.dead_ends.blame[bit], []
        card, out_of_reach = around.card, EVERY_CELL ^ in_reach
        for cells, end, change, reach, placing in around.placings_given[all_ends & around.ends]:
            if (cells & out_of_reach).bit_count() > jokers:
                continue
            if shy and placing.is_group and (cells & shy) != card:
                continue
            melds = self._old.ending_at[end] if end and not end & own_ends else _NO_OLD_MELD
            for row, old_ends, old_reach in melds:
                if row and not row & untouched:
                    continue
                after = (
                    loose - cells,
                    ends + old_ends + change,
                    untouched ^ row,
                    jokers,
                    may_stay,
                    stays,
                    breaks,
                )
                if cells & cards != cells:
                    costly.append((after, placing, row, old_ends))
                elif not (failure := self._visit(after)):
                    return self._took(placing, row, old_ends)
                elif failure & (reach | old_reach):
                    blame |= failure
                else:
                    return failure  # This card is not the cause, so no other place will help.
        for after, placing, row, old_ends in costly:
            wild = 0 if shy and placing.is_group else placing.may_be_wild
            if not (
                blame := self._supply(after, placing.cells ^ placing.cells & cards, wild, blame)
            ):
                return self._took(placing, row, old_ends)
        if stays and may_stay & 3 * card:
            return (failure := self._leave(state, card)) and blame | failure
        return blame

    def _supply(self, state: _State, missing: Cells, wild: Cells, blame: Blame) -> Blame:
        """The `missing` cards have been placed, and are owed by jokers or by broken melds."""
        loose, ends, untouched, jokers, may_stay, stays, breaks = state
        rest = missing & missing - 1
        card = missing ^ rest
        if jokers and card & wild:
            after = loose + card, ends, untouched, jokers - 1, may_stay, stays, breaks
            failure = self._supply(after, rest, wild, blame) if rest else self._visit(after)
            if not failure:
                self._wild |= card
                return SOLVED
            blame |= failure
        for row, cards in self._old.holding[card.bit_length()] if breaks else ():
            if row & untouched:
                after = loose + cards, ends, untouched ^ row, jokers, may_stay, stays, breaks - 1
                rest = missing ^ missing & cards
                failure = self._supply(after, rest, wild, blame) if rest else self._visit(after)
                if not failure:
                    return SOLVED
                blame |= failure
        return blame

    def _leave(self, state: _State, cards: Cells) -> Blame:
        """Every loose copy of `cards` stays in the hand."""
        loose, ends, untouched, jokers, may_stay, stays, breaks = state
        counts = 3 * cards
        copies = loose & counts
        if barred := cards ^ cards & (may_stay | _FOURS) - copies >> 2:
            return self.dead_ends.met_at(barred)
        stays -= copies.bit_count() + (copies & _TWOS).bit_count()
        if stays < 0:
            return self.dead_ends.blame_all[cards]
        after = (
            loose - copies,
            ends,
            untouched,
            jokers,
            may_stay ^ may_stay & counts,
            stays,
            breaks,
        )
        return (failure := self._visit(after)) and failure | self.dead_ends.blame_all[cards]

    def _finish(self, state: _State) -> Blame:
        """Only jokers are left. They go to any end, or stay, or else a meld is broken for them."""
        _, ends, untouched, jokers, may_stay, stays, breaks = state
        for placing in self._placings.single if jokers else ():
            is_own = ends & 7 * placing.end
            if is_own or placing.end & self._old.offered_by[untouched][1]:
                for row, old_ends, _ in (
                    _NO_OLD_MELD if is_own else self._old.ending_at[placing.end]
                ):
                    after = (
                        0,
                        ends + old_ends + placing.change,
                        untouched ^ row,
                        jokers - 1,
                        may_stay,
                        stays,
                        breaks,
                    )
                    if row & untouched == row and not self._finish(after):
                        self._wild = placing.cells
                        return self._took(placing, row, old_ends)
        if jokers <= min(stays, self._jokers_may_stay) and ends >> POINTS >= self._points:
            self.untouched = untouched
            return SOLVED
        for row, cards in self._old.cards if jokers and breaks else ():
            after = cards, ends, untouched ^ row, jokers, may_stay, stays, breaks - 1
            if row & untouched and not self._visit(after):
                return SOLVED
        return EVERYTHING

    def _took(self, placing: Placing, row: Rows, old_ends: Ends) -> Blame:
        self.steps.append(Step(placing, row, old_ends, self._wild))
        self._wild = 0
        return SOLVED

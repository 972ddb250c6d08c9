"""How an attempt at a set ends, and how a game does."""

from attrs import evolve

from ticktape.engine import Notice, Status
from ticktape.games.set_puzzle.cards import Triple, flaw, triple
from ticktape.games.set_puzzle.dealing import take
from ticktape.games.set_puzzle.scoring import award, cost_of_a_miss, worth_of_a_set
from ticktape.games.set_puzzle.state import Found, Outcome, SetState, Verdict


def judge(state: SetState, seat: int) -> SetState:
    """Judge the three selected cards."""
    cards = triple(state.table[slot] for slot in state.selected)
    if fault := flaw(cards):
        notice = Notice("not_a_set", tuple(fault))
        return _settle(state, seat, "miss", -cost_of_a_miss(state), notice)
    if cards not in state.unfound:
        return _settle(state, seat, "again", 0, Notice("found_before", cards))
    settled = _settle(state, seat, "set", worth_of_a_set(state), None)
    state = _collect(settled, Found(cards, seat, state.tick), state.selected)
    return _drop_spent_hint(state, cards) if state.unfound else finish(state)


def time_out(state: SetState, seat: int) -> SetState:
    notice = Notice("too_slow", (state.name_of(seat),))
    return _settle(state, seat, "late", -cost_of_a_miss(state), notice)


def finish(state: SetState) -> SetState:
    """End the game. If a set is left, it was given up."""
    result = Status.LOST if state.unfound else Status.WON
    status = result if state.alone else Status.OVER
    state = evolve(state, selected=(), cursors=(None,) * len(state.seats), hinted=(), giving_up=())
    return evolve(state, status=status, turn=None, notice=None)


def _settle(
    state: SetState, seat: int, outcome: Outcome, gain: int, notice: Notice | None
) -> SetState:
    number = state.verdict.number + 1 if state.verdict else 1
    verdict = Verdict(number, outcome, tuple(state.table[at] for at in state.selected), seat, gain)
    return award(evolve(state, selected=(), turn=None, verdict=verdict, notice=notice), seat, gain)


def _collect(state: SetState, found: Found, slots: tuple[int, ...]) -> SetState:
    state = evolve(state, found=(*state.found, found))
    if state.is_puzzle:
        return state
    table, deck = take(state.table, state.deck, slots)
    cursors = tuple(None if slot is None else min(slot, len(table) - 1) for slot in state.cursors)
    return evolve(state, table=table, deck=deck, cursors=cursors)


def _drop_spent_hint(state: SetState, just_found: Triple) -> SetState:
    """A hint outlasts the finding of another set, for as long as it is still true."""
    hinted = set(state.hinted)
    if hinted <= set(just_found) or not any(hinted <= set(cards) for cards in state.unfound):
        return evolve(state, hinted=())
    return state

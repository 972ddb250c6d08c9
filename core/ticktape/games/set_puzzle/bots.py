"""Computer players. Finding a set is trivial for them, so they differ in how long they wait."""

from collections.abc import Sequence
from functools import lru_cache, partial

from ticktape.engine import Bot, Event, Rng
from ticktape.games.set_puzzle.cards import Card
from ticktape.games.set_puzzle.events import Claim, Pick, SeatPick
from ticktape.games.set_puzzle.settings import TICKS_PER_S
from ticktape.games.set_puzzle.state import SetState

SEARCH_S = {"fast": 10, "medium": 20, "slow": 40}
"""The mean time that each speed takes to see a set, when three are there to be seen."""

PICK_TICKS = 4


def perfect(state: SetState, seat: int) -> Sequence[Event]:
    """A whole set at once."""
    if not _may_move(state, seat):
        return ()
    claim = () if state.alone or state.turn else (Claim(seat),)
    return (*claim, *_picks(state, seat))


def paced(search_s: int, state: SetState, seat: int) -> Sequence[Event]:
    """Look for a while, claim, and then pick one card at a time, for people to follow."""
    if not _may_move(state, seat):
        return ()
    if state.turn:
        picking_from_tick = state.turn.from_tick + PICK_TICKS
    else:
        picking_from_tick = state.search_began_tick + _search_ticks(search_s, state, seat)
    if state.tick < picking_from_tick + PICK_TICKS * len(state.selected):
        return ()
    return _picks(state, seat)[:1] if state.alone or state.turn else (Claim(seat),)


def _may_move(state: SetState, seat: int) -> bool:
    return not state.finished and state.may_move(seat)


def _picks(state: SetState, seat: int) -> list[Event]:
    """The fewest picks that make a new set, first putting back what is no part of it."""
    options = [sorted(map(state.table.index, cards)) for cards in state.unfound]
    target = max(options, key=lambda slots: len(set(slots) & set(state.selected)))
    slots = [slot for slot in state.selected if slot not in target]
    slots += [slot for slot in target if slot not in state.selected]
    return [Pick(slot) if seat in state.humans else SeatPick(seat, slot) for slot in slots]


def _search_ticks(search_s: int, state: SetState, seat: int) -> int:
    """As for people, a lone set takes longer to see than one of many."""
    usual_ticks = search_s * TICKS_PER_S * 6 // (3 + min(len(state.unfound), 6))
    return usual_ticks * _luck_percent(state.table, len(state.found), seat) // 100


@lru_cache(maxsize=16)
def _luck_percent(table: tuple[Card, ...], found_count: int, seat: int) -> int:
    """From 30 to 170, drawn from what is in plain sight."""
    seed = int("".join(table), 3) % (2**53 - 1) * 128 + found_count * 4 + seat
    return 30 + Rng(seed).below(141)[0]


BOTS: tuple[Bot[SetState], ...] = (
    Bot("perfect", perfect, "sees a set at once", delay_ticks=2 * TICKS_PER_S),
    *(
        Bot(name, partial(paced, search_s), f"takes about {search_s} seconds to see a set")
        for name, search_s in SEARCH_S.items()
    ),
)

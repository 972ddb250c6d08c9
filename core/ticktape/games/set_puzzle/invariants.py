"""What must hold after every event. Each returns None, or says what is wrong."""

from collections import Counter
from functools import cache

from ticktape.games.set_puzzle.cards import flaw
from ticktape.games.set_puzzle.grid import MOST_SLOTS
from ticktape.games.set_puzzle.state import SetState

# Judges by the features, not by the arithmetic that finds sets, so that each checks the other.
_flaw = cache(flaw)


def each_card_is_in_one_place(state: SetState) -> str | None:
    cards = [*state.table, *state.deck]
    if not state.is_puzzle:
        cards += [card for found in state.found for card in found.cards]
    if tuple(sorted(cards)) == state.pack:
        return None
    places = Counter(cards)
    for card in state.pack:
        if places[card] != 1:
            return f"card {card} is in {places[card]} places"
    return f"card {min(set(cards) - set(state.pack))} is not of this game"


def found_sets_are_sets(state: SetState) -> str | None:
    for found in state.found:
        if len(set(found.cards)) != 3 or _flaw(found.cards):
            return f"{' '.join(found.cards)} is no set"
        if state.is_puzzle and not set(found.cards).issubset(state.table):
            return f"{' '.join(found.cards)} is not on the table"
    return None


def sets_are_found_once(state: SetState) -> str | None:
    seen = set()
    for found in state.found:
        if (cards := frozenset(found.cards)) in seen:
            return f"{' '.join(found.cards)} was found twice"
        seen.add(cards)
    return None


def play_can_go_on(state: SetState) -> str | None:
    if len(state.table) > MOST_SLOTS:
        return f"the table has {len(state.table)} cards, more than can be picked"
    if not state.finished and not state.unfound:
        return "the game goes on with no set to find"
    return None


def selection_is_on_the_table(state: SetState) -> str | None:
    if len(state.selected) > 2 or len(set(state.selected)) != len(state.selected):
        return f"slots {list(state.selected)} are selected"
    if state.selected and not state.alone and state.turn is None:
        return "cards are selected with no claim"
    for slot in (*state.selected, *state.cursors):
        if slot is not None and not 0 <= slot < len(state.table):
            return f"slot {slot} has no card"
    return None


def hint_is_true(state: SetState) -> str | None:
    if state.hinted and not any(set(state.hinted) <= set(cards) for cards in state.unfound):
        return f"no set left to find has {' and '.join(state.hinted)}"
    return None


def those_who_gave_up_are_out(state: SetState) -> str | None:
    for seat in state.given_up:
        if state.turn and state.turn.seat == seat:
            return f"seat {seat} has given up, but holds the claim"
    if state.given_up and not state.people and not state.finished:
        return "the game goes on with no person left"
    return None


INVARIANTS = (
    each_card_is_in_one_place,
    found_sets_are_sets,
    sets_are_found_once,
    play_can_go_on,
    selection_is_on_the_table,
    hint_is_true,
    those_who_gave_up_are_out,
)

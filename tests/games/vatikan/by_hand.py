"""Plays as the normal computer would, but one drag at a time, as a person does."""

from ticktape.games.vatikan.bots import lay_and_add
from ticktape.games.vatikan.cards import without
from ticktape.games.vatikan.events import HAND, Move


def drags(current):
    """The Moves of one turn. `current()` gives the state, so each must be made before the next."""
    goal = lay_and_add(current().this_turn) or ()
    for row, meld in enumerate(goal):
        if row == current().free_felt:
            yield Move(_places(current(), meld), (row, 0))
        while missing := without(meld, current().table[row]):
            old = current().table[row]
            first = meld.index(old[0]) if meld[0] != old[0] else 0
            if first and meld[first - 1] in missing:
                yield Move(_places(current(), [meld[first - 1]]), (row, 0))
            else:
                yield Move(_places(current(), missing[:1]), (row, len(old)))


def _places(state, cards):
    hand, places = list(state.layout.hand), []
    for card in cards:
        places.append((HAND, hand.index(card)))
        hand[hand.index(card)] = None
    return tuple(places)


def keys_for(move, state):
    """The presses that make a Move from the hand, with the cursor where it is."""
    cursor = state.pointers[state.turn].cursor
    keys, at = ([], cursor[1]) if cursor[0] == HAND else (["switch"], 0)
    for _, index in move.cards:
        keys += ["right" if index > at else "left"] * abs(index - at) + ["pick"]
        at = index
    row, index = move.to
    if row == state.free_felt:
        return [*keys, "new"]
    return [*keys, *["down"] * (row + 1), *["right"] * max(0, index - 1), "put"]

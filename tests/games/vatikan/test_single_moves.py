import random
from collections import Counter

import pytest

from tests.games.vatikan.positions import BEST_PLAYS, best_play_turn, cards, table
from ticktape.games.vatikan.cards import count_cards, spelt, without
from ticktape.games.vatikan.events import HAND
from ticktape.games.vatikan.legality import added_cards, read_table
from ticktape.games.vatikan.solver import best_table, single_moves


def told(now, hand, goal):
    moves = single_moves(table(now), cards(hand), table(goal))
    return [(spelt(move.cards), move.places[0][0], move.to) for move in moves]


@pytest.mark.parametrize(
    ("now", "hand", "goal", "moves"),
    [
        ("3C 4C 5C", "9D", "3C 4C 5C", []),
        ("5H 5C 5D", "9D", "5C 5D 5H", []),
        ("3C 4C 5C", "2C 9D", "2C 3C 4C 5C", [("2C", HAND, (0, 0))]),
        ("", "9D 2C 9H 9S", "9D 9H 9S", [("9D 9H 9S", HAND, (0, 0))]),
        (
            "3C 4C 5C 6C 7C",
            "5C",
            "3C 4C 5C | 5C 6C 7C",
            [("6C 7C", 0, (1, 0)), ("5C", HAND, (1, 0))],
        ),
        ("3C 4C 5C 9D", "2H", "3C 4C 5C", [("9D", 0, (HAND, 1))]),
        ("3C 4C 5C JK", "2H", "JK 3C 4C 5C", [("JK", 0, (0, 0))]),
    ],
)
def test_moves(now, hand, goal, moves):
    assert told(now, hand, goal) == moves


@pytest.mark.parametrize("scattered", [False, True])
def test_each_move_shifts_only_its_cards_and_the_last_makes_the_goal(scattered):
    rng = random.Random(1)
    for position in BEST_PLAYS[::5]:
        turn = best_play_turn(position, "vatikan")
        goal, now, hand = best_table(turn) or turn.table, turn.table, turn.hand
        if scattered:
            heap = [*count_cards(now).elements(), *hand[:2]]
            rng.shuffle(heap)
            now, hand = tuple(tuple(heap[at : at + 4]) for at in range(0, len(heap), 4)), hand[2:]
        for move in single_moves(now, hand, goal):
            rows = {HAND: hand, **dict(enumerate(now)), len(now): ()}
            assert tuple(rows[row][at] for row, at in move.places) == move.cards
            heaps = {row: Counter(held) for row, held in rows.items()}
            heaps[move.places[0][0]] -= Counter(move.cards)
            heaps[move.to[0]] += Counter(move.cards)
            hand = (*(card for at, card in enumerate(hand) if (HAND, at) not in move.places),)
            hand += move.cards if move.to[0] == HAND else ()
            assert Counter(hand) == heaps.pop(HAND)
            assert list(map(Counter, move.table)) == list(filter(None, heaps.values()))
            now = move.table
        reached, wanted = (read_table(one, turn.variant) for one in (now, goal))
        assert Counter(meld.identity for meld in reached) == Counter(m.identity for m in wanted)


def test_asking_afresh_after_each_move_leads_to_the_goal_too():
    for position in BEST_PLAYS[2::10]:
        turn = best_play_turn(position, "vatikan")
        goal, now = best_table(turn) or turn.table, turn.table
        for _ in single_moves(now, turn.hand, goal):
            hand = without(turn.hand, added_cards(turn, now).elements())
            now = next((move.table for move in single_moves(now, hand, goal)), now)
        assert sorted(map(sorted, now)) == sorted(map(sorted, goal))

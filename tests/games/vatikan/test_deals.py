"""Matches of several deals, puzzles, and the look at a card before it is drawn."""

import attrs
import pytest

from tests.games.vatikan.positions import after, play, start
from ticktape import Status, sent_by
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import HAND, Arrange, Done, Draw, GiveUp, Look, Move
from ticktape.games.vatikan.solver import best_table


def first_deal_won(levels=(None, "easy", None), deals=3):
    state = start("3H 4H 5H", "6H", "2C 9D", "KS QS 4D", levels=levels)
    return after(attrs.evolve(state, deals=deals), play("3H 4H 5H 6H"))


def puzzle(variant="puzzle", **settings):
    return GAME.start(GAME.read_settings({"variant": variant, **settings}), 5)


def test_a_person_calls_for_the_next_deal_and_the_next_seat_begins_it():
    state = first_deal_won()
    assert (state.status, state.totals, state.turn) == (Status.PLAYING, [5, -2, -3], 0)
    for event in (Move(((0, 0),), (1, 0)), Done(), Look()):
        assert after(state, event).notice.code == "deal_is_over"
    dealt = after(state, Draw())
    assert (dealt.deal, dealt.turn, dealt.table, dealt.opened) == (2, 1, (), (False,) * 3)
    assert ([len(hand) for hand in dealt.hands], dealt.totals) == ([13] * 3, [5, -2, -3])
    assert GAME.moment(state, dealt) == "Deal 2 of 3"
    seen = GAME.view(state, 0)
    assert GAME.foresee(seen, GAME.apply(seen, Draw())) is seen


def test_the_best_total_wins_and_each_deal_is_new():
    players = [{"name": name, "kind": "computer"} for name in "AB"]
    state, hands = GAME.start(GAME.read_settings({"players": players, "deals": 3}), 4), {}
    while not state.finished:
        hands.setdefault(state.deal, state.hands)
        state = GAME.apply(state, *GAME.bot().move(GAME.view(state, state.turn), state.turn))
        assert state.notice is None
    totals = [sum(points) for points in zip(*state.scores, strict=True)]
    assert (len(state.scores), len(set(hands.values()))) == (3, 3)
    assert (state.winners, state.score) == ((totals.index(max(totals)),), max(totals))


def test_giving_up_between_deals_scores_nothing_twice_and_gets_no_more_cards():
    state = after(first_deal_won(), GiveUp())
    assert (state.turn, state.between_deals) == (2, True)
    assert [len(hand) for hand in after(state, Draw()).hands] == [0, 13, 13]
    state = after(state, GiveUp())
    assert (state.winners, state.totals, state.score) == ((1,), [5, -2, -3], 0)


def test_a_card_that_was_looked_at_must_be_drawn_and_is_no_other_seats_business():
    state = after(start("3H 4H 5H", "6H KS", stock="7C 8C"), Move(((HAND, 1),), (1, 0)), Look())
    assert [GAME.view(state, seat).looked_at for seat in (0, 1)] == ["7C", "??"]
    assert after(state, play("3H 4H 5H 6H")).notice.code == "card_was_seen"
    assert after(state, Draw()).hands[0] == ("7C", "6H", "KS")
    seen = GAME.view(start("", "6H"), 0)
    assert GAME.foresee(seen, GAME.apply(seen, sent_by(0, Look()))) is seen


@pytest.mark.parametrize("grade", [1, 3, 5])
def test_the_neatest_solution_earns_100(grade):
    state = puzzle(grade=grade)
    state = after(state, Arrange(best_table(state.this_turn)), Done())
    assert (state.status, state.score, state.winners) == (Status.WON, 100, (0,))


def test_each_needless_break_costs_10():
    runs = start("3H 4H 5H | 3C 4C 5C | 3S 4S 5S", "3D")
    state = attrs.evolve(puzzle(grade=1), table=runs.table, first_table=runs.table)
    state = attrs.evolve(state, hands=runs.hands[:1], felts=runs.felts, begun=runs.begun)
    assert GAME.apply(state, play("3C 3D 3H 3S | 4C 4H 4S | 5C 5H 5S")).score == 80


def test_no_key_ends_a_puzzle_unsolved_but_giving_up():
    state = puzzle("daily")
    assert [after(state, key).notice.code for key in ("done", "draw")] == [
        "lay_them_all",
        "no_drawing",
    ]
    for ending in (GiveUp(), Draw()):
        lost = after(state, ending)
        assert (lost.status, lost.score, lost.winners) == (Status.LOST, 0, ())

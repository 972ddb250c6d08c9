"""Whose an event is, what a seat sees of the others, and giving up."""

from functools import reduce

import pytest
from attrs import evolve

from tests.games.set_puzzle.tables import (
    MISS,
    SETS,
    full,
    give_up,
    pick,
    play,
    press,
    puzzle,
    said,
    send,
    wait,
)
from ticktape import KeyDown, Launch, Match, Status, sent_by
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.events import Claim, Pick, SeatPick
from ticktape.scores.ranking import why_unranked


def only_refused(before, after):
    return after.notice is not None and evolve(after, notice=None) == before


@pytest.mark.parametrize("event", [Claim(1), SeatPick(1, 0), "claim_1", "give_up_1"])
def test_no_seat_acts_for_another(event):
    after = send(full(players=2), 0, event)
    assert only_refused(full(players=2), after)
    assert said(after) == "That is the seat of Player 2."


@pytest.mark.parametrize(
    "event", [Pick(3), SeatPick(0, 3), SeatPick(1, 3), Claim(0), "slot_3", "select"]
)
def test_no_seat_picks_during_anothers_claim(event):
    claimed = send(full(players=2), 1, Claim(1), Pick(0))
    assert only_refused(claimed, send(claimed, 0, event))


def test_a_pick_that_names_its_seat_is_a_claim():
    state = send(full(players=3), 2, *(SeatPick(2, slot) for slot in SETS[0]))
    assert state.points == (0, 0, 1)


def test_a_program_can_claim_for_any_person_at_its_device_but_for_no_computer():
    settings = {"mode": "full", "players": 3, "seats": ["human", "human", "slow"]}
    match = Match(Launch(GAME, settings, 1).header())
    match.send(Claim(2))
    assert match.state.turn is None
    match.send(Claim(1))
    match.send(Pick(4))
    assert (match.state.turn.seat, match.state.selected) == (1, (4,))


def test_each_seat_moves_its_own_cursor_even_during_anothers_claim():
    state = send(send(full(players=3), 1, Claim(1), "right"), 0, "down")
    assert state.cursors == (1, 3, None)
    assert send(state, 1, "select").selected == (3,)
    assert [GAME.seen_by(state, seat).cursor for seat in range(3)] == [1, 3, None]


def test_a_cursor_with_no_sender_is_the_claimants_or_else_the_first_persons():
    state = press(full(players=3, seats=["slow"]), "down", "claim_2", "right")
    assert state.cursors == (None, 1, 3)


@pytest.mark.parametrize("ticks", [0, 50])
def test_nothing_that_a_person_points_at_or_picks_shows_to_another(ticks):
    claimed = send(full(players=2), 1, Claim(1))
    idle, busy = wait(claimed, ticks), wait(send(claimed, 1, "right", "select", Pick(7)), ticks)
    assert GAME.seen_by(busy, 0) == GAME.seen_by(idle, 0)
    assert GAME.seen_by(busy, 1) != GAME.seen_by(idle, 1)


def test_anothers_cursor_leaves_a_seats_notice_alone():
    refused = send(full(players=2), 0, "hint")
    assert GAME.seen_by(send(refused, 1, "down"), 0) == GAME.seen_by(refused, 0)
    assert send(refused, 0, "down").notice is None


def test_everyone_sees_a_computers_picks_and_any_three_that_are_judged():
    state = full(players=3, seats=["human", "human", "slow"])
    assert GAME.seen_by(send(state, 2, SeatPick(2, 5)), 0).selected == (5,)
    missed = send(state, 1, Claim(1), *map(Pick, MISS))
    assert GAME.seen_by(missed, 0).verdict.cards == state.table[:3]


@pytest.mark.parametrize(("ticks", "over"), [(0, 0), (7, 0), (8, 1), (49, 1), (50, 0)])
def test_giving_up_is_confirmed_neither_at_once_nor_long_after(ticks, over):
    assert press(wait(press(puzzle(), "give_up"), ticks), "give_up").finished == over


def test_no_run_of_quick_presses_gives_up():
    state = puzzle()
    for _ in range(40):
        state = wait(press(state, "give_up"), 2)
    assert not state.finished


def test_neither_a_computers_move_nor_a_refusal_calls_off_giving_up():
    asked = send(full(players=2, seats=["human", "fast"]), 0, "give_up", "hint")
    moved = send(asked, 1, *(SeatPick(1, slot) for slot in SETS[0]), Claim(1))
    assert send(wait(moved, 10), 0, "give_up").status is Status.OVER


def test_one_seat_cannot_confirm_for_another():
    state = send(wait(send(full(players=2), 0, "give_up"), 10), 1, "give_up")
    assert state.given_up == ()
    assert send(state, 0, "give_up").given_up == (0,)


def test_the_rest_play_on_without_a_seat_that_gave_up():
    leading = send(full(players=2), 0, Claim(0), *map(Pick, SETS[0]), Claim(0), Pick(1))
    state = give_up(leading, 0)
    assert (state.status, state.turn, state.selected) == (Status.PLAYING, None, ())
    assert [seat.active for seat in GAME.seats(state)] == [False, True]
    assert GAME.moment(leading, state) == "Gave up: Player 1"
    assert only_refused(state, send(state, 0, Claim(0)))
    assert GAME.bot().move(state, 0) == ()
    assert pick(state, 4).turn.seat == 1


def test_once_no_person_is_left_the_game_ends_and_a_computer_wins():
    leading = pick(full(players=2, seats=["human", "slow"]), *SETS[0])
    state = give_up(leading)
    assert (state.status, state.points, state.winners) == (Status.OVER, (1, 0), (1,))


def test_if_everyone_gives_up_the_leader_wins():
    leading = pick(play(full(players=2), Claim(0)), *SETS[0])
    assert give_up(give_up(leading)).winners == (0,)


def test_a_computer_does_not_give_up():
    state = full(players=2, seats=["human", "slow"])
    assert only_refused(state, give_up(evolve(state, tick=-10), 1))


def test_seats_have_their_names_or_the_usual_ones():
    state = full(players=3, seats=["human", "human", "fast"], names=["", " Ada "])
    assert [seat.name for seat in GAME.seats(state)] == ["Player 1", "Ada", "Computer 3"]
    assert said(play(state, Claim(1), Claim(0))) == "Ada claimed first."


@pytest.mark.parametrize("game", [GAME, GAME.previous])
@pytest.mark.parametrize("mode", ["puzzle", "full"])
def test_a_game_alone_is_ranked(game, mode):
    assert why_unranked(Launch(game, {"mode": mode}, 1).header()) is None


def test_under_rules_1_the_seats_share_a_cursor_and_give_up_as_one():
    old = GAME.under_rules(1)
    start = old.start(old.read_settings({"mode": "full", "players": 2}), 1)
    moved = reduce(old.apply, [sent_by(seat, KeyDown("down")) for seat in (0, 1)], start)
    assert [old.seen_by(moved, seat).cursor for seat in (0, 1)] == [2, 2]
    assert reduce(old.apply, [KeyDown("give_up")] * 2, moved).winners == (0, 1)

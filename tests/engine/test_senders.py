import copy
import pickle

import attrs
import pytest

from tests.support.duel import DUEL, HUMMING, Hum, Settings, Shoot
from tests.support.toys import CRATES
from ticktape import DataError, Event, KeyDown, KeyUp, Notice, sender_of, sent_by
from ticktape.engine.game import event_to_json
from ticktape.replay.checks import check_of, describe

START = DUEL.start(Settings(), 0)


@attrs.frozen
class Letter(Event):
    seat: int
    sender: str
    from_: int


@attrs.frozen
class Cell:
    x: int


@attrs.frozen
class Mixed(Cell, Event):
    pass


@attrs.frozen(slots=False)
class Unslotted(Event):
    x: int


@attrs.frozen(cache_hash=True)
class Converted(Event):
    x: int = attrs.field(converter=lambda x: x + 1)


COPIERS = [copy.copy, copy.deepcopy, lambda event: pickle.loads(pickle.dumps(event))]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "event", [Letter(5, "Ann", 6), Mixed(1), Unslotted(1), Converted(1), Hum()]
)
def test_a_sender_survives_copying_and_is_no_part_of_the_event(event, copier):
    sent = copier(sent_by(1, event))
    assert (sender_of(sent), sender_of(event), sender_of(copier(event))) == (1, None, None)
    assert (sent, hash(sent), attrs.asdict(sent)) == (event, hash(event), attrs.asdict(event))
    assert sender_of(sent_by(0, sent)) == 0


def test_a_sender_is_written_as_from_beside_fields_of_like_names():
    line = {"event": "letter", "seat": 5, "sender": "Ann", "from_": 6, "from": 1}
    assert event_to_json(sent_by(1, Letter(5, "Ann", 6))) == line
    read = attrs.evolve(DUEL, events=(Letter,)).read_event(line)
    assert (read, sender_of(read)) == (Letter(5, "Ann", 6), 1)
    assert Letter.__match_args__ == ("seat", "sender", "from_")


@pytest.mark.parametrize("sender", [-1, 10**9, "1", None, True])
def test_from_must_be_a_seats_number(sender):
    with pytest.raises(DataError, match=r"^from: "):
        DUEL.read_event({"event": "hum", "from": sender})


@pytest.mark.parametrize(
    ("seat", "words"), [(1, "It is not your turn."), (2, "This game has no seat 2.")]
)
@pytest.mark.parametrize("event", [Shoot(3), KeyDown("fire"), Hum()])
def test_a_move_from_a_seat_that_may_not_make_it_changes_only_the_notice(event, seat, words):
    after = DUEL.apply(START, sent_by(seat, event))
    assert attrs.evolve(after, notice=None) == START
    assert DUEL.explain(after.notice) == attrs.evolve(DUEL).explain(after.notice) == words


def test_an_event_with_no_sender_is_played_for_whoever_is_to_move():
    assert DUEL.apply(DUEL.apply(START, Shoot(1)), Shoot(2)).shots == (1, 2)


def test_a_game_of_one_seat_has_only_seat_0():
    start = CRATES.start(CRATES.read_settings({}), 0)
    assert [CRATES.apply(start, sent_by(seat, KeyDown("dig"))).score for seat in (0, 1)] == [1, 0]


@pytest.mark.parametrize("event", [KeyUp("aim"), KeyDown("raw:f9")])
def test_a_release_or_an_unbound_key_out_of_turn_is_passed_over(event):
    aiming = DUEL.apply(START, KeyDown("aim"))
    assert DUEL.apply(aiming, sent_by(1, event)) is aiming


@pytest.mark.parametrize("event", [Hum(), KeyDown("hum")])
def test_a_game_may_allow_an_input_out_of_turn_but_not_from_nowhere(event):
    assert [HUMMING.apply(START, sent_by(seat, event)).hums for seat in (1, 2)] == [1, 0]


def test_the_engine_clears_its_own_notice_at_the_next_input():
    refused = DUEL.apply(START, sent_by(1, Shoot(3)))
    assert DUEL.apply(refused, sent_by(0, KeyUp("aim"))).notice == refused.notice
    assert DUEL.apply(refused, sent_by(0, Shoot(3))).notice is None


@pytest.mark.parametrize(("seat", "event"), [(0, Shoot(9)), (1, Shoot(3))])
def test_a_seat_sees_only_the_refusals_that_it_caused(seat, event):
    refused = pickle.loads(pickle.dumps(DUEL.apply(START, sent_by(seat, event))))
    assert DUEL.seen_by(refused, seat).notice == refused.notice is not None
    assert DUEL.seen_by(refused, 1 - seat).notice is None


def test_a_notice_stays_its_seats_while_another_seat_sends():
    refused = HUMMING.apply(START, sent_by(0, Shoot(9)))
    later = HUMMING.apply(refused, sent_by(1, Hum()))
    assert [bool(HUMMING.seen_by(later, seat).notice) for seat in (0, 1)] == [True, False]


def test_a_seat_learns_that_it_is_out_of_turn_whatever_its_view_hides():
    game = attrs.evolve(DUEL, view=lambda state, seat: attrs.evolve(state, notice=None))
    assert game.seen_by(game.apply(START, sent_by(1, Hum())), 1).notice


def test_who_caused_a_notice_is_in_no_check_and_no_json():
    named, unnamed = (DUEL.apply(START, sent_by(seat, Shoot(9))) for seat in (0, None))
    assert check_of(DUEL, named, 1) == check_of(DUEL, unnamed, 1)
    assert describe(DUEL, named, 1) == describe(DUEL, unnamed, 1)
    assert DUEL.seen_by(unnamed, 1).notice == Notice("off_the_board", (9,))

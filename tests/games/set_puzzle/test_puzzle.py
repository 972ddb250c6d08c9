from itertools import permutations

import pytest

from tests.games.set_puzzle.tables import (
    MISS,
    SETS,
    THREE_SETS,
    TWENTY_WITH_NO_SET,
    begin,
    pick,
    play,
    press,
    puzzle,
    said,
    take_a_set,
    wait,
    whole_deck,
)
from ticktape.engine import DataError, Notice, Status, to_json
from ticktape.games.set_puzzle import GAME
from ticktape.games.set_puzzle.events import Claim


def test_a_puzzle_is_dealt_again_until_it_holds_a_set():
    barren = [seed for seed in range(200) if len(begin(seed, mode="full").table) > 12]
    assert barren
    for seed in barren:
        assert len(begin(seed).table) == 12
        assert begin(seed).sets


def test_every_daily_puzzle_of_a_month_is_its_own_and_has_six_sets():
    month = [begin(20270100 + day, mode="daily") for day in range(1, 32)]
    assert {(len(state.table), len(state.sets)) for state in month} == {(12, 6)}
    assert len({state.table for state in month}) == 31
    assert [mode.name for mode in GAME.modes if mode.daily] == ["daily"]


def test_a_set_is_counted_and_the_cards_stay():
    shown = GAME.summary(pick(puzzle(), *SETS[0]))
    assert shown["found"] == [["0121", "1010", "2202"]]
    assert (shown["cards"], shown["selected"], shown["total"]) == (THREE_SETS, [], 3)


@pytest.mark.parametrize("order", list(permutations(SETS[0])))
def test_a_set_found_before_says_so_and_scores_nothing(order):
    once = pick(puzzle(), *SETS[0])
    twice = pick(once, *order)
    assert (twice.found, twice.score, twice.selected) == (once.found, once.score, ())
    assert said(twice) == "You have found that set already."


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        (["0000", "0111", "2222"], "Number: two cards show one, the other shows three."),
        (["0000", "1011", "2122"], "Colour: two are red, one is green."),
        (["0020", "1111", "2222"], "Shading: two are open, one is striped."),
        (["0002", "1111", "2222"], "Shape: two have squiggles, one has diamonds."),
    ],
)
def test_a_miss_says_which_feature_fails_and_how(cards, why):
    state = pick(begin(cards=[*cards, "1200", "1201", "1202"]), 0, 1, 2)
    assert said(state) == f"Not a set. {why}"
    assert (state.selected, state.found, state.score) == ((), (), 0)


def test_a_notice_outlasts_ticks_but_not_the_next_move():
    missed = pick(puzzle(), *MISS)
    assert wait(missed, 50).notice == missed.notice
    assert pick(missed, 4).notice is None


def test_picking_a_selected_card_puts_it_back():
    assert pick(puzzle(), 4, 7, 4).selected == (7,)


@pytest.mark.parametrize("slot", [12, 20])
def test_an_empty_slot_gives_a_notice_and_keeps_the_selection(slot):
    state = pick(puzzle(), 4, slot)
    assert (state.notice, state.selected) == (Notice("no_card", (slot,)), (4,))


@pytest.mark.parametrize("slot", [-1, 21])
def test_a_slot_off_the_largest_table_is_refused(slot):
    with pytest.raises(DataError, match="from 0 to 20"):
        GAME.read_event({"event": "pick", "slot": slot})


def test_finding_every_set_wins():
    nearly = pick(puzzle(), *SETS[0], *SETS[1])
    won = pick(nearly, *SETS[2])
    assert (nearly.status, won.status) == (Status.PLAYING, Status.WON)
    assert (won.winners, won.missed) == ((0,), ())


@pytest.mark.parametrize(("ticks", "points"), [(0, 200), (9, 200), (10, 199), (1500, 100)])
def test_a_set_scores_less_the_longer_it_took(ticks, points):
    assert take_a_set(wait(puzzle(), ticks)).score == points


def test_the_speed_bonus_starts_afresh_with_each_new_set_only():
    first = pick(wait(puzzle(), 300), *SETS[0])
    repeated = pick(wait(first, 100), *SETS[0])
    assert pick(wait(repeated, 100), *SETS[1]).score == 170 + 180


def test_hints_show_one_card_then_two_of_a_set_not_yet_found():
    start = take_a_set(puzzle())
    one, two, three = (press(start, *["hint"] * count) for count in (1, 2, 3))
    assert (len(one.hinted), len(two.hinted), two.hinted[0]) == (1, 2, one.hinted[0])
    assert any(set(two.hinted) < set(cards) for cards in start.unfound)
    assert (one.score, two.score, three.score) == (160, 100, 100)
    assert (three.hinted, three.notice.code) == (two.hinted, "no_more_hints")


def test_a_hint_lasts_until_its_own_set_is_found():
    hinted = press(puzzle(), "hint", "hint")
    assert hinted.hinted == ("0121", "1002")
    assert pick(hinted, *SETS[0]).hinted == hinted.hinted
    assert pick(hinted, *SETS[1]).hinted == ()


def test_giving_up_takes_two_presses_and_shows_what_was_missed():
    asked = press(pick(puzzle(), *SETS[0]), "give_up")
    assert (asked.status, GAME.summary(asked)["missed"]) == (Status.PLAYING, [])
    lost = press(wait(asked, 8), "give_up")
    assert (lost.status, lost.winners) == (Status.LOST, ())
    assert GAME.summary(lost)["missed"] == [["0121", "1002", "2210"], ["2202", "2210", "2221"]]
    assert "Missed 2202 2210 2221" in GAME.picture(lost)


def test_any_other_move_calls_off_giving_up():
    moved = wait(press(puzzle(), "give_up", "slot_3"), 10)
    assert press(moved, "give_up").status is Status.PLAYING


def test_a_claim_means_nothing_alone():
    assert play(puzzle(), Claim(0)) == puzzle()


def test_slot_keys_lie_as_the_cards_do():
    bound = {key.bindings[0]: key for key in GAME.keys}
    for row, letters in enumerate(["qwertyu", "asdfghj", "zxcvbnm"]):
        for column, letter in enumerate(letters):
            assert bound[letter].action == f"slot_{column * 3 + row}"
            assert bound[letter].by_position
    assert len(press(puzzle(), "slot_0", "slot_3", "slot_6").found) == 1


def test_arrows_and_space_pick_a_set():
    assert len(press(puzzle(), "select", "right", "select", "right", "select").found) == 1


@pytest.mark.parametrize(
    ("keys", "slot"),
    [("left", 3), ("up", 2), ("down right", 1), ("right down", 3), ("right right", 0)],
)
def test_the_cursor_goes_round_and_skips_empty_slots(keys, slot):
    assert press(begin(cards=["0000", "0001", "0002", "1111"]), *keys.split()).cursor == slot


def test_three_cards_can_be_a_puzzle_and_a_longer_deck_deals_twelve():
    assert pick(begin(cards=["0000", "1111", "2222"]), 0, 1, 2).status is Status.WON
    assert list(begin(cards=whole_deck(THREE_SETS)).table) == THREE_SETS


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cards": ["0000", "1111"]}, "from 3 to 81"),
        ({"cards": ["0000", "1111", "2223"]}, "unknown card '2223'"),
        ({"cards": ["0000", "1111", "2222", "1111"]}, "1111 twice"),
        ({"cards": ["0000", "1111", "2221"]}, "these 3 cards hold no set"),
        ({"cards": whole_deck(TWENTY_WITH_NO_SET)}, "the first 12 cards hold no set"),
        ({"mode": "daily", "cards": THREE_SETS}, "6 sets, but these 12 cards hold 3"),
        ({"players": 2}, "need mode 'full'"),
        ({"mode": "full", "players": 5}, "from 1 to 4"),
        ({"mode": "full", "seats": ["human", "fast"]}, "2 seats, but players is 1"),
        ({"names": ["Ada", "Bruno"]}, "2 names, but players is 1"),
        ({"names": ["A\nda"]}, "line break"),
        ({"names": ["A" * 41]}, "40"),
        ({"mode": "full", "players": 2, "names": ["Ada", "ada "]}, "two seats are called Ada"),
        ({"mode": "full", "players": 2, "names": ["Player 2"]}, "two seats are called Player 2"),
        ({"seats": ["fsat"]}, "did you mean 'fast'"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(settings, cause):
    with pytest.raises(DataError, match=cause):
        GAME.read_settings(settings)


def test_settings_written_in_full_read_back_equal():
    chosen = {"mode": "full", "players": 3, "seats": ["slow"], "cards": THREE_SETS}
    for settings in (GAME.settings(), GAME.read_settings(chosen)):
        assert GAME.read_settings(to_json(settings)) == settings


def test_the_picture_names_each_card_and_marks_the_chosen_ones():
    lines = GAME.picture(press(puzzle(), "hint", "select")).splitlines()
    assert lines[0].split()[:6] == ["[0]", "1010", ">*", "[3]", "0121", "?"]
    assert [line[:17].strip() for line in lines[1:3]] == ["two red", "striped ovals"]
    assert lines[-1] == "Found 0 of 3"


def test_sets_misses_and_hints_are_moments_and_other_steps_are_not():
    two = pick(puzzle(), 0, 3)
    asked = wait(press(two, "give_up"), 10)
    assert GAME.moment(two, pick(two, 6)) == "Set"
    assert GAME.moment(two, pick(two, 7)) == "Miss"
    assert GAME.moment(two, press(two, "hint")) == "Hint"
    assert GAME.moment(asked, press(asked, "give_up")) == "Gave up"
    assert GAME.moment(pick(two, 6), wait(pick(two, 6), 1)) is None

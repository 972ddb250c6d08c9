"""SET on a real match, by touch and by keys."""

import pytest

from tests.games.set_puzzle.tables import MISS, SETS, THREE_SETS, whole_deck
from tests.support.boards import Table, nodes_in
from ticktape import Launch, Seat, Status
from ticktape.games.set_puzzle import GAME
from ticktape.scores.ranking import why_unranked
from ticktape_ui import Group, Text
from ticktape_ui.boards.set_puzzle import SetPresenter, sounds


def shared(players=2, game="set", **settings):
    return Table(game, mode="full", players=players, cards=whole_deck(THREE_SETS), **settings)


def tap_cards(table, *slots):
    for slot in slots:
        table.tap(*table.presenter.plan.slots[slot].centre)


def chosen(table):
    return [area.label for area in table.areas() if area.label.endswith("picked")]


def has_confetti(table):
    return any(group.key == "confetti" for group in nodes_in(table.board.scene.children, Group))


def test_a_puzzle_is_won_by_touch_and_celebrated():
    table = Table("set", cards=THREE_SETS)
    tap_cards(table, *MISS)
    assert table.says("Not a set. Number: two cards show three, the other shows two.")
    tap_cards(table, *SETS[0])
    assert table.says("Set!  +200")
    tap_cards(table, *SETS[1], *SETS[2])
    assert table.state.status is Status.WON
    assert has_confetti(table)
    table.run(4)
    assert table.board.outcome() == "Every set found!"
    assert not has_confetti(table)


def test_a_puzzle_is_won_by_keys():
    table = Table("set", cards=THREE_SETS)
    table.key("select", "right", "select", "right", "select")
    table.key(*(f"slot_{slot}" for slot in (*SETS[1], *SETS[2])))
    assert table.state.status is Status.WON


def test_cards_can_be_played_by_their_labels():
    table = Table("set", cards=THREE_SETS)
    table.key("hint")
    table.press("two red striped ovals")
    table.press("one green open diamond, hinted")
    assert chosen(table) == [
        "two red striped ovals, picked",
        "one green open diamond, hinted, picked",
    ]


def test_a_second_finger_picks_its_own_card_and_a_gap_picks_none():
    table = Table("set", cards=THREE_SETS)
    slots = table.presenter.plan.slots
    table.touch("down", *slots[0].centre, finger=1)
    table.tap(slots[3].x - 3, slots[3].centre[1])
    tap_cards(table, 3)
    table.touch("move", *slots[5].centre, finger=1)
    table.touch("up", *slots[5].centre, finger=1)
    assert table.state.selected == (0, 3)


def test_hint_give_up_and_new_puzzle_by_touch():
    table = Table("set", seed=5)
    table.press("Hint  −40")
    table.press("Hint  −60")
    assert (len(table.state.hinted), table.state.score) == (2, -100)
    assert table.area("Hint").action is None
    table.press("Give up")
    table.run(1)
    table.press("Sure?")
    assert table.board.outcome().startswith("You missed")
    table.press("New puzzle")
    assert table.host.restart_wanted


@pytest.mark.parametrize("size", [(1024, 712), (800, 1224), (390, 788)])
def test_a_double_click_neither_confirms_giving_up_nor_deals_again(size):
    table = Table("set", size=size)
    place = table.area("Give up").box.centre
    for finished in (False, True):
        table.tap(*place)
        table.run(0.2)
        table.tap(*place)
        assert (table.state.finished, table.host.restart_wanted) == (finished, False)
        table.run(1)


def test_a_confirmation_that_is_left_alone_lapses():
    table = Table("set")
    table.press("Give up")
    assert table.board.caption() == "Give up? Wait a second, then press it again."
    table.run(5.2)
    assert (table.board.caption(), table.says("Sure?")) == ("", False)


def test_a_shared_screen_asks_who_gives_up_and_the_others_play_on():
    table = shared(3, names=["Ada", "Bruno"])
    table.press("Give up")
    table.press("Nobody")
    table.press("Give up")
    table.run(9, 0.25)
    assert not table.says("Who gives up?")
    table.press("Give up")
    table.press("Bruno")
    table.press("Claim for Ada")
    table.run(1)
    assert table.says("Give up, Bruno?")
    table.press("Sure?")
    assert (table.state.given_up, table.state.turn.seat) == ((1,), 0)
    assert table.says("Gave up")
    assert table.heard[-1] == sounds.GIVE_UP
    assert "Claim for Bruno" not in [area.label for area in table.areas()]


def test_a_game_under_rules_1_is_played_and_given_up():
    table = shared(game=GAME.previous)
    table.press("Claim for Player 2")
    tap_cards(table, *SETS[0])
    table.press("Give up")
    table.press("Sure?")
    assert table.board.outcome() == "Player 2 wins!"


def test_each_claim_button_lies_on_its_own_edge_and_faces_it():
    table = shared(4, size=(1000, 700))
    bottom, top, left, right = (table.area(f"Claim for Player {n}").box for n in (1, 2, 3, 4))
    margins = 700 - bottom.bottom, top.y, left.x, 1000 - right.right
    assert margins == pytest.approx((16,) * 4)
    turned = {
        text.words: group.degrees
        for group in nodes_in(table.board.scene.children, Group)
        for text in group.children
        if type(text) is Text
    }
    assert [turned[f"Player {n}"] for n in (1, 2, 3, 4)] == [0, 180, 90, 270]


def test_the_first_finger_on_a_claim_button_wins_it_and_all_see_the_picks():
    table = shared()
    table.touch("down", *table.area("Claim for Player 2").box.centre, finger=1)
    table.touch("down", *table.area("Claim for Player 1").box.centre, finger=2)
    assert table.says("Player 2 claimed first.")
    assert table.heard[-1] == sounds.REFUSED
    tap_cards(table, 0)
    assert chosen(table) == ["two red striped ovals, picked"]
    assert table.says("Player 2 calls “Set!” and has 5 s.")
    tap_cards(table, 1, 2)
    assert table.says("Not a set.")
    table.key("claim_1", "claim_0")
    assert table.says("Player 2 claimed first.")
    tap_cards(table, *SETS[0])
    assert table.says("A set for Player 2!")


def test_on_a_device_of_ones_own_a_pick_claims_and_no_other_seat_can_be_pressed():
    table = shared()
    table.host.shared_device = False
    table.board.rebuild()
    table.frames()
    claims = [area.label for area in table.areas() if area.label.startswith("Claim")]
    assert claims == ["Claim for Player 1"]
    tap_cards(table, *SETS[0])
    assert table.state.points == (1, 0)


def test_a_computer_picks_in_plain_sight_and_nobody_can_claim_for_it():
    table = shared(seats=["human", "fast"])
    table.tap(*table.presenter.plan.seats[1][0].centre)
    assert table.state.turn is None
    picked = set()
    for _ in range(400):
        if not table.state.found:
            table.frames(1, 0.1)
            picked.add(len(chosen(table)))
    assert (table.state.points, picked) == ((0, 1), {0, 1, 2})


def test_the_words_need_no_drawing():
    table = shared()
    table.key("claim_1")
    fresh = SetPresenter(table.host)
    assert fresh.caption(table.state) == "Player 2 calls “Set!” and has 5 s."
    assert fresh.status(table.state) == [("#1", "0"), ("#2", "0"), ("Time", "0:00")]


def seated(written, seats):
    changed = written | SetPresenter.offers(GAME.read_settings(written))[0].write(seats)
    return {name: value for name, value in changed.items() if value is not None}


def test_seats_are_chosen_and_named():
    written = seated(
        {"mode": "full"}, [Seat("Player"), Seat("Ada", "fast"), Seat("Player 3", "slow")]
    )
    seating, times = SetPresenter.offers(GAME.read_settings(written))
    assert seating.seats == [Seat("Player 1"), Seat("Ada", "fast"), Seat("Computer 3", "slow")]
    assert (seating.bots, times.setting) == (["slow", "medium", "fast"], "claim_s")
    assert not SetPresenter.offers(GAME.settings())


def test_going_back_to_playing_alone_can_be_ranked():
    written = {"mode": "full", "players": 2, "names": ["Ada"], "claim_s": 10}
    assert why_unranked(Launch(GAME, seated(written, [Seat("Ada")]), 1).header()) is None


def test_the_lesson_waits_for_each_thing_that_it_asks_for():
    lesson = SetPresenter.lesson
    table = Table("set", lesson.seed, **lesson.settings)
    moves = [(0, 1, 2), (3, 4, 5), (0, 3, 6), (), (5, 7, 8)]
    for step, slots in zip(lesson.steps[1:], moves, strict=True):
        assert not step.done(table.board.state)
        table.key(*[f"slot_{slot}" for slot in slots] or ["hint"])
        assert step.done(table.board.state)
    assert table.state.status is Status.WON


def test_giving_up_does_not_pass_the_lesson():
    lesson = SetPresenter.lesson
    table = Table("set", lesson.seed, **lesson.settings)
    table.key("give_up")
    table.run(1)
    table.key("give_up")
    assert table.state.finished
    assert not any(step.done(table.state) for step in lesson.steps[1:])

import pytest

from tests.games.vatikan.positions import cards, table
from tests.support.boards import Table
from tests.ui.boards.vatikan.tables import (
    all_at_home,
    at,
    free_felt,
    held,
    laid,
    on_show,
    settings,
    sit_down,
    until_my_turn,
)
from ticktape import Seat, sent_by
from ticktape.games.vatikan import GAME
from ticktape.games.vatikan.events import Draw
from ticktape_ui.boards.vatikan import VatikanPresenter, sounds


def test_drags_to_a_meld_to_the_felt_and_back_to_the_hand():
    game = sit_down("3C 4C 5C 6C 7C", "5C JK KS")
    game.drag(held(game, "5C"), at(game, 0, 2))
    assert game.state.table == table("3C 4C 5C | 5C 6C 7C")
    game.drag(held(game, "JK"), at(game, 1, 0, across=0.2))
    assert game.state.table[1] == cards("JK 5C 6C 7C")
    assert laid(game)[3].spot.look.stands_for == ("4C",)
    game.drag(held(game, "KS"), free_felt(game))
    for _ in range(2):
        game.press("Done")
    assert (game.state.turn, game.board.caption().partition(":")[0]) == (0, "K♠ is too short")
    game.drag(at(game, 2), game.presenter.plan.tray.centre)
    game.press("Done")
    assert (game.state.turn, game.state.hands[0]) == (1, ("KS",))


def test_tapped_cards_go_to_a_tapped_target_or_are_dragged_together():
    game = sit_down("9C 9D 9H 9S", "7S 8S TS JS KD")
    for place in (at(game, 0, 3), held(game, "7S"), held(game, "8S"), free_felt(game)):
        game.tap(*place)
    assert game.state.table == table("9C 9D 9H | 7S 8S 9S")
    for card in ("TS", "KD", "JS", "KD"):
        game.tap(*held(game, card))
    game.drag(held(game, "JS"), at(game, 1, 1))
    assert game.state.table[1] == cards("7S 8S 9S TS JS")
    game.press("Undo")
    assert game.state.table[1] == cards("7S 8S 9S")
    game.press("Reset turn")
    game.press("Rank")
    assert (game.state.table, game.state.hands[0]) == (
        table("9C 9D 9H 9S"),
        cards("7S 8S TS JS KD"),
    )


def test_a_resting_finger_lifts_the_rest_of_a_meld():
    game = sit_down("3C 4C 5C 6C 7C 8C", "KS")
    game.touch("down", *at(game, 0, 3))
    game.run(0.6)
    game.touch("move", *free_felt(game))
    game.touch("up", *free_felt(game))
    assert game.state.table == table("3C 4C 5C | 6C 7C 8C")


def test_a_palm_a_second_finger_or_a_resize_moves_no_wrong_card():
    game = sit_down("3C 4C 5C", "6C 7C KS")
    game.touch("down", *free_felt(game), finger=1)
    game.touch("down", *held(game, "6C"), finger=2)
    game.touch("move", *at(game, 0, 1), finger=2)
    game.drag(held(game, "KS"), free_felt(game))
    game.touch("up", *free_felt(game), finger=1)
    game.touch("up", *at(game, 0, 1), finger=2)
    assert game.state.table == table("3C 4C 5C 6C")
    game.touch("down", *held(game, "7C"))
    game.touch("move", *at(game, 0, 1))
    game.size = 800, 644
    game.frames()
    game.touch("up", *at(game, 0, 1))
    assert game.state.table == table("3C 4C 5C 6C")
    assert all_at_home(game)


def test_a_cancelled_drag_puts_the_card_back_and_the_next_tap_counts():
    game = sit_down("3C 4C 5C", "6C KS")
    game.touch("down", *held(game, "6C"))
    game.touch("move", *at(game, 0, 1))
    assert not all_at_home(game)
    game.board.cancel_touches()
    game.run(0.5)
    assert (game.state.table, all_at_home(game)) == (table("3C 4C 5C"), True)
    game.press("K♠ in your hand")
    assert game.area("K♠ in your hand, picked")
    game.board.activate(game.area("Put in a new meld"))
    assert game.state.table == table("3C 4C 5C | KS")


def test_a_card_dropped_nowhere_or_refused_glides_home():
    game = sit_down("3C 4C 5C", "6C KS")
    game.drag(held(game, "6C"), game.presenter.plan.stock.centre)
    game.drag(at(game, 0), held(game, "KS"))
    game.run(0.5)
    assert "must stay on the table" in game.board.caption()
    assert all_at_home(game)


def test_the_words_and_the_hint_need_no_drawing():
    game = sit_down("3C 4C 5C", "KS", stock=[])
    assert game.area("Pass").action
    presenter = VatikanPresenter(game.host)
    assert presenter.caption(game.state).startswith("Your turn: add to the table, or pass (D).")
    assert not presenter.takes_key("hint", game.state)
    game.host.poll(0)
    assert presenter.caption(game.state) == "No card can be laid: pass (D)."


def test_a_game_is_won_by_keys_with_sounds():
    game = sit_down("3C 4C 5C", "6C 9D 9H 9S")
    game.key(
        "pick", "switch", "put", "switch", "new", *["pick", "right"] * 2, "pick", "new", "done"
    )
    game.run(3)
    assert game.board.outcome() == "You won!"
    assert {sounds.PICK, sounds.CURSOR, sounds.MELD, sounds.REFUSED, sounds.WIN} <= set(game.heard)
    assert on_show(game) == ["2C", "9D"]


def test_a_computer_lays_card_by_card_while_a_person_orders_the_hand():
    game = sit_down("3C 4C 5C", "KS QD", "6C 7C 8C 2D", stock=["2H"])
    game.press("Draw")
    game.drag(at(game, 0), free_felt(game))
    assert (game.board.caption(), game.state.undo) == ("Player drew. Ada is thinking…", ())
    game.press("Rank")
    game.touch("down", *held(game, "2H"))
    game.touch("move", *at(game, -1, 2, across=0.9))
    until_my_turn(game)
    landed = set()
    for _ in range(45):
        landed.add(sum(card.sprite.box == card.spot.box for card in laid(game)))
        game.frames()
    game.touch("up", *at(game, -1, 2, across=0.9))
    assert (landed, game.state.hands[0]) == ({3, 4, 5, 6}, cards("QD KS 2H"))
    assert [card.spot.look.card for card in laid(game) if card.spot.look.new] == ["6C", "7C", "8C"]
    assert "2D" not in on_show(game)


def test_the_tablet_is_passed_with_no_hand_in_sight():
    game = sit_down("", "KS QD", "2C 9D", opponent={"name": "李小龙"}, stock=["7H", "8H"])
    assert (on_show(game), game.says("Pass the tablet")) == ([], True)
    game.press("Show my cards")
    assert on_show(game) == ["KS", "QD"]
    game.host.tap("clear")
    assert [game.board.takes_key("draw") for _ in range(2)] == [True, True]
    game.frames()
    assert (on_show(game), game.says("You drew the 7♥")) == (["KS", "QD"], True)
    assert [game.board.takes_key("draw") for _ in range(2)] == [False, True]
    game.host.tap("draw")
    game.frames()
    assert on_show(game) == []
    game.run(1)
    game.key("draw")
    assert "Pass the keyboard to" in game.texts()
    game.key("pick")
    assert (on_show(game), game.says("Pass the")) == (["2C", "9D"], False)
    game.press("Draw")
    assert (game.state.turn, game.says("You drew the 8♥")) == (1, True)
    game.press("Hide my cards")
    assert (game.state.hands, on_show(game)) == ((cards("KS QD 7H"), cards("2C 9D 8H")), [])


def test_with_a_device_each_there_is_no_curtain():
    game = Table("vatikan", **settings("", "KS QD", "2C 9D", opponent={"name": "Bo"}))
    game.host.shared_device, game.host.seat = False, 1
    game.board.rebuild()
    for state in (game.state, GAME.apply(game.state, sent_by(0, Draw()))):
        game.board.show(state, elapsed_s=2)
        game.draw()
        assert (on_show(game), game.says("Pass the")) == (["2C", "9D"], False)


@pytest.mark.parametrize("size", [(1024, 712), (800, 1224), (390, 788), (844, 334)])
def test_giving_up_outlasts_a_double_click_and_a_computers_move(size):
    game = sit_down("3C 4C 5C", "KS QD", size=size)
    game.press("Give up")
    game.press("Keep playing")
    game.press("Draw")
    flag = game.area("Give up").box.centre
    for _ in range(2):
        game.tap(*flag)
    until_my_turn(game)
    assert not game.state.finished
    game.press("Yes, give up")
    assert (game.board.outcome(), sounds.LOSE in game.heard) == ("Ada wins", True)


def test_the_seating_is_written_as_players():
    seating, *_ = VatikanPresenter.offers(GAME.read_settings({}))
    written = seating.write([*seating.seats, Seat("محمد", "expert")])
    players = [(player.name, player.level) for player in GAME.read_settings(written).players]
    assert players == [("Player", None), ("Ada", "normal"), ("محمد", "expert")]


@pytest.mark.parametrize("size", [(1024, 712), (800, 1224)])
def test_the_lesson_can_be_done_as_it_says(size):
    lesson = VatikanPresenter.lesson
    game, steps = Table("vatikan", lesson.seed, size=size, **lesson.settings), iter(lesson.steps)

    def step(*moves):
        done = next(steps).done
        for card, row in moves:
            assert not done(game.board.state)
            if card == "Done":
                game.press(card)
            elif card == "JK":
                game.drag(at(game, 3, game.state.table[3].index(card)), at(game, row))
            else:
                game.drag(held(game, card), at(game, row))
        assert done(game.board.state)

    step(("4H", 3), ("5H", 3), ("6H", 3))
    step(("9C", 1))
    step(("5C", 0))
    step(("Done", None))
    until_my_turn(game)
    step(("JH", 3))
    step(("KD", 5), ("KS", 5), ("JK", 5))
    step(("Done", None))

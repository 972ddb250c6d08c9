import json

import pytest

from tests.support import duel
from tests.support.boards import nodes_in
from tests.support.cli import ticktape
from tests.support.pages import BOARD
from ticktape.games.vatikan import deals
from ticktape.games.vatikan.cards import HIDDEN
from ticktape.games.vatikan.events import HAND, Draw, Move
from ticktape.games.vatikan.settings import Position
from ticktape_terminal.canvas import cells_of
from ticktape_terminal.shell import Shell
from ticktape_terminal.views import find_presenter
from ticktape_ui import Text, Touch
from ticktape_ui.pages.game_page import Phase
from ticktape_ui.pages.rooms.round import RoundPage
from ticktape_web.browser.embedding import log_on, shown_on

DELAY_S = 0.15


def lay_first_card(friend):
    card = friend.state.hands[friend.page.match.seat][0]
    friend.page.host.send(Move(((HAND, 0),), (len(friend.state.table), 0)))
    return card


def company(friend):
    return friend.page.company().text


def stored(network, name):
    (rows,) = network.rows.values()
    return sum(f'"event":"{name}"' in row for row in rows)


def give_up(friend):
    friend.key("g", "y")
    everyone = [one for one in friend.network.friends if isinstance(one.page, RoundPage)]
    friend.until(lambda: all(one.page.phase is Phase.RESULT for one in everyone))


def states_shown(friend, seconds):
    shown = [friend.state]
    for _ in range(round(seconds * 30)):
        friend.frames()
        shown += [friend.state] * (friend.state is not shown[-1])
    return shown


def test_a_drag_answers_at_once_never_jumps_back_and_is_seen_by_the_others(network, start):
    ann, bob = start("vatikan", graphics=True)
    network.delay_s = DELAY_S
    plan, card = ann.page.board.presenter.plan, ann.state.hands[0][-1]
    ann.page.touch(Touch(0, "down", *plan.hands[0][-1].centre), *BOARD)
    for phase in ("move", "up"):
        ann.page.touch(Touch(0, phase, *plan.felt.centre), *BOARD)
    assert (ann.state.table, bob.state.table) == (((card,),), ())
    assert {state.table for state in states_shown(ann, 4 * DELAY_S)} == {((card,),)}
    assert (bob.state.table, ann.page.match.unacknowledged) == (((card,),), {})
    assert set(bob.state.hands[0]) == {HIDDEN}
    assert bob.page.board.status() == [("Stock", "80")]
    assert not any(
        "Pass the" in text.words for text in nodes_in(bob.page.board.scene.children, Text)
    )


def test_a_whole_turn_by_keys_is_shown_ahead_just_as_the_server_has_it(network, start):
    ann, bob = start("vatikan")
    network.delay_s = 1
    ann.key("right", "space", "right", "space", "n", "e", "u", "u", "s", "h")
    ann.frames(2)
    ann.key(*"h" * 14, "e")  # The coach names a card, and then makes one move a press.
    assert (ann.state.turn, ann.page.match.confirmed.turn) == (1, 0)
    ahead = ann.state
    ann.wait(3)
    assert ann.state.table == ahead.table == bob.state.table != ()
    assert (ann.state.hands, ann.state.pointers) == (ahead.hands, ahead.pointers)


def test_a_draw_and_what_follows_it_wait_for_the_server(network, start):
    ann, _ = start("vatikan")
    network.delay_s, before = DELAY_S, ann.state
    ann.key("d", "right")
    assert ann.state == before
    ann.run(4 * DELAY_S)
    assert (len(ann.state.hands[0]), ann.state.pointers[0].cursor) == (
        len(before.hands[0]) + 1,
        (HAND, 1),
    )
    assert HIDDEN not in ann.state.hands[0]


def test_a_refusal_is_shown_at_once_and_only_to_its_sender(network, start):
    ann, bob = start("vatikan")
    network.delay_s = DELAY_S
    bob.key("d")
    notice = bob.state.notice
    assert bob.page.message().text == "It is not your turn."
    bob.run(4 * DELAY_S)
    assert bob.state.notice is notice
    assert ann.state.notice is None


def test_picks_answer_at_once_and_the_verdict_is_the_servers(network, start):
    ann, bob = start("set", graphics=True)
    network.delay_s, table = DELAY_S, ann.state.table
    slots = tuple(map(table.index, ann.state.sets[0]))
    keys = [ann.page.host.key_label(f"slot_{slot}").lower() for slot in slots]
    for count, key in enumerate(keys, 1):
        ann.key(key)
        assert ann.state.selected == slots[:count]
    assert (ann.state.table, ann.state.found) == (table, ())
    ann.run(4 * DELAY_S)
    assert ann.state.points == bob.state.points == (1, 0)
    assert ann.state.table == bob.state.table != table


def test_of_two_picks_at_once_the_later_is_taken_back_with_the_reason(network, start):
    ann, bob = start("set", graphics=True)
    network.delay_s = DELAY_S
    ann.key("q")
    bob.key("w")
    assert (ann.state.turn.seat, bob.state.turn.seat) == (0, 1)
    bob.run(4 * DELAY_S)
    assert (bob.state.turn.seat, bob.state.selected, ann.state.selected) == (0, (), (0,))
    assert "Ann" in bob.page.message().text


def test_the_clock_runs_on_behind_the_menu_and_never_backward(network, start):
    ann, bob = start("set")
    network.delay_s, before = DELAY_S, ann.state.tick
    ann.app.suspend()
    ann.key("escape")
    assert ann.page.heading == "Play goes on"
    bob.key("q")
    ticks = [state.tick for state in states_shown(ann, 2)]
    assert ticks == sorted(ticks)
    ann.press("Options")
    ann.wait(25)
    ann.key("escape")
    assert ann.state.verdict.outcome == "late"
    assert ann.state.tick - before == pytest.approx(272, abs=4)
    assert len(ann.wires) == 2  # The first tried the way in.


@pytest.mark.parametrize("lost", ["the move", "the answer"])
def test_a_move_outlasts_a_dropped_connection_and_counts_once(network, start, lost):
    ann, bob = start("vatikan")
    network.delay_s, card = DELAY_S, lay_first_card(ann)
    ann.run(0.1 if lost == "the move" else 0.3)
    assert (stored(network, "move"), len(ann.page.match.unacknowledged)) == (lost != "the move", 1)
    ann.wires[-1].cut()
    assert {state.table for state in states_shown(ann, 2)} == {((card,),)}
    assert (stored(network, "move"), bob.state.table) == (1, ((card,),))


def test_a_connection_that_falls_silent_is_replaced(network, start):
    ann, bob = start("vatikan")
    ann.wires[-1].swallows = True
    card = lay_first_card(ann)
    bob.until(lambda: bob.state.table == ((card,),))


def test_a_restarted_server_brings_back_the_half_made_turn(network, start):
    ann, bob = start("vatikan")
    card = lay_first_card(ann)
    ann.frames(3)
    network.kill_server()
    ann.wait(5)
    assert company(ann) == "Reconnecting…"
    ann.page.host.send(Draw())
    network.start_server()
    ann.until(lambda: company(ann) == company(bob) == f"Room {ann.visit.room.code}")
    assert (ann.state.turn, ann.state.table) == (0, ((card,),))
    ann.key("u")
    bob.until(lambda: bob.state.table == ())


def test_a_restarted_app_offers_the_way_back_to_the_half_made_turn(network, start):
    ann, bob = start("vatikan")
    card, code = lay_first_card(ann), ann.visit.room.code
    ann.quit()
    bob.until(lambda: "Ann is away" in company(bob))
    ann = network.friend("Ann")
    ann.press(f"Back to room {code}")
    bob.until(lambda: isinstance(ann.page, RoundPage) and "away" not in company(bob))
    assert (ann.page.match.seat, ann.state.table) == (0, ((card,),))


@pytest.mark.parametrize("answer", ["Leave for now", "Let a computer play"])
def test_a_computer_stands_in_until_the_player_is_back(start, answer):
    ann, bob = start("vatikan")
    ann.key("escape")
    ann.press("Leave")
    ann.press(answer)
    if answer == "Leave for now":
        bob.key("escape")
        bob.until(lambda: bob.says("Stand-in for Ann"))
        bob.press("Stand-in for Ann")
    bob.until(lambda: bob.state.turn == 1)
    assert "A computer plays for Ann" in company(bob)
    ann.key("c")
    bob.until(lambda: "Ann" not in company(bob))


def test_the_turn_timer_is_shown_and_ends_the_turn(start):
    ann, bob = start("vatikan", {"Turn timer": "30 s"})
    ann.wait(21)
    assert company(ann).startswith("You have 0:09")
    assert company(bob).startswith("Ann has 0:09")
    assert (ann.page.company().tone, bob.page.company().tone) == ("bad", "muted")
    bob.until(lambda: company(bob).startswith("You have 0:30"))


def test_a_held_key_does_not_cost_the_connection(start):
    ann, _ = start("vatikan")
    ann.key(*["right"] * 200)
    ann.wait(4)
    assert (len(ann.wires), ann.page.match.unacknowledged) == (2, {})


def test_an_onlooker_sees_the_table_and_no_hand_and_sends_nothing(network, start):
    ann, _ = start("vatikan")
    cy = network.friend("Cy", graphics=True)
    assert not cy.join(ann.visit.room.code, "Watch")
    card = lay_first_card(ann)
    cy.key("d", "space")
    cy.run(0.2)
    assert cy.state.table == ((card,),)
    assert {card for hand in cy.state.hands for card in hand} == {HIDDEN}
    assert [json.loads(text)["type"] for text in cy.wires[-1].sent] == ["hello"]
    assert ("1 watching" in company(ann), "You are watching" in company(cy)) == (True, True)
    give_up(ann)
    assert cy.part("Watch replay").run
    assert not cy.says("Rematch")


def test_only_the_player_in_turn_is_told_to_drag_cards(network, start):
    ann, bob = start("vatikan", graphics=True)
    cy = network.friend("Cy", graphics=True)
    cy.join(ann.visit.room.code, "Watch")
    cy.run(0.2)
    texts = [nodes_in(one.page.board.scene.children, Text) for one in (ann, bob, cy)]
    assert [any("Drag" in text.words for text in some) for some in texts] == [True, False, False]


def test_an_embedding_page_learns_only_what_the_seat_knows(start):
    ann, bob = start("vatikan")
    ann.key("d")
    bob.run(0.2)
    bob.key("s")
    bob.run(0.2)
    hands = json.loads(shown_on(bob.page))["state"]["hands"]
    assert (set(hands[0]), hands[1]) == ({HIDDEN}, list(bob.state.hands[1]))
    header, *events = map(json.loads, log_on(bob.page).splitlines())
    assert "seed" not in header
    assert [(one["key"], one["from"]) for one in events] == [("sort", 1)] * 2
    give_up(bob)
    assert ticktape("verify", "-", stdin=log_on(bob.page).encode()).status == 0


def test_everyone_gets_the_replay_and_rematch_keeps_the_table(start):
    ann, bob = start("vatikan")
    ann.key("d")
    give_up(bob)
    assert (ann.page.heading, bob.page.heading) == ("You won!", "Ann wins")
    for friend in (ann, bob):
        (path,) = friend.app.platform.home.glob("replays/imported/*")
        assert ticktape("verify", str(path)).status == 0
        assert friend.page.footnote == "The replay is in your library."
    ann.press("Rematch")
    ann.run(0.2)
    assert (ann.page.footnote, bob.page.footnote) == (
        "Waiting for Bob.",
        "Ann would like a rematch.",
    )
    ann.press("Watch replay")
    bob.press("Rematch")
    ann.until(lambda: isinstance(ann.page, RoundPage) and ann.page.phase is Phase.RUNNING)
    assert ([one.name for one in ann.state.players], len(ann.app.pages)) == (["Ann", "Bob"], 3)
    give_up(ann)
    assert len(list(bob.app.platform.home.glob("replays/imported/*"))) == 2


def test_one_who_was_away_at_the_end_gets_the_replay_once(network, start):
    ann, bob = start("vatikan")
    bob.quit()
    give_up(ann)
    for _ in range(2):
        bob = network.friend("Bob")
        bob.key("c")
        bob.until(lambda bob=bob: bob.says("Rematch") and bob.visit.replay)
        bob.quit()
    assert len(list(bob.app.platform.home.glob("replays/imported/*"))) == 1


def test_a_seat_that_is_left_after_the_game_can_be_filled_for_the_rematch(start):
    ann, bob = start("vatikan")
    give_up(bob)
    bob.press("Leave")
    bob.press("Leave")
    ann.press("Rematch")
    ann.press("Players")
    ann.press("Add a computer")
    ann.press("Easy")
    ann.until(lambda: isinstance(ann.page, RoundPage) and ann.state.players[1].level == "easy")
    assert not bob.says("Back to room")


def test_a_room_that_is_gone_is_told_of_and_forgotten(network, start):
    ann, _ = start("vatikan")
    network.kill_server()
    network.rows.clear()
    network.start_server()
    ann.until(lambda: ann.says("There is no room with that code."))
    ann.press("OK")
    assert not ann.says("Back to room")


def test_the_systems_back_leaves_the_game_for_now(start):
    ann, bob = start("vatikan")
    for _ in range(2):
        ann.app.step_out()
    bob.until(lambda: ann.says("Back to room") and "Ann is away" in company(bob))


def test_one_who_has_vanished_does_not_hold_up_the_rematch(start):
    ann, bob = start("vatikan")
    give_up(bob)
    ann.quit()
    bob.press("Rematch")
    bob.press("Players")
    bob.until(lambda: bob.says("Stand-in"))
    bob.press("Stand-in")
    bob.until(lambda: bob.visit.client.round == 2)


@pytest.mark.parametrize(("game", "drawn"), [("vatikan", "░"), ("set", "69 cards in the")])
def test_an_onlooker_can_watch_in_a_terminal(network, start, game, drawn):
    ann, _ = start(game)
    cy = network.friend("Cy", find_presenter=find_presenter)
    cy.join(ann.visit.room.code, "Watch")
    shell = Shell(cy.app, lambda: cy.app.now_s)
    shell.draw(80, 24)
    screen = "".join(cell[0] for row in cells_of(shell.canvas) for cell in row)
    assert ("You are watching" in screen, drawn in screen) == (True, True)
    assert not cy.app.toast


def test_a_plug_in_with_seats_needs_no_network_code(network, start, install):
    install(duel=f"{duel.__name__}:DUEL")
    ann, bob = start("duel", graphics=True, computers=[False, False])
    network.delay_s = DELAY_S
    ann.page.host.send(duel.Shoot(3))
    shots = ann.state.shots
    assert shots != bob.state.shots
    bob.run(4 * DELAY_S)
    assert shots == ann.state.shots == bob.state.shots


def test_a_match_of_vatikan_goes_on_to_the_next_deal_for_everyone(start, monkeypatch):
    short = Position(hands=(("2C",), ("3C", "9D")), stock=())
    monkeypatch.setattr(deals, "_deal", lambda settings, seed: short)
    ann, bob = start("vatikan", deals=2)
    ann.key("d")
    bob.until(lambda: bob.state.turn == 1)
    bob.key("d")
    bob.until(lambda: bob.page.board.caption() == "Ann wins deal 1. Ann deals next.")
    ann.until(lambda: ann.state.between_deals)
    ann.key("enter")
    ann.until(lambda: ann.state.deal == 2)
    assert (ann.state.totals, set(ann.state.hands[1])) == ([2, -2], {HIDDEN})
    assert len(ann.state.hands[0]) == 13
    assert HIDDEN not in ann.state.hands[0]

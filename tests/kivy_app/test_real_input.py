"""Slips of the hand and interruptions, sent by xdotool to a real window."""

import json

from tests.support.logs import verdict_of
from tests.ui.boards.vatikan.tables import settings as vatikan_settings
from ticktape import KeyDown
from ticktape.replay.log import Log


def get_ready(window, game, **settings):
    options = [f"--set={name}={json.dumps(value)}" for name, value in settings.items()]
    log = window.home / "game.jsonl"
    log.unlink(missing_ok=True)
    window.start("play", game, "--seed", 1, "--record", log, *options, quality_3d="low")


def play(window, game, **settings):
    get_ready(window, game, **settings)
    window.key("Return")
    window.box_of("Pause")


def recorded(window):
    return Log.load(window.home / "game.jsonl")


def state_of(window):
    return verdict_of(window.home / "game.jsonl").state


def double_click(window, place):
    window.xdotool("mousemove", *map(round, place), "click", "--repeat", 2, "--delay", 120, 1)


def test_a_drag_ends_when_the_window_is_hidden_or_loses_the_focus(window):
    play(window, "vatikan", **vatikan_settings("3C 4C 5C", "6C KS QD"))
    ours = "search", "--class", "."
    desktop = "search", "--maxdepth", 0, "--name", "", "windowfocus"
    window.xdotool(*ours, "windowfocus", "--sync")
    meld = window.box_of("4♣ in meld 1").centre
    six, hide = window.box_of("6♣ in your hand").centre, (*ours, "windowunmap", "--sync")

    def carry_the_six():
        for words in (("mousemove", *six), ("mousedown", 1), ("mousemove", *meld)):
            window.xdotool(*(round(word) if isinstance(word, float) else word for word in words))
            window.look()

    def let_go_while_away(away):
        carry_the_six()
        window.xdotool(*away)
        window.until(lambda: window.says("Paused"))
        window.xdotool("mouseup", 1)
        window.look()
        window.xdotool(*ours, "windowmap", "--sync", "windowfocus", "--sync")

    for away, card in ((desktop, "K♠"), (hide, "Q♦")):
        let_go_while_away(away)
        window.click(*window.box_of("Resume").centre)
        window.click(*window.box_of(f"{card} in your hand").centre)
        window.box_of(f"{card} in your hand, picked")
    let_go_while_away(hide)
    window.look()
    window.key("Escape", "c")
    assert state_of(window).table == (("3C", "4C", "5C"),)
    carry_the_six()
    window.xdotool("mouseup", 1)
    window.box_of("6♣ in meld 1")


def test_a_double_click_does_not_give_up(window):
    play(window, "set")
    give_up = window.box_of("Give up").centre
    double_click(window, give_up)
    assert window.says("Sure?")
    assert window.leave() == ""
    assert list(recorded(window).events()).count(KeyDown("give_up")) == 2
    assert not state_of(window).finished


def test_a_stray_double_click_on_new_game_keeps_a_match_of_two(window):
    play(window, "set", mode="full", players=2, seats=["human", "human"])
    double_click(window, window.box_of("New game").centre)
    window.until(lambda: window.says("Start a new game?"))
    window.key("Return")
    window.click(*window.box_of("Claim for Player 1").centre)
    window.until(lambda: state_of(window).turn)


def test_a_computers_move_does_not_cancel_a_confirmation(window):
    play(window, "vatikan", **vatikan_settings("3C 4C 5C", "KS QD"))
    window.key("d", "g")
    window.until(lambda: state_of(window).hands[1] != ("2C", "9D") and state_of(window).turn == 0)
    window.click(*window.box_of("Yes, give up").centre)
    window.until(lambda: window.says("Ada wins"))


def test_space_leaves_the_result_of_lemmings_alone(window):
    play(window, "lemmings", flock=10, lava_cm_s=1000)
    window.until(lambda: window.key("space") or window.says("Play again"))
    window.key("space", "space")
    assert window.says("Play again")
    window.key("Return")
    window.box_of("Pause")


def test_a_held_key_counts_from_the_start_after_a_pause_and_after_a_tap_of_another(window):
    maze = ["#######", "#P#####", "#.....#", "####.##", "####.##", "#######"]
    get_ready(window, "pacman", mode="still", ghosts=0, maze=maze)

    def reach(place):
        window.until(lambda: (now := state_of(window)).maze.place(now.pacman.cell) == place)

    window.key("Tab")  # With the focus on the form, a direction starts nothing.
    window.key("Tab")
    window.xdotool("keydown", "s")
    window.click(*window.box_of("Start").centre)
    window.box_of("Pause")
    reach((1, 2))
    window.key("Escape")
    window.until(lambda: window.says("Paused"))
    window.key("Escape", "Right")
    reach((4, 4))
    window.xdotool("keyup", "s")


def test_a_refusal_names_the_meld_that_a_card_came_from_and_not_its_twins(window):
    play(window, "vatikan", **vatikan_settings("3H 4H 5H | 5C 5D 5H 5S", "6H KS"))
    window.drag(window.box_of("5♥ in meld 2").centre, window.box_of("K♠ in your hand").centre)
    window.until(lambda: window.says("The 5♥ of 5♣ 5♦ 5♥ 5♠ must stay on the table."))

"""Whole apps race each other, with 150 ms of delay."""

import shutil
from itertools import count
from random import Random

import pytest

from tests.conftest import DEPTH
from tests.support.logs import verdict_of
from ticktape.play.listing import Origin
from ticktape_server.rooms import pacer
from ticktape_ui.pages.game_page import Phase
from ticktape_ui.pages.rooms.race_playing import RacePage
from ticktape_ui.pages.rooms.race_watching import RaceWatchingPage

CORNER = ["#########", "#P......#", "#######.#", "#######.#", "#########"]
SETTINGS = {"mode": "still", "maze": CORNER, "ghosts": 0, "fruit_after_s": 0}


@pytest.fixture
def racers(network, start, monkeypatch):
    monkeypatch.setattr(pacer, "new_seed", count(1).__next__)
    network.delay_s = 0.075
    ann, bob = start("pacman", graphics=True, **SETTINGS)
    ann.until(lambda: isinstance(ann.page, RacePage) and isinstance(bob.page, RacePage))
    return ann, bob


def begin(friend):
    friend.until(lambda: friend.state.tick)


def go(friend, way):
    friend.key(way)
    friend.wait(2)


def ghost_of(friend):
    return friend.page.host.rivals[0].state


def replays_of(friend, origin):
    verdicts = [verdict_of(path) for path in friend.app.library.files(origin)]
    assert not any(verdict.failure for verdict in verdicts)
    return {verdict.header.meta["players"][0]: verdict.state for verdict in verdicts}


def come_back(network, name):
    friend = network.friend(name)
    friend.parts()[0].run()
    friend.until(lambda: isinstance(friend.page, RacePage | RaceWatchingPage))
    return friend


def test_a_race_from_the_countdown_to_the_rematch(network, racers):
    ann, bob = racers
    assert ann.page.match.header.seed == bob.page.match.header.seed
    ann.wait(1.5)
    assert (ann.page.board.banner, ann.state.tick) == (bob.page.board.banner, 0)
    assert ann.page.company().text.startswith(f"Starts in {ann.page.board.banner}")
    begin(ann)
    assert abs(ann.state.tick - bob.state.tick) <= 6
    cy = network.friend("Cy")
    assert not cy.join(ann.visit.room.code, "Watch")

    ann.key("right")
    assert ann.state.pacman.moving
    bob.key("p")
    ann.wait(2)
    bob.until(lambda: ghost_of(bob).score == cy.state.score == ann.state.score > 0)
    assert bob.page.company().text.startswith(f"{ann.state.score} points behind Ann")
    cy.key("n")
    assert cy.page.company().text.startswith(f"Bob: {ann.state.score} points behind Ann")

    go(ann, "down")
    ann.until(lambda: ann.page.phase is Phase.RESULT)
    assert ann.page.footnote.endswith("Waiting for Bob.")
    bob.press("Resume")
    bob.wait(5)
    go(bob, "right")
    go(bob, "down")
    bob.until(lambda: bob.page.result and "in your library" in bob.page.footnote)
    headlines = [one.page.heading for one in (ann, bob, cy)]
    assert headlines == ["You win the race!", "Ann wins: you are 2nd", "Ann wins"]
    assert replays_of(ann, Origin.PLAYED) == replays_of(bob, Origin.IMPORTED) == {"Ann": ann.state}
    assert replays_of(cy, Origin.IMPORTED) == {"Ann": ann.state, "Bob": bob.state}

    ann.press("Rematch")
    bob.press("Rematch")
    ann.until(lambda: all(one.page.match.header.seed == 2 for one in (ann, bob, cy)))
    assert (type(ann.page), ann.state.tick) == (RacePage, 0)


def test_play_goes_on_with_no_server_and_is_sent_later(network, racers):
    ann, bob = racers
    begin(ann)
    network.kill_server()
    go(ann, "right")
    assert ann.page.company().text.startswith("Reconnecting…")
    go(ann, "down")
    finished = ann.state
    ann.quit()
    network.start_server()
    ann = come_back(network, "Ann")
    bob.until(lambda: ghost_of(bob).finished)
    assert ghost_of(bob).tick == finished.tick
    bob.key("p")
    bob.press("Leave")
    bob.press("Leave for good")
    ann.until(lambda: ann.page.result)
    assert ann.page.heading == "You win the race!"
    assert "(left)" in ann.page.footnote


@pytest.mark.parametrize("file", ["whole", "cut short", "lost"])
def test_a_restarted_app_goes_on_in_the_same_race(network, racers, file):
    ann, bob = racers
    begin(ann)
    path = ann.page.recording.path
    early = path.read_bytes()
    go(ann, "right")
    score = ann.state.score
    ann.quit()
    if file == "cut short":
        path.write_bytes(early)
    elif file == "lost":
        shutil.rmtree(path.parent)
    ann = come_back(network, "Ann")
    assert ann.state.score == score > 0
    go(ann, "down")
    bob.until(lambda: ann.state.finished and ghost_of(bob).finished)
    assert ghost_of(bob).tick == ann.state.tick
    assert replays_of(ann, Origin.PLAYED) == {"Ann": ann.state}


def test_one_who_pauses_for_good_is_stopped_and_shown_the_result(racers):
    ann, bob = racers
    begin(ann)
    bob.key("p")
    go(ann, "right")
    go(ann, "down")
    ann.frames(125, 1)
    assert bob.page.heading == "Ann wins: you are 2nd"
    assert "no move for too long" in ann.page.footnote


def test_a_seat_that_is_played_in_two_places_keeps_one_log(network, racers, tmp_path):
    ann, bob = racers
    begin(ann)
    shutil.copytree(tmp_path / "Ann" / "rooms", tmp_path / "Twin" / "rooms")
    twin = come_back(network, "Twin")
    go(ann, "right")
    assert (type(ann.page), type(twin.page)) == (RacePage, RaceWatchingPage)
    assert twin.says("being played on another device")
    bob.until(lambda: ghost_of(bob).score == ann.state.score > 0)


@pytest.mark.parametrize("seed", range(DEPTH))
def test_whatever_fails_the_server_ends_with_the_games_that_were_played(network, start, seed):
    friends, dice = list(start("pacman", mode="still", time_limit_s=12)), Random(seed)
    network.delay_s, network.failure_rate = 0.075, 0.02
    for _ in range(150):
        friend = dice.choice(friends)
        if isinstance(friend.page, RacePage):
            friend.key(dice.choice(["up", "down", "left", "right"]))
        friend.frames(1, 0.1)
        if (luck := dice.random()) < 0.06 and hasattr(friend.wires[-1], "cut"):
            friend.wires[-1].cut()
        elif luck < 0.08:
            network.kill_server()
            network.start_server()
        elif luck < 0.1:
            friends.remove(friend)
            friend.quit()
            friends.append(come_back(network, friend.name))
    network.failure_rate = 0
    friends[0].until(lambda: all(one.visit.replay for one in friends), within_s=40)
    for one, other in (friends, reversed(friends)):
        assert replays_of(one, Origin.PLAYED) == replays_of(other, Origin.IMPORTED)
        assert replays_of(one, Origin.PLAYED)[one.name].finished


def test_a_game_with_seats_can_be_raced_too_and_is_hidden_until_the_start(start):
    ann, bob = start("set", {"Play": "As a race"}, mode="puzzle")
    ann.until(lambda: isinstance(ann.page, RacePage))
    assert ann.page.board_hidden
    begin(bob)
    assert not ann.page.board_hidden
    assert ann.state.table == bob.state.table


def test_a_level_of_a_campaign_can_be_raced_with_friends(start):
    ann, bob = start("lemmings", mode="campaign", level=2)
    ann.until(lambda: isinstance(ann.page, RacePage) and isinstance(bob.page, RacePage))
    assert bob.page.match.header.settings.level == 2

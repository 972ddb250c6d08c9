import json
import re

import pytest

from tests.support.terminal_app import launch, saved
from ticktape.play.simulate import simulate
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline


def typed(game, *lines, **settings):
    header = {"ticktape": 1, "game": game, "rules": 1, "seed": 1, "settings": settings}
    return Log.parse("\n".join(map(json.dumps, (header, *lines))).encode())


@pytest.fixture(scope="module")
def half_a_minute():
    header = launch("pacman", mode="still").header()
    return Log.parse(simulate(header, header.game.bot(), 30)[0])


def standing_at(term):
    term.until(lambda: not term.page.playback.waiting)
    term.run(0.1)
    return term.page.playback.position


def test_it_plays_both_ways_at_a_chosen_speed(terminal, half_a_minute):
    term = terminal((half_a_minute, None))
    term.until(lambda: term.page.playback.timeline.complete)
    term.key("up", "up")
    tick = term.state.tick
    term.run(1)
    assert term.says("▶ 4×")
    assert term.state.tick - tick == pytest.approx(4 * 60, abs=1)
    term.key("b")
    tick = term.state.tick
    term.run(0.5)
    assert term.says("◀ 4×")
    assert tick - term.state.tick == pytest.approx(2 * 60, abs=1)
    term.key("b")
    assert term.says("‖ 4×")


def test_it_steps_and_seeks(terminal, half_a_minute):
    log = half_a_minute
    term = terminal((log, 500))
    assert standing_at(term) == 500
    tick = term.state.tick
    for key, ticks in ("right", 1), ("left", 0), (">", 600), ("<", 0):
        term.key(key)
        at = standing_at(term)
        assert term.state.tick == tick + ticks
        assert term.state == Timeline(log).state_at(at)
        assert term.says(f"#{at}")
    term.key(".")
    assert standing_at(term) == min(later for later in log.inputs if later > at)
    term.key("end")
    assert standing_at(term) == log.length
    term.click(9, 22)
    assert standing_at(term) == 0
    term.key("g", "x", "enter")
    assert term.says("neither a position nor a time")
    term.key("backspace", *"0:07", "enter")
    standing_at(term)
    assert term.state.tick == 7 * 60


def test_play_from_here_branches_into_a_new_file(terminal, half_a_minute, ticktape_home):
    term = terminal((half_a_minute, 300))
    standing_at(term)
    there = term.state
    term.key("enter")
    assert term.state == there
    term.key("down")
    term.run(0.5)
    term.close()
    branch = Log.load(saved(ticktape_home)[0])
    assert branch.header.meta["parent"]["at"] == 300
    assert branch.length > 300


def test_the_inspector_shows_what_the_last_event_changed(terminal):
    term = terminal((typed("set", {"event": "pick", "slot": 3}), 1))
    standing_at(term)
    assert term.says("‹pick 3›")
    term.key("i")
    assert term.says(">      1 pick 3")
    assert re.search(r"selected • +\[3\] was \[\]", term.text)
    assert not term.says("winners")
    term.key("pagedown", "pagedown")
    assert term.says("winners")
    term.key("left", "escape")
    assert standing_at(term) == 0
    assert not term.says("Invariants")


def test_vatikan_shows_every_hand_or_one_players_view(terminal):
    term = terminal((typed("vatikan", position={"hands": [["3H"], ["KS"]]}), 0))
    for shown in ("♥♠", "♥", "♠", "♥♠"):
        term.run(0.1)
        assert "".join(pip for pip in "♥♠" if term.says(pip)) == shown
        term.key("v")


def test_a_play_is_not_announced_in_the_files_spelling(terminal):
    position = {"hands": [["AC", "2C", "3C", "9H"], ["KS"]]}
    play = {"event": "play", "table": [["AC", "2C", "3C"]]}
    term = terminal((typed("vatikan", play, position=position), 1))
    standing_at(term)
    assert term.says("‹play")
    assert "AC" not in term.text


def test_a_reporters_words_are_shown_as_text(terminal):
    term = terminal((typed("set", {"note": "report", "text": "[/b]\x1b]0;x\x07"}), 0))
    assert term.says("Bug report: [/b]\\x1b]0;x\\x07")

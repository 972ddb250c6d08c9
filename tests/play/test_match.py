import threading
import time

import attrs
import pytest

from tests.support.logs import inputs_of, notes_of, verdict_of
from tests.support.toys import CLUMSY, CRATES, RAISES, Shout
from ticktape import Bot, DataError, KeyDown, KeyUp, Launch, Match, Seat
from ticktape.play.threads import Threads
from ticktape.replay import writer

pytestmark = pytest.mark.usefixtures("toy_games")


def match_of(game=CRATES, **settings):
    return Match(Launch(game, settings, seed=1).header())


def run(match, seconds):
    for _ in range(seconds * 8):
        match.advance(0.125)


@pytest.mark.parametrize("frames_per_s", [7, 30, 144])
def test_the_frame_rate_does_not_change_the_pace(frames_per_s):
    match = match_of()
    for _ in range(5 * frames_per_s):
        match.advance(1 / frames_per_s)
    assert match.state.tick + match.blend == pytest.approx(50)


def test_a_stall_catches_up_by_a_quarter_of_a_second_at_most():
    match = match_of()
    match.advance(60)
    assert (match.state.tick, match.previous.tick) == (2, 1)


def test_a_pause_releases_the_keys_and_logs_nothing_more():
    match = match_of()
    match.press("dig")
    match.pause()
    logged = match.log_bytes()
    run(match, 3)
    match.press("left")
    match.release("dig")
    assert match.log_bytes() == logged
    assert inputs_of(match) == [KeyDown("dig"), KeyUp("dig")]
    match.resume()
    match.advance(0.1)
    assert match.state.tick == 1


def test_auto_repeat_is_no_press():
    match = match_of()
    for _ in range(5):
        match.press("dig")
    match.release("dig")
    match.press("dig")
    assert match.state.score == 2


def test_only_a_game_with_no_clock_stops_ticking_when_idle():
    clocked, free = match_of(), match_of(attrs.evolve(CRATES, clocked=False))
    run(clocked, 10)
    run(free, 10)
    assert (clocked.state.tick > 95, free.state.tick) == (True, 30)
    free.press("dig")
    run(free, 10)
    assert free.state.tick == 60


def test_an_input_that_no_file_could_hold_is_refused_and_not_logged():
    match = match_of()
    with pytest.raises(DataError, match="out of range"):
        match.send(Shout("x" * 21))
    assert match.position == 0


def test_nothing_is_logged_after_the_end():
    match = match_of(time_limit_s=5)
    match.press("dig")
    run(match, 7)
    match.close()
    assert match.log_bytes().splitlines()[-1].startswith(b'{"end"')
    assert verdict_of(match.log_bytes()).state == match.state


def test_play_goes_on_past_the_longest_replay_which_stays_readable(monkeypatch):
    monkeypatch.setattr(writer, "MAX_EVENTS", 25)
    match = match_of()
    run(match, 4)
    match.close()
    assert match.state.tick > 35
    assert "longest" in match.warning
    verdict = verdict_of(match.log_bytes())
    assert (verdict.position, verdict.failure) == (25, None)


def test_a_reducer_that_raises_leaves_a_log_that_raises_in_the_same_place():
    match = match_of(RAISES)
    match.press("right")
    run(match, 3)
    match.press("dig")
    assert not match.running
    ((at, crash),) = notes_of(match.log_bytes(), "crash")
    assert crash["caused_by"] == {"event": "key_down", "key": "dig"}
    assert "IndexError" in crash["traceback"]
    assert verdict_of(match.log_bytes()).failure.position == at == match.position


def with_computer(bot, game=CRATES):
    return attrs.evolve(game, bots=(bot,), seats=lambda state: [Seat(), Seat(bot=bot.name)])


def advance_until(match, holds):
    for _ in range(5000):
        if holds():
            return
        time.sleep(0.001)
        match.advance(0.1)
    pytest.fail("it never held")


def test_ticks_go_on_while_a_computer_thinks_and_its_move_is_logged():
    decided = threading.Event()
    bot = Bot("slow", lambda view, seat: [Shout("at last")] if decided.wait(30) else [])
    header = Launch(with_computer(bot), {"time_limit_s": 1000}).header()
    match = Match(header, background=Threads())
    run(match, 2)
    assert match.state.tick > 15
    decided.set()
    advance_until(match, lambda: match.state.echo)
    assert inputs_of(match) == [Shout("at last")]


def test_a_held_back_move_is_thought_over_when_the_game_changes():
    bot = Bot("teller", lambda view, seat: [Shout(f"saw {view.score}")], delay_ticks=20)
    match = match_of(with_computer(bot), time_limit_s=1000)
    run(match, 1)
    match.press("dig")
    advance_until(match, lambda: match.state.echo)
    assert match.state.echo == "saw 1"
    assert match.state.tick >= 29


def test_a_computer_that_raises_stops_the_game_with_a_crash_note():
    match = match_of(with_computer(CLUMSY.bot(), CLUMSY), time_limit_s=1000)
    advance_until(match, lambda: match.crash)
    assert isinstance(match.crash.error, ZeroDivisionError)
    assert len(notes_of(match.log_bytes(), "crash")) == 1

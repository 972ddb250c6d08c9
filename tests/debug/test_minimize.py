import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support import toys
from tests.support.cli import ticktape
from tests.support.toy_logs import log_of, runs, text_of
from ticktape import KeyDown, KeyUp, simulate
from ticktape.debug.minimize import minimize
from ticktape.engine import TICK
from ticktape.replay.format import Expect, Run
from ticktape.replay.log import Log
from ticktape.replay.verify import Verifier

steps = st.integers(1, 15) | st.sampled_from(["dig", "left", "right", KeyUp("dig")])


def fails(events):
    verifier = Verifier(log_of(game=toys.RAISES).header)
    for event in events:
        verifier.feed(Run(event))
    return verifier.failure is not None


@given(st.lists(steps, max_size=20), st.lists(steps, max_size=20))
def test_the_result_fails_and_no_event_of_it_can_go(before, after):
    log = log_of(*before, "right", 20, *after, "dig", game=toys.RAISES)
    assume(fails(log.events()))
    events = list(minimize(log).log.events())
    assert fails(events)
    assert not any(fails(events[:at] + events[at + 1 :]) for at in range(len(events)))
    assert len(events) == 22


def test_it_keeps_the_same_failure_and_not_a_shorter_one():
    def reduce(state, event):
        if event == KeyDown("dig") and state.walker == 0:
            raise IndexError("another fault of the same type")
        return toys.RAISES.reduce(state, event)

    log = log_of("right", 50, "dig", game=attrs.evolve(toys.RAISES, reduce=reduce))
    assert minimize(log).log.runs == runs("right", 20, "dig")


def test_a_value_is_kept_though_the_log_goes_on_past_it():
    log = log_of(9, "dig", KeyUp("dig"), "right", 40, "dig", 3, "left", "dig", 99)
    assert minimize(log, {"score": 2, "state.walker": 1}).log.runs == runs("dig", "right", "dig")
    assert minimize(log, {"state.walker": 0}).log.runs == []


def test_events_that_can_only_go_together_do():
    log = simulate("set", seed=1)
    wrong = [Run(log.game.read_event({"event": "pick", "slot": slot})) for slot in (5, 5)]
    noisy = Log(log.header, [run for good in log.runs for run in (good, *wrong)])
    assert minimize(noisy, {"state.found_by": [0]}).log.length == 3


def test_when_time_runs_out_the_log_still_fails():
    found = minimize(log_of(9, "right", 50, "dig", 9, game=toys.RAISES), out_of_time=lambda: True)
    assert (found.complete, found.failure.position, found.log.length) == (False, 61, 61)


def test_the_command_shrinks_a_game_of_pacman_and_writes_no_checks(tmp_path):
    simulate("pacman", seed=3, limit_s=20).save(big := tmp_path / "big.jsonl")
    small = tmp_path / "small.jsonl.gz"
    assert ticktape("minimize", big, "--keep", "score=20", "--out", small).status == 0
    log = Log.load(small)
    assert log.entries == log.runs
    assert len(log.runs) == 2
    assert ticktape("show", small, "--json").json["score"] == 20


@pytest.mark.usefixtures("toy_games")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "say what to keep with --keep"),
        (("--keep", "score"), "--keep takes PATH=VALUE"),
        (("--keep", "score=5"), "at its end, score is 1"),
        (("--keep", "state.wlker=1"), "did you mean 'walker'?"),
        (("--keep", "score=1", "--expect", "scor=2"), "did you mean 'score'?"),
        (("--keep", "state.finds.3=gold"), "there is no 3"),
        (("--keep", "score=1", "--out", "a.jsonl"), "must be another file"),
    ],
)
def test_the_command_says_why_it_cannot(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "a.jsonl").write_text(text_of(3, "dig"))
    refused = ticktape("minimize", file, "--out", "b.jsonl", *options)
    assert refused.status == 2
    assert cause in refused.err
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], text_of(3, "dig"))


def with_an_idle_limit(state, event):
    """The game is lost unless he digs every second, or the corridor is at its widest."""
    if event == KeyDown("left") and state.tick >= 200:
        raise ValueError("planted")
    if state.settings.width < 6 and state.tick > 10 * (state.score + 1):
        return attrs.evolve(state, status=toys.Status.LOST)
    return toys.reduce(state, event)


def test_settings_are_changed_only_as_far_as_that_spares_inputs():
    game = attrs.evolve(toys.CRATES, reduce=with_an_idle_limit)
    log = log_of(*("dig", 10) * 25, "left", game=game, time_limit_s=40)
    small = minimize(log).log
    assert (small.runs, small.header.settings) == (runs(200, "left"), toys.Settings(6, 40))
    assert minimize(log, same_settings=True).log.header.settings == log.header.settings


def test_first_moves_that_a_long_game_needs_are_made_after_the_wait():
    def reduce(state, event):
        return (with_an_idle_limit if state.walker or event == TICK else toys.reduce)(state, event)

    log = log_of("right", *("dig", 10) * 29, "left", game=attrs.evolve(toys.CRATES, reduce=reduce))
    assert minimize(log).log.runs == runs(200, "right", "left")


def test_trials_start_from_kept_states():
    events = []

    def counting(state, event):
        events.append(event)
        return toys.RAISES.reduce(state, event) if state.tick >= 5000 else toys.reduce(state, event)

    game = attrs.evolve(toys.CRATES, reduce=counting)
    small = minimize(log_of("right", 6000, "dig", game=game, time_limit_s=999)).log
    assert small.runs == runs("right", 5000, "dig")
    assert len(events) < 8 * 6000


def test_the_result_breaks_no_other_invariant_first():
    def digs_before_he_walks(state):
        return "he did not" if state.walker and not state.score else None

    game = attrs.evolve(toys.RAISES, invariants=(digs_before_he_walks,))
    found = minimize(log_of("dig", "right", 50, "dig", game=game))
    assert (found.failure.name, found.log.runs) == ("IndexError", runs("dig", "right", 20, "dig"))


@pytest.mark.usefixtures("toy_games")
@pytest.mark.parametrize(
    ("last_line", "options"),
    [
        ("", ("--keep", "score=2", "--expect", "score=3")),
        ("", ("--expect", "score=3")),
        ('{"expect":{"score":3}}\n', ()),
    ],
)
def test_a_wrong_value_becomes_a_log_that_fails_until_it_is_right(tmp_path, last_line, options):
    log, out = text_of(9, "dig", "right", 4, "dig", 3) + last_line, tmp_path / "small.jsonl"
    assert ticktape("minimize", "-", *options, "--out", out, stdin=log.encode()).status == 0
    assert Log.load(out).entries == [*runs("dig", "dig"), Expect({"score": 3})]
    assert "score is 2, not 3" in ticktape("verify", out).out


@pytest.mark.usefixtures("toy_games")
def test_an_expectation_that_is_met_already_is_warned_of():
    done = ticktape("minimize", "-", "--expect", "score=0", "--out", "-", stdin=text_of(3).encode())
    assert (done.status, "met already" in done.err) == (0, True)

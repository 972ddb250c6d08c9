"""Skimming must give the very verdict that going line by line does."""

import attrs
import pytest

from ticktape import KeyUp, Tick, installed_games, simulate
from ticktape.replay import verify
from ticktape.replay.format import Check, Expect, Note, Run
from ticktape.replay.skimming import in_batches, skim
from ticktape.replay.verify import Verifier

PACMAN = installed_games()["pacman"]


@pytest.fixture(scope="module")
def log():
    return simulate(PACMAN, seed=1, limit_s=15)


def verdicts(log, entries, **changes):
    header = attrs.evolve(log.header, game=attrs.evolve(PACMAN, **changes))
    skimmer, reader = Verifier(header), Verifier(header)
    skimmer.feed_all(enumerate(entries))
    for line, entry in enumerate(entries):
        reader.feed(entry, line)
    return skimmer.verdict(), reader.verdict()


def nothing_held_late(state):
    return "held" if state.pacman.held and state.tick > 700 else None


def raising_late(state, event):
    return 1 / 0 if state.tick > 700 and type(event) is KeyUp else PACMAN.reduce(state, event)


def test_a_sound_log_is_skimmed_to_its_end(log, monkeypatch):
    results = []
    monkeypatch.setattr(verify, "skim", lambda *given: results.append(skim(*given)) or results[-1])
    skimmed, read = verdicts(log, log.entries)
    assert skimmed == read
    assert (skimmed.failure, skimmed.position) == (None, log.length)
    assert len(results) > 1
    assert sum(len(one.checked_at) for one in results) == skimmed.checks >= 15


@pytest.mark.parametrize("fault", [{"invariants": (nothing_held_late,)}, {"reduce": raising_late}])
def test_a_fault_that_lasts_for_one_event_is_placed(log, fault):
    skimmed, read = verdicts(log, log.entries, **fault)
    assert skimmed == read
    assert skimmed.failure.tick > 700


def test_a_fault_that_does_not_recur_is_reported(log):
    faults = ["once"]

    def flaky(state):
        return faults.pop() if faults and state.tick > 700 else None

    skimmed, read = verdicts(log, log.entries, invariants=(flaky,))
    assert (skimmed.failure.kind, read.failure) == ("purity", None)
    assert skimmed.failure.tick > 700


def test_memory_that_runs_out_only_in_skimming_is_no_fault(log):
    shortages = [MemoryError]

    def short_of_memory(state):
        if shortages and state.tick > 700:
            raise shortages.pop()

    skimmed, read = verdicts(log, log.entries, invariants=(short_of_memory,))
    assert (skimmed, skimmed.failure, shortages) == (read, None, [])


def test_each_wrong_check_is_found_with_the_last_good_one(log):
    for line, check in enumerate(log.entries):
        if isinstance(check, Check):
            wrong = Check(check.at + 1, check.parts) if line % 2 else Check(check.at, {"dots": "0"})
            skimmed, read = verdicts(log, [*log.entries[:line], wrong, *log.entries[line + 1 :]])
            assert skimmed == read
            assert skimmed.failure.line == line


def test_batches_keep_the_order_and_stay_small():
    large = [
        Run(Tick(), 10**6),
        Check(0, dict.fromkeys(map(str, range(99)), 0)),
        Expect({}),
        Note(""),
    ]
    numbered = list(enumerate(entry for one in large for entry in (*[Run(Tick())] * 100, one)))
    batches = list(in_batches(numbered))
    assert [line for batch, _ in batches for line in batch] == numbered
    assert [batch[0][1] for batch, is_small in batches if not is_small] == large
    assert max(len(batch) for batch, _ in batches) < 100

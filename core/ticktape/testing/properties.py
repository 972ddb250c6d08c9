"""What must hold for every game. Each function raises AssertionError if it does not."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import attrs
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from ticktape.debug.audit import mutable_part
from ticktape.debug.examine import bot_failure, disagreement, examine
from ticktape.debug.other_processes import OtherProcesses
from ticktape.debug.session import Session, play_at_random
from ticktape.engine import TICK, AnyGame, Event, GameState, to_json
from ticktape.replay.format import Header, Run
from ticktape.replay.log import Log
from ticktape.replay.reader import open_replay
from ticktape.replay.timeline import Timeline
from ticktape.replay.verify import Failure, Verifier, broken_invariant, verify
from ticktape.replay.writer import Writer, encode
from ticktape.testing import strategies
from ticktape.testing.strategies import Step, fail, play

_MACHINE_STEPS = 25
_SPLICED_EVENTS = 120
_AUDITED_EVENTS = 600
_SEEKS = 12
_LEAPS, _LONGEST_LEAP = 16, 150


def examples(count: int) -> settings:
    """Always the same examples, whatever hypothesis profile is loaded."""
    return settings(
        max_examples=count,
        stateful_step_count=_MACHINE_STEPS,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )


def sample_game(game: AnyGame, written: Mapping[str, Any], seed: int, ticks: int) -> Log:
    """A game of bot-led and made-up play, with every step audited."""
    session = Session(Header(game, seed, game.read_settings(written)))
    play_at_random(session, Random(seed), lambda: session.state.tick < ticks, mischief=0.3)
    play(session)
    return session.log()


def fold(log: Log) -> list[GameState]:
    return list(accumulate(log.events(), log.header.game.apply, initial=log.header.start()))


def inputs_survive_the_file(game: AnyGame, count: int) -> None:
    header = Header(game, 0, game.read_settings({}))

    @examples(count)
    @given(st.lists(strategies.inputs(game), min_size=10, max_size=10))
    def survive(events: list[Event]) -> None:
        assert not mutable_part(tuple(events)), f"an event is not frozen: {events}"
        read = Log.parse(encode(header, map(Run, events)), game=game)
        assert read.runs == [*map(Run, events)], f"{events} read back as {list(read.events())}"

    survive()


def settings_survive_the_file(game: AnyGame, fixed: Mapping[str, Any], count: int) -> None:
    @examples(count)
    @given(strategies.written_settings(game, fixed), strategies.seeds())
    def survive(written: dict[str, Any], seed: int) -> None:
        header = Header(game, seed, game.read_settings(written))
        read = Log.parse(encode(header, ()), game=game).header
        assert read == header, f"{to_json(header.settings)} read back as {to_json(read.settings)}"
        play(Session(header))

    survive()


def generated_play_holds(game: AnyGame, written: Mapping[str, Any], count: int) -> None:
    chosen = game.read_settings(written)

    class Play(RuleBasedStateMachine):
        @initialize(seed=strategies.seeds())
        def start(self, seed: int) -> None:
            self.session = Session(Header(game, seed, chosen))
            play(self.session)

        @rule(events=st.lists(strategies.inputs(game), min_size=1, max_size=4))
        def send(self, events: list[Event]) -> None:
            play(self.session, *map(Run, events))

        @rule(step=strategies.waits())
        def wait(self, step: Step) -> None:
            play(self.session, step)

        @rule(step=strategies.bot_plays(game))
        def let_a_bot_play(self, step: Step) -> None:
            play(self.session, step)

    run_state_machine_as_test(Play, settings=examples(count))


def recording_verifies(log: Log) -> None:
    writer = Writer(log.header)
    for event, state in zip(log.events(), fold(log)[1:], strict=True):
        writer.event(event, state)
        if state.finished:
            break
    writer.write_ticks()
    read = Log.parse(writer.data, game=log.header.game)
    played = map(Run, log.events(0, writer.position))
    assert [*map(Run, read.events())] == [*played], "the events changed"
    verifier = Verifier(read.header, invariants=False)
    for entry in read.entries:
        verifier.feed(entry)
    _require_no(verifier.failure, log)


def seek_equals_fold(log: Log) -> None:
    folded, timeline = fold(log), Timeline(log)
    for position in (log.length, *Random(0).choices(range(log.length + 1), k=_SEEKS), 0):
        assert timeline.state_at(position) == folded[position], f"a seek to {position} differs"


def leaps_equal_ticks(game: AnyGame, logs: Iterable[Log]) -> None:
    """From states all along the logs, as if no more input came."""
    for log in logs if game.next_busy_tick else ():
        _leaps_equal_ticks(log.header.game, fold(log))


def _leaps_equal_ticks(game: AnyGame, folded: list[GameState]) -> None:
    if game.next_busy_tick is None:
        return
    for first in (*folded[:: len(folded) // _LEAPS + 1], folded[-1]):
        state = first
        for ticks in range(1, _LONGEST_LEAP + 1):
            before, state = state, game.apply(state, TICK)
            if not before.finished and state.tick < game.next_busy_tick(before):
                quiet = f"next_busy_tick passes over tick {state.tick}, which"
                assert attrs.evolve(before, tick=state.tick) == state, f"{quiet} changes the state"
                assert not game.moment(before, state), f"{quiet} is a moment"
                assert not broken_invariant(game, state), f"{quiet} breaks an invariant"
            if ticks in (1, 2, 7, _LONGEST_LEAP):
                assert game.leap(first, ticks) == state, f"a leap to tick {state.tick} differs"


def other_processes_agree(game: AnyGame, logs: Sequence[Log]) -> None:
    with OtherProcesses(game) as processes:
        for log in logs:
            _require_no(disagreement(log, processes), log)


def replay_verifies(game: AnyGame, file: Path) -> None:
    """A short log may be one that `fuzz` wrote for an impurity or a bot, so it is audited too."""
    log = Log.load(file, game=game)
    with open_replay(file, game=game) as reader:
        if is_short(log):
            failure = examine(reader.header, reader, processes=None).failure
        else:
            verdict = verify(reader)
            failure = verdict.failure
            if verdict.state and not failure:
                failure = bot_failure(log.header.game, verdict.state, verdict.position, 0)
    if failure:
        fail(failure, f"{file}, line {failure.line}")


def is_short(log: Log) -> bool:
    return log.length <= _AUDITED_EVENTS


def edited_replays_hold(logs: Sequence[Log], count: int) -> None:
    """Cut a log, splice in a stretch of another, and play on."""
    timelines = [Timeline(log) for log in logs]

    @examples(count)
    @given(st.data())
    def hold(data: st.DataObject) -> None:
        timeline = timelines[data.draw(st.integers(0, len(logs) - 1), label="replay")]
        log, donor = timeline.log, logs[data.draw(st.integers(0, len(logs) - 1), label="donor")]
        cut = data.draw(st.integers(0, log.length), label="cut")
        begin = data.draw(st.integers(0, donor.length), label="splice")
        header, state = log.header, timeline.state_at(cut)
        earlier = [entry for entry in log.entries_until(cut) if isinstance(entry, Run)]
        session = Session(header, resume=(earlier, state))
        if donor.header.game is header.game:
            play(session, *map(Run, donor.events(begin, begin + _SPLICED_EVENTS)))
        play(session, *data.draw(strategies.scripts(header.game), label="extension"))

    hold()


def _require_no(failure: Failure | None, log: Log) -> None:
    if failure:
        fail(failure, encode(log.header, log.entries_until(failure.position)).decode())

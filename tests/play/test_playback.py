import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.toys import CRATES, RAISES
from ticktape import KeyDown, Launch, Tick
from ticktape.play.inspection import events_around, state_tree, verdicts
from ticktape.play.playback import SPEEDS, Playback
from ticktape.replay.format import Note, Run
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline

MARKED = attrs.evolve(CRATES, moment=lambda old, new: "Find" if new.score > old.score else None)
DIG, RIGHT = Run(KeyDown("dig")), Run(KeyDown("right"))
# Inputs lead to positions 11, 12 and 613.
ENTRIES = [Run(Tick(), 10), DIG, RIGHT, Run(Tick(), 600), DIG, Run(Tick(), 30)]


def playback_of(entries=ENTRIES, at=None, game=MARKED):
    playback = Playback(Timeline(Log(Launch(game, {"time_limit_s": 999}, 1).header(), entries)), at)
    playback.timeline.index()
    playback.advance(0)
    return playback


def run(playback, seconds):
    for _ in range(round(seconds * 8)):
        playback.advance(0.125)
    return playback.state.tick


@pytest.mark.parametrize("speed", SPEEDS)
def test_each_speed_forward_and_backward(speed):
    playback = playback_of([Run(Tick(), 5000)])
    playback.speed = speed
    assert run(playback, 4) == 40 * speed
    assert not playback.jumped
    playback.toggle(backward=True)
    assert run(playback, 2) == 20 * speed


def test_it_stops_at_each_end_and_starts_over_from_there():
    playback = playback_of()
    playback.speed = 64
    run(playback, 2)
    assert (playback.position, playback.playing) == (643, False)
    playback.toggle()
    assert (playback.target, playback.playing) == (0, True)
    playback.toggle(backward=True)
    run(playback, 2)
    assert (playback.position, playback.playing) == (0, False)


@pytest.mark.parametrize(
    ("step", "at", "forward", "back"),
    [
        ("step_tick", 9, 12, 8),
        ("step_tick", 12, 13, 9),
        ("step_input", 11, 12, 0),
        ("step_input", 300, 613, 12),
        ("jump_to_moment", 11, 613, 0),
        ("jump_to_moment", 613, 643, 11),
    ],
)
def test_steps(step, at, forward, back):
    for way, expected in ((1, forward), (-1, back)):
        playback = playback_of(at=at)
        getattr(playback, step)(way)
        playback.advance(1)
        assert (playback.position, playback.playing) == (expected, False)


def test_a_bug_report_is_a_moment():
    playback = playback_of([Run(Tick(), 5), Note("report"), Run(Tick(), 5)])
    assert playback.marks() == [5]


@pytest.mark.parametrize(("backward", "at", "ticks"), [(False, 0, 610), (True, 643, 10)])
def test_skipping_idle_time_lands_a_second_before_the_next_input(backward, at, ticks):
    playback = playback_of(at=at)
    playback.skip_idle = True
    playback.toggle(backward=backward)
    seen = [run(playback, 0.125) for _ in range(60) if playback.playing]
    assert sum(abs(tick - ticks) < 10 for tick in seen) >= 12
    assert not [tick for tick in seen if 30 < tick < 590]


def test_a_typed_log_with_no_ticks_plays_input_by_input():
    playback = playback_of([DIG] * 6)
    run(playback, 1)
    assert playback.state.score == 2
    assert playback.recent_inputs(0.5) == [2]


def test_a_far_seek_waits_for_the_index_and_blocks_no_frame():
    log = Log(Launch(CRATES, {"time_limit_s": 10**6}, 1).header(), [Run(Tick(), 10**6)])
    playback = Playback(Timeline(log), at=10**6)
    playback.advance(1 / 60)
    if not playback.position:  # A busy machine made that frame overrun, so the next one shows it.
        playback.advance(1 / 60)
    assert playback.waiting
    assert 0 < playback.position == playback.timeline.indexed < 10**6


def test_it_plays_up_to_an_event_that_raises():
    playback = playback_of(at=643, game=RAISES)
    assert (playback.position, playback.timeline.breakdown.position) == (612, 613)


MOVES = st.sampled_from(["step_tick", "step_input", "jump_to_moment", "change_speed", "leap"])


@given(st.lists(st.tuples(MOVES, st.sampled_from([-1, 1]), st.booleans(), st.booleans())))
def test_whatever_is_pressed_the_state_is_that_of_a_fold(presses):
    playback = playback_of()
    folded = [playback.log.header.start()]
    for event in playback.log.events():
        folded.append(MARKED.apply(folded[-1], event))
    for move, way, playback.skip_idle, toggle in presses:
        getattr(playback, move)(way)
        if toggle:
            playback.toggle(backward=way < 0)
        playback.advance(0.2)
        assert playback.state == folded[playback.position]
        assert 0 <= playback.state.tick - playback.previous.tick <= 1


def test_the_inspector_puts_what_the_last_event_changed_first():
    timeline = playback_of().timeline
    first, second = state_tree(timeline, 12, set())[:2]
    assert (first.path, first.value, first.was, first.changed) == (("walker",), "1", "0", True)
    assert not second.changed
    assert events_around(timeline, 12, 3) == [
        (11, "key_down dig"),
        (12, "key_down right"),
        (13, "tick"),
    ]


def test_a_branch_of_the_tree_opens():
    timeline = playback_of([DIG] * 9).timeline
    nodes = [node for node in state_tree(timeline, 9, {("finds",)}) if node.path[0] == "finds"]
    assert (nodes[0].value, nodes[0].was) == ("[9]", "[8]")
    assert [node.changed for node in nodes[1:]] == [False] * 8 + [True]


def test_each_invariant_gets_a_verdict():
    state = playback_of().state
    assert verdicts(CRATES, state) == [("one item per cell", None)]
    assert verdicts(CRATES, attrs.evolve(state, walker=2))[0][1] == "both are in cell 2"

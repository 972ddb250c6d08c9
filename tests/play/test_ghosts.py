from itertools import count, pairwise

import attrs
import pytest

from ticktape.engine import TICK, KeyDown, Status
from ticktape.engine.registry import GAMES
from ticktape.play.background import AtOnce
from ticktape.play.ghosts import Ghost, Ghosts
from ticktape.play.launch import Launch
from ticktape.play.racing import Finish, name_of_player
from ticktape.replay.format import Run
from ticktape.replay.log import Log
from ticktape.replay.timeline import Timeline

HEADER = Launch(GAMES.get("pacman"), {"mode": "still"}, 3).header()
RUNS = [Run(KeyDown("left")), Run(TICK, 100), Run(KeyDown("up")), Run(TICK, 500)]
FRAME_S = 1 / 60


def never_late():
    return 0.0


def test_a_replays_ghost_keeps_to_the_players_clock_and_stops_with_its_log():
    log = Log(HEADER, RUNS)
    ghost, timeline = Ghost("Ann", log), Timeline(log)
    timeline.index()
    ghosts = Ghosts([ghost], never_late)
    for ticks in (0, 40.25, 40.25, 150, 9999):
        ghosts.advance(FRAME_S, ticks)
        assert ghost.state == timeline.state_at(log.position_at(int(ticks)))
        assert ghost.blend == pytest.approx(0.999 if ticks == 9999 else ticks % 1)
    assert ghost.previous.tick == 599


def test_the_work_of_a_frame_is_bounded_and_shared_and_those_who_lag_catch_up():
    both = [Ghost(name, Log(HEADER, RUNS)) for name in ("Ann", "Bo")]
    ghosts = Ghosts(both, count(step=0.0005).__next__)
    ghosts.advance(FRAME_S, 300)
    assert [ghost.state.tick for ghost in both] == [2, 2]
    for _ in range(100):
        ghosts.advance(FRAME_S, 300)
    assert [ghost.state.tick for ghost in both] == [300, 300]


def test_a_live_ghost_moves_evenly_between_batches_and_makes_up_for_a_gap():
    ghost = Ghost("Ann", Log(HEADER, []), live=True)
    ghosts, times = Ghosts([ghost], never_late), []
    for frame in range(600):
        if frame % 15 == 0 and not 200 < frame < 380:
            ghost.log.add(Run(TICK, frame + 15 - ghost.log.length))
        ghosts.advance(FRAME_S)
        times.append(ghost.state.tick + ghost.blend)
    steps = [later - time for time, later in pairwise(times)]
    assert steps[:190] == pytest.approx([1] * 190)
    assert min(steps) == 0
    assert 2 < max(steps) < 8
    assert 600 - times[-1] < 40


def test_a_ghost_whose_game_raises_stands_still():
    def reduce(state, event):
        return 1 / 0 if state.tick == 50 else HEADER.game.reduce(state, event)

    header = attrs.evolve(
        HEADER, game=attrs.evolve(HEADER.game, reduce=reduce, next_busy_tick=None)
    )
    ghost = Ghost("Ann", Log(header, RUNS))
    assert AtOnce().run(ghost.last_state()).result().tick == 49
    Ghosts([ghost], never_late).advance(FRAME_S, 300)
    assert (ghost.state.tick, ghost.is_at_end) == (49, True)


def test_a_win_goes_before_points_and_time_decides_only_between_wins():
    won, lost, stopped = Status.WON, Status.LOST, Status.PLAYING
    order = [(won, 9, 90), (won, 5, 10), (won, 5, 11), (lost, 99, 5), (stopped, 99, 5)]
    merits = [Finish(*one).merit for one in order]
    assert merits == sorted(set(merits), reverse=True)
    assert Finish(lost, 5, 1).merit == Finish(lost, 5, 2).merit


@pytest.mark.parametrize(
    ("meta", "name"),
    [
        ({"players": [" Ann\n Lee"]}, "Ann Lee"),
        ({"players": ["x" * 99]}, "x" * 24),
        ({"bot": "careful"}, "Bot"),
        ({"players": [7]}, "the replay"),
        ({"players": "A"}, "the replay"),
        ({"challenge": True}, "the challenger"),
        ({"challenge": True, "players": ["Ann"]}, "Ann"),
    ],
)
def test_a_ghost_is_named_after_who_played(meta, name):
    assert name_of_player(attrs.evolve(HEADER, meta=meta)) == name

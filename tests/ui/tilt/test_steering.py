from itertools import groupby
from math import inf, nan

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hands import Player, reading, swing, trembling
from ticktape_ui.tilt.sensor import Reading


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("raised", [0, 35, 70])
def test_the_edge_that_dips_is_the_way_to_go_however_the_tablet_is_held(raised, turns):
    player = Player()
    assert player.hold(reading(raised, 0, turns)) == (0, 0)
    assert player.hold(reading(raised - 11, 0, turns)) == (0, 50)
    assert player.hold(reading(raised + 25, 0, turns)) == (0, -100)
    assert player.hold(reading(raised, 11, turns)) == (50, 0)
    assert player.hold(reading(raised, -25, turns)) == (-100, 0)
    assert player.hold(reading(raised, 0, turns)) == (0, 0)


@pytest.mark.parametrize("raised", [90, 135, 180])
def test_it_works_upright_and_overhead(raised):
    player = Player()
    player.hold(reading(raised))
    assert player.hold(reading(raised - 11)) == (0, 50)
    assert player.hold(reading(raised, 11)) == (50, 0)


def test_a_crooked_start_is_neutral_too():
    player = Player()
    assert player.hold(reading(40, 15)) == (0, 0)
    assert player.hold(reading(40, 26))[0] == 50
    player.tilt.rest()
    assert player.hold(reading(0, 90)) == (0, 0)
    assert player.hold(reading(0, 79)) == (-50, 0)


def test_the_jolt_of_tapping_start_is_not_taken_for_the_pose():
    player = Player()
    player.hold(reading(25), 0.05)
    assert player.hold(reading(35)) == (0, 0)


def test_the_dead_zone_hides_a_tremble():
    player = Player()
    player.hold(reading(30))
    assert player.hold(reading(28.2)) == (0, 0)
    assert set(player.feel(trembling(reading(30), 10))) == {(0, 0)}
    assert player.hold(reading(27)) == (0, 5)


def test_a_tremble_between_two_notches_does_not_flicker():
    player = Player()
    player.hold(reading(30))
    player.hold(reading(30 - 11.45))
    assert len(list(groupby(player.feel(trembling(reading(30 - 11.45), 10, 0.004))))) <= 2


@pytest.mark.parametrize(("sensitivity", "forward"), [(0, 20), (50, 45), (100, 100)])
def test_sensitivity(sensitivity, forward):
    player = Player(sensitivity=sensitivity)
    player.hold(reading(30))
    assert player.hold(reading(20))[1] == pytest.approx(forward, abs=4)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("end", "tilt"), [((19, 0), (0, 50)), ((30, 11), (50, 0))])
def test_with_a_gyroscope_a_quick_move_is_felt_without_lag(end, tilt, turns):
    quick, slow = Player(), Player()
    for player in (quick, slow):
        player.hold(reading(30, 0, turns))
    move = list(swing((30, 0), end, 0.1, turns))
    assert quick.feel(move)[-1] == tilt
    assert max(slow.feel(attrs.evolve(now, spin_rad_s=None) for now in move)[-1]) <= 25


def test_with_a_gyroscope_a_shove_is_no_tilt():
    player = Player()
    player.hold(Reading((0, 0, 1), (0, 0, 0)))
    assert player.hold(Reading((0.25, 0, 1), (0, 0, 0)), 0.05) == (0, 0)
    assert player.hold(Reading((0.25, 0, 1)), 0.05)[0] < -20


def test_a_biased_gyroscope_does_not_drift():
    assert Player().hold(Reading((0, 0, 1), (0.03, -0.03, 0.03)), 20) == (0, 0)


def test_turning_the_screen_calibrates_again():
    player = Player()
    player.hold(reading(50))
    assert player.hold(reading(30, 0, turns=1)) == (0, 0)
    assert player.hold(reading(19, 0, turns=1)) == (0, 50)


@pytest.mark.parametrize(
    "nonsense", [None, Reading((0, 0, 0)), Reading((nan, 0, 1)), Reading((inf, 0, 1))]
)
def test_a_gap_in_the_readings_is_no_tilt_and_keeps_the_calibration(nonsense):
    player = Player()
    player.hold(reading(30))
    assert player.hold(nonsense) is None
    assert player.hold(reading(19)) == (0, 50)


def test_a_sensor_that_raises_is_turned_off_until_after_a_rest():
    player = Player()
    player.hold(reading(30))
    assert player.hold(OSError("gone")) is None
    assert player.hold(reading(30)) is None
    assert (player.sensor.on, player.sensor.openings) == (False, 1)
    player.tilt.rest()
    assert player.wait() == (0, 0)


def test_a_missing_sensor_is_asked_for_once():
    asked = []

    def open_sensor():
        asked.append(True)
        raise NotImplementedError

    assert Player(open_sensor).wait() is None
    assert len(asked) == 1


vectors = st.tuples(*[st.floats(-4, 4) | st.floats()] * 3)


@given(st.lists(st.builds(Reading, vectors, st.none() | vectors, st.integers(0, 1)), max_size=40))
def test_any_readings_give_a_tilt_that_the_game_accepts(readings):
    for tilt in filter(None, Player().feel(readings)):
        assert all(type(part) is int and -100 <= part <= 100 for part in tilt)

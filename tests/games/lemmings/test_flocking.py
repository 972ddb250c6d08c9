import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.lemmings.worlds import FORWARD, after, flock_of, put, start, states, world
from ticktape.engine import KeyDown, KeyUp
from ticktape.games.lemmings.events import Tilt
from ticktape.games.lemmings.flocking import jostling
from ticktape.games.lemmings.vectors import column, lengths, limited, shrunk

coordinates = st.integers(-(10**8), 10**8)


def closest_pair(state):
    place = flock_of(state).place
    apart = np.hypot(*(place[:, :, None] - place[:, None]))
    return apart[np.triu_indices(state.alive, 1)].min()


def test_separation_spreads_a_pile_from_one_spot():
    pile = put(world(flock=30), *[(0, 5000)] * 30)
    assert closest_pair(after(pile, seconds=3)) > 300


def test_cohesion_gathers_a_scattered_flock():
    scattered = put(world(flock=4), (-7000, 9000), (7000, 9000), (0, 5000), (0, 13000))
    assert np.ptp(flock_of(after(scattered, seconds=5)).place, axis=1).max() < 3000


def test_alignment_draws_neighbours_to_one_velocity_and_ignores_the_distant():
    flock = flock_of(put(world(flock=3), (0, 5000), (800, 5000), (9000, 5000)))
    flock.velocity[1] = 100, 0, 100
    fast, slow, distant = jostling(flock, 760)[1]
    assert fast == -slow < 0 == distant


@pytest.mark.parametrize(("x", "y"), [(100, 0), (-100, 0), (0, 100), (0, -60), (70, 70)])
def test_the_flock_follows_the_tilt(x, y):
    before = world()
    moved = np.subtract(after(before, Tilt(x, y), seconds=2).heart, before.heart)[:2]
    assert moved == pytest.approx(np.array((x, y)) * 85, abs=1300)


def test_the_lure_is_where_the_tilt_points():
    state = after(world(), Tilt(-50, 100), seconds=0.5)
    x, y = np.subtract(state.lure, state.heart[:2])
    assert y > state.flock_radius
    assert x == pytest.approx(-y / 2, abs=1)


def test_a_held_key_is_a_tilt_until_it_is_released():
    by_key = after(world(), KeyDown("up"), seconds=1)
    assert by_key.flock == after(world(), FORWARD, seconds=1).flock
    assert after(by_key, KeyUp("up"), seconds=1).aim == (0, 0)


def test_opposite_keys_cancel():
    assert after(world(), KeyDown("left"), KeyDown("right"), seconds=1).aim == (0, 0)


def test_friction_stops_a_flock_that_is_let_go():
    coasting = after(after(world(), FORWARD, seconds=1), Tilt(0, 0), seconds=2)
    assert abs(after(coasting, seconds=1).heart[1] - coasting.heart[1]) < 200


def test_a_straight_run_does_not_drift_sideways():
    # Flooring one velocity a tick would take it 0.5 mm x 8 x 600 ticks, or 2.4 m, to the left.
    assert abs(after(world(flock=60), FORWARD, seconds=20).heart[0]) < 400


def test_a_flock_far_down_the_track_moves_as_it_does_at_the_start():
    near, far = after(world(), FORWARD, seconds=2), 99_000_000 // 760 * 760
    section = attrs.evolve(near.track[-1], y=far)
    moved = attrs.evolve(near, track=(section,), section=1, lava_y=near.lava_y + far)
    moved = put(moved, *(flock_of(near).place + column(0, far)).T)
    ends = [flock_of(after(state, Tilt(30, 40), seconds=2)) for state in (near, moved)]
    assert (ends[1].place - ends[0].place == column(0, far)).all()


@pytest.mark.parametrize("size", [1, 5000])
def test_the_opening_has_room_for_any_flock(size):
    assert after(start(flock=size), seconds=3).alive == size


def test_the_largest_pile_up_stays_within_the_limits():
    pile = put(world(flock=5000), *[(759, 759)] * 5000)
    assert all(state.alive == 5000 for state in states(pile, seconds=0.5))


@given(coordinates, coordinates)
def test_lengths_are_never_short_and_little_too_long(x, y):
    estimate = int(lengths(column(x, y))[0])
    assert x * x + y * y <= estimate**2
    assert estimate <= 1.09 * np.hypot(x, y) + 1


@given(coordinates, coordinates, st.integers(1, 12))
def test_rounding_treats_both_sides_alike(x, y, bits):
    vector = column(x, y)
    assert (shrunk(-vector, bits) == -shrunk(vector, bits)).all()
    assert (limited(-vector, 320) == -limited(vector, 320)).all()
    assert (limited(vector, 320) ** 2).sum() <= 320**2

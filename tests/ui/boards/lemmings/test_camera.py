from itertools import pairwise

import attrs
import numpy as np
import pytest

from tests.games.lemmings.worlds import after, put, start, states, thing, tile, world
from tests.ui.boards.lemmings.scenes import BROOK
from ticktape.games.lemmings.events import Tap, Tilt
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.track import lay_next
from ticktape_ui.boards.lemmings import landscape
from ticktape_ui.boards.lemmings.camera import CLEARANCE, Camera
from ticktape_ui.boards.lemmings.picking import pick


def follow(camera, state, seconds=1 / 30, **options):
    camera.follow(state, np.array(state.heart) / 1000, seconds, **options)
    return camera


@pytest.mark.parametrize("name", ["canyon", "terraces", "pass"])
def test_the_camera_moves_smoothly_and_keeps_the_flock_in_the_picture(name):
    camera, eyes = Camera(), []
    for state in states(start(rules=1, opening=name, flock=12), seconds=12, bot=True):
        eyes.append(follow(camera, state).eye)
        assert np.abs(camera.project(np.array(state.heart) / 1000)).max() < 0.85
    assert np.abs(np.diff(eyes, 2, axis=0)).max() < 0.15


@pytest.mark.parametrize("name", ["canyon", "cliffs", "avalanche"])
def test_free_look_never_enters_the_ground(name):
    random, camera = np.random.default_rng(1), Camera()
    for _ in range(150):
        state = put(
            start(rules=1, opening=name, flock=1), random.integers((-15_000, 0), (15_000, 48_000))
        )
        camera.orbit(*random.uniform(-2, 2, 2))
        camera.zoom(2 ** random.uniform(-1.5, 1.5))
        x, y, z = follow(camera, state).eye
        assert z >= landscape.height_at(state.track, x, y) + CLEARANCE - 1e-6
        if abs(x) < 16:
            assert (
                z * 1000 > ground_of(state.track).under(np.int64([[x * 1000], [y * 1000]])).height
            )


def test_the_camera_leans_with_the_tilt_unless_motion_is_reduced():
    def slant(x, **options):
        state = attrs.evolve(world(), aim=(x, 100))
        camera = follow(Camera(), state, **options)
        return camera.ray(1, 0)[2] - camera.ray(-1, 0)[2]

    assert slant(100) < -0.05
    assert slant(-100) == pytest.approx(-slant(100))
    assert slant(100, lean=False) == pytest.approx(0)


def test_under_rules_1_a_ray_picks_the_stream_or_its_ladder_and_nothing_else():
    state = world(
        tile("aaaaa858" + "a" * 13, thing("stream", 4, (0, 8), (0, 16)), water=8), rules=1
    )
    camera = follow(Camera(), state)

    def picked(state, *place):
        found = pick(state, camera.eye, camera.ray(*camera.project(np.array(place))))
        return found and found.id

    assert [picked(state, x, 12, -0.8) for x in (-12, 0, 12)] == [1, 1, 1]
    assert picked(state, 0, 15, 6) == 1
    assert picked(state, 12, 52, -0.8) == 2
    assert picked(state, 0, 2, 0) is picked(state, 10, 26, 0) is None
    assert picked(after(state, Tap(1), Tilt(0, 0)), 0, 12, -0.8) is None


def test_a_ray_picks_only_what_is_in_reach_and_never_a_laid_ladder():
    state = world(BROOK)
    camera = follow(Camera(), state)

    def picked(state, *place):
        found = pick(state, camera.eye, camera.ray(*camera.project(place)))
        return found and found.id

    assert [picked(state, x, y, -0.4) for x, y in ((0, 8), (12, 8), (0, 48))] == [1, None, None]
    assert picked(after(state, Tap(1), seconds=1), 0, 8, -0.4) is None


@pytest.mark.parametrize("aspect", [0.5, 1.44, 2.5])
@pytest.mark.parametrize("flock", [20, 200])
def test_the_lava_is_in_the_picture_of_a_flock_at_full_speed(aspect, flock):
    camera = Camera()
    camera.aspect = aspect
    state = after(world(flock=flock, lava_cm_s=190), Tilt(0, 100), seconds=3)
    assert follow(camera, state).project((0, state.lava_y / 1000, 0.9))[1] > -1


def test_the_drawn_land_has_no_seam_and_is_the_ground_of_the_rules():
    state = start(rules=1)
    for _ in range(12):
        state = lay_next(state)
    sections = sorted(landscape.sections_between(state.track, -50, 700), key=lambda one: one.y)
    assert len(sections) > len(state.track)
    for near, far in pairwise(map(landscape.relief_of, sections)):
        assert near.ys[-1] == far.ys[0]
        assert near.heights[-1] == pytest.approx(far.heights[0])
        assert near.normals[-1] == pytest.approx(far.normals[0], abs=0.02)
    places = np.random.default_rng(1).integers((-16_000, -9000), (16_000, 500_000), (200, 2))
    drawn = [landscape.height_at(state.track, *place / 1000) for place in places]
    assert drawn == pytest.approx(ground_of(state.track).under(places.T).height / 1000, abs=0.01)

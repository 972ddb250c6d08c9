from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tests.games.lemmings.worlds import put, start, thing, tile, world
from tests.support.boards import Table
from ticktape.games.lemmings.lands import Land
from ticktape_ui import Rival, Role
from ticktape_ui.boards.lemmings import landscape, surfaces
from ticktape_ui.boards.lemmings.scenery import scenery_mesh


def test_each_land_has_its_own_sky_ground_and_music():
    tables = [
        Table(
            "lemmings", size=(160, 120), role=Role.PICTURE, tiles=[tile(land=land.value)], flock=1
        )
        for land in Land
    ]
    pictures = [np.array(table.picture(), float) for table in tables]
    for one, other in combinations(pictures, 2):
        for rows in (slice(0, 8), slice(50, 60)):
            assert np.abs((one - other)[rows, 60:100].mean(axis=(0, 1))).max() > 40
    assert len({table.presenter.music_for(table.state) for table in tables}) == len(Land)


@pytest.mark.parametrize("name", ["cliffs", "brook"])
def test_the_thinned_ground_has_no_crack_and_keeps_the_track_in_shape(name):
    section = start(rules=1, opening=name).track[0]
    mesh, relief = surfaces.terrain_mesh(section, section.land), landscape.relief_of(section)
    assert len(mesh.triangles) < 0.85 * 2 * relief.heights.size
    sides = Counter((one[at - 1], one[at]) for one in mesh.triangles.tolist() for at in range(3))
    for x, y in (mesh.vertices[list(side), :2].T for side in sides if side[::-1] not in sides):
        assert set(x) < {landscape.XS[0], landscape.XS[-1]} or set(y) < {*relief.ys[[0, -1]]}
    x, y, z = mesh.vertices[mesh.triangles, :3].mean(axis=1).T
    assert np.median(np.abs(relief.at(relief.heights, x, y) - z)[np.abs(x) < 16]) < 0.03


def test_a_crevasse_is_dark_under_ice_too():
    section = start(opening="glacier").track[0]
    vertices = surfaces.terrain_mesh(section, section.land).vertices
    in_the_pit = (np.abs(vertices[:, 0]) < 16) & (vertices[:, 2] < -4.5)
    assert vertices[in_the_pit, 8:11].max() < 0.4


@pytest.mark.parametrize("land", Land)
def test_the_largest_tile_fits_a_tablets_mesh(land):
    trees = [thing("tree", 3, (0, 4), rows=41)] * 48
    section = world(tile("a" + "kb" * 19 + "ka", *trees, land=land.value)).track[0]
    for mesh in (surfaces.terrain_mesh(section, land), scenery_mesh(section)):
        assert mesh.triangles.size <= 65_535


@pytest.mark.parametrize("land", Land)
def test_a_rivals_flock_shows_against_the_ground(land):
    table = Table(
        "lemmings", size=(240, 180), role=Role.PICTURE, tiles=[tile(land=land.value)], flock=30
    )
    alone = np.array(table.picture(), float)
    rival = put(table.state, *((3000 + n % 5 * 700, n // 5 * 700) for n in range(30)))
    table.host.rivals = [Rival("Ann", rival, rival, 1, "")]
    table.draw()
    assert (np.abs(np.array(table.picture()) - alone).mean(axis=2) > 40).sum() > 100

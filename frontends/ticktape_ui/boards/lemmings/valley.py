"""The valley and all that is in it, as a viewport with a pass for each program."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ticktape.games.lemmings.state import Section, State
from ticktape.games.lemmings.units import METRE
from ticktape_ui import Box, DrawCall, Mesh, Pass, Viewport
from ticktape_ui.boards.lemmings import creatures, effects, landscape, machinery, models
from ticktape_ui.boards.lemmings.batches import batches, copies
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.programs import (
    GHOST,
    PROGRAMS,
    TRANSLUCENT,
    noise_texture,
    program,
)
from ticktape_ui.boards.lemmings.scenery import scenery_mesh
from ticktape_ui.boards.lemmings.shapes import Floats, Shape

_TERRAIN = (("a_place", 3), ("a_normal", 3), ("a_land", 4), ("a_cover", 2))
_SOLID = (("a_place", 3), ("a_normal", 3), ("a_paint", 4), ("a_sway", 3))
_WATER = (("a_place", 3), ("a_depth", 1))
_SKY = (("a_direction", 3), ("a_skyline", 2))
_BLOB = (("a_corner", 2),)
_SQUARE = Shape(np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)]), np.array([(0, 1, 2), (0, 2, 3)]))
_HAZE = (0.8, 0.88, 0.93, 1)
_FOG_STARTS = 0.24
_ANIMATION_PERIOD_S = 1000


class _SectionMeshes(NamedTuple):
    land: Mesh
    scenery: Mesh
    water: Mesh | None


class Valley:
    """It keeps the meshes of the sections in sight."""

    def __init__(self, *, colour_blind: bool) -> None:
        self._colour_blind = colour_blind
        self._sections: dict[Section, _SectionMeshes] = {}

    def viewport(self, box: Box, poses: Poses, camera: Camera, heart: Floats) -> Viewport:
        """Set the flock, which is posed already, in its world."""
        lava = _lava_front(poses.state, heart)
        creatures.pose_strays(poses)
        creatures.pose_predators(poses)
        machinery.pose_obstacles(poses)
        machinery.pose_seesaws(poses)
        machinery.pose_boulders(poses)
        machinery.pose_goal(poses)
        machinery.pose_lure(poses, heart)
        effects.pose_departures(poses)
        effects.pose_embers(poses, lava)

        calls = self._land(poses, camera)
        for model, rows in poses.solids.items():
            calls["solid"] += batches(model, _SOLID, rows)
        calls["blob"] += batches(_SQUARE, _BLOB, poses.blobs)
        calls["sky"].append(_sky())
        passes = [Pass(program(name), tuple(calls[name]), name in TRANSLUCENT) for name in PROGRAMS]
        if poses.ghosts:
            model = models.lemming() if len(poses.ghosts) == 1 else models.distant_lemming()
            ghosts = batches(model, _SOLID, poses.ghosts)
            passes.append(Pass(program(GHOST), tuple(ghosts), translucent=True))
        x, y, z = lava.tolist()
        return Viewport(
            box,
            tuple(passes),
            {
                "lens": tuple(camera.lens().T.ravel().tolist()),
                "eye": tuple(camera.eye.tolist()),
                "fog_range": (camera.range * _FOG_STARTS, camera.range),
                "lava": (x, y, z + 2.5, 1.5 + 0.2 * poses.pulse(1.7)),
                "seconds": poses.seconds % _ANIMATION_PERIOD_S,
                "colour_blind": float(self._colour_blind),
                "noise_map": noise_texture(),
            },
            _HAZE,
        )

    def _land(self, poses: Poses, camera: Camera) -> dict[str, list[DrawCall]]:
        state, (back, front) = poses.state, camera.span_seen()
        newest = state.track[-1]
        climb = (newest.tile.exit_height - newest.tile.entry_height) / METRE
        self._sections = {
            section: self._sections.get(section) or _meshes_of(section)
            for section in landscape.sections_between(state.track, back, front)
        }
        calls: dict[str, list[DrawCall]] = {name: [] for name in PROGRAMS}
        for section, (land, scenery, water) in self._sections.items():
            risen = poses.risen if section is newest else 1
            shift = climb * (poses.risen - 1) if section.y > newest.y else 0
            pose = (0, 0, shift, 1, 0, 0, 0, 1 - risen, 1, 1, 1, 0)
            calls["terrain"].append(DrawCall(land, {"rising": (risen, shift)}))
            calls["solid"].append(DrawCall(scenery, {"poses": pose}))
            if water:
                calls["water"].append(DrawCall(water, {"rising": (risen, shift)}))
            if max(section.y, back * METRE) < state.lava_y + 3 * METRE:
                calls["lava"].append(DrawCall(land))
        return calls


def _meshes_of(section: Section) -> _SectionMeshes:
    land, water = landscape.terrain_mesh(section), landscape.water_mesh(section)
    scenery = copies(scenery_mesh(section), _SOLID, 1)
    return _SectionMeshes(land.mesh(_TERRAIN), scenery, water.mesh(_WATER) if water else None)


@cache
def _sky() -> DrawCall:
    return DrawCall(landscape.sky_mesh().mesh(_SKY))


def _lava_front(state: State, heart: Floats) -> Floats:
    y = state.lava_y / METRE
    return np.array((heart[0], y, max(landscape.height_at(state.track, heart[0], y), heart[2] - 3)))

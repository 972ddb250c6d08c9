"""The valley and all that is in it, as a viewport with a pass for each program."""

from functools import cache
from struct import Struct
from typing import NamedTuple

from ticktape.games.lemmings import sluices, taps
from ticktape.games.lemmings.lands import Land
from ticktape.games.lemmings.state import State
from ticktape.games.lemmings.things import Section
from ticktape.games.lemmings.units import METRE
from ticktape_ui import Box, DrawCall, Mesh, Pass, Viewport
from ticktape_ui.boards.lemmings import (
    creatures,
    crossings,
    effects,
    landscape,
    machinery,
    rolling,
    surfaces,
)
from ticktape_ui.boards.lemmings.batches import batches, copies
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.looks import air_around
from ticktape_ui.boards.lemmings.poses import POSE, Poses
from ticktape_ui.boards.lemmings.programs import (
    PROGRAMS,
    TRANSLUCENT,
    noise_texture,
    program,
)
from ticktape_ui.boards.lemmings.scenery import scenery_mesh
from ticktape_ui.boards.lemmings.shapes import Shape, Vector, patch

_SOLID = (("a_place", 3), ("a_normal", 3), ("a_paint", 4), ("a_sway", 3))
_BLOB = (("a_corner", 2),)
_SQUARE = Shape(patch(2, 2).vertices[:, :2], patch(2, 2).triangles)
_MOMENT = Struct("15f4x")
"""The first rows of `world` in shaders/common.glsl."""
_FOG_STARTS = 0.34
_ANIMATION_PERIOD_S = 1000
_REACH_SHOWN_FROM = 14 * METRE


class _SectionMeshes(NamedTuple):
    land: Mesh
    scenery: Mesh
    water: Mesh | None


class Valley:
    """It keeps the meshes of the sections in sight."""

    def __init__(self, *, colour_blind: bool) -> None:
        self._colour_blind = colour_blind
        self._sections: dict[Section, _SectionMeshes] = {}

    def viewport(self, box: Box, poses: Poses, camera: Camera, heart: Vector) -> Viewport:
        """Set the flock, which is posed already, in its world."""
        state = poses.state
        lava = _lava_front(state, heart)
        creatures.pose_strays(poses)
        creatures.pose_predators(poses)
        creatures.pose_birds(poses, heart)
        crossings.pose(poses)
        rolling.pose(poses)
        machinery.pose(poses, heart)
        effects.pose_departures(poses)
        effects.pose_embers(poses, lava)
        effects.pose_weather(poses, heart)

        calls: dict[str, list[DrawCall]] = {name: [] for name in PROGRAMS}
        for model, rows in poses.solid_rows.items():
            calls["solid"] += batches(model, _SOLID, rows)
        self._add_land(calls, poses, camera)
        calls["blob"] += batches(_SQUARE, _BLOB, poses.blob_rows)
        for model, rows in poses.ghost_rows.items():
            calls["ghost"] += batches(model, _SOLID, rows)
        calls["sky"].append(_sky())
        passes = [Pass(program(name), tuple(calls[name]), name in TRANSLUCENT) for name in PROGRAMS]
        reach, plainly = _reach(state)
        moment = _MOMENT.pack(
            *(*camera.eye, poses.seconds % _ANIMATION_PERIOD_S),
            *(*lava[:2], lava[2] + 2, 1.3 + 0.2 * poses.pulse(1.7)),
            *(camera.range * _FOG_STARTS, camera.range, _cracks_reach(state), plainly),
            *(*heart[:2], reach),
        )
        world = moment + air_around(state, round(heart[1] * METRE))
        return Viewport(
            box,
            tuple(passes),
            {"lens": camera.lens(), "world": world, "noise_map": noise_texture()},
        )

    def _add_land(self, calls: dict[str, list[DrawCall]], poses: Poses, camera: Camera) -> None:
        state, (back, front) = poses.state, camera.span_seen()
        newest = state.track[-1]
        climb = (newest.tile.exit_height - newest.tile.entry_height) / METRE
        self._sections = {
            one: self._sections.get(one) or self._meshes_of(one, state.section_at(one.y - 1).land)
            for one in landscape.sections_between(state.track, back, front)
        }
        for section, (land, scenery, water) in self._sections.items():
            risen = poses.risen if section is newest else 1
            shift = climb * (poses.risen - 1) if section.y > newest.y else 0
            pose = POSE.pack(0, 0, shift, 1, 0, 0, 0, 1 - risen, 1, 1, 1, 0)
            calls["terrain"].append(DrawCall(land, {"rising": (risen, shift)}))
            calls["solid"].append(DrawCall(scenery, {"poses": pose}))
            if water:
                ebb = risen, sluices.drop_in(state, section) / METRE
                calls["water"].append(DrawCall(water, {"ebb": ebb}))
            if max(section.y, back * METRE) < state.lava_y + 3 * METRE:
                calls["lava"].append(DrawCall(land))

    def _meshes_of(self, section: Section, before: Land) -> _SectionMeshes:
        land = surfaces.terrain_mesh(section, before, colour_blind=self._colour_blind)
        scenery, water = copies(scenery_mesh(section), _SOLID, 1), surfaces.water_mesh(section)
        return _SectionMeshes(
            land.mesh(surfaces.TERRAIN), scenery, water.mesh(surfaces.WATER) if water else None
        )


@cache
def _sky() -> DrawCall:
    return DrawCall(surfaces.sky_mesh().mesh(surfaces.SKY))


def _lava_front(state: State, heart: Vector) -> Vector:
    y = state.lava_y / METRE
    return heart[0], y, max(landscape.height_at(state.track, heart[0], y), heart[2] - 3)


def _cracks_reach(state: State) -> float:
    """They lick at the flock's heels, and so show the lava when it is out of the picture."""
    return min(max(0.8 * state.lava_gap / METRE, 4), 26)


def _reach(state: State) -> tuple[float, float]:
    """How far a tap reaches, and how plainly to draw that: only as something comes up to it."""
    if (reach := taps.reach(state)) is None or state.finished:
        return 1, 0
    ahead = (one.span.y - state.heart[1] for one in state.obstacles if not one.open)
    beyond = min((abs(distance - reach) for distance in ahead if distance > 0), default=10 * reach)
    return reach / METRE, 0.9 * min(max(1.5 - 1.5 * beyond / _REACH_SHOWN_FROM, 0), 1)

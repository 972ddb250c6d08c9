"""Draws a state into a texture: six shader programs in one Fbo with a depth buffer."""

import time
from collections.abc import Callable
from functools import cached_property

import numpy as np
from kivy.graphics import (
    Callback,
    ChangeState,
    ClearBuffers,
    ClearColor,
    Fbo,
    InstructionGroup,
    Mesh,
    opengl,
)
from kivy.graphics.texture import Texture
from kivy.graphics.transformation import Matrix

from ticktape.games.lemmings.state import Section, State
from ticktape.games.lemmings.units import METRE
from ticktape_ui.boards.lemmings import creatures, effects, landscape, machinery
from ticktape_ui.boards.lemmings.batches import BLOB, POSE_WIDTH, SOLID, Batches, Layout, mesh_of
from ticktape_ui.boards.lemmings.camera import Camera
from ticktape_ui.boards.lemmings.poses import Poses
from ticktape_ui.boards.lemmings.programs import PROGRAMS, compile_program, noise_texture
from ticktape_ui.boards.lemmings.scenery import scenery_mesh
from ticktape_ui.boards.lemmings.shapes import Floats, Shape

_TERRAIN: Layout = ((b"a_place", 3), (b"a_normal", 3), (b"a_land", 4), (b"a_cover", 2))
_WATER: Layout = ((b"a_place", 3), (b"a_depth", 1))
_SKY: Layout = ((b"a_direction", 3), (b"a_skyline", 2))
_SQUARE = Shape(np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)]), np.array([(0, 1, 2), (0, 2, 3)]))
_DRAWINGS_PER_TIMING = 10
_FOG_STARTS = 0.24
_ANIMATION_PERIOD_S = 1000


class _Stretch:
    """The meshes of one section, each in a group for its program."""

    def __init__(self, section: Section, noise: Texture) -> None:
        self._land, self._noise = landscape.terrain_mesh(section), noise
        self._rising = [ChangeState(), ChangeState()]
        self._shown: tuple[float, float] | None = None
        self._scenery = Batches(scenery_mesh(section), SOLID)
        self.groups = {"solid": self._scenery}
        self.groups["terrain"] = _group(self._rising[0], mesh_of(self._land, _TERRAIN, noise))
        if water := landscape.water_mesh(section):
            self.groups["water"] = _group(self._rising[1], mesh_of(water, _WATER, noise))

    @cached_property
    def lava(self) -> Mesh:
        return mesh_of(self._land, _TERRAIN, self._noise)

    def rise(self, risen: float, shift: float) -> None:
        if (risen, shift) == self._shown:
            return
        self._shown = risen, shift
        for change in self._rising:
            change.changes = {"rising": (float(risen), float(shift))}
        self._scenery.show(np.array([(0, 0, shift, 1, 0, 0, 0, 1 - risen, 1, 1, 1, 0)]))


class Scene:
    def __init__(self, *, colour_blind: bool = False) -> None:
        self.fbo = Fbo(size=(16, 16), with_depthbuffer=True)
        self.drawing_s = 0.0
        """How long a recent frame took to draw."""
        self._began_s, self._drawings = 0.0, 0
        self._noise = noise_texture()
        self._programs = {name: compile_program(name) for name in PROGRAMS}
        self._programs["terrain"]["colour_blind"] = float(colour_blind)
        self._stretches: dict[Section, _Stretch] = {}
        self._models: dict[Shape, Batches] = {}
        self._blobs = Batches(_SQUARE, BLOB)
        self._sky = mesh_of(landscape.sky_mesh(), _SKY, self._noise)
        self._contents: dict[str, list[InstructionGroup]] = {name: [] for name in PROGRAMS}

        self.fbo.add(ClearColor(0.8, 0.88, 0.93, 1))
        self.fbo.add(_gl(self._start_clock))
        self.fbo.add(_gl(_begin_opaque))
        self.fbo.add(ClearBuffers(clear_depth=True))
        for name, program in self._programs.items():
            if name == "water":
                self.fbo.add(_gl(_begin_translucent))
            self.fbo.add(program)
        self.fbo.add(_gl(_restore_2d))
        self.fbo.add(_gl(self._stop_clock))

    def show(self, poses: Poses, camera: Camera, heart: Floats, size: tuple[int, int]) -> None:
        """Set the flock, which is posed already, in its world, for the Fbo's next drawing."""
        self.fbo.size = size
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

        contents: dict[str, list[InstructionGroup]] = {name: [] for name in PROGRAMS}
        contents["sky"], contents["blob"] = [self._sky], [self._blobs]
        self._show_land(poses, camera, contents)
        for model, rows in poses.solids.items():
            if model not in self._models:
                self._models[model] = Batches(model, SOLID)
            self._models[model].show(np.concatenate(rows))
            contents["solid"].append(self._models[model])
        self._blobs.show(np.concatenate([np.empty((0, POSE_WIDTH)), *poses.blobs]))
        self._fill(contents)
        self._light(poses, camera, lava)

    def _start_clock(self) -> None:
        self._began_s = time.perf_counter()

    def _stop_clock(self) -> None:
        self._drawings += 1
        if self._drawings % _DRAWINGS_PER_TIMING == 0:  # Waiting for the GPU stalls it.
            opengl.glFinish()
            self.drawing_s = time.perf_counter() - self._began_s

    def _show_land(
        self, poses: Poses, camera: Camera, contents: dict[str, list[InstructionGroup]]
    ) -> None:
        state, (back, front) = poses.state, camera.span_seen()
        newest = state.track[-1]
        climb = (newest.tile.exit_height - newest.tile.entry_height) / METRE
        self._stretches = {
            section: self._stretches.get(section) or _Stretch(section, self._noise)
            for section in landscape.sections_between(state.track, back, front)
        }
        for section, stretch in self._stretches.items():
            shift = climb * (poses.risen - 1) if section.y > newest.y else 0
            stretch.rise(poses.risen if section is newest else 1, shift)
            for name, group in stretch.groups.items():
                contents[name].append(group)
            if max(section.y, back * METRE) < state.lava_y + 3 * METRE:
                contents["lava"].append(stretch.lava)

    def _fill(self, contents: dict[str, list[InstructionGroup]]) -> None:
        for name, groups in contents.items():
            if groups != self._contents[name]:
                self._programs[name].clear()
                for group in groups:
                    self._programs[name].add(group)
        self._contents = contents

    def _light(self, poses: Poses, camera: Camera, lava: Floats) -> None:
        lens = Matrix()
        lens.set(flat=camera.lens().T.ravel().tolist())
        x, y, z = lava.tolist()
        uniforms = {
            "lens": lens,
            "eye": camera.eye.tolist(),
            "fog_range": (camera.range * _FOG_STARTS, camera.range),
            "lava": (x, y, z + 2.5, 1.5 + 0.2 * poses.pulse(1.7)),
            "seconds": poses.seconds % _ANIMATION_PERIOD_S,
        }
        for program in self._programs.values():
            for name, value in uniforms.items():
                program[name] = value


def _lava_front(state: State, heart: Floats) -> Floats:
    y = state.lava_y / METRE
    return np.array((heart[0], y, max(landscape.height_at(state.track, heart[0], y), heart[2] - 3)))


def _group(*instructions: object) -> InstructionGroup:
    group = InstructionGroup()
    for instruction in instructions:
        group.add(instruction)
    return group


def _gl(change: Callable[[], None]) -> Callback:
    return Callback(lambda _: change())


def _begin_opaque() -> None:
    opengl.glEnable(opengl.GL_DEPTH_TEST)
    opengl.glEnable(opengl.GL_CULL_FACE)
    opengl.glDisable(opengl.GL_BLEND)


def _begin_translucent() -> None:
    opengl.glEnable(opengl.GL_BLEND)
    opengl.glDepthMask(False)


def _restore_2d() -> None:
    opengl.glDepthMask(True)
    opengl.glDisable(opengl.GL_DEPTH_TEST)
    opengl.glDisable(opengl.GL_CULL_FACE)

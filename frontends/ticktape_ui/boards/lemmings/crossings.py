"""Poses for what bears the flock: ladders, drawbridges, see-saws, rafts and thin ice."""

from math import atan2, cos, hypot, pi, sin

import numpy as np

from ticktape.games.lemmings import seesaw
from ticktape.games.lemmings.thin_ice import HOLE_RADIUS
from ticktape.games.lemmings.things import Obstacle, Raft, Seesaw, Sheet, Thing
from ticktape.games.lemmings.units import METRE, ONE
from ticktape_ui.boards.lemmings import models
from ticktape_ui.boards.lemmings.poses import LEVEL, Poses, raised
from ticktape_ui.boards.lemmings.shapes import Vector

DUST = (0.78, 0.70, 0.58)

_RAISED_ANGLE = 1.35
_DUST_TICKS = 18
_FOAM = (0.95, 1.0, 1.0)


def length_of(span: Thing) -> float:
    return (span.to_y - span.y) / METRE


def middle_of(span: Thing) -> Vector:
    return span.x / METRE, (span.y + span.to_y) / 2 / METRE, span.z / METRE


def pose(poses: Poses) -> None:
    state = poses.state
    for obstacle in state.obstacles:
        if obstacle.kind in ("stream", "drawbridge") and (size := poses.risen_at(obstacle.span.y)):
            _pose_span(poses, obstacle, size)
    for plank in state.seesaws:
        if size := poses.risen_at(plank.span.y):
            _pose_seesaw(poses, plank, size)
    for raft in state.rafts:
        if size := poses.risen_at(raft.y):
            _pose_raft(poses, raft, size)
    for sheet in state.sheets:
        if poses.risen_at(sheet.patch.y) == 1:
            _pose_sheet(poses, sheet)


def _pose_span(poses: Poses, obstacle: Obstacle, size: float) -> None:
    span, length, work = obstacle.span, length_of(obstacle.span), poses.state.work
    near, far = ((span.x / METRE, y / METRE, span.z / METRE + 0.02) for y in (span.y, span.to_y))
    lowered = poses.progress(obstacle)
    pitch = -_RAISED_ANGLE * (1 - lowered**2)
    if obstacle.kind == "drawbridge":
        poses.solid(models.gatehouse(span.size), far, size=size)
        poses.solid(models.drawbridge(span.size, length), far, size=size, pitch=pitch)
    elif poses.state.ladders is None:
        poses.solid(models.ladder(span.size, length), far, size=size, pitch=pitch)
    else:
        poses.solid(models.stakes(span.size, length), far, size=size)
        if work and work.target == obstacle.id and work.began_tick != obstacle.opened_tick:
            drawn_in = 1 - poses.work_done**2  # Stood up again, it would hide the flock.
            poses.solid(models.ladder(span.size, length), far, size=drawn_in, glow=0.2)
        elif obstacle.open:
            size *= min(0.3 + 2.5 * lowered, 1)
            poses.solid(models.ladder(span.size, length), near, size=size, yaw=pi, pitch=pitch)
    if obstacle.opened_tick is not None:
        age = (poses.tick - obstacle.opened_tick - obstacle.opening_ticks) / _DUST_TICKS
        for across in range(-3, 4) if 0 < age < 1 else ():
            place = near[0] + across / 3 * (span.size / 2 + age), near[1], near[2] + age / 2
            poses.blob(place, 0.4 + 0.6 * age, DUST, 0.7 * (1 - age))


def _pose_seesaw(poses: Poses, plank: Seesaw, size: float) -> None:
    span, height = plank.span, plank.pivot_height / METRE
    x, y, z = pivot = raised(middle_of(span), height * size)
    half = seesaw.half_length(span)
    pitch, arm = atan2(plank.lift / ONE, half), hypot(half / METRE, height)
    poses.solid(models.trestle(span.size, height), middle_of(span), size=size)
    if plank.lift > 0 and poses.state.heart[1] > span.to_y:  # It would hide the flock.
        poses.ghosts(models.seesaw(span.size, 2 * arm), np.array(pivot), size, pitch=pitch)
    else:
        poses.solid(models.seesaw(span.size, 2 * arm), pivot, size=size, pitch=pitch)
    heaving = any(one.span == span and one.open for one in poses.state.obstacles)
    for stone in range(plank.ballast):
        side, along = (-1) ** stone, (0.7 + 1.3 * (stone // 2) - arm) * size
        thrown = poses.work_done if heaving and stone == plank.ballast - 1 else 0
        across = side * (span.size / 2 + 0.35 + 3 * thrown**2)
        up = along * sin(pitch) + 4 * thrown * (1 - 1.2 * thrown)
        poses.solid(models.stone(), (x + across, y + along * cos(pitch), z + up), size=1.25 * size)


def _pose_raft(poses: Poses, raft: Raft, size: float) -> None:
    span = raft.span
    x, z = span.x / METRE, span.z / METRE
    back = min(max(raft.y + raft.speed * poses.fraction, span.y), span.to_y - raft.length) / METRE
    poses.solid(models.stakes(span.size, length_of(span)), (x, span.to_y / METRE, z), size=size)
    poses.solid(models.raft(span.size), (x, back + span.size / 2, z), size=size)
    stern = back if raft.speed > 0 else back + span.size
    for each in range(4 if raft.speed else 0):
        age = (poses.seconds + each / 4) % 1
        wake = x + (-1) ** each * span.size / 4, stern - age * raft.speed / 50, z - 0.3
        poses.blob(wake, 0.6 + age, _FOAM, 0.7 * (1 - age), slope=LEVEL, ring=True)


def _pose_sheet(poses: Poses, sheet: Sheet) -> None:
    """Cracks show that it is thin, and spread under the flock until it gives way."""
    patch, (x, y, _) = sheet.patch, poses.state.heart
    middle, _ = poses.footing(patch.x, patch.y)
    poses.solid(models.cracks(), raised(middle, 0.04), size=0.3 * patch.size, tint=(0.5, 0.7, 0.8))
    if sheet.strain and hypot(x - patch.x, y - patch.y) < patch.radius:
        size = 1.5 + 4 * sheet.strain / ONE
        poses.solid(models.cracks(), raised(poses.footing(x, y)[0], 0.05), size=size, yaw=1)
    for at in sheet.holes:
        place = raised(poses.footing(*at)[0], 0.06)
        poses.solid(models.hole(), place, size=HOLE_RADIUS / METRE, yaw=at[0])

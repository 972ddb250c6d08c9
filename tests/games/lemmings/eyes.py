"""What a player knows of a run: whatever the game's own camera shows, or showed a moment ago."""

import attrs
import numpy as np

from ticktape.games.lemmings.boulders import boulders_at
from ticktape.games.lemmings.ground import ground_of
from ticktape.games.lemmings.things import Thing
from ticktape.games.lemmings.tiles import HEIGHT_MARKS, HEIGHT_STEP, MAP_COLUMNS, MAP_SPACING, Tile2
from ticktape.games.lemmings.units import DEADLY_DROP, HALF_WIDTH, METRE, TICKS_PER_S
from ticktape_ui.boards.lemmings.camera import Camera

MEMORY_TICKS = 3 * TICKS_PER_S
HORIZON = 40 * METRE
"""Ahead of the flock. The fog is about half thick there."""

_SURVEY_TICKS = 15
_BRINK = 14 * METRE
_LEMMING_HEIGHT = METRE // 2
_ALONG_THE_RAY = np.linspace(0.3, 0.98, 24)[:, None, None]
_DEADLY_MARKS = DEADLY_DROP // HEIGHT_STEP + 1
_NEVER = -1000
_UNSEEN = Thing("fork", 1, 0, 0, 0, 0, 0)
"""It stands in for a thing, as the rhythm of boulders and vents goes by their place in the list."""


class Sketch(Tile2):
    """A tile as far as it is known, which need not join another."""

    def __attrs_post_init__(self):
        pass


class Eyes:
    def __init__(self):
        self._camera, self._tick = Camera(), 0
        self._surveyed_tick, self._track = _NEVER, ()
        self._ground_seen_at, self._thing_seen_at = {}, {}

    def view(self, state):
        """The state without the things that are out of sight, and with such ground guessed."""
        heart = tuple(part / METRE for part in state.heart)
        self._camera.follow(state, heart, (state.tick - self._tick) / TICKS_PER_S)
        self._tick = state.tick
        seen = self._things_seen(state)
        if state.tick >= self._surveyed_tick + _SURVEY_TICKS:
            horizon = state.heart[1] + HORIZON
            near = (one for one in state.track if one.y + MAP_SPACING <= horizon)
            self._track = tuple(self._survey(state, one, horizon, seen) for one in near)
            self._surveyed_tick = state.tick
        return attrs.evolve(
            state,
            track=self._track,
            obstacles=tuple(one for one in state.obstacles if one.span in seen),
            seesaws=tuple(one for one in state.seesaws if one.span in seen),
            rafts=tuple(one for one in state.rafts if one.span in seen),
            sheets=tuple(one for one in state.sheets if one.patch in seen),
            predators=tuple(one for one in state.predators if one.beat in seen),
            strays=tuple(group for group in state.strays if group in seen),
        )

    def _things_seen(self, state):
        """Both ends of a crossing must show. What moves is known only while it does."""
        moving = {one.beat: (one.x, one.y) for one in state.predators} | {
            one.run: (one.x, one.y) for one in boulders_at(state.track, state.tick, state.obstacles)
        }
        ends = {
            thing: (*moving[thing], *moving[thing])
            if thing in moving
            else (thing.x, thing.y, thing.to_x, thing.to_y)
            for section in state.track
            for thing in section.things
            if thing in moving or thing.kind != "predator"
        }
        places = np.array(list(ends.values()), np.int64).reshape(-1, 2).T
        framed, hidden = self._look_at(state, places, METRE)
        shown = (framed & ~hidden).reshape(-1, 2).all(axis=1)
        now = {thing for thing, is_shown in zip(ends, shown, strict=True) if is_shown}
        self._thing_seen_at |= dict.fromkeys(now - moving.keys(), state.tick)
        lately = state.tick - MEMORY_TICKS
        return now | {thing for thing, tick in self._thing_seen_at.items() if tick >= lately}

    def _survey(self, state, section, horizon, seen):
        tile = section.tile
        rows = min(len(tile.heights), (horizon - section.y) // MAP_SPACING + 1)
        cut = len(tile.heights) - rows
        kept = {
            thing: attrs.evolve(one, at=_raised(one.at, cut), to=one.to and _raised(one.to, cut))
            for one, thing in zip(tile.objects, section.things, strict=True)
            if thing in seen and max(thing.y, thing.to_y) <= horizon
        }
        heights, water = self._ground(state, section, rows)
        sketch = Sketch(
            name="sketch", difficulty=0, water=water, heights=heights, objects=(*kept.values(),)
        )
        things = tuple(thing if thing in kept else _UNSEEN for thing in section.things)
        return attrs.evolve(section, tile=sketch, things=things)

    def _ground(self, state, section, rows):
        """Unseen ground is taken to go on level and dry, but for a drop behind a nearby edge."""
        tile = section.tile
        ys, xs = np.mgrid[:rows, :MAP_COLUMNS].astype(np.int64) * MAP_SPACING
        places = np.stack((xs - HALF_WIDTH, ys + section.y)).reshape(2, -1)
        framed, hidden = np.reshape(self._look_at(state, places, _LEMMING_HEIGHT), (2, rows, -1))
        never = np.full((len(tile.heights), MAP_COLUMNS), _NEVER)
        seen_at = self._ground_seen_at.setdefault(section.index, never)[:rows]
        seen_at[framed & ~hidden] = state.tick
        known = seen_at >= state.tick - MEMORY_TICKS
        drops = _DEADLY_MARKS * (framed & hidden & (ys + section.y < state.heart[1] + _BRINK))

        real = np.array([[*map(HEIGHT_MARKS.index, row)] for row in tile.heights[::-1][:rows]])
        water = tile.water if (real[known] < tile.water).any() else 0
        level, heights = (state.heart[2] - section.z) // HEIGHT_STEP, []
        for row in range(rows):
            level = np.where(known[row], real[row], level)
            believed = np.where(known[row], level, np.maximum(level, water) - drops[row])
            marks = believed.clip(0, len(HEIGHT_MARKS) - 1)
            heights.insert(0, "".join(HEIGHT_MARKS[mark] for mark in marks))
        return tuple(heights), water

    def _look_at(self, state, places, tall):
        """For something so tall at each place: if it is in the frame, and if land is in the way."""
        ground, eye = ground_of(state.track), np.array(self._camera.eye)[:, None] * METRE
        footing = ground.under(places)
        rays = np.vstack((places, np.maximum(footing.height, footing.drowning_z) + tall)) - eye
        lens = np.reshape(self._camera.lens(), (4, 4))
        across, up, _, depth = lens[:3].T @ rays
        framed = np.maximum(abs(across), abs(up)) < depth
        framed &= places[1] <= state.heart[1] + HORIZON
        x, y, z = (eye + _ALONG_THE_RAY * rays).astype(np.int64).transpose(1, 0, 2)
        land = ground.under(np.stack((x.ravel(), y.ravel()))).height.reshape(z.shape)
        return framed, (land > z).any(axis=0)


def _raised(point, rows):
    return point[0], point[1] - rows

"""A state in JSON and in words."""

import struct
import zlib

from ticktape.engine import JsonObject, Notice
from ticktape.games.lemmings.campaign import level_of, stars
from ticktape.games.lemmings.state import CAUSES, LEMMING_FIELDS, Fate, State

LOSS_WORDS = {
    Fate.LAVA: "burnt",
    Fate.FALL: "fell",
    Fate.WATER: "drowned",
    Fate.CRUSHED: "crushed",
    Fate.EATEN: "eaten",
    Fate.STRAYED: "left behind",
}

_NOTICES = {
    "nothing_to_open": "There is no stream or drawbridge ahead to open.",
    "no_such_obstacle": "There is no obstacle {} on the track.",
    "already_open": "That {} is open already.",
    "nothing_in_reach": "Nothing is in reach.",
    "busy": "One job at a time.",
    "no_use": "There is nothing to do to that {} now.",
    "too_far": "The {} is out of reach.",
    "no_ladder": "You have no ladder left.",
    "nobody_aboard": "Nobody is aboard yet.",
}


def lemmings_of(state: State) -> list[list[int]]:
    """The [x, y, z] of each lemming."""
    count = state.alive
    values = struct.unpack_from(
        f"<{3 * count}i", state.flock, 4 * count * LEMMING_FIELDS.index("x")
    )
    xs, ys, zs = values[:count], values[count : 2 * count], values[2 * count :]
    return [[x, y, z] for x, y, z in zip(xs, ys, zs, strict=True)]


def summary_1(state: State) -> JsonObject:
    return {
        "alive": state.alive,
        "lemmings": lemmings_of(state),
        "flock_crc": f"{zlib.crc32(state.flock):08x}",  # Covers ids, velocities and ledges.
        "joined": state.joined,
        "arrived": state.arrived,
        "losses": {cause.value: n for cause, n in zip(CAUSES, state.losses, strict=True)},
        "tilt": list(state.tilt),
        "held": list(state.held),
        "aim": list(state.aim),
        "lure": list(state.lure),
        "section": state.section,
        "tiles": list(state.laid),
        "track": [
            {"index": one.index, "y": one.y, "z": one.z, "mirrored": one.mirrored}
            | {"laid_tick": one.laid_tick}
            for one in state.track
        ],
        "lava": state.lava_y,
        "goal": state.goal_y,
        "obstacles": [
            {"id": one.id, "kind": one.kind, "open": one.open, "at": [one.span.x, one.span.y]}
            | {"opened_tick": one.opened_tick}
            for one in state.obstacles
        ],
        "seesaws": [
            {"at": [one.span.x, one.span.y], "lift": one.lift, "swing": one.swing}
            for one in state.seesaws
        ],
        "predators": [
            {"at": [one.x, one.y], "mood": one.mood.value, "meals": one.meals}
            | {"outbound": one.outbound, "busy_until_tick": one.busy_until_tick}
            for one in state.predators
        ],
        "strays": [{"at": [group.x, group.y], "count": group.size} for group in state.strays],
        "rng": str(state.rng),
    }


def summary(state: State) -> JsonObject:
    level, work, mishap = level_of(state.settings), state.work, state.mishap
    return summary_1(state) | {
        "level": level and level.number,
        "stars": list(stars(state)),
        "land": state.land.value,
        "distance": state.distance_m,
        "formation": state.formation.value,
        "ladders": state.ladders,
        "work": work and {"target": work.target, "done_tick": work.done_tick},
        "machines": {
            "ballast": [one.ballast for one in state.seesaws],
            "rafts": [{"at": [one.span.x, one.y], "speed": one.speed} for one in state.rafts],
            "thin_ice": [
                {"strain": one.strain, "holes": [list(hole) for hole in one.holes]}
                for one in state.sheets
            ],
        },
        "timers": {
            "spacing": state.spacing,
            "fright": state.fright_tick,
            "bite": state.bite_tick,
            "mishap": mishap and [mishap.began_tick, mishap.last_tick, *mishap.losses],
        },
    }


def explain(notice: Notice) -> str:
    return _NOTICES[notice.code].format(*notice.args)


def outcome(state: State) -> str:
    if state.arrived:
        return f"{state.arrived:,} made it home"
    count, cause = max(zip(state.losses, CAUSES, strict=True))
    return f"Lost in section {state.section + 1}: {count:,} {LOSS_WORDS[cause]}"


def tally(state: State) -> list[tuple[str, str]]:
    """The facts of a run, as labels and values."""
    counts = [("Home", state.arrived)] if state.settings.mode != "endless" else []
    counts.append(("Rescued", state.joined))
    losses = zip(CAUSES, state.losses, strict=True)
    counts += ((LOSS_WORDS[cause].capitalize(), count) for cause, count in losses if count)
    return [("Distance", f"{state.distance_m:,} m"), *((label, f"{n:,}") for label, n in counts)]


def disaster(state: State) -> str | None:
    """In words, while the current run of losses has taken a quarter of the flock."""
    mishap = state.mishap
    if mishap is None or 3 * mishap.lost < state.alive + state.arrived:
        return None
    count, cause = max(zip(mishap.losses, CAUSES, strict=True))
    return f"{count:,} {LOSS_WORDS[cause]}"


def achieved(state: State) -> str:
    return f"{state.section} {bool(state.arrived)}"


def moment(before: State, after: State) -> str | None:
    if after.arrived and not before.arrived:
        return "The first lemming is home"
    if (words := disaster(after)) and not disaster(before):
        return f"Disaster: {words}"
    if after.joined > before.joined:
        return f"{after.joined - before.joined} strays join"
    if after.section > before.section:
        return f"Section {after.section + 1}: {after.laid[after.section]}"
    if after.losses != before.losses:
        # Losses come in runs. Mark the first of each, and not every one.
        recent = {one.fate for one in before.departures}
        for cause, was, now in zip(CAUSES, before.losses, after.losses, strict=True):
            if now > was and cause not in recent:
                return f"Lemmings lost: {cause.value}"
    return None

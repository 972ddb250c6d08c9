"""Replays and tiles for the tests of scores, on both sides of the network."""

import json
from functools import cache
from importlib import resources

from ticktape.engine import Bot
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.play.simulate import bot_steps
from ticktape.replay.writer import Writer
from ticktape.scores.levels import with_shared_levels


def played(launch, bot=None):
    """A whole game as a person's app records it. With the bot "idle", nobody touches a key."""
    header = launch.header()
    writer = Writer(header)
    mover = Bot("idle", lambda state, seat: ()) if bot == "idle" else launch.game.bot(bot)
    for event, state in bot_steps(header, mover):
        writer.event(event, state)
    return bytes(writer.data)


@cache
def _game(name, seed, bot, settings):
    return played(Launch(GAMES.get(name), json.loads(settings), seed), bot)


def game(name="set", seed=1, bot=None, **settings):
    return _game(name, seed, bot, json.dumps(settings))


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def file_of(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def score_of(data):
    return lines_of(data)[-1]["end"]["score"]


def with_header(data, **fields):
    header, *rest = lines_of(data)
    return file_of([header | fields, *rest])


def bare(data):
    """The header without `meta`, and the events."""
    header, *rest = lines_of(data)
    return [header | {"meta": {}}, *(line for line in rest if "event" in line)]


def solution(waits, order=None, between_picks=(0, 0), seed=20260314, mode="daily"):
    """A typed game of SET. It waits so many ticks for each set, and gives up if any is left."""
    rules = GAMES.get("set")
    start = rules.start(rules.read_settings({"mode": mode}), seed)
    lines = [{"ticktape": 1, "game": "set", "rules": 2, "seed": seed, "settings": {"mode": mode}}]
    for wait, index in zip(waits, order or range(len(waits)), strict=True):
        for ticks, card in zip((wait, *between_picks), start.sets[index], strict=True):
            lines += [{"event": "tick", "count": ticks}] * bool(ticks)
            lines.append({"event": "pick", "slot": start.table.index(card)})
    if len(waits) < len(start.sets):
        lines += [{"event": "tick", "count": 10}, {"event": "key_down", "key": "give_up"}] * 2
    return file_of(lines)


def shifted(data, ticks=1, before_input=0):
    """With ticks added before one of its inputs. It waits at the end, if that now comes later."""
    lines = bare(data)
    inputs = [at for at, line in enumerate(lines) if line.get("event", "tick") != "tick"]
    lines.insert(inputs[before_input], {"event": "tick", "count": ticks})
    return file_of([*lines, {"event": "tick", "count": 20_000}])


def tile(name):
    source = resources.files("ticktape.games.lemmings") / "pool_1" / "meadow.json"
    return json.loads(source.read_bytes()) | {"name": name}


def run_on(*tiles, seed=1):
    """A short run of lemmings on the built-in pool and `tiles`."""
    return played(with_shared_levels(Launch(GAMES.get("lemmings"), {}, seed), tiles), "idle")

"""`ticktape games`."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from ticktape.engine import AnyGame, JsonObject, to_json
from ticktape.engine.events import event_name
from ticktape.engine.registry import GAMES
from ticktape.engine.schema import fields_of
from ticktape_cli.options import JsonOption
from ticktape_cli.output import complain, say, say_json
from ticktape_cli.value_types import type_as_json, type_in_words

_DEFAULT_WIDTH = 22
_LINE_WIDTH = 100


def games(as_json: JsonOption = False) -> None:
    """List the games, with their settings, events, keys and bots."""
    working, broken = GAMES.load_all()
    described, faults = [], list(map(str, broken))
    for name, game in working.items():
        try:
            described.append(_as_json(game))
        except Exception as error:
            faults.append(f"the game {name!r} has no usable default settings: {error}")
    if as_json:
        for facts in described:
            say_json(facts)
    else:
        say("\n\n".join("\n".join(_lines(facts)) for facts in described))
    for fault in faults:
        complain(f"warning: {fault}")


def _as_json(game: AnyGame) -> JsonObject:
    defaults = to_json(game.read_settings({}))
    return {
        "name": game.name,
        "title": game.title,
        "about": game.about,
        "rules": game.rules,
        "ticks_per_s": game.ticks_per_s,
        "modes": [{"name": mode.name, "about": mode.about} for mode in game.modes],
        "settings": [
            {"name": name, "about": field.about, "default": defaults[name]}
            | type_as_json(field.written_as)
            for name, field in fields_of(game.settings).items()
        ],
        "events": [
            {"name": event_name(kind), "about": _first_line(kind), **_fields(kind)}
            for kind in game.events
        ],
        "keys": [
            {"action": key.action, "bindings": key.bindings, "about": key.about}
            for key in game.keys
        ],
        "bots": [{"name": bot.name, "about": bot.about} for bot in game.bots],
    }


def _fields(kind: type) -> JsonObject:
    return {"fields": type_as_json(kind)["fields"]}


def _first_line(kind: type) -> str:
    return (kind.__doc__ or "").strip().partition("\n")[0]


def _lines(game: JsonObject) -> Iterator[str]:
    sections = {
        "modes": [(mode["name"], [mode["about"]]) for mode in game["modes"]],
        "settings": [
            (f"{one['name']}={_brief(one['default'])}", [one["about"], f"({type_in_words(one)})"])
            for one in game["settings"]
        ],
        "events": [
            (event["name"], [event["about"], *map(_field_in_words, event["fields"])])
            for event in game["events"]
        ],
        "keys": [
            (f"{key['action']}: {' '.join(key['bindings'])}", [key["about"]])
            for key in game["keys"]
        ],
        "bots": [(bot["name"], [bot["about"]]) for bot in game["bots"]],
    }
    yield f"{game['name']}: {game['title']} (rules {game['rules']}, {game['ticks_per_s']} ticks/s)"
    yield from _wrapped(game["about"], "  ", "  ")
    for heading, rows in sections.items():
        yield from [f"  {heading}"] if rows else []
        for name, paragraphs in rows:
            lead, indent = f"    {name:<32} ", " " * 37
            first, *rest = [text for text in paragraphs if text] or [""]
            yield from _wrapped(first, lead, indent) or [lead.rstrip()]
            for text in rest:
                yield from _wrapped(text, indent, indent)


def _field_in_words(field: JsonObject) -> str:
    about = f"; {field['about']}" if field["about"] else ""
    return f"{field['name']}: {type_in_words(field)}{about}"


def _wrapped(text: str, lead: str, indent: str) -> list[str]:
    return textwrap.wrap(text, _LINE_WIDTH, initial_indent=lead, subsequent_indent=indent)


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    return text if len(text) <= _DEFAULT_WIDTH else f"{text[0]}…{text[-1]}"

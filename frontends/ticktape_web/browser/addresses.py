"""What follows the # in the site's address."""

import json
from collections.abc import Callable
from urllib.parse import unquote

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.launch import Launch
from ticktape.replay.format import MAX_SEED, ReplayError
from ticktape.replay.link_text import has_link
from ticktape.replay.links import read_link
from ticktape.rooms.invitations import read_invitation
from ticktape_ui.app import App
from ticktape_ui.pages.rooms.join import join_room

_LONGEST_CAUSE = 400
_PLAY_FIELDS = "play", "seed", "settings"


def open_address(app: App, fragment: str, open_score: Callable[[str], object]) -> None:
    """Over the menu, where a bad address leaves the user with its cause."""
    if not (text := fragment.removeprefix("#")):
        return
    app.go_home()
    fields = {
        unquote(name): unquote(value)
        for name, _, value in (field.partition("=") for field in text.split("&") if field)
    }
    try:
        if "play" in fields:
            app.get_ready(_launch(fields))
        elif has_link(f"#{text}"):
            app.watch(*read_link(f"#{text}"))
        elif "room" in fields:
            join_room(app, read_invitation(f"{app.platform.sharing.site}#{text.replace(' ', '')}"))
        elif fields.get("score"):
            open_score(fields["score"])
        else:
            raise DataError("it is cut off, or names no game, replay, score or room")
    except (ReplayError, DataError) as error:
        cause = (error.line_and_cause if isinstance(error, ReplayError) else str(error)).rstrip(".")
        app.tell("This link cannot be opened", f"{cause[:1].upper()}{cause[1:_LONGEST_CAUSE]}.")


def _launch(fields: dict[str, str]) -> Launch:
    for name in fields.keys() - _PLAY_FIELDS:
        raise DataError(f"it has {name!r}, where a game takes only seed and settings")
    game = GAMES.get(fields["play"])
    launch = Launch(game, _settings(fields.get("settings", "{}")), _seed(fields.get("seed")))
    launch.header()
    return launch


def _seed(text: str | None) -> int | None:
    if text is None:
        return None
    if not (text.isdecimal() and len(text) <= len(str(MAX_SEED)) and int(text) <= MAX_SEED):
        raise DataError(f"its seed must be a whole number from 0 to {MAX_SEED}")
    return int(text)


def _settings(text: str) -> dict[str, object]:
    # URLSearchParams writes a space as "+".
    for written in (text, text.replace("+", " ")):
        try:
            settings = json.loads(written)
        except (ValueError, RecursionError):
            continue
        if isinstance(settings, dict):
            return settings
    raise DataError('its settings are cut off, or are not JSON such as {"mode":"still"}')

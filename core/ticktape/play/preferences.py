"""The user's options, which every front end shares."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import attrs

from ticktape.engine import AnyGame, Between, DataError, JsonObject, Key, from_json, to_json
from ticktape.engine.schema import quoted
from ticktape.play.locks import updating
from ticktape.replay.files import move_to_free_name, retrying, write_atomically
from ticktape.replay.format import ReplayError
from ticktape.replay.lines import decode_text
from ticktape.replay.strict_json import parse_json

VERSION = 2

Percent = Annotated[int, Between(0, 100)]


@attrs.frozen
class Binding:
    game: str
    action: str
    keys: tuple[str, ...]


@attrs.frozen
class Choices:
    """The settings with which a mode was last played, as JSON text so that they are frozen."""

    game: str
    mode: str
    settings: str


@attrs.frozen(kw_only=True)
class Preferences:
    sound_volume: Percent = 80
    music_volume: Percent = 50
    bindings: tuple[Binding, ...] = ()
    touch_pad: bool = False
    tilt: bool = True
    tilt_sensitivity: Percent = 50
    colour_blind: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    quality_3d: Literal["auto", "low", "medium", "high"] = "auto"
    computer_pace: Literal["slow", "normal", "fast"] = "normal"
    server: str = ""
    player_name: str = ""
    site: str = ""
    """The address of the browser app that shared links open."""
    lessons_offered: tuple[str, ...] = ()
    last_choices: tuple[Choices, ...] = ()
    """Of each game, the mode that was played last comes last."""
    window_size: tuple[int, int] | None = None

    def keys_of(self, game: AnyGame) -> tuple[Key, ...]:
        """The game's keys, with the user's own bindings in place of its defaults."""
        own = {bound.action: bound.keys for bound in self.bindings if bound.game == game.name}
        return tuple(
            attrs.evolve(key, bindings=own.get(key.action, key.bindings)) for key in game.keys
        )

    def rebound(self, game: AnyGame, action: str, key_name: str) -> "Preferences":
        """Bind one key to `action`. An action that thereby loses its only key gets the old one."""
        keys = {key.action: key.bindings for key in self.keys_of(game)}
        freed = tuple(name for name in keys[action] if name != key_name)[:1]
        for other, names in keys.items():
            if key_name in names:
                keys[other] = tuple(name for name in names if name != key_name) or freed
        keys[action] = (key_name,)
        changed = [key.action for key in game.keys if keys[key.action] != key.bindings]
        own = tuple(Binding(game.name, name, keys[name]) for name in changed)
        return attrs.evolve(self, bindings=self.with_default_keys(game).bindings + own)

    def with_default_keys(self, game: AnyGame) -> "Preferences":
        return attrs.evolve(self, bindings=tuple(b for b in self.bindings if b.game != game.name))

    def choices_for(self, game_name: str, mode_name: str) -> JsonObject:
        """Settings as written in a file. The game may have changed since, and may refuse them."""
        found = (c.settings for c in self._choices_of(game_name) if c.mode == mode_name)
        settings: JsonObject = json.loads(next(found, "{}"))
        return settings

    def last_mode(self, game_name: str) -> str | None:
        return next((choices.mode for choices in reversed(self._choices_of(game_name))), None)

    def with_choices(
        self, game_name: str, mode_name: str, settings: Mapping[str, Any]
    ) -> "Preferences":
        return self._with_last(Choices(game_name, mode_name, json.dumps(to_json(dict(settings)))))

    def with_changes(self, before: "Preferences", after: "Preferences") -> "Preferences":
        """These options, with what another app has changed in going from `before` to `after`."""
        old, new = attrs.asdict(before, recurse=False), attrs.asdict(after, recurse=False)
        changes = {name: value for name, value in new.items() if value != old[name]}
        rebound = {bound.game for bound in set(before.bindings) ^ set(after.bindings)}
        changes["bindings"] = (
            *(bound for bound in self.bindings if bound.game not in rebound),
            *(bound for bound in after.bindings if bound.game in rebound),
        )
        lessons = set(before.lessons_offered) ^ set(after.lessons_offered)
        changes["lessons_offered"] = (
            *(name for name in self.lessons_offered if name not in lessons),
            *(name for name in after.lessons_offered if name in lessons),
        )
        dropped = set(before.last_choices) - set(after.last_choices)
        changes["last_choices"] = tuple(c for c in self.last_choices if c not in dropped)
        merged = attrs.evolve(self, **changes)
        for choices in after.last_choices:
            earlier, later = before._choices_of(choices.game), after._choices_of(choices.game)
            if choices not in earlier or (choices == later[-1] and later != earlier):
                merged = merged._with_last(choices)
        return merged

    def _choices_of(self, game_name: str) -> list[Choices]:
        return [choices for choices in self.last_choices if choices.game == game_name]

    def _with_last(self, last: Choices) -> "Preferences":
        others = (c for c in self.last_choices if (c.game, c.mode) != (last.game, last.mode))
        return attrs.evolve(self, last_choices=(*others, last))


class _NewerError(Exception):
    pass


class PreferenceStore:
    """`current`, kept in a file. `trouble` is a sentence for the user if that went wrong.

    Only what this app changes is written, so what another one has changed stays in the file.
    """

    def __init__(self, home: Path) -> None:
        self._path = home / "preferences.json"
        self._may_write = True
        self.trouble: str | None = None
        self.current = self._written = self._load() or Preferences()

    def change(self, **changes: Any) -> None:
        self.save(attrs.evolve(self.current, **changes))

    def save(self, preferences: Preferences) -> None:
        try:
            _decode(_encode(preferences))
        except DataError as error:
            self.trouble = f"That option cannot be used ({error})."
            return
        self.current = preferences
        if not self._may_write:
            return
        self.trouble = None
        try:
            with updating(self._path):
                merged = (self._load() or self._written).with_changes(self._written, preferences)
                if self._may_write:
                    write_atomically(self._path, _encode(merged))
                    self._written = preferences
        except OSError as error:
            self.trouble = f"The options could not be saved to {self._path}: {error.strerror}."

    def on_disk(self) -> Preferences:
        """With the changes of other apps. It alters nothing, so a background job may call it."""
        with suppress(OSError, DataError, _NewerError):
            return _decode(retrying(self._path.read_bytes))
        return self.current

    def _load(self) -> Preferences | None:
        try:
            content = retrying(self._path.read_bytes)
            return _decode(content)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(str(error.strerror))
        except _NewerError:
            self._leave_alone("it is from a newer Ticktape")
        except DataError as error:
            usable = _usable_part(content)
            self._set_aside(str(error), usable)
            return usable
        return None

    def _set_aside(self, cause: str, usable: Preferences | None) -> None:
        try:
            aside = move_to_free_name(self._path, self._path.with_stem("preferences.damaged"))
        except FileNotFoundError:  # Another app has just done the same.
            return
        except OSError:
            self._leave_alone(cause)
            return
        self.trouble = f"The options file was damaged ({cause}). It is kept as {aside}."
        if usable:
            self.trouble += " Its other options still hold."
            with suppress(OSError):
                write_atomically(self._path, _encode(usable))

    def _leave_alone(self, cause: str) -> None:
        self._may_write = False
        self.trouble = f"{self._path} cannot be used ({cause}), so options will not be saved."


def _encode(preferences: Preferences) -> bytes:
    data = {"version": VERSION, **to_json(preferences)}
    for choices in data["last_choices"]:
        choices["settings"] = json.loads(choices["settings"])
    return json.dumps(data, indent=2).encode()


def _decode(content: bytes) -> Preferences:
    """Reads every version, since each has only added options. Raises DataError."""
    return _read_options(_options_in(content))


def _usable_part(content: bytes) -> Preferences | None:
    """The options of a damaged file that are right by themselves, if it has any."""
    usable = {}
    with suppress(DataError):
        for name, value in _options_in(content).items():
            with suppress(DataError):
                _read_options({name: value})
                usable[name] = value
    return _read_options(usable) if usable else None


def _options_in(content: bytes) -> JsonObject:
    try:
        data = parse_json(decode_text(content))
    except ReplayError as error:
        raise DataError(error.cause) from None
    if not isinstance(data, dict) or "version" not in data:
        raise DataError("it has no version")
    version = data.pop("version")
    if not isinstance(version, int) or version < 1:
        raise DataError(f"expected a whole number from 1, not {quoted(version)}", ("version",))
    if version > VERSION:
        raise _NewerError
    return data


def _read_options(data: JsonObject) -> Preferences:
    if isinstance(listed := data.get("last_choices"), list):
        if not all(isinstance(c, dict) and isinstance(c.get("settings"), dict) for c in listed):
            raise DataError('expected objects whose "settings" are objects', ("last_choices",))
        as_text = [choices | {"settings": json.dumps(choices["settings"])} for choices in listed]
        data = data | {"last_choices": as_text}
    return from_json(data, Preferences, what="option")

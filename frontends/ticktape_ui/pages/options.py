"""The user's options. Each change is saved at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import attrs

from ticktape.engine import DataError
from ticktape.scores.names import tidy_name
from ticktape.scores.transport import tidy_address, tidy_site
from ticktape_ui.pages.bindings import BindingsPage
from ticktape_ui.pages.claiming import ClaimingPage
from ticktape_ui.pages.parts import (
    Choice,
    Command,
    Entry,
    Line,
    Note,
    Part,
    Percent,
    Section,
    Toggle,
    options_of,
)
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.sound import cues

_QUALITIES = options_of({"auto": "Auto", "low": "Low", "medium": "Medium", "high": "High"})
_PACES = options_of({"slow": "Slow", "normal": "Normal", "fast": "Fast"})


class OptionsPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Options")
        self._unsaved: dict[str, Any] = {}
        """What is being dragged or typed. Half an address may be someone else's."""

    def leave(self) -> None:
        self._save()

    def body(self) -> Sequence[Part]:
        first = self._sound(), self._display(), self._links()
        columns = first, (self._controls(), self._world_scores())
        shown = ([section for section in column if section.parts] for column in columns)
        return [Line([Section("", sections) for sections in shown], wraps=True)]

    def _sound(self) -> Section:
        volumes = self._percent("Effects", "sound_volume"), self._percent("Music", "music_volume")
        return Section("Sound", volumes if self.session.platform.speaker else (), boxed=True)

    def _display(self) -> Section:
        parts: list[Part] = [
            self._toggle("Colour-blind palette", "colour_blind"),
            self._toggle("Reduced motion", "reduced_motion"),
        ]
        if self.session.platform.graphics:
            quality = self._value("quality_3d"), partial(self._set, "quality_3d")
            if self.session.platform.full_screen:
                parts.append(self._toggle("Full screen", "full_screen"))
            parts.append(Choice("3D quality", _QUALITIES, *quality))
        return Section("Display", parts, boxed=True)

    def _controls(self) -> Section:
        session = self.session
        parts: list[Part] = []
        if session.platform.graphics:
            parts.append(self._toggle("On-screen pad", "touch_pad"))
        if session.platform.sensor:
            parts.append(self._toggle("Steer by tilting the device", "tilt"))
            parts.append(self._percent("Tilt sensitivity", "tilt_sensitivity"))
        pace = self._value("computer_pace"), partial(self._set, "computer_pace")
        parts.append(Choice("Computers' pace", _PACES, *pace))
        parts.append(Command("Key bindings", lambda: session.open(BindingsPage(session))))
        return Section("Controls", parts, boxed=True)

    def _links(self) -> Section:
        site = self._entry("Site", "site", self.session.platform.sharing.site or "https://…")
        about = Note("The address of the browser app that your links open.", "muted", "small")
        try:
            if self.session.preferences.site:
                tidy_site(self.session.preferences.site)
        except DataError:
            about = Note("This is not an address such as example.org/ticktape.", "bad", "small")
        return Section("Shared links", (site, about), boxed=True)

    def _world_scores(self) -> Section:
        name = self._entry("Player name", "player_name")
        server = self._entry("Server address", "server", hint="https://…")
        are_set = self._value("player_name").strip() and self._value("server").strip()
        claim = Command("Claim or link this name", self._open_claiming if are_set else None)
        signs = Note("Your replays carry this name, also those that you share.", "muted", "small")
        parts = name, signs, server, claim, self._world_status()
        return Section("World scores", parts, boxed=True)

    def _open_claiming(self) -> None:
        self._save()
        self.session.open(ClaimingPage(self.session))

    def _world_status(self) -> Note:
        preferences = self.session.preferences
        try:
            for check, text in (
                (tidy_name, preferences.player_name),
                (tidy_address, preferences.server),
            ):
                if text:
                    check(text)
        except DataError as error:
            return Note(f"{error.cause[:1].upper()}{error.cause[1:]}.", "bad", "small")
        unset = "" if self._value("server") else "Nothing is sent until an address is set."
        return Note(unset or self.session.scores.status, "muted", "small")

    def _toggle(self, label: str, name: str) -> Toggle:
        return Toggle(label, self._value(name), partial(self._set, name))

    def _entry(self, label: str, name: str, hint: str = "") -> Entry:
        change = partial(self._unsaved.__setitem__, name)
        return Entry(label, self._value(name), change, hint, submit=self._save, finish=self._save)

    def _percent(self, label: str, name: str) -> Percent:
        def moved(percent: int) -> None:
            self._unsaved[name] = percent
            speaker.set_volumes(self._value("sound_volume"), self._value("music_volume"))

        def settled() -> None:
            self._save()
            speaker.play(cues.CLICK)

        speaker = self.session.speaker
        return Percent(label, self._value(name), moved, settled)

    def _value(self, name: str) -> Any:
        return self._unsaved.get(name, getattr(self.session.preferences, name))

    def _set(self, name: str, value: Any) -> None:
        self._unsaved[name] = value
        self._save()

    def _save(self) -> None:
        before = self.session.preferences
        tidied: dict[str, Any] = {
            name: value.strip() if isinstance(value, str) else value
            for name, value in self._unsaved.items()
        }
        self._unsaved.clear()
        if (changed := attrs.evolve(before, **tidied)) != before:
            self.session.save_preferences(changed)
        if (changed.player_name, changed.server) != (before.player_name, before.server):
            self.session.scores.wake()

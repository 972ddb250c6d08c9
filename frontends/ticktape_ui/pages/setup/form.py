"""The settings that are being chosen for a game, and the fields that choose them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ticktape.engine import AnyGame, DataError, Seat, to_json
from ticktape.engine.schema import fields_of
from ticktape.play.launch import Launch
from ticktape.play.preferences import Preferences
from ticktape_ui.offers import Offer, Option, Seating
from ticktape_ui.pages.faults import error_text
from ticktape_ui.pages.parts import Choice, Note, Part, Section, Toggle
from ticktape_ui.pages.setup.fields import field_for, label_of, seat_count_of
from ticktape_ui.pages.setup.seats import SeatsForm
from ticktape_ui.plain import PlainPresenter
from ticktape_ui.presenters import PresenterClass

_LONGEST_NAME = 40
_MOST_OWN_OPTIONS = 4


class SetupForm:
    """`settings` are as they would be written in a file. The game may refuse them.

    They start from the player's last choices, unless the launch has settings or a seed of its own.
    """

    def __init__(
        self,
        launch: Launch,
        kind: PresenterClass,
        preferences: Preferences,
        changed: Callable[[], object],
        complain: Callable[[str], object],
    ) -> None:
        self._game, self._kind, self._preferences = launch.game, kind, preferences
        self._changed, self._complain = changed, complain
        self._chosen = dict(launch.settings)
        """What the player has asked for here, which goes along to any mode that takes it."""
        self._brought: dict[str, Option] = {}
        """What each offer began with. It stays on offer after another option is tried."""
        self._own: dict[str, Sequence[Option]] = {}
        self._more: bool | None = None
        self._seats: SeatsForm | None = None
        self._read: Any = self._game.settings()
        self._taken: Mapping[str, Any] = {}
        """The last `settings` that the game took, and that gave `_read`."""
        self.settings = dict(launch.settings)
        if not launch.settings and launch.seed is None:
            self.settings = self._settings_for(preferences.last_mode(self._game.name) or self._mode)
        self._lay_out()

    def parts(self) -> Sequence[Part]:
        return self._parts

    def change(self, changes: Mapping[str, Any]) -> None:
        """None puts a setting back to its default."""
        self._chosen.update(changes)
        self.settings = without_none({**self.settings, **changes})
        self._lay_out()
        self._changed()

    def offer_too(self, setting: str, options: Sequence[Option]) -> None:
        """The player's own values. Of many, the first few and the chosen one are shown."""
        self._own[setting] = options
        self._brought.pop(setting, None)
        self._lay_out()

    def report(self, fault: Exception) -> None:
        self._complain(f"The game's own set-up has failed: {error_text(fault)}")

    def remembered_in(self, preferences: Preferences) -> Preferences:
        """Only what the form shows is kept: anything else would come back unseen."""
        shown = {name: value for name, value in self.settings.items() if name in self._asked}
        return preferences.with_choices(self._game.name, self._mode, shown)

    @property
    def _mode(self) -> str:
        mode = self._game.mode_of(self._read)
        return mode.name if mode else ""

    def _choose_mode(self, mode: str) -> None:
        self.settings, self._seats = self._settings_for(mode), None
        self._lay_out()
        self._changed()

    def _settings_for(self, mode: str) -> dict[str, Any]:
        named = {self._game.mode_setting: mode} if mode else {}
        last = self._preferences.choices_for(self._game.name, mode)
        tries = (without_none(one | named) for one in (last | self._chosen, last, {}))
        return next((one for one in tries if self._readable(one) is not None), {})

    def _readable(self, settings: Mapping[str, Any]) -> Any:
        try:
            return self._game.read_settings(without_none(settings))
        except DataError:
            return None

    def _lay_out(self) -> None:
        if (read := self._readable(self.settings)) is not None:
            self._read, self._taken = read, self.settings
        self._asked = {self._game.mode_setting} if self._game.modes else set()
        try:
            offered = list(map(self._offered, offers_for(self._game, self._kind, self._read)))
        except Exception as error:
            self.report(error)
            self._kind, offered = PlainPresenter, []
        before = set(self._asked)
        typed = list(self._typed_fields())
        if typed and offered:
            if self._more is None:
                self._more = any(name in self.settings for name in self._asked - before)
            typed = [Toggle("More settings", self._more, self._show_more), *typed * self._more]
        self._parts = [*self._mode_choice(), *offered, *typed]

    def _show_more(self, shown: bool) -> None:
        self._more = shown
        self._lay_out()

    def _mode_choice(self) -> Iterator[Part]:
        game, label = self._game, label_of(self._game.mode_setting)
        if len(game.modes) > 1 and (mode := game.mode_of(self._read)):
            options = [Option(one.name, one.title) for one in game.modes]
            choice = Choice(label, options, mode.name, self._choose_mode, bare=True)
            yield Section(label, (choice, Note(mode.about, "muted", "small")))

    def _offered(self, offer: Offer | Seating) -> Part:
        if isinstance(offer, Seating):
            self._asked.update(offer.write(offer.seats))
            self._seats = self._seats or SeatsForm(self._game, offer, self.change)
            return self._seats.section(offer)
        name, options = offer.setting, list(offer.options)
        self._asked.add(name)
        for at, own in enumerate(self._own.get(name, ())):
            if at < _MOST_OWN_OPTIONS or self._is_chosen(name, own.value):
                options = [*(one for one in options if one.value != own.value), own]
        if (first := self._brought.get(name)) and all(one.value != first.value for one in options):
            options.append(first)
        chosen = next((one for one in options if self._is_chosen(name, one.value)), None)
        if chosen is None:
            value = to_json(self._read)[name]
            chosen = Option(value, str(value) if isinstance(value, int | str) else "Yours")
            options.append(chosen)
        self._brought.setdefault(name, chosen)
        choice = Choice(offer.label, options, chosen.value, partial(self._set, name), bare=True)
        return Section(offer.label, [choice])

    def _typed_fields(self) -> Iterator[Part]:
        values = to_json(self._read)
        for name, field in fields_of(self._game.settings).items():
            if name in self._asked or name in self._kind.unasked:
                continue
            value = self._chosen.get(name) if name in self._half_typed() else values[name]
            if part := field_for(name, field.written_as, value, partial(self._set, name)):
                self._asked.add(name)
                about = field.about[:1].upper() + field.about[1:]
                yield Section("", [part, Note(about, "muted", "small")] if about else [part])

    def _half_typed(self) -> Sequence[str]:
        """Settings that show what was asked for, as the game has not taken that."""
        return () if self._readable(self.settings) else list(self._chosen)

    def _set(self, name: str, value: Any) -> None:
        self.change({name: value})

    def _is_chosen(self, name: str, value: Any) -> bool:
        read = self._readable({**self._taken, name: value})
        return read is not None and getattr(read, name) == getattr(self._read, name)


def offers_for(game: AnyGame, kind: PresenterClass, settings: Any) -> Iterator[Offer | Seating]:
    offers = kind.offers(settings)
    yield from offers
    for name, field in fields_of(game.settings).items():
        count = seat_count_of(field.written_as)
        if count and not any(isinstance(offer, Seating) for offer in offers):
            write = partial(_written_seats, name)
            yield Seating(getattr(settings, name), count, write, _LONGEST_NAME)


def without_none(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _written_seats(name: str, seats: Sequence[Seat]) -> dict[str, Any]:
    return {name: [{"name": seat.name, "bot": seat.bot} for seat in seats]}

"""The user's options. Each change is saved at once."""

from functools import partial
from typing import TYPE_CHECKING, Any

import attrs
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout

from ticktape_ui import theme
from ticktape_ui.sound import cues
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.bindings import BindingsScreen
from ticktape_kivy.widgets import (
    Button,
    Choice,
    Column,
    Panel,
    Row,
    Scroll,
    Slider,
    Text,
    TextField,
    Toggle,
    heading,
)

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_LABEL_WIDTH = 128
_TWO_COLUMNS_FROM = 900
_QUALITIES = {"auto": "Auto", "low": "Low", "medium": "Medium", "high": "High"}


class OptionsScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._world_status = Text("", theme.SMALL, theme.MUTED)
        self.name_field = TextField(shell.preferences.player_name, entered=self._save_world)
        self.server_field = TextField(
            shell.preferences.server, hint="https://…", entered=self._save_world
        )
        keys = Button("Key bindings", lambda: shell.open(BindingsScreen(shell)))
        quality = Choice(
            _QUALITIES, shell.preferences.quality_3d, partial(self._set, "quality_3d"), points=14
        )
        self._columns = BoxLayout(spacing=dp(theme.MARGIN), size_hint_y=None)
        first = Column(
            _section(
                "Sound",
                self._percent("Effects", "sound_volume"),
                self._percent("Music", "music_volume"),
            ),
            _section(
                "Display",
                self._toggle("Colour-blind palette", "colour_blind"),
                self._toggle("Reduced motion", "reduced_motion"),
                self._toggle("Full screen", "full_screen"),
                _labelled("3D quality", quality),
            ),
            gap=theme.MARGIN,
        )
        second = Column(
            _section(
                "Controls",
                self._toggle("On-screen pad", "touch_pad"),
                self._toggle("Steer by tilting the device", "tilt"),
                self._percent("Tilt sensitivity", "tilt_sensitivity"),
                keys,
            ),
            _section(
                "World scores",
                _labelled("Player name", self.name_field),
                _labelled("Server address", self.server_field),
                self._world_status,
            ),
            gap=theme.MARGIN,
        )
        for column in (first, second):
            column.pos_hint = {"top": 1}
            self._columns.add_widget(column)
        self._columns.bind(minimum_height=self._columns.setter("height"))
        self.lay_out("Options", Scroll(self._columns))
        self.default = self.focus.controls()[1]
        self._was_typing = False

    def arrange(self) -> None:
        narrow = self.narrower_than(_TWO_COLUMNS_FROM)
        self._columns.orientation = "vertical" if narrow else "horizontal"

    def frame(self, elapsed_s: float) -> None:
        typing = self.typing() is not None
        if self._was_typing and not typing:
            self._save_world()
        self._was_typing = typing
        unset = "" if self.shell.preferences.server else "Nothing is sent until an address is set."
        self._world_status.say(unset or self.shell.world.status)

    def leave(self) -> None:
        self._save_world()

    def _set(self, name: str, value: Any) -> None:
        self.shell.save_preferences(attrs.evolve(self.shell.preferences, **{name: value}))

    def _save_world(self) -> None:
        """Not while typing: half an address may be someone else's."""
        name, server = self.name_field.text.strip(), self.server_field.text.strip()
        changed = attrs.evolve(self.shell.preferences, player_name=name, server=server)
        if changed != self.shell.preferences:
            self.shell.save_preferences(changed)
            self.shell.world.wake()

    def _toggle(self, text: str, name: str) -> Toggle:
        return Toggle(text, getattr(self.shell.preferences, name), partial(self._set, name))

    def _percent(self, text: str, name: str) -> Row:
        def moved(share: float) -> None:
            figure.say(f"{share:.0%}")
            trial = attrs.evolve(self.shell.preferences, **_as_percent(name, share))
            MIXER.set_volumes(trial.sound_volume, trial.music_volume)

        def settled() -> None:
            self._set(name, round(100 * slider.share))
            MIXER.play(cues.CLICK)

        share = getattr(self.shell.preferences, name) / 100
        figure = Text(f"{share:.0%}", theme.SMALL, theme.MUTED, single_line=True, halign="right")
        figure.size_hint_x, figure.width = None, dp(44)
        slider = Slider(share, moved, settled)
        return _labelled(text, Row(slider, figure, gap=0, padding=(0, 0, dp(theme.GAP), 0)))


def _as_percent(name: str, share: float) -> dict[str, Any]:
    return {name: round(100 * share)}


def _section(title: str, *rows: Any) -> Panel:
    label = heading(title)
    label.padding = dp(theme.GAP), 0
    return Panel(label, *rows)


def _labelled(text: str, control: Any) -> Row:
    label = Text(text, single_line=True, size_hint_x=None, width=dp(_LABEL_WIDTH))
    return Row(label, control, padding=(dp(theme.GAP), 0, 0, 0))

"""The viewer's buttons and shortcuts."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp

from ticktape.play.playback import Playback
from ticktape.replay.format import clock_text
from ticktape_ui import theme
from ticktape_kivy.screens.viewer.scrub_bar import ScrubBar
from ticktape_kivy.widgets import Button, Column, Row, Spacer, Text

LEAP_S = 10
_ONE_ROW_FROM = 960


class Transport(Column):
    def __init__(self, playback: Playback, play_from_here: Callable[[], None]) -> None:
        super().__init__(gap=4)
        self._playback = playback
        self.actions = self._actions()
        self.scrub_bar = ScrubBar(playback)
        self._now, self._total = _figure(60, "right"), _figure(60, "left")
        self._speed = _figure(52, "center")
        self._reverse = Button("", self.actions["b"], icon="reverse")
        self._play = Button("", self.actions["space"], icon="play", look="primary")
        self._play.width = dp(64)
        self._skip = Button("Skip idle", self.actions["k"], fit=True)
        self._branch = Button("Play from here", play_from_here, icon="branch", fit=True)
        self._steps = Row(
            *self._buttons(moment_back="[", input_back=",", step_back="left"),
            self._reverse,
            self._play,
            *self._buttons(step="right", input=".", moment="]"),
            gap=4,
            fit=True,
        )
        slower, faster = self._buttons(minus="down", plus="up")
        self._extras = Row(slower, self._speed, faster, self._skip, self._branch, gap=4, fit=True)
        self._bar = Row(self._now, self.scrub_bar, self._total, gap=0)
        self._one_row: bool | None = None
        self._shown: object = None
        self.bind(width=self._arrange)

    def follow(self) -> None:
        playback = self._playback
        self.scrub_bar.follow()
        self._now.say(clock_text(int(playback.seconds_at(playback.position)), 1))
        total = clock_text(int(playback.seconds_at(playback.timeline.length)), 1)
        self._total.say(total if playback.timeline.complete else f"{playback.indexed_share:.0%}")
        self._branch.disabled = playback.state.finished or playback.waiting
        shown = playback.playing, playback.backward, playback.speed, playback.skip_idle
        if shown != self._shown:
            self._shown = shown
            self._speed.say(f"{playback.speed:g}×")
            self._play.show_icon("pause" if shown[:2] == (True, False) else "play")
            self._reverse.show_icon("pause" if shown[:2] == (True, True) else "reverse")
            self._skip.restyle("chosen" if playback.skip_idle else "plain")

    def _actions(self) -> dict[str, Callable[[], object]]:
        playback = self._playback
        actions: dict[str, Callable[[], object]] = {
            "space": playback.toggle,
            "b": partial(playback.toggle, backward=True),
            "k": lambda: setattr(playback, "skip_idle", not playback.skip_idle),
            "n": partial(playback.jump_to_moment, 1),
            "home": partial(playback.seek, 0),
            "end": lambda: playback.seek(playback.timeline.length),
        }
        pairs: list[tuple[str, str, Callable[[int], None]]] = [
            ("left", "right", playback.step_tick),
            (",", ".", playback.step_input),
            ("[", "]", playback.jump_to_moment),
            ("down", "up", playback.change_speed),
            ("pageup", "pagedown", lambda way: playback.leap(way * LEAP_S)),
        ]
        for back, on, move in pairs:
            actions |= {back: partial(move, -1), on: partial(move, 1)}
        return actions

    def _buttons(self, **keys_by_icon: str) -> list[Button]:
        return [Button("", self.actions[key], icon=icon) for icon, key in keys_by_icon.items()]

    def _arrange(self, *_: object) -> None:
        one_row = self.width >= dp(_ONE_ROW_FROM)
        if one_row == self._one_row:
            return
        self._one_row = one_row
        for group in (self._steps, self._extras):
            if group.parent is not None:
                group.parent.remove_widget(group)
        if one_row:
            self.hold(self._bar, Row(self._steps, Spacer(), self._extras, gap=0))
        else:
            rows = (Row(Spacer(), group, Spacer(), gap=0) for group in (self._steps, self._extras))
            self.hold(self._bar, *rows)


def _figure(width: float, side: str) -> Text:
    options = {"size_hint_x": None, "width": dp(width), "halign": side, "bold": True}
    return Text(
        "", theme.BODY - 1, theme.TEXT, single_line=True, fit=False, font="Roboto", **options
    )

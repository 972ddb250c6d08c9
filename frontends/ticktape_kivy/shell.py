"""The root widget: it shows the app's top page, with its dialogs and its toast over it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import kivy
from kivy.animation import Animation
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout

from ticktape.play.threads import Threads
from ticktape.rooms.desktop import open_web_socket
from ticktape.scores.http import HttpTransport
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.keyboard import key_caps
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.dialog import DialogScreen
from ticktape_kivy.screens.layouts import screen_for
from ticktape_kivy.sensors import open_sensor
from ticktape_kivy.sharing import open_sharing
from ticktape_kivy.view import find_presenter
from ticktape_kivy.widgets.toast import ToastWidget
from ticktape_kivy.window_input import WindowInput
from ticktape_ui import theme
from ticktape_ui.app import App
from ticktape_ui.keys import KeyPress
from ticktape_ui.platform import Platform
from ticktape_ui.tilt.steering import Tilt

_SLIDE = 24


class Shell(FloatLayout):
    def __init__(self, window: Any, home: Path, leave: Callable[[], object]) -> None:
        super().__init__(size=window.size)
        platform = Platform(
            toolkit=f"Kivy {kivy.__version__}",
            home=home,
            background=Threads(),
            transport=HttpTransport(),
            open_socket=open_web_socket,
            quit=leave,
            speaker=MIXER,
            sensor=Tilt(open_sensor),
            sharing=open_sharing(),
            key_caps=key_caps(),
            find_presenter=find_presenter,
        )
        self.app = App(platform)
        self.screens: list[Screen[Any]] = []
        """One for each open page that has been in sight, so that it is found as it was left."""
        self.dialogs: list[DialogScreen] = []
        self.toast = ToastWidget()
        self.input = WindowInput(window, self.app, self._key_down)
        self._window = window
        window.clearcolor = theme.GROUND
        window.softinput_mode = "below_target"
        self.add_widget(self.toast)
        self._clock = Clock.schedule_interval(self._frame, 0)

    @property
    def top_layer(self) -> Screen[Any]:
        return self.dialogs[-1] if self.dialogs else self.screens[-1]

    def restore(self) -> None:
        """The app is back, and the GL context may have been lost."""
        for screen in self.screens:
            screen.redraw()

    def close(self) -> None:
        self._clock.cancel()
        self.input.close()
        if self.screens:
            self.top_layer.focus.give(None)
        self.app.close()
        MIXER.close()

    def on_touch_down(self, touch: Any) -> bool:
        if not self.screens or not self.input.takes(touch):
            return True
        self._catch_up()
        self.top_layer.focus.give(None)
        return super().on_touch_down(touch)

    def on_touch_move(self, touch: Any) -> bool:
        return self.input.is_ignored(touch) or super().on_touch_move(touch)

    def on_touch_up(self, touch: Any) -> bool:
        return self.input.is_ignored(touch) or super().on_touch_up(touch)

    def _key_down(self, press: KeyPress) -> bool:
        if not self.screens:
            return True
        self._catch_up()
        return self.top_layer.on_key(press)

    def _frame(self, elapsed_s: float) -> None:
        app = self.app
        self.input.frame()
        app.frame(elapsed_s)
        try:
            self._follow_page()
            self.screens[-1].refresh()
        except Exception as error:
            app.recover(error)
        self._follow_dialogs()
        self.toast.show(app.toast, on_top=app.page.toasts_on_top)
        if app.preferences.full_screen != bool(self._window.fullscreen):
            self._window.fullscreen = "auto" if app.preferences.full_screen else False
        MIXER.poll()

    def _catch_up(self) -> None:
        """An input may follow another within a frame, and must not go to what that has closed."""
        self._follow_page()
        self._follow_dialogs()

    def _follow_page(self) -> None:
        page, shown = self.app.page, self.screens[-1] if self.screens else None
        if shown is not None and shown.page is page:
            return
        known = next((screen for screen in self.screens if screen.page is page), None)
        screen = known or screen_for(self.app, page)
        if shown is not None:
            shown.focus.give(None)
            self.remove_widget(shown)
        kept = (one for one in self.screens if one is not screen and one.page in self.app.pages)
        self.screens = [*kept, screen]
        self._bring_up(screen, len(self.children), None if shown is None else -1 if known else 1)

    def _follow_dialogs(self) -> None:
        wanted = self.app.dialogs
        if closed := [dialog for dialog in self.dialogs if dialog.page not in wanted]:
            for dialog in closed:
                dialog.focus.give(None)
                self.dialogs.remove(dialog)
                self.remove_widget(dialog)
            self.top_layer.focus_default()
        for page in wanted[len(self.dialogs) :]:
            if self.screens:
                self.top_layer.focus.give(None)
            self.dialogs.append(DialogScreen(self.app, page))
            self._bring_up(self.dialogs[-1], 1, 0)
        if self.dialogs:
            self.dialogs[-1].refresh()

    def _bring_up(self, screen: Screen[Any], index: int, slide: int | None) -> None:
        screen.size = self.size
        self.add_widget(screen, index=index)
        screen.arrange()
        screen.refresh()
        screen.focus_default()
        Animation.cancel_all(screen)
        screen.opacity, screen.x = 1, 0
        if slide is not None and not self.app.preferences.reduced_motion:
            screen.opacity, screen.x = 0, slide * dp(_SLIDE)
            Animation(opacity=1, x=0, duration=theme.TRANSITION_S, t="out_quad").start(screen)

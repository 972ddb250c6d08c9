"""The root widget: a stack of screens, the dialogs over them, and the services that they share."""

import os
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.floatlayout import FloatLayout

from ticktape.play.launch import Launch
from ticktape.play.library import Library
from ticktape.play.preferences import Preferences, PreferenceStore
from ticktape.replay.format import ReplayError
from ticktape.replay.log import Log
from ticktape.scores.world import World
from ticktape_ui import theme
from ticktape_ui.sound import cues
from ticktape_kivy.audio.mixer import MIXER
from ticktape_kivy.screens.base import Layer, Screen
from ticktape_kivy.screens.dialog import Dialog
from ticktape_kivy.screens.menu import MenuScreen
from ticktape_kivy.widgets.toast import Toast
from ticktape_kivy.window_input import EchoFilter, Keys

T = TypeVar("T")

_SOUND_FROM_FRAME = 3  # Synthesis would hold up the first frame.
_SLIDE = 24


class Shell(FloatLayout):
    def __init__(self, window: Any, home: Path) -> None:
        super().__init__(size=window.size)
        self.home = home
        self.store = PreferenceStore(home)
        self.library = Library(home)
        self.world = World(home, self.store)
        self.quit: Callable[[], object] = lambda: None
        self.by_keyboard = False
        self.closed = False
        self.errors: list[Exception] = []
        self.screens: list[Screen] = [MenuScreen(self)]
        self.dialogs: list[Dialog] = []
        self.toast = Toast()
        self._window = window
        self._shown: Screen | None = None
        self._frames = 0
        self._keys, self._echoes = Keys(), EchoFilter()
        self._workers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="shell")
        self._work: list[tuple[Future[Any], Callable[[Any], object]]] = []
        self._window_events = {
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_drop_file": lambda _, name, *where: self._dropped(Path(os.fsdecode(name))),
            "on_minimize": lambda _: self.suspend(),
            "on_hide": lambda _: self.suspend(),
            "focus": lambda _, focused: None if focused else self.suspend(),
        }
        window.bind(**self._window_events)
        window.clearcolor = theme.GROUND
        window.softinput_mode = "below_target"
        self.add_widget(self.toast)
        self._clock = Clock.schedule_interval(self._frame, 0)
        self._obey_preferences()
        self.world.wake()

    @property
    def preferences(self) -> Preferences:
        return self.store.current

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def top_layer(self) -> Layer:
        return self.dialogs[-1] if self.dialogs else self.screen

    def save_preferences(self, preferences: Preferences) -> None:
        self.store.save(preferences)
        self._obey_preferences()

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._show(slide=1)

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.open(screen)

    def back(self) -> None:
        self.screens.pop().close()
        self._show(slide=-1)

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().close()
        self._show(slide=-1)

    def get_ready(self, launch: Launch) -> None:
        from ticktape_kivy.screens.ready import ReadyScreen

        self.open(ReadyScreen(self, launch))

    def watch(self, log: Log, at: int | None = None) -> None:
        from ticktape_kivy.screens.viewer import ViewerScreen

        try:
            self.open(ViewerScreen(self, log, at))
        except Exception as error:  # The game's own `start` has raised.
            self.tell("This replay cannot be started", f"{type(error).__name__}: {error}")

    def watch_file(self, path: Path) -> None:
        try:
            self.watch(Log.load(path))
        except ReplayError as error:
            self.tell("This replay cannot be opened", f"{path.name}: {error.line_and_cause}")

    def bring_in(self, file: Path) -> Path | None:
        """Import a replay, and say how that went."""
        try:
            path = self.library.bring_in(file)
        except ReplayError as error:
            self.tell("That file was not imported", f"{file.name}: {error.line_and_cause}")
        except OSError as error:
            self.tell("That file was not imported", f"It could not be saved: {error.strerror}.")
        else:
            self.toast.say(f"Imported {file.name}")
            return path
        return None

    def ask(self, dialog: Dialog) -> None:
        self.top_layer.focus.give(None)
        self.dialogs.append(dialog)
        self.add_widget(dialog, index=1)
        self._appear(dialog, slide=0)

    def tell(self, title: str, text: str) -> None:
        self.screen.suspend()
        self.ask(Dialog(self, title, text))

    def dismiss(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            dialog.focus.give(None)
            self.dialogs.remove(dialog)
            self.remove_widget(dialog)
            self.top_layer.focus_default()

    def later(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do `work` in a thread, and hand its result to `done` in a later frame."""
        self._work.append((self._workers.submit(work), done))

    def suspend(self) -> None:
        """The app has lost the user's attention."""
        self._keys.forget()
        self.screen.suspend()

    def restore(self) -> None:
        """The app is back, and the GL context may have been lost."""
        if self._shown is not None:
            self._shown.redraw()

    def recover(self, error: Exception) -> None:
        self.errors = [*self.errors[-9:], error]
        if not self.screen.recover(error) and not any(d.about_error for d in self.dialogs):
            traceback.print_exception(error)
            self.tell("Something went wrong", f"{type(error).__name__}: {error}")
            self.dialogs[-1].about_error = True

    def close(self) -> None:
        self.closed = True
        self._clock.cancel()
        self._window.unbind(**self._window_events)
        self.top_layer.focus.give(None)
        if self._shown is not None:
            self._shown.leave()
        for screen in reversed(self.screens):
            screen.close()
        self._workers.shutdown(wait=False, cancel_futures=True)
        self.world.close()
        MIXER.close()

    def on_touch_down(self, touch: Any) -> bool:
        if self._echoes.begins_echo(touch):
            return True
        self.by_keyboard = False
        self.top_layer.focus.give(None)
        return super().on_touch_down(touch)

    def on_touch_move(self, touch: Any) -> bool:
        return self._echoes.is_echo(touch) or super().on_touch_move(touch)

    def on_touch_up(self, touch: Any) -> bool:
        return self._echoes.is_echo(touch) or super().on_touch_up(touch)

    def _frame(self, elapsed_s: float) -> None:
        self._frames += 1
        try:
            if self._shown is None:
                self._show(slide=0)
            for finished in [job for job in self._work if job[0].done()]:
                self._work.remove(finished)
                finished[1](finished[0].result())
            self.screen.frame(elapsed_s)
            if self._frames >= _SOUND_FROM_FRAME:
                MIXER.prepare(cues.EFFECTS)
                MIXER.loop(self.screen.music)
                MIXER.poll()
        except Exception as error:
            self.recover(error)

    def _show(self, slide: int) -> None:
        for dialog in list(self.dialogs):
            self.dismiss(dialog)
        if self._shown is not None:
            self._shown.focus.give(None)
            self._shown.leave()
            self.remove_widget(self._shown)
        first, screen = self._shown is None, self.screen
        self._shown = screen
        self.toast.hide_unless_urgent()
        screen.size = self.size
        self.add_widget(screen, index=len(self.children))
        screen.enter()
        self._appear(screen, slide, animate=not first)

    def _appear(self, layer: Layer, slide: int, *, animate: bool = True) -> None:
        layer.focus_default()
        Animation.cancel_all(layer)
        layer.opacity, layer.x = 1, 0
        if animate and not self.preferences.reduced_motion:
            layer.opacity, layer.x = 0, slide * dp(_SLIDE)
            Animation(opacity=1, x=0, duration=theme.TRANSITION_S, t="out_quad").start(layer)

    def _obey_preferences(self) -> None:
        MIXER.set_volumes(self.preferences.sound_volume, self.preferences.music_volume)
        if self.preferences.full_screen != bool(self._window.fullscreen):
            self._window.fullscreen = "auto" if self.preferences.full_screen else False
        if self.store.trouble:
            self.toast.warn(self.store.trouble)

    def _key_down(
        self, _: object, code: int, scancode: int, text: object, modifiers: Sequence[str]
    ) -> bool:
        self.by_keyboard = True
        press = self._keys.down(code, scancode, modifiers)
        if press.name == "z" and press.ctrl and self.toast.undo():
            return True
        return self.top_layer.on_key(press)

    def _key_up(self, _: object, code: int, scancode: int) -> None:
        self.screen.on_key_up(self._keys.up(code, scancode))

    def _dropped(self, file: Path) -> None:
        if path := self.bring_in(file):
            self.screen.on_import(path)

"""What pages and dialogs have in common."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from ticktape.play.background import Background, Job, Steps
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.parts import Command, Part
from ticktape_ui.sound import cues
from ticktape_ui.sound.tones import Clip

T = TypeVar("T")

FOCUS_KEYS = ("enter", "space", "up", "down", "left", "right", "pageup", "pagedown", "home", "end")
"""A control that has the focus gets these before any command does."""

_WORDED_WHEN_NARROW = 2


class Layer:
    """Takes the keys while it is on top. A front end asks it each frame what it says."""

    title = ""

    def actions(self) -> Sequence[Part]:
        """Beside the title."""
        return ()

    def body(self) -> Sequence[Part]:
        return ()

    def commands(self) -> Sequence[Command]:
        """Below the body. The focus starts at a "primary" one."""
        return ()

    def worded_when_narrow(self, commands: Sequence[Command]) -> int:
        """How many of its `commands`, from the first, keep their words where room is short."""
        return len(commands) if len(commands) <= _WORDED_WHEN_NARROW else 0

    def shortcuts(self) -> Sequence[Command]:
        """Every command that has keys."""
        beside_title = (part for part in self.actions() if isinstance(part, Command))
        return [command for command in (*self.commands(), *beside_title) if command.keys]

    def back(self) -> None:
        """Escape, or the Back button."""
        raise NotImplementedError

    def corner(self) -> Command:
        """The button for `back`."""
        return Command("Back", self.back, "back", icon_only=True)

    def binds(self, name: str) -> bool:
        return any(name in command.keys for command in self.shortcuts())

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        """Return False to leave the key to the focus. `focused`: the user has moved that."""
        if press.name == "escape":
            if not press.repeat:
                self.back()
            return True
        if press.ctrl or (focused and press.name in FOCUS_KEYS):
            return False
        shortcuts = self.shortcuts()
        for name in (press.name, press.position):
            for command in (command for command in shortcuts if name in command.keys):
                if command.run and (command.repeats or not press.repeat):
                    command.run()
                return True
        return False


class Page(Layer):
    """`enter` and `leave` bracket each time that it is in sight; `close` is its end."""

    music: Clip | None = cues.MENU_MUSIC
    opens_for_typing = False
    """Whether the focus starts in its first field, and not at a command."""
    toasts_on_top = False
    """For a page whose foot must stay in sight: a hand of cards, a flock, or the way to start."""
    address = ""
    """What must follow the # in a browser while it is open, for a reload to come back to it."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._jobs: dict[Job[Any], tuple[Callable[[Any], object], bool]] = {}
        self._heard: dict[Job[Any], object] = {}

    def enter(self) -> None:
        pass

    def keep_up(self, elapsed_s: float) -> None:
        """Called every frame while it is open, even behind another page."""

    def frame(self, elapsed_s: float) -> None:
        """Called every frame while it is in sight."""

    def leave(self) -> None:
        """Another page has taken its place, for now or for good."""

    def close(self) -> None:
        """It is off the stack."""

    def suspend(self) -> None:
        """The app has lost the user's attention."""

    def recover(self, error: Exception) -> bool:
        """Deal with an exception of the front end's. False leaves it to the app."""
        return False

    def key_up(self, press: KeyPress) -> None:
        pass

    def takes_imports(self, paths: Sequence[Path]) -> bool:
        """Replays have come into the library. False has the first one opened."""
        return False

    def work(
        self, steps: Steps[T], done: Callable[[T], object], *, as_it_grows: bool = False
    ) -> Job[T]:
        """Hand the result to `done` in a later frame, unless the page is left before."""
        job = self._background.run(steps)
        self._jobs[job] = done, as_it_grows
        return job

    def collect_work(self) -> None:
        for job, (done, as_it_grows) in list(self._jobs.items()):
            if job.cancelled or job.done:
                del self._jobs[job]
                self._heard.pop(job, None)
                if not job.cancelled:
                    done(job.result())
            elif as_it_grows and (so_far := job.so_far) is not self._heard.get(job):
                self._heard[job] = so_far
                done(so_far)

    def cancel_work(self) -> None:
        for job in self._jobs:
            job.cancel()

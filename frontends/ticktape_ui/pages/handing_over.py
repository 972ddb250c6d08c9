"""Lets a link or a file out of the app, and says how that went."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Generic, TypeVar

from ticktape.engine import DataError
from ticktape.replay.format import ReplayError
from ticktape.scores.transport import tidy_site
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.parts import Command, Part, Placeholder
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.reel import FilmError
from ticktape_ui.sharing import File

T = TypeVar("T")

_WORK_IN_A_FRAME_S = 0.02


class ProgressPage(SessionPage, Generic[T]):
    """Work that yields its share, done between frames. `paced` work gets one step in each."""

    def __init__(
        self,
        session: Session,
        title: str,
        steps: Generator[float, None, T],
        done: Callable[[T], object],
        *,
        paced: bool = False,
    ) -> None:
        super().__init__(session, title)
        self._steps, self._done, self._share = steps, done, 0.0
        self._budget_s = 0 if paced else _WORK_IN_A_FRAME_S

    def body(self) -> Sequence[Part]:
        return [Placeholder(f"{int(100 * self._share)}%", progress=self._share)]

    def commands(self) -> Sequence[Command]:
        return [Command("Cancel", self.back)]

    def frame(self, elapsed_s: float) -> None:
        deadline = perf_counter() + self._budget_s
        try:
            self._share = next(self._steps)
            while perf_counter() < deadline:
                self._share = next(self._steps)
        except StopIteration as end:
            self.back()
            self._done(end.value)
        except Exception as error:
            self.back()
            if not isinstance(error, OSError | DataError | ReplayError | FilmError):
                raise
            self.session.tell(f"{self.title} has failed", sentence(error))

    def close(self) -> None:
        self._steps.close()


def sentence(error: Exception | str) -> str:
    cause = getattr(error, "strerror", None) or str(error)
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."


def site_of(session: Session) -> str:
    """Where links open. An address that is none counts as unset, and Options says so."""
    try:
        return tidy_site(session.preferences.site)
    except DataError:
        return session.platform.sharing.site


def copy(session: Session, text: str, what: str) -> None:
    def told(worked: bool) -> None:
        if worked:
            session.say(f"{what} is copied")
        else:
            session.tell(f"{what} was not copied", "The clipboard is closed. Save a file instead.")

    if session.platform.sharing.copy:
        session.platform.sharing.copy(text, told)


def hand_over(session: Session, file: File) -> None:
    give = session.platform.sharing.hand_over
    try:
        path = give(file) if give else None
    except OSError as error:
        session.tell("It could not be saved", f"{file.name}: {sentence(error)}")
        return
    if path is not None:
        session.ask(Dialog("Saved", str(path), parts=folder_commands(session, path)))


def hand_over_late(session: Session, file: File) -> None:
    """For a file that took a while, so the touch that asked for it no longer counts."""
    if session.platform.sharing.needs_touch:
        answers = Answer("Discard"), Answer("Save", partial(hand_over, session, file))
        size = f"{max(1, round(len(file.data) / 1000)):,} kB"
        session.ask(Dialog("It is ready", f"{file.name}, {size}", answers))
    else:
        hand_over(session, file)
    session.be_wary()


def folder_commands(session: Session, path: Path | None) -> list[Command]:
    show = session.platform.sharing.show_in_folder
    if show is None or path is None:
        return []

    def run() -> None:
        try:
            show(path)
        except OSError as error:
            session.tell("The folder cannot be shown", f"{sentence(error)} The file is {path}.")

    return [Command("Show in folder", run, "folder")]

"""Bug reports: saves one, shows what is in it, and offers ways to send it."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ticktape.play.launch import versions
from ticktape.play.match import Crash
from ticktape.play.recording import report_note, save_report
from ticktape.replay.format import Entry, Header, ReplayError
from ticktape.replay.links import link_to
from ticktape.replay.log import Log
from ticktape.replay.privacy import anonymous
from ticktape.replay.writer import encode, encode_note
from ticktape_ui.pages.board_page import title_of
from ticktape_ui.pages.dialogs import Answer, Dialog, Prompt
from ticktape_ui.pages.handing_over import copy, folder_commands, hand_over, sentence, site_of
from ticktape_ui.pages.parts import Command, Facts, Part
from ticktape_ui.pages.session import Session
from ticktape_ui.sharing import File

_LONGEST_ERROR = 600
_LONGEST_REPORT = 2000


def error_text(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"[:_LONGEST_ERROR]


def tell_of_crash(
    session: Session,
    crash: Crash,
    header: Header,
    data: bytes,
    answers: Sequence[Answer] = (Answer("OK"),),
) -> None:
    """`data` is a log that ends in the crash's note. Escape gives the first of `answers`."""
    report = _Report(session, header, data, error_text(crash.error))
    title = f"The {'view' if crash.in_view else 'game'} has hit a bug"
    text = f"{error_text(crash.error)}\n\n{report.where('A report with the traceback')}"
    session.ask(Dialog(title, text, answers, report.commands(), answers[0].action))
    session.be_wary()


def report_crash(session: Session, crash: Crash, header: Header, entries: Iterable[Entry]) -> None:
    """For an exception outside a match, which no log has noted yet."""
    tell_of_crash(session, crash, header, encode(header, entries) + encode_note(crash.note()))


def report_failed_start(session: Session, header: Header, error: Exception) -> None:
    report_crash(session, Crash(error), header, ())


def ask_for_report(session: Session, header: Header, data: bytes) -> None:
    """`data` is the log of the game so far."""

    def save(words: str) -> None:
        report = _Report(session, header, data + report_note(words), words)
        title = "The report is saved" if report.path else "The report is not saved"
        parts: list[Part] = [Facts(report.contents), *report.commands()]
        session.ask(Dialog(title, report.where("It"), parts=parts))

    text = "What went wrong? Your words are saved with the game so far. Nothing is sent anywhere."
    session.ask(Prompt("Report a bug", text, "Save", save, longest=_LONGEST_REPORT))


class _Report:
    """It is saved to the library at once. If that fails, it can still be copied."""

    def __init__(self, session: Session, header: Header, data: bytes, words: str) -> None:
        self._session, self._data = session, data
        self.contents = (
            ("What happened", anonymous(words) or "(no words)"),
            ("Game", f"{title_of(header)}, with its settings and every move so far"),
            ("Device", "Ticktape {app}, Python {python}, {platform}".format_map(versions())),
        )
        self.path: Path | None = None
        try:
            self.path = save_report(session.library, header, data)
        except OSError as error:
            self._failure = sentence(error)

    def where(self, subject: str) -> str:
        if self.path is None:
            return f"{subject} could not be saved. {self._failure}"
        place = f"as {self.path}" if self._session.platform.has_paths else "in Replays"
        return f"{subject} is saved {place}. Nothing was sent."

    def commands(self) -> list[Command]:
        sharing = self._session.platform.sharing
        return [
            *([Command("Copy", self._copy, "link")] if sharing.copy else []),
            *([Command("Save as zip", self._save, "import")] if sharing.hand_over else []),
            *folder_commands(self._session, self.path),
        ]

    def _message(self) -> str:
        return "".join(f"{name}: {text}\n" for name, text in self.contents)

    def _copy(self) -> None:
        try:
            log = Log.parse(self._data, "the report")
            link = link_to(log, site=site_of(self._session), at=log.length)
        except ReplayError as error:
            self._session.tell("It cannot be copied", sentence(error))
        else:
            copy(self._session, f"{self._message()}\n{link}\n", "The report")

    def _save(self) -> None:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("report.jsonl", self._data)
            archive.writestr("about.txt", self._message().encode(errors="replace"))
        hand_over(self._session, File("Ticktape bug report.zip", data.getvalue()))

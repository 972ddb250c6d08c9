"""Bug reports: saves one, and tells the user where it is."""

from collections.abc import Iterable, Sequence

from ticktape.play.match import Crash
from ticktape.play.recording import Recording, save_report
from ticktape.replay.format import Entry, Header
from ticktape.replay.writer import encode, encode_note
from ticktape_ui.pages.dialogs import Answer, Dialog, Prompt
from ticktape_ui.pages.session import Session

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
    try:
        path = save_report(session.library, header, data)
        where = f"A report with the traceback is saved as {path}. Nothing was sent."
    except OSError as failure:
        where = f"A report could not be saved: {failure.strerror}."
    title = f"The {'view' if crash.in_view else 'game'} has hit a bug"
    text = f"{error_text(crash.error)}\n\n{where}"
    session.ask(Dialog(title, text, answers, cancelled=answers[0].action))
    session.be_wary()


def report_crash(session: Session, crash: Crash, header: Header, entries: Iterable[Entry]) -> None:
    """For an exception outside a match, which no log has noted yet."""
    tell_of_crash(session, crash, header, encode(header, entries) + encode_note(crash.note()))


def report_failed_start(session: Session, header: Header, error: Exception) -> None:
    report_crash(session, Crash(error), header, ())


def ask_for_report(session: Session, recording: Recording) -> None:
    def save(words: str) -> str | None:
        try:
            path = recording.report(words)
        except OSError as error:
            return f"The report could not be saved: {error.strerror}."
        session.tell("The report is saved", f"Attach this file to your message:\n{path}")
        return None

    text = "What went wrong? Your words are saved with the game so far. Nothing is sent anywhere."
    session.ask(Prompt("Report a bug", text, "Save", save, longest=_LONGEST_REPORT))

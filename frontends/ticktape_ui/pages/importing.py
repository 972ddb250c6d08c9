"""Brings files, links and whole libraries in, and says how that went."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ticktape.engine import DataError
from ticktape.play.backup import Restored, is_backup, restore
from ticktape.replay.format import ReplayError
from ticktape.replay.link_text import LINK_SOURCE
from ticktape.replay.log import Log
from ticktape_ui.pages.editor.editor import open_editor
from ticktape_ui.pages.handing_over import ProgressPage, sentence
from ticktape_ui.pages.session import Session
from ticktape_ui.pages.shelf import shelf_for_file

_MOST_REFUSALS_SHOWN = 20


def import_files(session: Session, files: Sequence[Path], so_far: Restored | None = None) -> None:
    """Copy the replays in each file to the library. A saved library goes back as it was."""
    found = so_far or Restored()

    def go_on(rest: Sequence[Path], restored: Restored) -> None:
        found.paths += restored.paths
        found.refused += restored.refused
        found.there_already += restored.there_already
        import_files(session, rest, found)

    for number, file in enumerate(files, start=1):
        if shelf := shelf_for_file(session, file):
            open_editor(session, shelf, partial(shelf.take_file, file))
            continue
        if is_backup(file):
            session.page.suspend()
            steps, done = restore(session.library, file), partial(go_on, files[number:])
            session.open(ProgressPage(session, "Importing", steps, done))
            return
        try:
            imported = session.library.import_file(file)
            found.paths += imported.paths
            found.refused += imported.refused
        except ReplayError as error:
            found.refused.append(ReplayError(file.name, None, error.line_and_cause))
        except OSError as error:
            found.refused.append(
                ReplayError(file.name, None, f"it could not be saved: {error.strerror}")
            )
    if found.paths or found.refused or found.there_already or so_far:
        _tell_of(
            session, found, files[0].name if len(files) == 1 and so_far is None else "1 replay"
        )


def import_text(session: Session, text: str) -> str | None:
    """Open a pasted link or log in place of the page on top, and keep it. Or else say why not."""
    if not text.strip():
        return "Nothing was pasted. Copy the link first."
    try:
        log = Log.parse(text.encode(errors="replace"), LINK_SOURCE)
    except ReplayError as error:
        return f"This cannot be opened: {error.line_and_cause}."
    session.back()
    session.watch(log, log.opens_at)
    try:
        if log.length:
            session.library.keep(log, f"{log.header.game.title} from a link")
    except (OSError, DataError) as error:
        session.warn(f"It could not be kept in Replays. {sentence(error)}")
    return None


def _tell_of(session: Session, found: Restored, only_name: str) -> None:
    count, refusals = len(found.paths), "\n".join(map(str, found.refused[:_MOST_REFUSALS_SHOWN]))
    if not (count or found.there_already):
        session.tell("That file was not imported", refusals)
        return
    if count and not session.page.takes_imports(found.paths):
        session.watch_file(found.paths[0])
    known = f", and left out {found.there_already:,} that you have" if found.there_already else ""
    session.say(f"Imported {only_name if count == 1 else f'{count:,} replays'}{known}")
    if refusals:
        session.tell("Some were not imported", refusals)

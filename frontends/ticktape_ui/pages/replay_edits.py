"""What the library does to its replays: star, save, rename, delete and bring back."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from ticktape.engine import DataError
from ticktape.play.backup import back_up
from ticktape.play.listing import Listing
from ticktape_ui.pages.dialogs import Prompt
from ticktape_ui.pages.handing_over import ProgressPage, hand_over_late, sentence
from ticktape_ui.pages.session import Session
from ticktape_ui.sharing import File


class ReplayEdits:
    """`changed` hears of each change, with the replay to select if there is one."""

    def __init__(self, session: Session, changed: Callable[[Path | None], object]) -> None:
        self._session, self._library, self._changed = session, session.library, changed
        self._undos: list[list[Callable[[], Path]]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def star(self, listings: Sequence[Listing], favourite: bool) -> None:
        try:
            for listing in listings:
                self._library.favourites.mark(listing.path, favourite)
        except OSError as error:
            self._session.tell("The favourites could not be changed", sentence(error))
        self._changed(None)

    def save(self, listings: Sequence[Listing] | None = None) -> None:
        """As one zip: those, or else all."""

        def done(data: bytes) -> None:
            hand_over_late(self._session, File(f"Ticktape replays {date.today()}.zip", data))

        steps = back_up(self._library, None if listings is None else {one.path for one in listings})
        self._session.open(ProgressPage(self._session, "Packing the replays", steps, done))

    def rename(self, listing: Listing) -> None:
        def accept(title: str) -> str | None:
            try:
                self._changed(self._library.rename(listing.path, title))
            except DataError as error:
                return str(error)
            except OSError as error:
                return f"It could not be renamed: {error.strerror}."
            return None

        self._session.ask(Prompt("Rename", "", "Rename", accept, listing.title))

    def delete(self, listings: Sequence[Listing], title_of: Callable[[Listing], str]) -> set[Path]:
        """Returns those that are gone. One undo brings them all back."""
        session, undos, refusals = self._session, {}, []
        for listing in listings:
            try:
                undos[listing] = self._library.delete(listing.path)
            except (OSError, DataError) as error:
                refusals.append(f"{title_of(listing)}: {sentence(error)}")
        if refusals:
            count = "It" if len(listings) == 1 else f"{len(refusals):,} of them"
            session.tell(f"{count} could not be deleted", refusals[0])
        if undos:
            self._undos.append(list(undos.values()))
            what = title_of(next(iter(undos))) if len(undos) == 1 else f"{len(undos):,} replays"
            how = f". U brings {'it' if len(undos) == 1 else 'them'} back." * session.by_keyboard
            session.say(f"Deleted {what}{how}", self.undelete)
            session.be_wary()
        return {listing.path for listing in undos}

    def undelete(self) -> None:
        self._session.toast, back, failure = None, None, None
        for undo in reversed(self._undos.pop()):
            try:
                back = undo()
            except OSError as error:
                failure = error
        if failure:
            self._session.tell("It could not be brought back", sentence(failure))
        self._changed(back)

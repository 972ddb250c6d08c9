"""The library: find a replay, and watch, continue, share, rename or delete it."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.background import Job, Steps
from ticktape.play.backup import back_up
from ticktape.play.listing import Listing, Scan
from ticktape.play.selection import ORDERS, select
from ticktape_ui.board import Board
from ticktape_ui.demo import thumbnail_of
from ticktape_ui.pages.dialogs import Prompt
from ticktape_ui.pages.file_picker import FilePickerPage
from ticktape_ui.pages.handing_over import ProgressPage, hand_over_late
from ticktape_ui.pages.parts import (
    Choice,
    Command,
    Entry,
    Line,
    Note,
    Part,
    Placeholder,
    Row,
    Rows,
    Thumbnail,
    Tone,
    options_of,
)
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.share import SharePage
from ticktape_ui.sharing import File

_AS_SAVED = re.compile(r"(.+) \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d( \(\d+\))?")
_RESULT_TONES: dict[str, Tone] = {"Won": "good", "Damaged": "bad", "Unfinished": "accent"}


class LibraryPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Replays")
        self.scan: Scan | None = None
        self.shown: list[Listing] = []
        self.selected = 0
        self._filter = {"game": "", "words": "", "order": next(iter(ORDERS))}
        titles = {name: game.title for name, game in GAMES.load_all()[0].items()}
        self._games = options_of({"": "All"} | titles)
        self._scanning: Job[Scan] | None = None
        self._sought: Path | None = None
        self._undos: list[Callable[[], Path]] = []
        self._version = 0

    @property
    def chosen(self) -> Listing | None:
        return self.shown[self.selected] if self.shown else None

    def enter(self) -> None:
        self.rescan()

    def actions(self) -> Sequence[Part]:
        count, share = len(self.shown), self.scan.share if self.scan else 0
        reading = f", reading: {int(100 * share)}%" if share < 1 else ""
        counted = Note(
            f"{count:,} {'replay' if count == 1 else 'replays'}{reading}", "muted", "small"
        )
        save = Command("Save all", self._save_all, "folder", ("z",))
        saves = [save] if self.session.platform.sharing.hand_over else []
        return counted, *saves, Command("Import", self._pick_file, "import", ("i",))

    def body(self) -> Sequence[Part]:
        game, words, order = self._filter.values()
        games = Choice("Game", self._games, game, partial(self.filter_by, "game"), bare=True)
        search = Entry("Search", words, partial(self.filter_by, "words"), "Search", bare=True)
        filters = Line((games, Line((search, Command(order, self._next_order, "sort")))), True)
        if not self.shown and self.scan and self.scan.share == 1:
            kept = "Every game that you play is kept here."
            return filters, Placeholder("No replay matches." if self.scan.listings else kept)
        select_row, shown = partial(setattr, self, "selected"), self.shown
        rows = Rows(
            "Replays",
            len(shown),
            self._version,
            lambda index: self._row(shown[index]),
            lambda index: self.session.watch_file(shown[index].path),
            self.selected,
            select_row,
            "large",
        )
        return filters, rows

    def commands(self) -> Sequence[Command]:
        session, one = self.session, self.chosen
        watch = share = resume = rename = delete = None
        if one is not None:
            watch = None if one.facts.damage else partial(session.watch_file, one.path)
            share = None if one.facts.damage else partial(self._share, one)
            resume = partial(resume_game, session, one.path) if one.can_continue else None
            rename, delete = partial(self._rename, one), partial(self._delete, one)
        return (
            Command("Watch", watch, "play", ("w",), "primary"),
            Command("Continue", resume, "branch", ("c",)),
            Command("Share", share, "share", ("h",)),
            Command("Rename", rename, "rename", ("r", "f2")),
            Command("Delete", delete, "trash", ("d", "delete")),
        )

    def shortcuts(self) -> Sequence[Command]:
        undo = Command("Undo a delete", self._undelete if self._undos else None, keys=("u",))
        return *super().shortcuts(), Command("Sort", self._next_order, keys=("s",)), undo

    def takes_imports(self, paths: Sequence[Path]) -> bool:
        self._filter |= {"game": "", "words": ""}
        self.rescan(paths[0])
        return True

    def rescan(self, then_select: Path | None = None) -> None:
        if self._scanning is not None:
            self._scanning.cancel()
        self._sought = then_select
        self._scanning = self.work(self.session.library.scan(), self._take, as_it_grows=True)

    def filter_by(self, name: str, value: Any) -> None:
        self._filter[name], self.selected = value, 0
        self._select(None)

    def _take(self, scan: Scan) -> None:
        # While the list first grows, a selection that was never moved stays at its top.
        held = self.chosen if self.selected or (self.scan and self.scan.share == 1) else None
        self.scan = scan
        self._select(self._sought or (held.path if held else None))
        if self.chosen and self.chosen.path == self._sought:
            self._sought = None

    def _select(self, keep: Path | None) -> None:
        shown = select(self.scan.listings if self.scan else (), **self._filter)
        self._version += shown != self.shown
        self.shown = shown
        found = (index for index, listing in enumerate(shown) if listing.path == keep)
        self.selected = next(found, max(0, min(self.selected, len(shown) - 1)))

    def _row(self, listing: Listing) -> Row:
        facts = listing.facts
        title, detail = _wording(listing)
        if facts.damage:
            return Row(
                title, detail, "", listing.result, "plain", "bad", remark_tone="bad", icon="warning"
            )
        return Row(
            title,
            detail,
            "" if facts.pending else f"{facts.score:,}",
            listing.result,
            remark_tone=_RESULT_TONES.get(listing.result, "muted"),
            thumbnail=None
            if facts.pending
            else Thumbnail(repr(facts), partial(self._picture, listing)),
        )

    def _picture(self, listing: Listing) -> Steps[Board]:
        kind = self.session.presenter_of(GAMES.get(listing.facts.game))
        return thumbnail_of(listing.path, kind, self.session.preferences)

    def _next_order(self) -> None:
        orders = list(ORDERS)
        self.filter_by("order", orders[(orders.index(self._filter["order"]) + 1) % len(orders)])

    def _pick_file(self) -> None:
        self.session.open(FilePickerPage(self.session))

    def _share(self, listing: Listing) -> None:
        if log := self.session.load(listing.path):
            self.session.open(SharePage(self.session, log))

    def _save_all(self) -> None:
        def done(data: bytes) -> None:
            hand_over_late(session, File(f"Ticktape replays {date.today()}.zip", data))

        session = self.session
        session.open(ProgressPage(session, "Packing the replays", back_up(session.library), done))

    def _rename(self, listing: Listing) -> None:
        def accept(title: str) -> str | None:
            try:
                self.rescan(self.session.library.rename(listing.path, title))
            except DataError as error:
                return str(error)
            except OSError as error:
                return f"It could not be renamed: {error.strerror}."
            return None

        self.session.ask(Prompt("Rename", "", "Rename", accept, listing.title))

    def _delete(self, listing: Listing) -> None:
        session = self.session
        if session.wary:
            return
        try:
            self._undos.append(session.library.delete(listing.path))
        except (OSError, DataError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            session.tell("It could not be deleted", f"{listing.title}: {cause}")
            return
        if self.scan is not None:
            self._take(Scan([one for one in self.scan.listings if one != listing], self.scan.share))
        self.rescan()  # A scan that is under way may still list it.
        how = ". U brings it back." if session.by_keyboard else ""
        session.say(f"Deleted {listing.title}{how}", self._undelete)
        session.be_wary()

    def _undelete(self) -> None:
        self.session.toast = None
        try:
            self.rescan(self._undos.pop()())
        except OSError as error:
            self.session.tell("It could not be brought back", f"{error.strerror}.")


def _wording(listing: Listing) -> tuple[str, str]:
    """The name that a game is saved under would only repeat what is said beside it."""
    facts = listing.facts
    kind = list(dict.fromkeys(filter(None, (facts.game_title, facts.mode_title))))
    length = "" if facts.pending else listing.length
    details = list(filter(None, (listing.date, length, *listing.tags)))
    saved = _AS_SAVED.fullmatch(listing.title)
    if saved and saved[1] == facts.game_title and not facts.damage:
        return " · ".join(kind), "  ·  ".join(details)
    return listing.title, facts.damage or "  ·  ".join(kind + details)

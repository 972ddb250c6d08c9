"""The library: find replays, and watch, continue, race, share, star, rename or delete them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import attrs

from ticktape.engine.registry import GAMES
from ticktape.play.background import Job
from ticktape.play.listing import Listing, Scan
from ticktape.play.selection import ORDERS, Search, select
from ticktape_ui.pages.challenges import is_raceable, race_file
from ticktape_ui.pages.file_picker import FilePickerPage
from ticktape_ui.pages.parts import (
    Action,
    Choice,
    Command,
    Entry,
    Line,
    Note,
    Part,
    Placeholder,
    Row,
    Rows,
    options_of,
)
from ticktape_ui.pages.replay_edits import ReplayEdits
from ticktape_ui.pages.replay_rows import ReplayRows
from ticktape_ui.pages.resuming import resume_game
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.share import SharePage

_UNFILTERED = {"game": "", "words": "", "favourites": False}
_PREPARED_PER_FRAME = 200


class LibraryPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Replays")
        self.scan: Scan | None = None
        self.shown: list[Listing] = []
        self.selected = 0
        self._ticked: frozenset[Path] | None = None
        """None unless several are being selected."""
        self._filter: dict[str, Any] = _UNFILTERED | {"order": next(iter(ORDERS))}
        titles = {name: game.title for name, game in GAMES.load_all()[0].items()}
        self._games = options_of({"": "All"} | titles)
        self._rows, self._edits = ReplayRows(session), ReplayEdits(session, self.rescan)
        self._search = Search(self._rows.kind_of)
        self._unprepared: Iterator[Listing] = iter(())
        self._scanning: Job[Scan] | None = None
        self._sought: Path | None = None
        self._version = 0

    @property
    def chosen(self) -> Listing | None:
        return self.shown[self.selected] if self.shown else None

    @property
    def targets(self) -> list[Listing]:
        """What a command acts on. A ticked replay that a filter hides is spared."""
        if self._ticked is None:
            return self.shown[self.selected : self.selected + 1]
        return [one for one in self.shown if one.path in self._ticked]

    def enter(self) -> None:
        self.rescan()

    def frame(self, elapsed_s: float) -> None:
        for listing in islice(self._unprepared, _PREPARED_PER_FRAME):
            self._search.text_of(listing)  # Or the first letter would wait for them all.

    def back(self) -> None:
        if self._ticked is None:
            super().back()
        self._ticked = None

    def actions(self) -> Sequence[Part]:
        count, share = len(self.shown), self.scan.share if self.scan else 0
        reading = f", reading: {int(100 * share)}%" if share < 1 else ""
        words = f"{count:,} {'replay' if count == 1 else 'replays'}{reading}"
        if self._ticked is not None:
            return [Note(f"{len(self.targets):,} of {count:,} selected", "accent", "small")]
        save = Command("Save all", self._edits.save, "folder", ("z",))
        saves = [save] if self.session.platform.sharing.hand_over else []
        pick = Command("Import", self._pick_file, "import", ("i",))
        return Note(words, "muted", "small"), *saves, pick

    def body(self) -> Sequence[Part]:
        game, words = self._filter["game"], self._filter["words"]
        games = Choice("Game", self._games, game, partial(self.filter_by, "game"), bare=True)
        search = Entry("Search", words, partial(self.filter_by, "words"), "Search", bare=True)
        filters = Line((games, Line((search, *self._tools()))), wraps=True)
        if not self.shown and self.scan and self.scan.share == 1:
            kept = "Every game that you play is kept here."
            return filters, Placeholder("No replay matches." if self.scan.listings else kept)
        shown = self.shown
        rows = Rows(
            "Replays",
            len(shown),
            (self._version, self._ticked),
            lambda index: self._row(shown[index]),
            lambda index: self._open(shown[index]),
            self.selected,
            partial(setattr, self, "selected"),
            "large",
            one_tap=self._ticked is not None,
        )
        return filters, rows

    def commands(self) -> Sequence[Command]:
        targets, edits = self.targets, self._edits

        def on_them(action: Action) -> Action | None:
            return action if targets else None

        starred = bool(targets) and all(one.favourite for one in targets)
        label, icon = ("Unfavourite", "star") if starred else ("Favourite", "star_outline")
        star = Command(label, on_them(partial(edits.star, targets, not starred)), icon, ("f",))
        delete = Command("Delete", on_them(self._delete), "trash", ("d", "delete"))
        if self._ticked is None:
            rename = on_them(lambda: edits.rename(targets[0]))
            return *self._ways_on(), star, Command("Rename", rename, "rename", ("r", "f2")), delete
        rest = frozenset(one.path for one in self.shown if len(targets) < len(self.shown))
        label, icon = ("Select all", "plus") if rest else ("Select none", "minus")
        save = Command("Save", on_them(partial(edits.save, targets)), "folder", ("z",))
        return (
            Command("Done", self.back, "check", look="primary"),
            Command(label, partial(setattr, self, "_ticked", rest), icon, ("a",)),
            *([save] if self.session.platform.sharing.hand_over else []),
            star,
            delete,
        )

    def shortcuts(self) -> Sequence[Command]:
        undo = self._edits.undelete if self._edits.can_undo else None
        return *super().shortcuts(), *self._tools(), Command("Undo a delete", undo, keys=("u",))

    def takes_imports(self, paths: Sequence[Path]) -> bool:
        self._filter |= _UNFILTERED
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

    def _tools(self) -> Sequence[Command]:
        def switch(label: str, on: bool, run: Action, icon: str, key: str) -> Command:
            return Command(label, run, icon, (key,), "chosen" if on else "plain", icon_only=True)

        orders, order, starred = list(ORDERS), self._filter["order"], self._filter["favourites"]
        sort = partial(self.filter_by, "order", orders[(orders.index(order) + 1) % len(orders)])
        several = self._ticked is not None
        tick = partial(setattr, self, "_ticked", None if several else frozenset())
        stars = partial(self.filter_by, "favourites", not starred)
        return (
            Command(order, sort, "sort", ("s",)),
            switch("Favourites", starred, stars, "star", "v"),
            switch("Select several", several, tick, "check", "m"),
        )

    def _ways_on(self) -> Sequence[Command]:
        session, one = self.session, self.chosen
        watch = share = resume = None
        if one is not None and not one.facts.damage:
            watch, share = partial(session.watch_file, one.path), partial(self._share, one)
            resume = partial(resume_game, session, one.path) if one.can_continue else None
        go_on = Command("Continue", resume, "branch", ("c",))
        if one is not None and is_raceable(one):
            go_on = Command("Race", partial(race_file, session, one.path), "flag", ("g",))
        watching = Command("Watch", watch, "play", ("w",), "primary")
        return watching, go_on, Command("Share", share, "share", ("h",))

    def _take(self, scan: Scan) -> None:
        # While the list first grows, a selection that was never moved stays at its top.
        held = self.chosen if self.selected or (self.scan and self.scan.share == 1) else None
        self.scan, self._unprepared = scan, iter(scan.listings if scan.share == 1 else ())
        self._select(self._sought or (held.path if held else None))
        if self.chosen and self.chosen.path == self._sought:
            self._sought = None

    def _select(self, keep: Path | None) -> None:
        others = dict(self._filter)
        found = self._search.find(self.scan.listings if self.scan else (), others.pop("words"))
        shown = select(found, **others)
        self._version += shown != self.shown
        self.shown = shown
        places = (index for index, listing in enumerate(shown) if keep and listing.path == keep)
        self.selected = next(places, max(0, min(self.selected, len(shown) - 1)))

    def _row(self, listing: Listing) -> Row:
        row = self._rows.row(listing)
        if listing.path not in (self._ticked or ()):
            return row
        return attrs.evolve(row, icon="check", thumbnail=None, tone="accent", detail_tone="accent")

    def _open(self, listing: Listing) -> None:
        if self._ticked is None:
            self.session.watch_file(listing.path)
        else:
            self._ticked ^= {listing.path}

    def _pick_file(self) -> None:
        self.session.open(FilePickerPage(self.session))

    def _share(self, listing: Listing) -> None:
        if log := self.session.load(listing.path):
            self.session.open(SharePage(self.session, log))

    def _delete(self) -> None:
        if self.session.wary or not (gone := self._edits.delete(self.targets, self._rows.title_of)):
            return
        self._ticked = None
        if self.scan is not None:
            kept = [one for one in self.scan.listings if one.path not in gone]
            self._take(Scan(kept, self.scan.share))
        self.rescan()  # A scan that is under way may still list them.

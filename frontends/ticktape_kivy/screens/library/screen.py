"""The library: find a replay, and watch, continue, rename or delete it."""

import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

from ticktape.engine import DataError
from ticktape.engine.registry import GAMES
from ticktape.play.catalogue import ORDERS, Listing, select
from ticktape_ui import theme
from ticktape_kivy.keyboard import KeyPress
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.screens.dialog import Prompt
from ticktape_kivy.screens.library import row
from ticktape_kivy.screens.library.picker import FilePicker
from ticktape_kivy.screens.library.thumbnails import Thumbnails
from ticktape_kivy.screens.resuming import carry_on
from ticktape_kivy.widgets import Button, Choice, Column, Row, Text, TextField
from ticktape_kivy.widgets.virtual_list import VirtualList

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_FIRST_ROUND_S = 0.3
_LONGEST_ROUND_S = 3


class LibraryScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.listings: list[Listing] | None = None
        self.shown: list[Listing] = []
        self._order = next(iter(ORDERS))
        self._scanned = 0.0
        self._scans = 0
        self._thumbnails = Thumbnails(shell.home / "cache" / "pictures", shell.preferences)
        titles = {"": "All"} | {name: game.title for name, game in GAMES.load_all()[0].items()}
        self._game = Choice(titles, "", lambda _: self._filter(), points=theme.BODY - 1)
        self.search = TextField(changed=lambda _: self._filter(), hint="Search")
        self._sort = Button(self._order, self._next_order, icon="sort", fit=True)
        self._count = Text("", theme.SMALL + 1, theme.MUTED, fit=True)
        self._empty = Text("", colour=theme.MUTED, halign="center")
        self.list = self.default = VirtualList(
            row.HEIGHT,
            lambda index: row.ReplayRow(self.shown[index]),
            lambda index: self._watch(),
            select_first=True,
            selection_moved=self._offer_actions,
        )
        self._continue = Button("Continue", self._carry_on, icon="branch")
        self._watching = Button("Watch", self._watch, icon="play", look="primary")
        self._editing = (
            Button("Rename", self._rename, icon="rename"),
            Button("Delete", self._delete, icon="trash"),
        )
        self._filters = Column()
        bring_in = Button("Import", self._pick_file, icon="import", fit=True)
        self.lay_out(
            "Replays",
            self._filters,
            self._empty,
            self.list,
            Row(self._watching, self._continue, *self._editing),
            actions=(self._count, bring_in),
        )
        self._search_row = Row(self.search, self._sort)
        self._one_row: bool | None = None
        self._offer_actions()

    @property
    def chosen(self) -> Listing | None:
        return self.shown[self.list.selected] if self.shown else None

    def enter(self) -> None:
        super().enter()
        self.rescan()

    def arrange(self) -> None:
        one_row = not self.narrower_than(980)
        if one_row != self._one_row:
            self._one_row, groups = one_row, (self._game, self._search_row)
            for group in groups:
                if group.parent is not None:
                    group.parent.remove_widget(group)
            self._search_row.size_hint = (0.8 if one_row else 1), None
            self._filters.hold(*([Row(*groups, gap=theme.MARGIN)] if one_row else groups))

    def frame(self, elapsed_s: float) -> None:
        rows = [self.list.rows[index] for index in sorted(self.list.rows)]
        if not self.list.moving:
            self._thumbnails.work(one.listing for one in rows)
        for one in rows:
            one.show_picture(self._thumbnails.get(one.listing))

    def on_key(self, press: KeyPress) -> bool:
        shortcut = {"delete": self._delete, "f2": self._rename}.get(press.name)
        if shortcut is None or self.typing() is not None or press.repeat:
            return super().on_key(press)
        shortcut()
        return True

    def on_import(self, path: Path) -> None:
        self._game.show("")
        self.search.text = ""
        self.rescan(path)

    def rescan(self, then_select: Path | None = None, round_s: float = _FIRST_ROUND_S) -> None:
        """Many new files are read in rounds, and the list grows after each."""
        share = 1.0

        def goes_on(reached: float) -> bool:
            nonlocal share
            if time.monotonic() > deadline or self.parent is None:
                share = reached
            return share == 1

        def arrived(listings: list[Listing]) -> None:
            if scan != self._scans:
                return
            # While the list grows, a selection that was never moved stays at its top.
            held = self.chosen if self._scanned == 1 or self.list.selected else None
            keep = then_select or (held.path if held else None)
            self.listings, self._scanned = listings, share
            self._filter(keep, to_top=False)
            if share < 1 and self.parent is not None:
                unseen = None if self.chosen and self.chosen.path == then_select else then_select
                self.rescan(unseen, min(2 * round_s, _LONGEST_ROUND_S))

        scan = self._scans = self._scans + 1
        deadline = time.monotonic() + round_s
        self.shell.later(lambda: self.shell.library.listings(goes_on), arrived)

    def _filter(self, keep: Path | None = None, *, to_top: bool = True) -> None:
        if self.listings is None:
            return
        self.shown = select(
            self.listings, game=self._game.value, words=self.search.text, order=self._order
        )
        found = (index for index, listing in enumerate(self.shown) if listing.path == keep)
        self.list.refill(len(self.shown), next(found, 0 if to_top else self.list.selected))
        count = len(self.shown)
        reading = f", reading: {int(100 * self._scanned)}%" if self._scanned < 1 else ""
        self._count.say(f"{count:,} {'replay' if count == 1 else 'replays'}{reading}")
        nothing = (
            "No replay matches." if self.listings else "Every game that you play is kept here."
        )
        self._empty.say("" if self.shown or reading else f"\n{nothing}")

    def _next_order(self) -> None:
        self._order = next(islice(cycle(ORDERS), list(ORDERS).index(self._order) + 1, None))
        self._sort.label.say(self._order)
        self._filter()

    def _offer_actions(self) -> None:
        chosen = self.chosen
        self._watching.disabled = chosen is None or bool(chosen.facts.damage)
        self._continue.disabled = chosen is None or not chosen.can_continue
        for button in self._editing:
            button.disabled = chosen is None

    def _watch(self) -> None:
        if self.chosen:
            self.shell.watch_file(self.chosen.path)

    def _carry_on(self) -> None:
        if self.chosen:
            carry_on(self.shell, self.chosen.path)

    def _pick_file(self) -> None:
        def picked(file: Path) -> None:
            if path := self.shell.bring_in(file):
                self.on_import(path)

        self.shell.open(FilePicker(self.shell, picked))

    def _rename(self) -> None:
        def accept(title: str) -> str | None:
            try:
                self.rescan(self.shell.library.rename(chosen.path, title))
            except DataError as error:
                return str(error)
            except OSError as error:
                return f"It could not be renamed: {error.strerror}."
            return None

        if (found := self.chosen) is not None:
            chosen = found
            self.shell.ask(Prompt(self.shell, "Rename", "", "Rename", accept, chosen.title))

    def _delete(self) -> None:
        if (chosen := self.chosen) is None or self.listings is None:
            return
        try:
            undo = self.shell.library.delete(chosen.path)
        except OSError as error:
            self.shell.tell("It could not be deleted", f"{chosen.title}: {error.strerror}.")
            return
        self.listings.remove(chosen)
        self._filter(to_top=False)
        self.rescan()  # A scan that is under way may still list it.
        how = ". Ctrl+Z brings it back." if self.shell.by_keyboard else ""
        self.shell.toast.say(f"Deleted {chosen.title}{how}", lambda: self._bring_back(undo))

    def _bring_back(self, undo: Callable[[], Path]) -> None:
        try:
            self.rescan(undo())
        except OSError as error:
            self.shell.tell("It could not be brought back", f"{error.strerror}.")

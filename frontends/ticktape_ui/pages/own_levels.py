"""The player's own levels, each with its best score, and the ways to begin a new one."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ticktape.play.listing import Scan
from ticktape.replay.format import Header
from ticktape.scores.prospects import prospect_of
from ticktape_ui.offers import Option
from ticktape_ui.pages.dialogs import Answer, Dialog
from ticktape_ui.pages.editor.editor import open_editor
from ticktape_ui.pages.file_picker import FilePickerPage
from ticktape_ui.pages.handing_over import sentence
from ticktape_ui.pages.parts import Choice, Command, Part, Placeholder, Row, Rows
from ticktape_ui.pages.record_words import score_text
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.shelf import Plan, Shelf


class OwnLevelsPage(SessionPage):
    """`others` are the settings that were chosen on Ready, and `shown` is the game there."""

    def __init__(
        self, session: Session, shelf: Shelf, others: Mapping[str, Any], shown: Header | None
    ) -> None:
        super().__init__(session, shelf.title)
        self._shelf, self._others, self._starts = shelf, others, dict(shelf.editor.starts)
        if shown and (grid := shelf.editor.grid_of(shown.start())) not in self._starts.values():
            self._starts["Copy"] = grid
        self._rows: tuple[Row, ...] = ()

    def enter(self) -> None:
        self._list(Scan([], 0))
        self.work(self.session.library.scan(), self._list)

    def body(self) -> Sequence[Part]:
        if not (rows := self._rows):
            return [
                Placeholder(f"Draw a {self._shelf.editor.noun}, and it is kept here.", "rename")
            ]
        return [Rows(self.title, len(rows), rows, rows.__getitem__, self._edit, size="medium")]

    def commands(self) -> Sequence[Command]:
        def pick() -> None:
            picker = FilePickerPage(self.session)
            picker.title = f"Import a {self._shelf.editor.noun}"
            self.session.open(picker)

        new = Command(f"New {self._shelf.editor.noun}", self._ask_start, "plus", ("n",), "primary")
        return Command("Import", pick, "import", ("i",)), new

    def _list(self, scan: Scan) -> None:
        self._rows = tuple(self._row(name, scan) for name in self._shelf.names())

    def _row(self, name: str, scan: Scan) -> Row:
        shelf = self._shelf
        try:
            grid = shelf.load(name)
            if flaws := shelf.editor.flaws(grid):
                return Row(name, flaws[0].text, detail_tone="bad", icon="warning")
            header = shelf.header(grid, self._others)
        except (OSError, ValueError) as error:
            return Row(name, sentence(error), detail_tone="bad", icon="warning")
        best = prospect_of(header, scan.listings, self.session.scores.pools(shelf.game)).best
        value = f"Best {score_text(best.facts)}" if best else ""
        return Row(name, f"{len(grid[0])} × {len(grid)}", value, icon="rename")

    def _edit(self, index: int) -> None:
        open_editor(self.session, self._shelf, lambda: self._rows[index].title, self._others)

    def _ask_start(self) -> None:
        editor = self._shelf.editor
        options = [Option(title, title, Plan(editor, one)) for title, one in self._starts.items()]
        choice = Choice("Begin with", options, None, self._begin, bare=True)
        self.session.ask(Dialog("Begin with", answers=[Answer("Cancel")], parts=[choice]))

    def _begin(self, title: str) -> None:
        add = partial(self._shelf.add, f"My {self._shelf.editor.noun}", self._starts[title])
        open_editor(self.session, self._shelf, add, self._others)

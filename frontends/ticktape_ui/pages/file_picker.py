"""Chooses a file to import."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ticktape_ui.pages.parts import Command, Entry, Line, Note, Part, Row, Rows
from ticktape_ui.pages.session import Session, SessionPage

_LIKELY = (".jsonl", ".gz", ".json", ".txt", ".log", ".md", ".zip", ".eml")
_TIP = "Choose a file, or type its path."


class FilePickerPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Import a replay")
        self.folder = Path.home()
        self.entries: list[tuple[bool, Path]] = []
        self._typed = self._remark = ""
        downloads = self.folder / "Downloads"
        self.go_to(downloads if downloads.is_dir() else self.folder)

    def body(self) -> Sequence[Part]:
        def row(index: int) -> Row:
            is_folder, path = entries[index]
            return Row(path.name, icon="folder" if is_folder else "replays")

        entries, change = self.entries, partial(setattr, self, "_typed")
        parent = Command("Up", lambda: self.go_to(self.folder.parent), "up", icon_only=True)
        path = Entry("Path", self._typed, change, bare=True, longest=1000, submit=self._go_to_typed)
        name = str(self.folder)
        return (
            Line((parent, path)),
            Note(self._remark, "muted", "small"),
            Rows(name, len(entries), name, row, lambda index: self.go_to(entries[index][1])),
        )

    def go_to(self, path: Path) -> None:
        try:
            is_file = path.is_file()
            children = [] if is_file else [(child.is_dir(), child) for child in path.iterdir()]
        except (OSError, ValueError) as error:
            self._remark = f"{path} cannot be opened: {getattr(error, 'strerror', error)}."
            return
        if is_file:
            self.session.back()
            self.session.import_file(path)
            return
        likely = [
            (is_folder, child)
            for is_folder, child in children
            if not child.name.startswith(".") and (is_folder or child.suffix.lower() in _LIKELY)
        ]
        self.entries = sorted(likely, key=lambda entry: (not entry[0], entry[1].name.casefold()))
        self.folder, self._typed = path, str(path)
        drop = " You can also drop one on the window." if self.session.platform.graphics else ""
        self._remark = f"{'' if self.entries else 'There are no replays here. '}{_TIP}{drop}"

    def _go_to_typed(self) -> None:
        typed = self._typed.strip().strip("\"'")
        self.go_to(self.folder / (Path.home() / typed[2:] if typed[:1] == "~" else typed))

"""Import: takes a pasted link, or a file from the system's chooser or from its own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ticktape.replay.format import MAX_LINE_BYTES
from ticktape.replay.link_text import has_link
from ticktape_ui.keys import KeyPress
from ticktape_ui.pages.importing import import_files, import_text
from ticktape_ui.pages.parts import Command, Entry, Line, Note, Part, Placeholder, Row, Rows
from ticktape_ui.pages.session import Session, SessionPage
from ticktape_ui.pages.shelf import shelf_for_file

_LIKELY = (".jsonl", ".gz", ".json", ".txt", ".log", ".md", ".zip", ".eml")
_TIP = "Choose a file, type its path, or paste a link."
_FILES = "Or choose replays, levels, or the zip of a saved library."


class FilePickerPage(SessionPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Import a replay")
        self.folder = Path.home()
        self.entries: list[tuple[bool, Path]] = []
        self._typed = self._remark = ""
        self._failed = False
        self._sharing = session.platform.sharing
        if self._sharing.choose_files is None:
            downloads = self.folder / "Downloads"
            self.go_to(downloads if downloads.is_dir() else self.folder)

    def actions(self) -> Sequence[Part]:
        if paste := self._sharing.paste:
            return [Command("Paste a link", lambda: self._open_text(paste()), "link")]
        return ()

    def body(self) -> Sequence[Part]:
        def row(index: int) -> Row:
            is_folder, path = entries[index]
            return Row(path.name, icon="folder" if is_folder else "replays")

        entries, change = self.entries, partial(setattr, self, "_typed")
        remark = Note(self._remark, "bad" if self._failed else "muted", "small")
        if choose := self._sharing.choose_files:
            run = Command("Open", lambda: self._open_text(self._typed))
            link = Entry("Link", self._typed, change, "Paste a link", True, MAX_LINE_BYTES, run.run)
            files = Command("Choose files", partial(choose, self._import), "folder", look="primary")
            return Line((link, run)), remark, Placeholder(_FILES, "import", [files])
        parent = Command("Up", lambda: self.go_to(self.folder.parent), "up", icon_only=True)
        path = Entry("Path", self._typed, change, "", True, MAX_LINE_BYTES, self._go_to_typed)
        name = str(self.folder)
        rows = Rows(name, len(entries), name, row, lambda index: self.go_to(entries[index][1]))
        return Line((parent, path)), remark, rows

    def key_down(self, press: KeyPress, focused: bool) -> bool:
        if press.ctrl and press.name == "v" and (paste := self._sharing.paste):
            self._open_text(paste())
            return True
        return super().key_down(press, focused)

    def go_to(self, path: Path) -> None:
        try:
            is_file = path.is_file()
            children = [] if is_file else [(child.is_dir(), child) for child in path.iterdir()]
        except (OSError, ValueError) as error:
            self._remark = f"{path} cannot be opened: {getattr(error, 'strerror', error)}."
            self._failed = True
            return
        if is_file:
            self._import([path])
            return
        likely = [
            (is_folder, child)
            for is_folder, child in children
            if not child.name.startswith(".") and (is_folder or self._is_likely(child))
        ]
        self.entries = sorted(likely, key=lambda entry: (not entry[0], entry[1].name.casefold()))
        self.folder, self._typed, self._failed = path, str(path), False
        drop = " You can also drop one on the window." if self.session.platform.graphics else ""
        self._remark = f"{'' if self.entries else 'There are no replays here. '}{_TIP}{drop}"

    def _is_likely(self, file: Path) -> bool:
        suffix = file.suffix.lower()
        return suffix in _LIKELY or shelf_for_file(self.session, file) is not None

    def _import(self, files: Sequence[Path]) -> None:
        if self.session.page is self:
            self.session.back()
        import_files(self.session, files)

    def _open_text(self, text: str) -> None:
        self._remark, self._failed = import_text(self.session, text) or "", True

    def _go_to_typed(self) -> None:
        if has_link(self._typed):
            self._open_text(self._typed)
            return
        typed = self._typed.strip().strip("\"'")
        self.go_to(self.folder / (Path.home() / typed[2:] if typed[:1] == "~" else typed))

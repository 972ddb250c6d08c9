"""Chooses a replay file to import."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kivy.metrics import dp

from ticktape_ui import theme
from ticktape_kivy.screens.base import Screen
from ticktape_kivy.widgets import Button, Icon, Row, Text, TextField
from ticktape_kivy.widgets.virtual_list import VirtualList

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_LIKELY = (".jsonl", ".gz", ".json", ".txt", ".log", ".md")


class FilePicker(Screen):
    def __init__(self, shell: "Shell", chosen: Callable[[Path], object]) -> None:
        super().__init__(shell)
        self._chosen = chosen
        self.folder = Path.home()
        self.entries: list[tuple[bool, Path]] = []
        self.field = TextField(entered=self._go_to_typed, max_length=1000)
        self.list = self.default = VirtualList(
            theme.TOUCH, self._row, lambda index: self.go_to(self.entries[index][1])
        )
        self._remark = Text("", theme.SMALL + 1, theme.MUTED)
        parent = Button("", lambda: self.go_to(self.folder.parent), icon="up")
        self.lay_out("Import a replay", Row(parent, self.field), self._remark, self.list)
        downloads = self.folder / "Downloads"
        self.go_to(downloads if downloads.is_dir() else self.folder)

    def go_to(self, path: Path) -> None:
        try:
            if path.is_file():
                self.shell.back()
                self._chosen(path)
                return
            visible = [child for child in path.iterdir() if not child.name.startswith(".")]
            entries = [(child.is_dir(), child) for child in visible]
        except (OSError, ValueError) as error:
            self._remark.say(f"{path} cannot be opened: {getattr(error, 'strerror', error)}.")
            return
        likely = [entry for entry in entries if entry[0] or entry[1].suffix.lower() in _LIKELY]
        self.entries = sorted(likely, key=lambda entry: (not entry[0], entry[1].name.casefold()))
        self.folder, self.field.text = path, str(path)
        tip = "Choose a file, type its path, or drop it on the window."
        self._remark.say(tip if self.entries else f"There are no replays here. {tip}")
        self.list.refill(len(self.entries), selected=0)

    def _go_to_typed(self) -> None:
        typed = self.field.text.strip().strip('"')
        self.go_to(self.folder / (Path.home() / typed[2:] if typed[:1] == "~" else typed))

    def _row(self, index: int) -> Row:
        is_folder, path = self.entries[index]
        icon = (
            Icon("folder", colour=theme.MUTED)
            if is_folder
            else Icon("replays", colour=theme.ACCENT)
        )
        return Row(icon, Text(path.name, single_line=True), gap=12, padding=(dp(12), 0))

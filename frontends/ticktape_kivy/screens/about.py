"""What this is, and the facts that a bug report needs."""

from typing import TYPE_CHECKING

import kivy

from ticktape.engine.registry import GAMES
from ticktape.play.launch import versions
from ticktape_ui import theme
from ticktape_kivy.logo import Logo
from ticktape_kivy.screens.base import Screen, table
from ticktape_kivy.widgets import Button, Column, Panel, Row, Scroll, Text

if TYPE_CHECKING:
    from ticktape_kivy.shell import Shell

_STORY = (
    "Every key press and every tick of the clock is written down as an event, and a game is "
    "nothing but those events, played in order. That is why each of your games can be watched "
    "again, wound back, or taken over at any moment.",
    "The pictures and sounds are drawn and synthesised by the program itself. Nothing leaves this "
    "device unless you set a score server in Options.",
    "Pac-Man, SET, Rummikub and Lemmings are trademarks of their owners, who have no part in "
    "these games.",
)


class AboutScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        facts = versions()
        games = ", ".join(f"{g.title} (rules {g.rules})" for g in GAMES.load_all()[0].values())
        rows = [
            ("Version", facts["app"]),
            ("Games", games),
            ("Runs on", f"Python {facts['python']}, Kivy {kivy.__version__}, {facts['platform']}"),
            ("Your data", str(shell.home)),
        ]
        name = Row(Logo(72), Text("Ticktape", theme.DISPLAY, bold=True), tall=80, gap=20)
        panel = Panel(name, *map(Text, _STORY), table(rows), margin=28, gap=20)
        self.lay_out(
            "About", Scroll(Column(panel)), actions=(Button("Quit", shell.quit, fit=True),)
        )
        self.default = self.focus.controls()[0]
